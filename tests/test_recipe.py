"""The steps of training, on a corpus small enough to work out by hand. All of it is invented."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from romansh_id import Identifier
from romansh_id.engine.features import UNIT
from romansh_id.kit.training import channels, letters, svm
from romansh_id.kit.training.counts import WordCounter
from romansh_id.kit.training.facts import Knowledge, misfiled_shares
from romansh_id.kit.training.recipe import Recipe
from romansh_id.kit.training.released import Trainer
from romansh_id.kit.training.sklearn_export import _package_scores
from romansh_id.kit.training.vocabulary import Vocabulary
from romansh_id.kit.workflows.training import released_inputs
from romansh_id.labels import VARIETIES

SURSILVAN, PUTER, VALLADER = map(VARIETIES.index, ["rm-sursilv", "rm-puter", "rm-vallader"])
LEXICON = pd.DataFrame(
    [
        ("jeu", "rm-sursilv", 5000, True),
        ("la", "rm-sursilv", 5000, True),
        ("jeu", "rm-puter", 500, False),  # a tenth of this list is really Sursilvan
        ("la", "rm-puter", 5000, True),
        ("tü", "rm-puter", 4000, True),
        ("Zuoz", "rm-puter", 500, False),
        ("tü", "rm-vallader", 0, True),
        ("Haus", "de", 10_000, False),
    ],
    columns=["word", "language", "count", "in_dictionary"],
)
ROWS = pd.DataFrame({"text": ["hola"], "language": "es", "domain": "sample", "kind": ""})


@pytest.fixture(scope="module")
def corpus():
    vocabulary = Vocabulary()
    counter = WordCounter(vocabulary, ROWS, LEXICON)
    return vocabulary, counter.counts(np.ones(1, bool), np.ones(len(counter.languages), bool))


def facts_of(corpus, word, **changes):
    vocabulary, counts = corpus
    return Knowledge(counts, Recipe(**changes)).facts(np.array([vocabulary.spellings.index(word)]))


@pytest.fixture(scope="module")
def trainer(sample):
    return Trainer(*released_inputs(sample))


def test_misfiled_text_in_a_frequency_list_is_measured_and_removed(corpus):
    assert misfiled_shares(corpus[1])[SURSILVAN, PUTER] == pytest.approx(0.1)
    cleaned = facts_of(corpus, "jeu").in_varieties[0, PUTER]
    assert cleaned < facts_of(corpus, "jeu", misfiled_margin=0).in_varieties[0, PUTER] / 10


@pytest.mark.parametrize("twin", ["tu", "tue"])
def test_a_word_has_twins_without_accents(corpus, twin):
    of_word, of_twin = facts_of(corpus, "tü"), facts_of(corpus, twin)
    assert of_twin.is_known
    np.testing.assert_allclose(of_twin.in_varieties, 0.15 * of_word.in_varieties, rtol=1e-4)


def test_names_and_units_are_known_as_such_but_german_nouns_are_not(corpus):
    for word, is_name in {"zuoz": True, "km": True, "haus": False, "jeu": False}.items():
        facts = facts_of(corpus, word)
        assert (facts.is_name, facts.is_unit) == (is_name, word == "km")


def test_the_channels_say_what_their_names_say(corpus):
    of_tü = channels.variety_channels(facts_of(corpus, "tü"), Recipe())
    rarer = of_tü["rarer than in its favourite variety"][0]
    assert rarer[SURSILVAN] < rarer[VALLADER] < rarer[PUTER] == 0
    assert of_tü["only in other dictionaries"][0].tolist() == [-1, -1, -1, 0, 0, -1]
    assert of_tü["known"][0].tolist() == [0, 0, 0, 1, 1, 0]


def test_a_fold_is_described_by_counts_that_never_saw_it(trainer, sample):
    rows, _ = released_inputs(sample)
    for fold in trainer.folds:
        assert not set(fold.examples.text) & set(rows.text[fold.counted_rows])
        counted = rows[fold.counted_rows & rows.language.isin(VARIETIES)].text.tolist()
        seen = trainer.vocabulary.bags(counted).in_any_case.indices
        in_text = trainer.describe(fold, Recipe(twin_share=0)).facts.in_variety_text.any(axis=1)
        assert set(fold.words[in_text]) <= set(seen)
    held_out = np.sum([~fold.counted_rows for fold in trainer.folds], axis=0)
    assert set(held_out[rows.language.isin(VARIETIES)]) == {1}


def test_each_other_language_is_unseen_in_one_fold(trainer):
    hidden = np.sum([~fold.counted_languages for fold in trainer.folds], axis=0)
    assert hidden.tolist() == [0] * 10 + [1] * (len(hidden) - 10)
    assert len(hidden) > 10


def test_the_svm_weighs_the_telling_channel_and_finds_the_temperature():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(4000, 3))
    truth = (scores / 0.5 + rng.gumbel(size=scores.shape)).argmax(axis=1)
    ones = np.ones(len(truth))
    targets = svm.Targets(truth, np.arange(3) != truth[:, None], ones, ones)
    noise = rng.normal(size=scores.shape)
    weights = svm.fit_weights({"telling": scores, "noise": noise}, targets, c=1)
    assert weights["telling"] > 10 * abs(weights["noise"])
    assert svm.fit_temperature(scores, targets).base == pytest.approx(0.5, abs=0.05)


def test_training_reads_letters_as_the_engine_does(trainer):
    weights = trainer.fit(Recipe()).weights
    without_network = replace(weights, into_scores=weights.into_scores * 0, rows=weights.rows * 0)
    words = ["zg", "brümbalò", "schàntschuléra", "qwxzkj", "plüvgiadaintamaing", "ščuľ"]
    lengths = np.array([[len(word)] for word in words], np.float32)
    read = letters.read(letters.letter_groups(words), lengths, weights.groups, Recipe())
    for word, expected in zip(words, read.scores, strict=True):
        scores = _package_scores(without_network, [word])[0]
        assert scores == pytest.approx(expected, abs=2 * UNIT)


def test_a_trained_model_is_confident_about_its_own_sentences(trainer, sample):
    rows = sample.table("train", "train")
    predictions = Identifier(trainer.fit(Recipe()).weights).identify_many(rows.text, "romansh")
    assert (rows.label == predictions.labels).mean() > 0.9
    assert predictions.confidences.mean() > 0.8
