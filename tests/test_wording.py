"""The demo's words claim no more than the probabilities allow, and its HTML keeps text as text."""

import re
from html.parser import HTMLParser

import numpy as np
import pytest
from helpers import PROJECT, PUTER
from hypothesis import given
from hypothesis import strategies as st

from romansh_id import Identifier, Predictions
from romansh_id.demo.answer import answer
from romansh_id.demo.language import LANGUAGES, SENTENCES
from romansh_id.demo.site import examples
from romansh_id.demo.wording import SURE, verdict
from romansh_id.engine.features import ANSWER, HAS_WORDS, PROBABILITIES
from romansh_id.full_answer import PROBABLE, FullAnswer, full_answers
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.release.markdown import render
from romansh_id.labels import CLASSES, NAMES, VARIETIES, parse_label
from romansh_id.thresholds import RELEASED_THRESHOLDS

ENGLISH, GERMAN = LANGUAGES["en"], LANGUAGES["de"]


def answer_with(probabilities):
    answers = np.zeros((1, ANSWER))
    answers[0, PROBABILITIES], answers[0, HAS_WORDS] = probabilities, 1
    prediction = Predictions(CLASSES, RELEASED_THRESHOLDS, answers)[0]
    shared = FullAnswer.__annotations__.keys() - {"parts", "strays"}
    return FullAnswer(**{name: getattr(prediction, name) for name in shared}, parts=[], strays=[])


def answer_in_parts(parts):
    """Each part is a label, a length and a confidence. The largest share comes first."""
    found, total = answer_with([1 / len(CLASSES)] * len(CLASSES)), sum(part[1] for part in parts)
    found.shares, start = {label: length / total for label, length, _ in parts}, 0
    for label, length, confidence in parts:
        end = start + length
        found.parts.append({"start": start, "end": end, "label": label, "confidence": confidence})
        start = end
    return found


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
    prediction = answer_with([by_label.get(label, 0) for label in CLASSES])
    assert verdict(prediction, ENGLISH).headline == headline


@pytest.mark.parametrize(
    ("parts", "headline"),
    [
        ([("de", 60, 1), ("rm-puter", 40, 1)], "Mixed: German and Puter"),
        ([("rm-puter", 60, 0.5), ("de", 40, 1)], "Mixed: German and perhaps Puter"),
        ([("rm-puter", 995, 1), ("en", 5, 1)], "Puter, in places English"),
        ([("de", 995, 1), ("rm-puter", 5, 0.8)], "German, in places probably Puter"),
        (
            [("de", 40, 1), ("fr", 30, 1), ("it", 20, 1), ("rm-puter", 10, 1)],
            "Mixed: German, French, Puter and more",
        ),
    ],
)
def test_the_headline_of_a_text_in_parts(parts, headline):
    assert verdict(answer_in_parts(parts), ENGLISH).headline == headline


@pytest.mark.parametrize("given", [{"rm-puter": 0.85}, {"rm-puter": 0.55}])
def test_a_doubtful_headline_has_the_region_of_each_variety_that_it_names(given):
    given |= {"rm-vallader": 1 - given["rm-puter"]}
    found = verdict(answer_with([given.get(label, 0) for label in CLASSES]), ENGLISH)
    assert found.headline != "Puter"
    assert set(found.regions) == {label for label in given if NAMES[label] in found.headline}


@given(st.lists(st.floats(-12, 12), min_size=len(CLASSES), max_size=len(CLASSES)))
def test_a_headline_is_as_probable_as_it_sounds(scores):
    prediction = answer_with(np.exp(scores) / np.exp(scores).sum())
    headline = verdict(prediction, ENGLISH).headline
    if headline == "Cannot tell":
        assert 1 - PROBABLE < prediction.romansh_probability < PROBABLE
        return
    if "not romansh" in headline.lower():
        claimed = [label for label in CLASSES if label not in VARIETIES]
    else:
        claimed = [label for label in VARIETIES if NAMES[label] in headline] or VARIETIES
    least = PROBABLE if headline.startswith("Probably") else SURE
    assert sum(prediction.probabilities[label] for label in claimed) >= least - 1e-9


def test_each_example_shows_what_its_name_says(model):
    found = dict(zip(examples(), full_answers(model, list(examples().values())), strict=True))
    for label in VARIETIES:
        assert verdict(found[label], ENGLISH).headline == NAMES[label]
    assert verdict(found["it"], ENGLISH).sentence == "It looks like Italian."
    assert found["mixed"].shares.keys() == {"rm-sursilv", "de", "rm-vallader"}
    assert [stray["word"] for stray in found["stray"].strays] == ["chesa"]


def test_rounding_shows_no_certainty():
    shown = list(map(ENGLISH.percent, [1, 0.996, 0.5, 0.004]))
    assert shown == ["over 99%", "over 99%", "50%", "under 1%"]


def facts(sentence):
    """What a translation must keep: values that are filled in, code, and the test sets' names."""
    return set(re.findall(r"\{\w+\}|`[^`]+`|test-[a-d]\b", sentence))


def test_each_sentence_has_the_same_facts_in_both_languages():
    for key, texts in SENTENCES["interface"].items():
        assert texts.keys() == LANGUAGES.keys(), key
        assert facts(texts["en"]) == facts(texts["de"]), key


def test_the_leaderboards_explanations_and_caveats_are_translated():
    english = {"caveats": render("caveats.md", edition="open")}
    for track in Workspace.for_edition(PROJECT, "open").leaderboard().tracks():
        english |= {track.title: track.title, f"{track.title}: explanation": track.explanation}
    for key, text in english.items():
        assert GERMAN.translated(text, key) != text
        assert facts(GERMAN.translated(text, key)) == facts(text), key


def test_the_list_of_stray_words_has_no_end():
    counts = [((f"pled{number}", ("rm-puter",)), 1) for number in range(100)]
    strays = {"counts": counts, "has_dictionaries": True, "searched": 1, "skipped": 0}
    found = answer_with([1 / len(CLASSES)] * len(CLASSES))
    html = ENGLISH.render("details.html", answer=found, parts=[], strays=strays, telling=[])
    assert Parsed(html).text.count("is Puter") == 100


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
    parsed = Parsed(ENGLISH.render("menus.html", menus={"sheet": ({text: text}, None)}))
    assert parsed.tags[2:] == [("option", [("value", text)])]
    assert f"\n{text}\n" in parsed.text


@given(
    st.lists(st.sampled_from([PUTER, "Der Hund schläft hier. ", "<i>", "Anna", "\n"]) | st.text()),
    st.sampled_from(list(LANGUAGES)),
)
def test_any_text_gets_an_answer(model, pieces, language):
    reply = answer(model, "".join(pieces), language, 20_000)
    assert {name for name, _ in Parsed(reply["verdict"]).tags} == {"h2", "p"}
    assert "i" not in [name for name, _ in Parsed(reply["details"]).tags]


def test_a_model_without_dictionaries_answers_without_strays():
    old = Identifier.from_pretrained(PROJECT / "tests" / "stored" / "format-1" / "model")
    reply = answer(old, f"{PUTER} Mia sour ho cumpro paun e chaschöl. Jeu.", "en", 20_000)
    assert "Puter" in reply["verdict"]
    assert "Not checked, as this model has no dictionaries" in reply["details"]
