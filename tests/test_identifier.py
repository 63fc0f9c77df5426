import json
import pickle
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import datasets
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from helpers import GERMAN, PROJECT, PUTER, SURMIRAN, SURSILVAN, VALLADER, run

from romansh_id import Identifier, InputError, identify, identify_many
from romansh_id.engine import inputs
from romansh_id.engine.weights import EMBEDDED
from romansh_id.kit.benchmark.sources import sample
from romansh_id.labels import CLASSES, label_of

MIXED = [SURSILVAN, None, GERMAN]


def test_the_sample_sentences_are_recognised():
    rows = list(sample.read())
    predictions = identify_many(row.text for row in rows)
    right = [p.label == label_of(row.language) for p, row in zip(predictions, rows, strict=True)]
    assert np.mean(right) > 0.93


def test_a_prediction():
    p = identify(PUTER)
    assert (p.label, p.is_romansh) == ("rm-puter", True)
    assert next(iter(p.probabilities.items())) == (p.label, p.confidence)
    assert set(p.probabilities) == set(CLASSES)
    assert sum(p.probabilities.values()) == pytest.approx(1)
    assert pickle.loads(pickle.dumps(p)).probabilities == p.probabilities
    assert not identify(GERMAN).is_romansh


@pytest.mark.parametrize("text", ["", " \n", "12.50 %", None, float("nan"), pd.NA])
def test_nothing_to_go_on(text):
    p = identify(text)
    assert (p.label, p.confidence, p.probabilities) == ("und", 0, {})


@pytest.mark.parametrize(
    "text", ["xkcd qqq zzzz", "sdfkjh wqpoeiru mxncb", "Привет, как дела", "你好"]
)
def test_gibberish_and_other_scripts_are_other(text):
    assert identify(text).label == "other"


def test_a_phrase_of_two_idioms_shares_its_probability():
    probabilities = identify("üna bella baselgia").probabilities
    assert min(probabilities["rm-puter"], probabilities["rm-vallader"]) > 0.25


def test_labels_restrict_the_choice():
    p = identify(PUTER, labels=["Vallader", "DE"])
    assert list(p.probabilities) == ["rm-vallader", "de"]
    assert identify_many([GERMAN], labels="romansh")[0].is_romansh
    for wrong in (["klingon"], []):
        with pytest.raises(InputError, match="rm-sursilv"):
            identify(PUTER, labels=wrong)


@pytest.mark.parametrize(
    "texts",
    [
        MIXED,
        iter(MIXED),
        np.array(MIXED),
        pd.Series(MIXED),
        pd.Series(MIXED, dtype="string"),
        pd.Series(MIXED, dtype="category"),
        pa.array(MIXED),
        pa.chunked_array([MIXED[:1], MIXED[1:]]),
        datasets.Dataset.from_dict({"text": MIXED})["text"],
    ],
    ids=lambda texts: type(texts).__name__,
)
def test_columns_of_every_kind(texts):
    assert [p.label for p in identify_many(texts)] == ["rm-sursilv", "und", "de"]


@pytest.mark.parametrize(
    "texts", [PUTER, [b"bytes"], {"text": MIXED}, pd.DataFrame({"text": MIXED})]
)
def test_what_is_no_column_of_texts_is_refused(texts):
    with pytest.raises(TypeError, match=r"identify|string"):
        identify_many(texts)


def test_a_numpy_string_without_dimensions_is_one_text():
    assert identify(np.array(PUTER)) == identify(PUTER)
    with pytest.raises(TypeError, match="one string"):
        identify_many(np.array(PUTER))


def test_an_overlong_text_is_refused(monkeypatch):
    monkeypatch.setattr(inputs, "LONGEST_TEXT", 10)
    with pytest.raises(InputError, match="at most 10"):
        identify(PUTER)


def test_batches_and_threads_change_no_answer(model):
    texts = [row.text for row in sample.read()] * 40
    expected = [model.identify(text) for text in texts]
    with ThreadPoolExecutor(4) as pool:
        assert all(found == expected for found in pool.map(model.identify_many, [texts] * 8))
    assert model.identify_many([]) == []


def test_explain_names_the_telling_words(model):
    explanation = model.explain(f"12. {SURSILVAN}")
    assert explanation[0][:3] == ("Jeu", 4, 7)
    assert explanation[0].label == "rm-sursilv"
    assert "cheu" in {word.word for word in explanation.decisive(3)}
    among_the_six = model.explain(SURSILVAN, labels="romansh")
    assert {"Jeu", "cheu"} <= {word.word for word in among_the_six.decisive(3)}


def test_segment_finds_a_quotation_and_a_change_of_idiom(model):
    parts = [
        f"{SURSILVAN} Quei ei adina stau nossa casa: ",
        f"«{GERMAN}» ",
        f"{SURMIRAN}\n",
        f"{VALLADER} Meis frar nun es hoz qua.",
    ]
    spans = model.segment(text := "".join(parts))
    assert [text[span.start : span.end] for span in spans] == parts
    assert [span.label for span in spans] == ["rm-sursilv", "de", "rm-surmiran", "rm-vallader"]


def test_segment_leaves_one_variety_whole(model):
    text = " ".join(row.text for row in sample.read() if row.language == "rm-puter")
    assert [span[:3] for span in model.segment(text)] == [(0, len(text), "rm-puter")]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(EMBEDDED, tmp_path / "model")


def test_a_model_pickles_as_a_reference(model, folder):
    for original in (model, Identifier.from_pretrained(folder)):
        assert len(pickled := pickle.dumps(original)) < 500
        assert pickle.loads(pickled).identify(PUTER) == identify(PUTER)


def test_a_model_that_is_not_compiled_stays_so():
    code = (
        "import copy, sys; from romansh_id import Identifier; "
        "copy.deepcopy(Identifier.from_pretrained(compiled=False)).identify('bun di'); "
        "print('numba' in sys.modules)"
    )
    assert run(sys.executable, "-c", code).stdout == "False\n"


def test_the_package_holds_the_released_model():
    for name in ("config.json", "weights.npz"):
        assert (EMBEDDED / name).read_bytes() == (PROJECT / "model" / name).read_bytes()


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 99}, "newer format"), ({"families": []}, "damaged"), ({"sha256": {}}, "damaged")],
)
def test_a_changed_config_is_refused(folder, change, message):
    config = folder / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    with pytest.raises(InputError, match=message):
        Identifier.from_pretrained(folder)


@pytest.mark.parametrize("name", ["config.json", "weights.npz"])
def test_a_cut_or_missing_file_is_refused(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:100])
    with pytest.raises(InputError, match="damaged"):
        Identifier.from_pretrained(folder)
    (folder / name).unlink()
    with pytest.raises(InputError, match=name):
        Identifier.from_pretrained(folder)


def test_a_missing_folder_is_not_taken_for_a_hub_id(tmp_path):
    with pytest.raises(InputError, match="neither a folder"):
        Identifier.from_pretrained(tmp_path / "nothing")


@pytest.mark.parametrize(
    "trouble",
    [
        "sys.modules['numba'] = None",  # not installed
        "import numba.core.caching as c; c.CacheImpl._locator_classes = []",  # no folder at all
        "import numba.core.caching as c; c.Cache.load_overload = lambda *_: open('/')",
    ],
)
def test_identify_works_without_numba_or_its_cache(trouble):
    code = f"import sys; {trouble}; import romansh_id; print(romansh_id.identify({PUTER!r}).label)"
    assert run(sys.executable, "-c", code).stdout == "rm-puter\n"


def test_prediction_imports_little():
    code = "import sys, romansh_id; romansh_id.identify('bun di'); print(*sys.modules)"
    loaded = set(run(sys.executable, "-c", code).stdout.split())
    assert not loaded & {
        "sklearn",
        "skops",
        "pandas",
        "pyarrow",
        "huggingface_hub",
        "torch",
        "ftfy",
    }
