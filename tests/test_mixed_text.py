"""Texts in more than one language. Every sentence here is model-written."""

import itertools

import pytest
from helpers import GERMAN, SURSILVAN

from romansh_id import identify
from romansh_id.kit.benchmark.sources import sample

PROSE = {}
for row in sample.read():
    PROSE[row.language] = f"{PROSE.get(row.language, '')}{row.text} "


def about(characters, label):
    return PROSE[label][:characters].rsplit(" ", 1)[0]


@pytest.mark.parametrize(
    ("majority", "minority"),
    list(itertools.permutations(["rm-sursilv", "rm-puter", "rm-vallader", "de", "fr"], 2)),
)
def test_a_mixed_text_gets_its_majority_and_its_shares(majority, minority):
    greater, lesser = about(400, majority), about(200, minority)
    p = identify(f"{lesser}. {greater}")
    assert (p.label, list(p.shares)) == (majority, [majority, minority])
    assert p.shares[majority] == pytest.approx(len(greater) / len(greater + lesser), abs=0.06)
    assert p.confidence <= p.shares[majority]
    assert sum(p.shares.values()) == pytest.approx(1)
    assert sum(p.probabilities.values()) == pytest.approx(1)


@pytest.mark.parametrize("separator", ["\n", " - ", " | ", "\t", " / "])
def test_a_sign_has_a_share_and_a_span_for_each_language(model, separator):
    text = (
        f"Herzlich willkommen in unserer Gemeinde{separator}Cordial beinvegni en nossa vischnaunca"
    )
    assert set(identify(text).shares) == {"de", "rm-sursilv"}
    assert text[model.segment(text)[1].start :] == "Cordial beinvegni en nossa vischnaunca"


def test_a_text_in_one_language_has_one_share():
    assert identify(PROSE["rm-surmiran"]).shares == {"rm-surmiran": 1}


def test_the_strict_decision_wants_a_romansh_majority():
    assert identify(f"{about(400, 'rm-puter')}. {GERMAN}").is_surely_romansh
    assert not identify(f"{about(400, 'de')}. {SURSILVAN}").is_surely_romansh


@pytest.mark.parametrize("marks", ["«»", "‹›", "‘’", "''", "„“", '""'])
def test_a_quotation_is_a_span_with_its_marks(model, marks):
    quotation = f"{marks[0]}Ich bleibe heute zu Hause{marks[1]}"
    text = f"Miu frar ha scret {quotation} ed ei lu buca vegnius cheu."
    spans = [(text[span.start : span.end].strip(), span.label) for span in model.segment(text)]
    assert [label for _, label in spans] == ["rm-sursilv", "de", "rm-sursilv"]
    assert spans[1][0] == quotation


@pytest.mark.parametrize("speaker", ["declara Caduff.", "manegia ella.", "ha il president detg."])
def test_the_speaker_between_two_foreign_quotations_is_romansh(model, speaker):
    text = f"«Wir haben lange gewartet», {speaker} «Jetzt müssen wir endlich handeln.»"
    before, between, after = model.segment(text)
    assert (before.label, after.label) == ("de", "de")
    assert between.label.startswith("rm-")
    assert text[between.start : between.end].strip() == speaker


@pytest.mark.parametrize("joiner", ["\n", " "])
def test_a_leading_number_goes_with_its_sentence(model, joiner):
    text = f"1. {SURSILVAN}{joiner}2. {GERMAN}"
    assert text[model.segment(text)[1].start :] == f"2. {GERMAN}"


@pytest.mark.parametrize("date", ["12. 3. 2024.", "12. 03. 2024.", "1. 8. 1291:"])
def test_a_span_does_not_end_inside_a_date(model, date):
    text = f"La radunonza communala ei stada ils {date} «{GERMAN}»"
    assert text[model.segment(text)[1].start :] == f"«{GERMAN}»"


def test_many_texts_are_segmented_like_one(model):
    texts = [f"{SURSILVAN} {GERMAN}", "", None, "12", GERMAN]
    assert model.segment_many(texts) == [model.segment(text) for text in texts]


def test_a_span_does_not_end_inside_a_tag(model):
    text = f"<p>{SURSILVAN}</p><p class='a b'>{GERMAN}</p>"
    assert text[: model.segment(text)[0].end] == f"<p>{SURSILVAN}</p>"


def test_among_the_varieties_a_foreign_passage_has_no_say():
    p = identify(f"{about(300, 'fr')}. {SURSILVAN}", labels="romansh")
    assert (p.label, p.shares) == ("rm-sursilv", {"rm-sursilv": 1})
    assert identify(f"{about(300, 'fr')}. {GERMAN}", labels="romansh").is_romansh
