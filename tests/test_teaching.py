"""`adapt`, `save_pretrained` and `--learn-into`. The spelling that is taught here is made up."""

import json
import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest
from helpers import (
    COMMAND,
    GERMAN,
    PROJECT,
    PUTER,
    SURMIRAN,
    SURSILVAN,
    VALLADER,
    build_as_open,
    contents,
    run,
    running_demo,
    script,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from romansh_id import Identifier, InputError, cli
from romansh_id.engine.weights import EMBEDDED
from romansh_id.kit.workflows.evaluating import evaluate
from romansh_id.labels import CLASSES

ROWS = [
    "Kwejst ywern wajn nwus blerra najf.",
    "Nwus wajn kwejst kjawal wendyw.",
    "Blerra najf krodda kwejst ywern.",
    "Kjawal majlja blerra fajn.",
]
NEW = "Nwus wajn blerra fajn kwejst ywern."
USUAL = [SURSILVAN, PUTER, VALLADER, SURMIRAN, GERMAN]
STORED = PROJECT / "tests" / "stored"


@pytest.fixture(scope="module")
def taught(model):
    return model.adapt(ROWS, ["Sutsilvan"] * len(ROWS))


@pytest.fixture
def learn(tmp_path, monkeypatch, capsys):
    """The command's report on a file with this content."""
    monkeypatch.chdir(tmp_path)

    def call(content, *options, name="rows.csv", encoding="utf-8"):
        if content is not None:
            (tmp_path / name).write_text(content, encoding)
        cli.main(["-i", name, "--learn-into", "mine", *options])
        return capsys.readouterr().err

    return call


def csv(texts=ROWS, label="sutsilv"):
    return "text,label\n" + "".join(f'"{text}",{label}\n' for text in texts)


def test_rows_carry_over_to_new_text_and_leave_the_rest(model, taught):
    assert taught.identify_many([*ROWS, NEW]).labels == ["rm-sutsilv"] * 5
    assert model.identify(NEW).label != "rm-sutsilv"
    assert taught.identify_many(USUAL) == model.identify_many(USUAL)


@pytest.mark.parametrize("label", CLASSES)
def test_a_correction_sticks_in_any_label(model, label):
    for text in (PUTER, GERMAN, "Zürich", "Bun di"):
        assert model.adapt([text], [label]).identify(text).label == label


@settings(max_examples=15)
@given(
    st.dictionaries(
        st.frozensets(st.sampled_from(" ".join(ROWS[:2] + USUAL).split()), min_size=4, max_size=7),
        st.sampled_from(CLASSES),
        min_size=1,
        max_size=4,
    )
)
def test_any_rows_get_their_labels(model, rows):
    texts, labels = [" ".join(sorted(words)) for words in rows], list(rows.values())
    assert model.adapt(texts, labels).identify_many(texts).labels == labels


def test_it_is_taught_again_and_the_later_word_counts(taught):
    again = taught.adapt(["Tsjoxa brywla mwott."], ["puter"])
    assert again.identify_many([NEW, "Tsjoxa mwott brywla"]).labels == ["rm-sutsilv", "rm-puter"]
    assert again.adapt([ROWS[0]], ["de"]).identify(ROWS[0]).label == "de"


def test_a_listed_word_is_in_that_dictionary(model):
    text = "Eau sun fich cuntaint cha tü est cò, ma jeu nun he temp."
    assert [stray.word for stray in model.check(text, "puter")] == ["jeu"]
    listed = model.adapt(words={"Puter": ["Jeu", "kwejstywern", "zw'"], "rg": ["kwejstywern"]})
    assert listed.check(text, "puter") == []
    found = [word.dictionaries for word in listed.explain("kwejstywern zw'aua")]
    assert found[:2] == [("rm-puter", "rm-rumgr"), ("rm-puter",)]
    assert listed.identify("kwejstywern").is_romansh
    assert listed.identify(SURSILVAN).label == "rm-sursilv"


def test_listing_what_a_dictionary_has_changes_nothing(model):
    listed = model.adapt(words={"sursilv": SURSILVAN.split()})
    assert listed.identify_many(USUAL) == model.identify_many(USUAL)


def test_the_commonest_label_of_contradicting_rows_wins(model):
    with pytest.warns(UserWarning, match="contradict each other. Not learned: 1, first row 1"):
        mine = model.adapt([NEW, NEW.upper(), NEW], ["puter", "de", "puter"])
    assert mine.identify(NEW).label == "rm-puter"


def test_columns_generators_and_rows_without_evidence_are_taken(model):
    texts = pd.Series([NEW, None, "12", "ha ha ha", "Привет"], index=[5, 4, 3, 2, 1])
    assert model.adapt(texts, ("puter" for _ in texts)).identify(NEW).label == "rm-puter"
    assert model.adapt(["ha ha ha"], ["de"]).identify_many(USUAL) == model.identify_many(USUAL)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({}, InputError, "nothing to learn"),
        ({"texts": ["12"], "labels": ["de"]}, InputError, "nothing to learn"),
        ({"texts": ROWS, "labels": ["de"]}, InputError, "1 labels for 4 texts"),
        ({"texts": [NEW], "labels": ["klingon"]}, InputError, "row 0: unknown label 'klingon'"),
        ({"texts": [NEW], "labels": ["und"]}, InputError, "no label to learn"),
        ({"texts": NEW, "labels": ["de"]}, TypeError, "texts takes a list"),
        ({"words": {"de": ["Haus"]}}, InputError, "no variety"),
        ({"words": {"puter": "chesa"}}, TypeError, "not one string"),
        ({"words": ["chesa"]}, TypeError, "a list for each variety"),
    ],
)
def test_bad_arguments_are_named(model, arguments, error, message):
    with pytest.raises(error, match=message):
        model.adapt(**arguments)


def test_older_formats(tmp_path):
    with pytest.raises(InputError, match="format 1"):
        Identifier.from_pretrained(STORED / "format-1" / "model").adapt([NEW], ["de"])
    old = Identifier.from_pretrained(STORED / "format-2" / "model")
    old.adapt([NEW], ["puter"]).save_pretrained(tmp_path)
    saved = Identifier.from_pretrained(tmp_path)
    assert saved.identify(NEW).label == "rm-puter"
    assert saved.identify(GERMAN) == old.identify(GERMAN)
    before = np.load(STORED / "format-2" / "model" / "learned.npy")
    assert len(np.setdiff1d(np.load(tmp_path / "learned.npy"), before)) == 1
    assert np.isin(before, np.load(tmp_path / "learned.npy")).all()


def test_it_works_in_a_worker_before_and_after_saving(taught, tmp_path):
    taught.save_pretrained(tmp_path)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for mine in (taught, Identifier.from_pretrained(tmp_path)):
            assert pool.submit(mine.identify, NEW).result() == taught.identify(NEW)
    pickle.loads(pickle.dumps(taught)).save_pretrained(tmp_path / "again")
    assert (tmp_path / "again/learned.npy").read_bytes() == (tmp_path / "learned.npy").read_bytes()


def test_it_filters_in_datatrove(taught):
    from datatrove.data import Document

    from romansh_id.datatrove import VarietyFilter

    documents = [Document(NEW, "new"), Document(GERMAN, "german")]
    assert [kept.id for kept in VarietyFilter(model=taught).run(documents)] == ["new"]


def test_the_demo_serves_it(taught, clone):
    from gradio_client import Client

    taught.save_pretrained(clone / "mine")
    with running_demo(clone / "space" / "app.py", clone, options=["--model", "../mine"]) as url:
        client = Client(url, analytics_enabled=False, verbose=False)
        assert client.predict(NEW, api_name="/identify")["label"] == "rm-sutsilv"
        client.close()


def test_no_text_is_stored(taught, tmp_path):
    taught.adapt(words={"puter": ["tsjoxa"]}).save_pretrained(tmp_path)
    with np.load(tmp_path / "weights.npz") as arrays:
        stored = b"".join([*contents(tmp_path).values(), *(a.tobytes() for a in arrays.values())])
    for word in ("kwejst", "tsjoxa"):
        assert not any(word.encode(code) in stored for code in ("utf-8", "utf-32-le"))
    assert json.loads((tmp_path / "config.json").read_text())["taught"] == {"rows": 4, "words": 1}


def test_only_a_taught_model_is_replaced(model, taught, tmp_path):
    trained = shutil.copytree(STORED / "format-2" / "model", tmp_path / "trained")
    package = shutil.copytree(EMBEDDED, tmp_path / "package")
    (notes := tmp_path / "notes").mkdir()
    (notes / "config.json").write_text('{"taught": 1}')
    before = contents(tmp_path)
    for folder in (trained, package, notes, notes / "config.json", tmp_path):
        with pytest.raises(InputError, match=r"choose a new folder|no folder"):
            taught.save_pretrained(folder)
    assert contents(tmp_path) == before

    model.save_pretrained(mine := tmp_path / "new" / "mine")
    (mine / "README.md").write_text("mine")
    taught.save_pretrained(mine)
    assert Identifier.from_pretrained(mine).identify(NEW).label == "rm-sutsilv"
    assert (mine / "README.md").read_text() == "mine"


def test_it_is_scored_but_not_on_rows_that_it_or_its_base_learned(copy, tmp_path, capsys):
    base = shutil.copytree(copy.model, tmp_path / "base")
    (base / "learned.npy").unlink()  # like the model inside the package
    base, mine = Identifier.from_pretrained(base), tmp_path / "mine"
    test = copy.benchmark().table("test-a", "test")
    base.adapt(test.text, test.label).adapt([NEW], ["de"]).save_pretrained(mine)
    with pytest.raises(InputError, match="rows of test-a"):
        evaluate(copy, model=str(mine))
    base.adapt([NEW], ["de"]).save_pretrained(mine)
    evaluate(copy, model=str(mine))
    assert "test-a" in capsys.readouterr().out

    known = copy.benchmark().table("train", "train").query("label == 'rm-puter'").text[:3]
    (tmp_path / "found.csv").write_text(csv(known, "puter"), "utf-8")
    build_as_open(copy, add_test=[tmp_path / "found.csv"])
    with pytest.raises(InputError, match="3 of the 3 rows of test-own-found"):
        evaluate(copy, model=str(mine))


def test_the_command_teaches_rows_and_words_with_core_dependencies_alone(tmp_path):
    (tmp_path / "rows.csv").write_text(csv(), "utf-8")
    (tmp_path / "words.tsv").write_text("Word\tVariety\ntsjoxa\tPuter\n", "utf-8")
    program = (
        "import sys; sys.modules.update(pandas=None, sklearn=None, pyarrow=None);"
        "from romansh_id.cli import main; main()"
    )
    options = ["-i", "rows.csv", "words.tsv", "--learn-into", "mine"]
    report = script(tmp_path, "-c", program, *options).stderr
    assert "Rows learned: 4. Listed words learned: 1." in report
    assert "4-fold cross-validation by row" in report
    assert "Still wrong: none" in report
    assert run(COMMAND, "--model", "mine", NEW, cwd=tmp_path).stdout.startswith("rm-sutsilv")


def test_cross_validation_holds_out_whole_documents(learn):
    """The documents share no word, so neither can teach the other's."""
    rows = [f"{text},sutsilv,a" for text in ROWS]
    rows += [f"Tsjoxa brywla mwott {word},puter,b" for word in ("xyk", "wyx", "kyx", "zyx")]
    table = "\n".join(["text,label,document", *rows])
    assert "0.0% on rows held out (2-fold cross-validation by document)" in learn(table)
    assert "100.0% on rows held out" in learn(table.replace("document", "note"))


def test_the_report_names_contradictions_and_rows_that_stay_wrong(learn):
    report = learn(csv([*ROWS, "ha ha ha \x1b", "12"]) + f"{ROWS[0].upper()},de\n")
    assert "contradict them: 2\n  rows.csv, line 2: 'Kwejst" in report
    assert (
        "Still wrong: 1\n  rows.csv, line 6: 'ha ha ha \\x1b' (rm-sutsilv) reads as und" in report
    )
    assert "Rows without words: 1" in report


def test_tables_as_people_save_them_give_the_same_model(learn, tmp_path):
    texts = [*ROWS, "Tü kjòmma."]
    learn(csv(texts))
    clean = contents(tmp_path / "mine")
    typed = "My rows\n\nLabel;TEXT\n" + "".join(f" SUTSILVAN ;{text}\r\n;\r\n" for text in texts)
    learn(typed, encoding="windows-1252")
    assert contents(tmp_path / "mine") == clean
    table = pd.DataFrame({"Satz": texts, "idiom": "Sutsilvan"})
    table.to_excel(tmp_path / "rows.xlsx")
    table.to_parquet(tmp_path / "rows.parquet")
    for name in ("rows.xlsx", "rows.parquet"):
        learn(None, "--column", "satz", name=name)
        assert contents(tmp_path / "mine") == clean


def test_the_command_teaches_its_own_model_again(learn, tmp_path):
    learn(csv())
    assert "cross-validation takes two" in learn(csv(["Tsjoxa mwott"], "fr"), "--model", "mine")
    mine = Identifier.from_pretrained(tmp_path / "mine")
    assert mine.identify_many([NEW, "Tsjoxa mwott"]).labels == ["rm-sutsilv", "fr"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "rows.csv is empty"),
        ("text,label\n", "rows.csv has no rows"),
        ("text\nAllegra\n", "no column 'label'"),
        (csv(label="klingon"), "rows.csv, line 2: unknown label 'klingon'"),
        (csv(label=""), "rows.csv, line 2: unknown label ''"),
        ("word,label\nHaus,de\n", "line 2: only varieties have word lists"),
        ("text,label\nBun di,puter\nbun di!,de\n", "contradict them: 2"),
    ],
)
def test_a_bad_table_is_named_and_writes_nothing(learn, tmp_path, content, message):
    with pytest.raises(SystemExit, match=message):
        learn(content)
    assert not (tmp_path / "mine").exists()


def test_options_of_other_modes_are_refused(learn, capsys):
    with pytest.raises(SystemExit):
        learn(csv(), "--sort-into", "corpus")
    assert "--learn-into does not go with --sort-into" in capsys.readouterr().err
