"""`variety_report`, and `--expect`, which is built on it. All Romansh here is model-written."""

import json
import os
import pty
from pathlib import Path

import pandas as pd
import pytest
from helpers import COMMAND, GERMAN, PUTER, SURSILVAN, VALLADER, objects, run, write_jsonl
from scipy.stats import binomtest

from romansh_id import InputError, variety_report
from romansh_id.report import wilson_interval
from romansh_id.tokens import words

SHARED = "üna bella baselgia"  # both Puter and Vallader
WITH_STRAY = "Eau sun fich cuntaint cha tü est cò, ma eau nu d'he buca temp quista saira."
IN_PUTER = "Eau d'he hoz üngün temp, ma damaun vegn eau gugent a chesa cun mia sour. "
IN_VALLADER = "Eu nu n'ha hoz ingün temp, ma daman vegn eu jent a chasa cun mia sour. "
WORD_BY_WORD = (
    "Eau nu n'ha hoz ingün temp, ma damaun vegn eu jent a chesa cun meis frer e sia duonna. "
)
NOTHING = ["", None, "12:30 🙂", "@user7 https://example.org/a", "#throwback #GoodVibes @user7"]
ONE_OF_EACH = [PUTER, WORD_BY_WORD * 3, SURSILVAN, GERMAN]


def save(name, *lines):
    Path(name).write_text("\n".join([*lines, ""]), "utf-8")
    return name


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (IN_PUTER * 8, "in_variety"),
        (WITH_STRAY, "in_variety"),
        (SHARED, "in_variety"),
        ((IN_PUTER + IN_VALLADER) * 5, "hybrid"),
        (WORD_BY_WORD * 8, "hybrid"),
        (f"{IN_PUTER * 2}{GERMAN} {GERMAN} {GERMAN}", "hybrid"),
        (IN_VALLADER * 8, "other_variety"),
        ("Jeu hai buca temps.", "other_variety"),
        (GERMAN, "not_romansh"),
    ],
)
def test_a_row_that_should_be_puter(text, verdict):
    report = variety_report([text], "Putèr")
    assert report.verdicts == [verdict]
    assert getattr(report, verdict) == 1


def test_only_a_short_row_gets_the_benefit_of_the_doubt(model):
    long = "üna bella baselgia ed üna scoula ed üna via ed üna punt"
    for text, verdicts in {
        SHARED: ["in_variety"] * 2,
        long: ["in_variety", "other_variety"],
    }.items():
        both = model.identify(text).candidates
        assert sorted(both) == ["rm-puter", "rm-vallader"]
        assert variety_report([text, text], both).verdicts == verdicts


def test_shares_are_of_the_rows_judged_and_strays_of_the_romansh_ones(model):
    report = variety_report(iter([*ONE_OF_EACH, *NOTHING]), "puter")
    shares = report.in_variety, report.hybrid, report.other_variety, report.not_romansh
    assert shares == (0.25,) * 4
    strays = sum(map(len, model.check_many(ONE_OF_EACH[:3], "puter")))
    rate = 1000 * strays / len(words(" ".join(ONE_OF_EACH[:3])))
    assert report.strays_per_thousand == pytest.approx(rate)
    figures = json.loads(json.dumps(report.as_dict()))
    assert (figures["judged"], figures["nothing_to_translate"]) == (4, len(NOTHING))
    assert figures["other_labels"] == {"rm-sursilv": 1, "de": 1}
    assert all(low < figures[name] < high for name, (low, high) in figures["intervals"].items())


def test_four_times_the_rows_halve_the_stray_rates_interval():
    def width(times):
        figures = variety_report([PUTER, WITH_STRAY] * times, "puter").as_dict()
        low, high = figures["intervals"]["strays_per_thousand"]
        return high - low

    assert width(200) == pytest.approx(width(50) / 2, rel=0.02)


def stray_interval(texts):
    return variety_report(texts, "puter").as_dict()["intervals"]["strays_per_thousand"]


@pytest.mark.parametrize(("text", "strays"), [(PUTER, 0), (WITH_STRAY, 1)])
def test_rows_that_are_alike_leave_the_stray_rate_uncertain(text, strays):
    expected = binomtest(3 * strays, 3 * len(words(text))).proportion_ci(method="wilson")
    assert stray_interval([text] * 3) == pytest.approx([1000 * end for end in expected], abs=0.1)


def test_strays_in_few_rows_say_less_than_as_many_in_many():
    low, high = stray_interval([PUTER * 2] * 90 + [WITH_STRAY] * 20)
    lower, higher = stray_interval([PUTER * 2] * 90 + [" ".join([WITH_STRAY] * 10)] * 2)
    assert lower < low < high < higher


@pytest.mark.parametrize(("hits", "total"), [(0, 5), (99, 100), (998, 998)])
def test_the_interval_is_scipys(hits, total):
    expected = binomtest(hits, total).proportion_ci(method="wilson")
    assert wilson_interval(hits, total) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("texts", [[], NOTHING])
def test_without_a_row_to_judge_there_is_no_share(texts):
    report = variety_report(texts, "puter")
    assert report.in_variety is report.strays_per_thousand is None
    assert json.dumps(report.as_dict(), allow_nan=False)


def test_each_text_may_have_its_own_variety():
    rows = [(PUTER, "puter"), (VALLADER, "rm-vallader"), (PUTER, "Sursilvan"), (None, None)] * 300
    table = pd.DataFrame(rows, columns=["text", "variety"])
    verdicts = variety_report(table.text, table.variety).verdicts
    assert verdicts == ["in_variety", "in_variety", "other_variety", "und"] * 300


@pytest.mark.parametrize(
    ("expected", "message"),
    [
        ("de", "de is no variety"),
        (["puter"], "1 varieties for 2 texts"),
        (["puter", None], "text 2: None is no variety of Romansh: use one of .*rumgr$"),
        (["puter", "Ladin"], "text 2: 'Ladin' is no variety of Romansh: use one of .*rumgr$"),
    ],
)
def test_a_wrong_variety_is_named(expected, message):
    with pytest.raises(InputError, match=message):
        variety_report([PUTER, PUTER], expected)


def test_expect_judges_each_row_and_reports_on_each_file(tmp_path, monkeypatch, model):
    monkeypatch.chdir(tmp_path)
    files = {"a.de": [*ONE_OF_EACH, ""], "b.txt": [WITH_STRAY], "c.txt": []}
    names = [save(name, *texts) for name, texts in files.items()]
    done = run(COMMAND, "-i", *names, "--expect", "Putèr", "--json", "--report", "report.json")
    rows = objects(done.stdout)
    assert [row["fits"] for row in rows] == [True, False, False, False, None, True]
    assert [row["verdict"] for row in rows[:5]] == variety_report(files["a.de"], "puter").verdicts
    [stray] = rows[-1]["strays"]
    assert WITH_STRAY[stray["start"] : stray["end"]] == stray["word"] == "buca"
    assert "rm-sursilv" in stray["varieties"]
    first, *others = done.stderr.splitlines()
    assert first.startswith("a.de: 25.0% in the variety (4.6% to 69.9%), 25.0% hybrid, 25.0% ano")
    assert others == [
        "b.txt: 100.0% in the variety (20.7% to 100.0%), 0.0% hybrid, 0.0% another variety, "
        "0.0% not Romansh; 58.8 strays in 1,000 words; 1 judged, 0 with nothing to translate",
        "c.txt: 0 judged, 0 with nothing to translate",
    ]
    assert json.loads(Path("report.json").read_bytes()) == {
        "model": model.version,
        "expected": "rm-puter",
        "files": {name: variety_report(texts, "puter").as_dict() for name, texts in files.items()},
        "unread": [],
    }


def test_a_file_that_cannot_be_read_gets_no_figures_and_the_report_says_what_is_missing(
    command, capsys
):
    Path("a.pdf").write_text("damaged")
    save("b.jsonl", json.dumps({"text": PUTER}), '{"text": "Eau')
    with pytest.raises(SystemExit, match=r"^3$"):
        command("-i", "a.pdf", "b.jsonl", "--expect", "puter", "--report", "report.json")
    assert "0 judged" not in capsys.readouterr().err
    report = json.loads(Path("report.json").read_bytes())
    assert list(report["files"]) == ["b.jsonl"]
    assert sorted(problem[:15] for problem in report["unread"]) == [
        "a.pdf cannot be",
        "b.jsonl, line 2",
    ]


@pytest.mark.parametrize("parallel_from", [10**9, 0])
def test_a_column_names_each_rows_variety(command, monkeypatch, parallel_from):
    monkeypatch.setattr("romansh_id.pipeline.rows.PARALLEL_FROM", parallel_from)
    save(
        "a.csv", "text;Variety", f"{PUTER};puter", f"{PUTER};vallader", ";", f"{VALLADER};vallader"
    )
    rows = objects(command("-i", "a.csv", "--expect-column", "variety", "--json"))
    assert [row["fits"] for row in rows] == [True, False, None, True]


def test_a_row_without_its_variety_is_named_and_nothing_is_written(command):
    write_jsonl(Path("a.jsonl"), [{"text": PUTER, "to": "puter"}, {"text": PUTER, "to": "de"}])
    with pytest.raises(SystemExit, match=r"a\.jsonl, line 2: 'de' is no variety"):
        command("-i", "a.jsonl", "--expect-column", "to", "-o", "b.csv", "--report", "c.json")
    assert [path.name for path in Path().iterdir()] == ["a.jsonl"]


def test_labels_must_include_the_variety_of_each_row(command):
    save("a.csv", "text;to", f"{PUTER};puter", ";", f"{VALLADER};vallader")
    options = "-i", "a.csv", "--expect-column", "to", "--labels"
    assert command(*options, "puter,vallader").count("in_variety") == 2
    with pytest.raises(SystemExit, match="--labels must include rm-vallader"):
        command(*options, "puter,de")


def test_labels_and_context_count_for_the_verdict(command):
    def verdicts(*more):
        rows = objects(command("-i", "a.txt", "--expect", "vallader", "--json", *more))
        return [row["verdict"] for row in rows]

    save("a.txt", *[PUTER] * 9, SHARED, *[PUTER] * 9)
    assert verdicts()[9] == "in_variety"
    assert verdicts("--context")[9] == "other_variety"
    assert verdicts("--labels", "vallader,de")[0] != "other_variety"


def test_the_report_is_never_an_input(command):
    with pytest.raises(SystemExit, match="is an input"):
        command("-i", save("a.txt", PUTER), "--expect", "puter", "--report", "./a.txt")
    assert Path("a.txt").read_text("utf-8") == f"{PUTER}\n"


def test_a_terminal_gets_findings_as_from_a_linter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("a.txt", PUTER, WITH_STRAY, SURSILVAN)
    save("b.csv", "id,text", f'1,"{PUTER}', f'{WITH_STRAY}"')
    save("c.txt", WORD_BY_WORD * 3)
    screen, terminal = pty.openpty()
    run("sh", "-c", f"{COMMAND} -i a.txt b.csv c.txt --expect puter > {os.ttyname(terminal)}")
    os.close(terminal)
    with os.fdopen(screen, "rb", buffering=0) as file:
        shown = file.read(10_000).decode().splitlines()
    column = WITH_STRAY.index("buca") + 1
    assert [line.split(" ")[:2] for line in shown[:3]] == [
        [f"a.txt:2:{column}:", "'buca'"],
        ["a.txt:3:1:", "reads"],
        [f"b.csv:3:{column}:", "'buca'"],
    ]
    assert shown[1].endswith("reads as Sursilvan, not Puter")
    assert shown[3] == "c.txt:1:1: reads as a hybrid, not Puter"
    assert shown[4].startswith("c.txt:1:")


@pytest.mark.parametrize(
    "arguments",
    [
        ["--expect", "de"],
        ["--expect", "romansh"],
        ["--expect", "puter", "--labels", "de"],
        ["--expect", "puter", "--expect-column", "variety"],
        ["--expect-column", "variety", "--document"],
        ["--expect-column", "variety", "--sort-into", "corpus"],
        ["--report", "a.json"],
        ["--expect", "puter", "--report", "a.jsonl", "-o", "./a.jsonl"],
    ],
    ids=" ".join,
)
def test_wrong_options_exit_with_2(command, arguments):
    with pytest.raises(SystemExit, match=r"^2$"):
        command("-i", "in.csv", *arguments)
