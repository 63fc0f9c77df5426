"""The probes make the texts that they claim to, and notice a model that fails them."""

import html
import random
from pathlib import Path

import ftfy
import pandas as pd
import pytest
from helpers import PROJECT, PUTER

from romansh_id import Identifier
from romansh_id.kit.benchmark.rows import Entry
from romansh_id.kit.evaluation.held_out import romansh_test_rows
from romansh_id.kit.evaluation.probes import answers, context, dirt, mixtures, strays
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


@pytest.fixture(scope="module")
def weak_model():
    """Trained on a hundred sentences."""
    return Identifier.from_pretrained(Path(PROJECT, "tests", "stored", "format-1", "model"))


@pytest.mark.parametrize("name", dirt.DIRT)
def test_every_kind_of_dirt_changes_the_text_and_always_alike(name):
    rows = pd.DataFrame({"text": [PUTER * 3]})
    assert dirt.dirtied(rows, name).text[0] == dirt.dirtied(rows, name).text[0] != rows.text[0]


def test_entities_and_mojibake_are_what_other_programs_undo():
    entities, mojibake = (
        dirt.DIRT[n](PUTER, random.Random()) for n in ("HTML entities", "mojibake")
    )
    assert entities.isascii()
    assert html.unescape(entities) == PUTER.replace(" ", "\N{NO-BREAK SPACE}")
    assert "tÃ¼" in mojibake
    assert ftfy.fix_encoding(mojibake) == PUTER


def test_dirt_that_destroys_the_text_costs_all_accuracy(model, rows, monkeypatch):
    monkeypatch.setattr(dirt, "DIRT", {"none": lambda text, _: text, "all": lambda *_: "123"})
    lost = dirt.losses(model, rows)
    assert (lost["none"], lost["all"].accuracy) == ((0, 0, 0), answers.accuracy(model, rows))


def test_calibration_error_is_the_gap_between_confidence_and_accuracy(model):
    rows = pd.DataFrame({"text": PUTER, "label": ["rm-puter", "rm-puter", "rm-puter", "de"]})
    gap = model.identify(PUTER).confidence - 0.75
    assert answers.calibration_error(model, rows) == pytest.approx(gap)
    assert answers.candidates(model, rows) == (0.75, 1)


def test_mixtures_are_two_to_one_for_every_pair_of_labels(model, rows):
    mixed = mixtures.two_to_one(rows, per_pair=1)
    assert len(set(zip(mixed.label, mixed.minority, strict=True))) == 11 * 10 == len(mixed)
    assert set(mixed.label) == set(CLASSES)
    assert mixed.share.between(0.63, 0.67).all()
    right = mixtures.mixtures(model, rows, per_pair=1)
    assert right.majority_right > 0.8
    assert right.share_error < 0.15


def test_a_model_that_knows_little_finds_fewer_quotations(model, weak_model, rows):
    found, exact = mixtures.quotations(model, rows, "‹›")
    assert found >= exact > 0.8 > mixtures.quotations(weak_model, rows, "  ").exact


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
    assert strays.wrong_by_the_dictionaries(plants, lexicon).word.tolist() == ["chasa"]


def test_only_a_report_at_the_planted_word_counts_and_any_other_is_an_alarm(model):
    plants = strays.planted(PARALLEL).query("word == 'chesa'")
    assert strays.found_by_pair(model, plants).to_dict() == {("rm-vallader", "rm-puter"): 1}
    assert strays.found_by_pair(model, plants.assign(start=0)).tolist() == [0]
    assert strays.alarms_per_1000_words(model, plants) == 1000 / 8
