"""Fine-tuning and scoring transformers classifiers, with tiny models that are made here."""

import json
import string

import pytest
from helpers import script

from romansh_id import InputError
from romansh_id.kit.evaluation import scoring, systems
from romansh_id.labels import VARIETIES

torch = pytest.importorskip("torch", reason="needs the encoder extra")
transformers = pytest.importorskip("transformers")

LETTERS = string.ascii_lowercase
PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *LETTERS, *("##" + x for x in LETTERS)]


def tiny_model(folder, labels=None, favourite=0):
    """A bare encoder of letters or, with labels, a classifier that always gives its favourite."""
    vocabulary = {piece: number for number, piece in enumerate(PIECES)}
    transformers.BertTokenizer(vocabulary, model_max_length=128).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(PIECES),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=16,
        max_position_embeddings=128,
        id2label=labels and dict(enumerate(labels)),
    )
    torch.manual_seed(0)
    if labels:
        model = transformers.BertForSequenceClassification(config)
        with torch.no_grad():
            model.classifier.bias[favourite] = 5
    else:
        model = transformers.BertModel(config)
    model.save_pretrained(folder)
    return folder


def predictor_of(folder, sample):
    return systems.of_model(str(folder), None, sample, folder)


def test_an_encoder_is_fine_tuned_and_enters_the_leaderboard(copy, tmp_path):
    options = ["--recipe", "encoder", "--encoder", tiny_model(tmp_path / "tiny"), "--epochs", 2]
    trained = script(copy.project, "train.py", *options)
    assert "100%" in trained.stderr
    assert "[transformers]" not in trained.stdout + trained.stderr
    config = json.loads((copy.project / "build/encoder/config.json").read_bytes())
    assert sorted(config["id2label"].values()) == sorted(VARIETIES)
    assert config["fine_tuning"]["epochs"] == 2

    entry = ["--save", "tiny", "--note", "two epochs"]
    scored = script(copy.project, "evaluate_model.py", "--model", "build/encoder", *entry)
    assert "[transformers]" not in scored.stdout + scored.stderr
    result = copy.leaderboard().entries["tiny"]
    every_test = set(copy.leaderboard().entries["romansh-id"]["scores"])
    assert set(result["scores"]) == every_test - {"other", "wild"}
    assert not result.get("romansh_or_not")  # it has no label for foreign text


@pytest.mark.parametrize(
    "labels",
    [
        list(VARIETIES),
        ["Sursilvan", "Sutsilvan", "Surmiran", "Puter", "Vallader", "Rumantsch Grischun"],
        [f"LABEL_{number}" for number in range(6)],
    ],
)
def test_labels_are_tags_names_or_the_numbers_of_load_dataset(tmp_path, sample, labels):
    puter = VARIETIES.index("rm-puter")
    predictor = predictor_of(tiny_model(tmp_path, labels, puter), sample)
    answers = predictor.answers(["bun di", "", "a " * 1000, "bun di"])
    assert answers.answer.tolist() == ["rm-puter"] * 4


def test_a_foreign_label_is_the_answer_and_a_variety_still_the_choice(tmp_path, sample):
    predictor = predictor_of(tiny_model(tmp_path, ["Klingon", *VARIETIES]), sample)
    [answer] = predictor.answers(["bun di"]).itertuples()
    assert (answer.answer, answer.is_romansh) == ("other", False)
    assert answer.variety in VARIETIES
    result = scoring.evaluate_system(sample, "tiny", "", predictor)
    assert result["scores"]
    assert result["romansh_or_not"]


def test_a_general_identifier_enters_romansh_or_not_alone(tmp_path, sample):
    predictor = predictor_of(tiny_model(tmp_path, ["roh_Latn", "deu_Latn", "ita_Latn"]), sample)
    assert predictor.answers(["bun di"]).is_romansh.tolist() == [True]
    result = scoring.evaluate_system(sample, "tiny", "", predictor)
    assert not result["scores"]
    assert result["romansh_or_not"]


@pytest.mark.parametrize("labels", [["negative", "positive"], ["rm-puter", "rm-vallader", "de"]])
def test_a_classifier_for_another_task_is_refused(tmp_path, sample, labels):
    with pytest.raises(InputError, match=f"six varieties.*They are {labels[0]}"):
        predictor_of(tiny_model(tmp_path, labels), sample)


def test_an_encoder_that_is_not_there_is_named(copy, tmp_path):
    options = ["--recipe", "encoder", "--encoder", tmp_path / "absent"]
    failed = script(copy.project, "train.py", *options, code=1)
    assert "could not load the encoder" in failed.stderr
    assert not (copy.project / "build/encoder").exists()
