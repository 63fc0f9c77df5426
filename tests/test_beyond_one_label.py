"""Context, candidates and stray words. Every sentence here is model-written."""

import random

import numpy as np
import pandas as pd
import pytest
from helpers import GERMAN, PROJECT, PUTER, SURMIRAN, SURSILVAN, VALLADER

from romansh_id import Identifier, InputError, context, identify, identify_many
from romansh_id.engine.weights import EMBEDDED, Weights
from romansh_id.kit.benchmark.sources import sample
from romansh_id.labels import CLASSES
from romansh_id.thresholds import Thresholds

EITHER = "üna bella baselgia"  # Puter or Vallader
TEXTS = {}
for row in sample.read():
    TEXTS.setdefault(row.language, []).append(row.text)


@pytest.mark.parametrize("label", ["rm-puter", "rm-vallader"])
def test_a_short_row_takes_the_variety_around_it(label):
    rows = [*TEXTS[label][:4], EITHER, *TEXTS[label][4:8]]
    p = identify_many(rows, context=True)[4]
    assert (p.label, p.candidates) == (label, [label])
    assert sum(p.probabilities.values()) == pytest.approx(1)


def test_later_rows_inform_the_first():
    for label in ("rm-puter", "rm-vallader"):
        assert identify_many([EITHER, *TEXTS[label][:6]], context=True)[0].candidates == [label]


def test_a_mixed_row_keeps_its_shares_in_context():
    mixed = f"{PUTER} {GERMAN}"
    assert len(identify(mixed).shares) == 2
    assert identify_many([PUTER, mixed, PUTER], context=True)[1] == identify(mixed)


def test_settling_the_variety_makes_a_row_no_less_romansh():
    in_context = identify_many([PUTER, EITHER, PUTER], context=True)[1]
    assert in_context.romansh_probability >= identify(EITHER).romansh_probability - 1e-3


def test_context_is_off_by_default():
    assert identify_many([PUTER, EITHER, PUTER])[1] == identify(EITHER)


@pytest.mark.parametrize("lone", ["rm-vallader", "de"])
def test_a_clear_row_keeps_its_label(lone):
    rows = [*TEXTS["rm-puter"][:10], " ".join(TEXTS[lone][:3]), *TEXTS["rm-puter"][10:20]]
    assert identify_many(rows, context=True).labels[10] == lone


def test_neighbours_do_not_make_a_foreign_heading_surely_romansh():
    rows = [*TEXTS["rm-puter"][:10], "Impressum", *TEXTS["rm-puter"][10:], "Zurück zur Übersicht"]
    predictions = identify_many(rows, context=True)
    assert not predictions[10].is_surely_romansh
    assert predictions[-1].label == "de"


def test_rows_without_evidence_stay_undetermined():
    labels = identify_many([PUTER, None, "12", "Casutt", PUTER], context=True).labels
    assert labels == ["rm-puter", "und", "und", "und", "rm-puter"]
    assert identify_many([], context=True) == []
    assert identify_many([None], context=True).labels == ["und"]


@pytest.mark.parametrize("column", [list, np.array, pd.Series, iter])
def test_only_rows_with_the_same_id_inform_each_other(column):
    pairs = zip(TEXTS["rm-puter"][:5], TEXTS["rm-vallader"][:5], strict=True)
    rows = [*(text for pair in pairs for text in pair), EITHER, EITHER]
    labels = identify_many(rows, context=column(["anna", "gian"] * 6)).labels
    assert labels[-2:] == ["rm-puter", "rm-vallader"]


def test_a_row_whose_id_is_missing_stands_alone():
    rows = [PUTER, EITHER, PUTER, EITHER]
    assert identify_many(rows, context=[None, None, float("nan"), pd.NA]) == identify_many(rows)


def test_ids_must_match_the_texts():
    with pytest.raises(InputError, match="1 ids for 2 texts"):
        identify_many([PUTER, EITHER], context=["a"])
    with pytest.raises(TypeError, match="one id per text"):
        identify_many([PUTER, EITHER], context="ab")
    with pytest.raises(TypeError, match="one id per text"):
        identify_many([PUTER, EITHER], context=[[1], [2]])


def test_shuffled_rows_are_left_nearly_alone():
    rows = [text for texts in TEXTS.values() for text in texts]
    random.Random(0).shuffle(rows)
    same = np.equal(identify_many(rows, context=True).labels, identify_many(rows).labels)
    assert same.mean() > 0.98


def test_a_common_label_does_not_overrule_shuffled_rows():
    rows = TEXTS["de"] * 20 + [text[:14] for text in TEXTS["fr"] + TEXTS["it"] + TEXTS["en"]] * 3
    random.Random(0).shuffle(rows)
    same = np.equal(identify_many(rows, context=True).labels, identify_many(rows).labels)
    assert same.mean() > 0.99


@pytest.mark.parametrize("size", [1, 7, 50])
def test_the_size_of_a_batch_changes_no_answer(monkeypatch, size):
    monkeypatch.setattr(context, "STRETCH", 32)
    monkeypatch.setattr(context, "MARGIN", 8)
    rows = [text[:18] for texts in TEXTS.values() for text in texts]
    batches = [rows[start : start + size] for start in range(0, len(rows), size)]
    streamed = list(context.in_context((identify_many(batch), None) for batch in batches))
    assert list(map(len, streamed)) == list(map(len, batches))
    assert [p for batch in streamed for p in batch] == list(identify_many(rows, context=True))


def test_candidates_are_the_labels_that_cannot_be_ruled_out():
    assert identify(SURSILVAN).candidates == ["rm-sursilv"]
    assert sorted(identify(EITHER).candidates) == ["rm-puter", "rm-vallader"]
    assert {"other", "fr", "rm-rumgr"} <= set(identify("la").candidates)
    assert identify("12").candidates == []
    assert identify("Casutt").candidates == list(CLASSES)
    many = identify_many([SURSILVAN, EITHER, "la", None, "Casutt"])
    assert many.candidates == [p.candidates for p in many]


def test_check_finds_a_word_of_another_variety(model):
    text = "Eu nu n'ha temp quista saira, perche cha meis frar es buca qua."
    [stray] = model.check(text, "Vallader")
    assert (stray.word, text[stray.start : stray.end]) == ("buca", "buca")
    assert "rm-sursilv" in stray.varieties
    assert "rm-vallader" not in stray.varieties


def test_a_repeated_stray_is_reported_each_time(model):
    assert [stray.start for stray in model.check("El es buca qua e buca là", "vallader")] == [6, 17]


def test_names_quotations_and_unknown_words_are_no_strays(model):
    text = f"{VALLADER} Casutt da Mustér ha dit: «{GERMAN}» Quai es ün xylofrump."
    assert model.check(text, "rm-vallader") == []
    assert model.check_many([SURMIRAN, None], "surmiran") == [[], []]


def test_words_in_a_foreign_quotation_are_no_strays(model):
    assert [stray.word for stray in model.check("Eu sun stat qua cun jeu.", "vallader")] == ["jeu"]
    text = f"{VALLADER} «Nous avons acheté un nouveau jeu pour les enfants», ha'l dit."
    assert model.check(text, "vallader") == []


def test_a_stray_must_score_far_better_elsewhere():
    weights, text = Weights.load(EMBEDDED), "Meis frar es buca qua."
    assert len(Identifier(weights).check(text, "vallader")) == 1
    assert Identifier(weights, thresholds=Thresholds(stray_gap=9)).check(text, "vallader") == []


def test_a_capital_inside_a_sentence_marks_a_name(model):
    assert model.check("Meis frar legia mincha di la Buca.", "vallader") == []
    for text in ("Buca meis frar, ma mia sour.", "MEIS FRAR ES BUCA QUA."):
        assert [stray.word.lower() for stray in model.check(text, "vallader")] == ["buca"]


def test_check_needs_a_variety_and_a_model_with_dictionaries(model):
    with pytest.raises(InputError, match="no variety"):
        model.check(PUTER, "de")
    old = Identifier.from_pretrained(PROJECT / "tests" / "stored" / "format-1" / "model")
    with pytest.raises(InputError, match="train it again"):
        old.check(PUTER, "puter")


def test_evidence_names_the_dictionaries(model):
    jeu, shared, unknown = model.explain("jeu despotica xylofrump")
    assert jeu.dictionaries == ("rm-sursilv",)
    assert len(shared.dictionaries) == 6
    assert unknown.dictionaries == ()
