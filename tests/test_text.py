import unicodedata

import numpy as np
import pytest
import skops.io
from helpers import GERMAN, PROJECT, PUTER, SURMIRAN, VALLADER
from hypothesis import assume, given
from hypothesis import strategies as st

from romansh_id import Identifier, identify
from romansh_id.engine.repair import repair
from romansh_id.engine.weights import EMBEDDED, Weights
from romansh_id.kit.benchmark.cleaning import clean
from romansh_id.kit.benchmark.sources import sample
from romansh_id.labels import VARIETIES
from romansh_id.text import folded
from romansh_id.tokens import sentences, snippets, text_key, words

WORDS = sorted({word for row in sample.read() for word in row.text.split()} | {"Straße", "ﬁn"})
NOISE = [
    "https://example.org/a?b=c",
    "www.example.ch",
    "example.com",
    "example.be/x",
    "anna@example.ch",
    "@user12",
    "$NE$",
    "1'250.50",
    "½",
    "😀",
    "ℹ️",
    "👩‍👩‍👧",
    "<br/>",
    '<a href="/la/chasa" title="in cudisch">',
    "<script>var che = 'la chasa';</script>",
    "<!-- quai es ün commentar -->",
    "&nbsp;",
    "%s",
    "{nom}",
    "temp_dir",
    "a[i]",
    "/usr/bin",
    "12km",
]
ODD = list(" \n'’.@:\u00ad\u0300\u0323ßİǆﬃ語\U00010400<>&;=%_/Ãâ€α«»")
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(" ".join)
anything = st.lists(st.one_of(st.sampled_from(WORDS + NOISE + ODD), st.text(max_size=4))).map(
    "".join
)

TYPINGS = {
    "upper case": str.upper,
    "NFD": lambda text: unicodedata.normalize("NFD", text),
    "underdots": lambda text: text.replace("e", "ẹ").replace("ü", "ụ̈"),
    "soft hyphens": "\u00ad".join,
    **{f"apostrophe {a}": lambda text, a=a: text.replace("'", a) for a in "’´`"},
    **{f"space {s!r}": lambda text, s=s: text.replace(" ", s) for s in ("\u00a0", "  ")},
}


@pytest.fixture(scope="module")
def pipeline():
    return skops.io.load(PROJECT / "model" / "model.skops")


@pytest.fixture(scope="module")
def weights():
    return Weights.load(EMBEDDED)


@pytest.mark.parametrize("typing", TYPINGS)
@given(text=phrases)
def test_the_way_of_typing_changes_nothing(typing, text):
    text = text.capitalize()  # a capital inside a sentence can mark a name
    if typing == "upper case":  # and a lone capital letter is taken for an initial
        assume(all(len(word.rstrip("'")) > 1 for word in words(text)))
    assert identify(TYPINGS[typing](text)).probabilities == identify(text).probabilities


@given(text=phrases, before=st.sampled_from(NOISE), after=st.sampled_from(NOISE))
def test_noise_is_no_evidence(text, before, after):
    assert identify(f"{before} {text}\n{after}").probabilities == identify(text).probabilities
    assert identify(f"{before} {after}").label == "und"


@given(
    text=st.lists(st.sampled_from(WORDS), min_size=1, max_size=8, unique_by=text_key).map(" ".join)
)
def test_the_engine_finds_the_benchmarks_words_in_prose(model, text):
    assert [folded(word.word) for word in model.explain(text)] == words(text)


def test_the_pipeline_gives_the_packages_labels(pipeline):
    texts = [PUTER, VALLADER, SURMIRAN, GERMAN, "@anna Eu nu n’ha temp quista saira, $NE$!"]
    assert pipeline.predict(texts).tolist() == [identify(text).label for text in texts]


def test_the_pipeline_takes_no_foreign_text_for_romansh(pipeline):
    texts = [row.text for row in sample.read() if row.language not in VARIETIES]
    texts += [
        "Holnap reggel korán indulunk a hegyekbe, ha az időjárás is úgy akarja.",
        "Vi skal hente børnene fra skole, inden butikkerne lukker.",
        "Bihar goizean mendira joango gara lagunekin batera.",
        "明日の朝、友達と一緒に山へ行きます。",
        "Завтра утром мы поедем в горы.",
    ]
    assert not np.isin(pipeline.predict(texts), VARIETIES).any()


@given(text=anything)
def test_uncompiled_code_gives_the_same_answers(model, weights, text):
    slow = Identifier(weights, compiled=False)
    assert slow.identify(text).probabilities == model.identify(text).probabilities
    assert slow.segment(text) == model.segment(text)


@given(text=anything)
def test_offsets_point_at_the_words(model, text):
    assert len(repair(text)) == len(text)
    explanation = model.explain(text)
    assert all(text[word.start : word.end] == word.word != "" for word in explanation)
    assert explanation.prediction == model.identify(text)


@given(text=anything)
def test_spans_cover_the_text(model, text):
    assert "".join(text[span.start : span.end] for span in model.segment(text)) == text


@given(
    text=st.lists(phrases | anything, max_size=4).map(". ".join),
    labels=st.sampled_from([None, "romansh", "de,puter"]),
)
def test_every_answer_is_consistent(model, text, labels):
    p = model.identify(text, labels)
    if p.label != "und":
        assert next(iter(p.probabilities.items())) == (p.label, p.confidence)
        assert p.candidates[0] == p.label
        assert p.confidence <= p.shares[p.label] == max(p.shares.values())
        assert sum(p.probabilities.values()) == pytest.approx(1)
        assert sum(p.shares.values()) == pytest.approx(1)
        assert set(p.shares) == {span.label for span in model.segment(text, labels)}


def test_words_keep_their_elision_apostrophe_but_no_quotes():
    assert words("'L’aua' d'üna Straße") == ["l'", "aua", "d'", "üna", "strasse"]


def test_sentences_and_snippets():
    text = f"{PUTER} «{VALLADER}» Ils 3. Mars vain G. Caduff! {SURMIRAN}"
    assert sentences(text) == [PUTER, f"«{VALLADER}»", "Ils 3. Mars vain G. Caduff!", SURMIRAN]
    assert snippets("a 12 b c @x d e", 2) == ["a b", "c d"]


def test_cleaning_removes_markup_and_keeps_words_in_angle_brackets():
    raw = "■ <p>Chan<strong>tẹr</strong><br/>u\u0308na&nbsp;<chanzun>"
    raw += " ____ bel\u00adla &amp; l’aua</p>"
    assert clean(raw) == "Chanter üna <chanzun> bella & l’aua"


@given(text=anything)
def test_cleaned_text_is_normal(text):
    cleaned = clean(text)
    assert unicodedata.is_normalized("NFC", cleaned)
    assert cleaned == " ".join(cleaned.split())
