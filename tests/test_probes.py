"""The probes make the texts that they claim to, and notice a model that fails them."""

import random

import pandas as pd
import pytest
from helpers import GERMAN, PUTER, SURSILVAN

from romansh_id.kit.benchmark.rows import Entry
from romansh_id.kit.evaluation.held_out import romansh_test_rows
from romansh_id.kit.evaluation.probes import answers, context, dirt, mixtures, strays
from romansh_id.kit.evaluation.probes.passages import Passages
from romansh_id.labels import CLASSES, VARIETIES

PARALLEL = pd.DataFrame(
    {
        "text": [
            "Il chaun dorma davant la chesa da Maria.",
            "Il chan dorma davant la chasa da Mia.",
        ],
        "label": ["rm-puter", "rm-vallader"],
        "document": "dog",
    }
)


@pytest.fixture(scope="module")
def rows(sample):
    return pd.concat([romansh_test_rows(sample), sample.table("other", "test")], ignore_index=True)


@pytest.mark.parametrize("name", dirt.DIRT)
def test_every_kind_of_dirt_changes_the_text_and_always_alike(name):
    rows = pd.DataFrame({"text": [PUTER * 3]})
    assert dirt.dirtied(rows, name).text[0] == dirt.dirtied(rows, name).text[0] != rows.text[0]


def test_errors_and_false_hits_are_counted(model):
    rows = pd.DataFrame({"text": [PUTER, PUTER, SURSILVAN, GERMAN], "label": "rm-puter"})
    errors = answers.errors(model, rows)
    assert (errors["Errors"], errors["Not called Romansh"]) == (50, 25)
    assert list(answers.false_hits(model, rows).values()) == [75, 7500]


def test_calibration_error_is_the_gap_between_confidence_and_accuracy(model):
    rows = pd.DataFrame({"text": PUTER, "label": ["rm-puter", "rm-puter", "rm-puter", "de"]})
    gap = 100 * model.identify(PUTER).confidence - 75
    assert list(answers.confidence(model, rows).values()) == pytest.approx([gap, 75, 1])


def test_mixed_texts_have_a_label_for_each_character_and_are_two_to_one(rows):
    mixed = mixtures.mixed_texts(rows)
    for texts in mixed.values():
        assert texts.text.str.len().tolist() == texts.truth.map(len).tolist()
    assert set(mixed["two to one"].label) == set(CLASSES)
    for text in mixed["two to one"].itertuples():
        assert 0.62 < text.truth.count(text.label) / len(text.truth) < 0.68


def test_a_part_that_is_not_found_counts_by_its_characters(model):
    truth = ["de"] * 5 + ["rm-puter"] * (len(PUTER) - 5)
    texts = pd.DataFrame([{"text": PUTER, "label": "rm-puter", "truth": truth}])
    assert list(mixtures.measure(model, texts).values()) == [0, 100, 500 / len(PUTER)]


def test_quotations_are_found_more_often_with_their_marks(model, rows):
    mixed = mixtures.mixed_texts(rows)
    marked, unmarked = (
        mixtures.measure(model, mixed[kind])["Too many or too few spans"]
        for kind in ("quotations", "quotations without marks")
    )
    assert marked < 20
    assert marked < unmarked


def test_only_the_lone_row_amid_others_is_scored(model, rows):
    lone = pd.DataFrame({"text": [GERMAN, PUTER], "label": "de"})
    sequence = context.amid(lone, ["rm-puter"], Passages(rows, random.Random(0)))
    assert sequence.label.dropna().index.tolist() == [10, 31]
    assert list(context.measure(model, sequence).values())[:3] == [50, 50, 50]


def test_runs_have_one_label_and_lose_no_row():
    rows = pd.DataFrame({"label": list(VARIETIES) * 50, "text": range(300)})
    arranged = context.in_runs(rows, 10)
    assert sorted(arranged.text) == list(range(300))
    runs = arranged.label.to_numpy().reshape(30, 10)
    assert all(len(set(run)) == 1 for run in runs)
    assert (runs[1:, 0] != runs[:-1, 0]).sum() > 18


def test_planted_words_are_the_other_translations_forms_and_no_names():
    plants = strays.planted(PARALLEL).sort_values("word")
    assert plants[["label", "word"]].to_numpy().tolist() == [
        ["rm-puter", "chan"],
        ["rm-puter", "chasa"],
        ["rm-vallader", "chaun"],
        ["rm-vallader", "chesa"],
    ]
    assert plants.text.iloc[1] == "Il chaun dorma davant la chasa da Maria."
    assert all(plant.text[plant.start :].startswith(plant.word) for plant in plants.itertuples())

    listed = [("chasa", "rm-vallader"), ("chan", "rm-vallader"), ("chan", "rm-puter")]
    lexicon = pd.DataFrame(Entry(word, variety, 0, True) for word, variety in listed)
    assert strays.with_strays(PARALLEL, lexicon)["wrong by the dictionaries"].word.tolist() == [
        "chasa"
    ]


def test_only_a_report_at_the_planted_word_counts_and_any_other_is_an_alarm(model):
    plants = strays.planted(PARALLEL).query("word == 'chesa'")
    assert list(strays.measure(model, plants).values()) == [100, 100, 0]
    assert list(strays.measure(model, plants.assign(start=0)).values()) == [0, 0, 1000 / 8]
