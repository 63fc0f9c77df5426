"""The demo's words claim no more than the probabilities allow, and its HTML keeps text as text."""

from html.parser import HTMLParser

import numpy as np
import pytest
from helpers import PROJECT, PUTER
from hypothesis import given
from hypothesis import strategies as st

from romansh_id import Identifier, Predictions
from romansh_id.demo.answer import answer
from romansh_id.demo.markup import tag
from romansh_id.demo.text_box import examples
from romansh_id.demo.wording import PROBABLE, SURE, percent, verdict
from romansh_id.engine.features import ANSWER, HAS_WORDS, PROBABILITIES
from romansh_id.labels import CLASSES, NAMES, VARIETIES, parse_label
from romansh_id.thresholds import RELEASED_THRESHOLDS


def prediction_of(probabilities):
    answers = np.zeros((1, ANSWER))
    answers[0, PROBABILITIES], answers[0, HAS_WORDS] = probabilities, 1
    return Predictions(CLASSES, RELEASED_THRESHOLDS, answers)[0]


@pytest.mark.parametrize(
    ("given", "headline"),
    [
        ({"puter": 0.99, "vallader": 0.01}, "Puter"),
        ({"puter": 0.85, "vallader": 0.15}, "Probably Puter"),
        ({"vallader": 0.6, "puter": 0.4}, "Vallader or Puter"),
        ({"vallader": 0.34, "puter": 0.33, "rg": 0.33}, "Vallader, Puter or Rumantsch Grischun"),
        ({"vallader": 0.45, "puter": 0.4, "it": 0.15}, "Probably Vallader or Puter"),
        (dict.fromkeys(VARIETIES, 1 / 6), "Romansh, variety unclear"),
        ({"it": 0.36, "puter": 0.32, "vallader": 0.32}, "Cannot tell"),
        ({"it": 0.8, "puter": 0.2}, "Probably not Romansh"),
        ({"it": 0.5, "fr": 0.5}, "Not Romansh"),
        ({}, "Nothing to go on"),
    ],
)
def test_the_headline(given, headline):
    by_label = {parse_label(name): value for name, value in given.items()}
    prediction = prediction_of([by_label.get(label, 0) for label in CLASSES])
    assert verdict(prediction, []).headline == headline


@given(st.lists(st.floats(-12, 12), min_size=len(CLASSES), max_size=len(CLASSES)))
def test_a_headline_is_as_probable_as_it_sounds(scores):
    prediction = prediction_of(np.exp(scores) / np.exp(scores).sum())
    headline = verdict(prediction, []).headline
    if headline == "Cannot tell":
        assert 1 - PROBABLE < prediction.romansh_probability < PROBABLE
        return
    if "not romansh" in headline.lower():
        claimed = [label for label in CLASSES if label not in VARIETIES]
    else:
        claimed = [label for label in VARIETIES if NAMES[label] in headline] or VARIETIES
    least = PROBABLE if headline.startswith("Probably") else SURE
    assert sum(prediction.probabilities[label] for label in claimed) >= least - 1e-9


def test_each_example_shows_what_its_button_says(model):
    for name in [NAMES[label] for label in VARIETIES]:
        assert verdict(model.identify(examples()[name]), []).headline == name


def test_rounding_shows_no_certainty():
    assert list(map(percent, [1, 0.996, 0.5, 0.004])) == ["over 99%", "over 99%", "50%", "under 1%"]


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.close()

    def handle_starttag(self, name, attributes):
        self.tags.append((name, attributes))

    def handle_data(self, data):
        self.text += data


@given(st.text("<>&\"'/ ab;#=!-"))
def test_a_string_stays_text_in_an_element_and_an_attribute(text):
    parsed = Parsed(tag("p", text, data_name=text))
    assert (parsed.tags, parsed.text) == ([("p", [("data-name", text)])], text)


@given(
    st.lists(st.sampled_from([PUTER, "Der Hund schläft hier. ", "<i>", "Anna", "\n"]) | st.text())
)
def test_any_text_gets_an_answer(model, pieces):
    reply = answer(model, "".join(pieces), 20_000)
    assert [name for name, _ in Parsed(reply["verdict"]).tags] == ["h2", "p"]
    assert "i" not in [name for name, _ in Parsed(reply["details"]).tags]


def test_a_model_without_dictionaries_answers_without_strays():
    old = Identifier.from_pretrained(PROJECT / "tests" / "stored" / "format-1" / "model")
    reply = answer(old, f"{PUTER} Mia sour ho cumpro paun e chaschöl. Jeu.", 20_000)
    assert "Puter" in reply["verdict"]
    assert "strays" not in reply["details"]
