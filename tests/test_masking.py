import os

import pandas as pd
import pytest

from romansh_id import InputError
from romansh_id.kit.benchmark.masking import LexiconMasker
from romansh_id.kit.benchmark.ner import ModelMasker
from romansh_id.kit.benchmark.rows import Entry


@pytest.fixture(scope="module")
def by_lexicon():
    entries = [
        ("damaun", 50),
        ("Damaun", 20),
        ("Maria", 90),
        ("maria", 1),
        ("ella", 99),
        ("bun", 9),
    ]
    return LexiconMasker(pd.DataFrame(Entry(word, "rm-puter", n, False) for word, n in entries))


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Damaun vain Maria Caduff da l'Engiadina.", "Damaun vain $NE$ da l'$NE$."),
        ("Maria disch: «Ella vain», Anna-Lena eir.", "$NE$ disch: «Ella vain», $NE$ eir."),
        ("BUN, l'UNESCO! L'ova, @Peider", "BUN, l'$NE$! L'ova, @Peider"),
    ],
)
def test_names_from_capitals_and_the_lexicon(by_lexicon, text, masked):
    assert by_lexicon.mask([text]) == [masked]


@pytest.fixture
def torch():
    if os.environ.get("ROMANSH_ID_TEST_NER"):
        return __import__("torch")
    return pytest.importorskip("torch", reason="needs the ner extra")


PIECES = ["<unk>", "<pad>", "▁", "▁vain", "▁l", "▁d", "'", "(", ")", "«", "»", ",", "na"]
NAME_PIECES = ["▁Maria", "Maria", "Engiadi", "▁Cuira", "Grischun", "Italia"]


def tiny_xmod(torch, folder, languages):
    """Tags the pieces of a few names, in windows of 16 tokens that SentencePiece's rules cut."""
    import tokenizers
    import transformers

    pieces = [(piece, -1.0) for piece in PIECES + NAME_PIECES]
    splitter = tokenizers.Tokenizer(tokenizers.models.Unigram(pieces, unk_id=0))
    splitter.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
    splitter.decoder = tokenizers.decoders.Metaspace()
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=splitter, unk_token="<unk>", pad_token="<pad>"
    ).save_pretrained(folder)
    config = transformers.XmodConfig(
        vocab_size=len(pieces),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=16,
        max_position_embeddings=18,
        languages=languages,
        default_language=languages[0],
        id2label={0: "O", 1: "B-PER"},
    )
    torch.manual_seed(0)
    model = transformers.XmodForTokenClassification(config)
    with torch.no_grad():
        is_name = [-9] * len(PIECES) + [9] * len(NAME_PIECES)
        model.roberta.embeddings.word_embeddings.weight[:, 0] = torch.tensor(is_name)
        model.classifier.weight.zero_()[1, 0] = 1
    model.save_pretrained(folder)
    return str(folder)


def test_xmod_uses_the_romansh_adapter_and_masks_long_texts_whole(torch, tmp_path):
    masker = ModelMasker(tiny_xmod(torch, tmp_path, ["de_CH", "rm_CH"]))
    assert masker._pipeline.model.config.default_language == "rm_CH"
    texts = ["vain Maria vain " * 30, "vain", "Maria Maria vain"]
    assert masker.mask(texts) == ["vain $NE$ vain " * 30, "vain", "$NE$ vain"]


def test_sentencepiece_names_are_masked_whole_after_any_mark(torch, tmp_path):
    masker = ModelMasker(tiny_xmod(torch, tmp_path, ["rm_CH"]))
    text = "vain l'Engiadina vain Cuira, (Grischun) «Maria» d'Italia"
    assert masker.mask([text]) == ["vain l'$NE$ vain $NE$, ($NE$) «$NE$» d'$NE$"]


def test_xmod_without_a_romansh_adapter_is_refused(torch, tmp_path):
    with pytest.raises(InputError, match="rm_CH"):
        ModelMasker(tiny_xmod(torch, tmp_path, ["de_CH"]))


@pytest.mark.skipif(
    not os.environ.get("ROMANSH_ID_TEST_NER"),
    reason="set ROMANSH_ID_TEST_NER=1 to download a model",
)
def test_a_real_model_reaches_the_end_of_a_long_text():
    text = "".join(f"On day {n} the price rose by {n * 7 % 13} percent. " for n in range(90))
    text += "Then we met Anna Miller in London."
    [masked] = ModelMasker("dslim/bert-base-NER").mask([text])
    assert masked.endswith("Then we met $NE$ in $NE$.")
