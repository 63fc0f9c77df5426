"""The leaderboard's tracks and the manual's figures, on answers whose scores are known."""

import re

import numpy as np
import pandas as pd
import pytest
from helpers import PROJECT, write_jsonl
from scipy import stats
from sklearn.metrics import roc_curve

from romansh_id.kit.evaluation import context_track, romansh_track
from romansh_id.kit.evaluation.answers import of_labels
from romansh_id.kit.evaluation.figures import error_ratio, share_with_interval
from romansh_id.kit.evaluation.held_out import ranked_tests
from romansh_id.kit.evaluation.leaderboard import Leaderboard
from romansh_id.kit.evaluation.predictions_file import read_answers
from romansh_id.kit.evaluation.scoring import evaluate_answers
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.release import manual, markdown


def with_errors(benchmark, name, errors):
    """A system that is right but for the first rows of each Romansh test set."""
    answers = {}
    for config in ranked_tests(benchmark.tests):
        labels = benchmark.table(config, "test").label.tolist()
        answers[config] = of_labels(["de"] * errors + labels[errors:])
    return evaluate_answers(benchmark, name, "", answers)


def test_the_headline_gives_our_errors_over_the_rivals(sample):
    table = manual.errors_beside_the_rival(with_errors(sample, "a", 1), with_errors(sample, "b", 4))
    news = table.iloc[0].tolist()
    assert [cell.split()[0] for cell in news[1:4]] == ["5.56", "22.22", "0.25"]
    assert news[4] == "5.56 / 22.22"


def test_an_exact_tie_has_one_rank(sample):
    errors = {"a": 0, "b": 0, "c": 1, "d": 1, "e": 2}
    table = Leaderboard(with_errors(sample, name, n) for name, n in errors.items()).accuracy()
    assert table["#"].tolist() == ["1", "1", "3", "3", "5"]
    assert table.p.tolist()[:2] == ["–", "–"]


def test_the_interval_of_a_ratio_is_paired():
    def scores(errors):
        return {"rows_by_document": [10] * 40, "right_by_document": 10 - np.array(errors)}

    theirs = [0, 2, 4, 10] * 10
    assert error_ratio(scores(np.array(theirs) // 2), scores(theirs)) == "0.50 (0.50–0.50)"
    assert error_ratio(scores(theirs), scores([0] * 40)) == "–"


def test_no_false_hit_still_has_an_interval():
    bound = 10_000 * stats.beta.ppf(0.975, 1, 5000)
    assert share_with_interval([0, 5000], 10_000) == f"0.0 (0.0–{bound:.1f})"


@pytest.mark.parametrize("decimals", [1, 9], ids=["many ties", "no ties"])
def test_a_curve_matches_scikit_learns(decimals):
    rng = np.random.default_rng(0)
    romansh, foreign = (
        rng.normal(3, 1, 500).round(decimals),
        rng.normal(0, 1, 20_000).round(decimals),
    )
    false_hits, found, _ = roc_curve(
        [1] * 500 + [0] * 20_000, [*romansh, *foreign], drop_intermediate=False
    )
    for limit, share in romansh_track.curve(pd.Series(romansh), pd.Series(foreign)).items():
        assert share == pytest.approx(found[false_hits <= int(limit) / 10_000].max())


def test_a_predictions_file_enters_every_track_and_is_ranked_by_its_varieties(sample, tmp_path):
    records = []
    for config in [*ranked_tests(sample.tests), "other", "wild"]:
        for number, row in enumerate(sample.table(config, "test").itertuples()):
            is_romansh = row.label.startswith("rm-")
            wrong = "und" if is_romansh else "rm-puter"
            records.append(
                {"id": row.id, "label": row.label if number else wrong, "variety": row.label}
                | {"romansh_score": float(is_romansh)}
            )
    answers = read_answers(write_jsonl(tmp_path / "p.jsonl", records), sample)
    board = Leaderboard([with_errors(sample, "other-system", 1)])
    board = board.with_entry(evaluate_answers(sample, "yours", "", answers))

    assert board.accuracy().iloc[0].tolist()[:3] == ["1", "yours", "100.0"]
    assert board.default_call()["test-a"][0].startswith("94.4")
    assert board.entries["yours"]["romansh_or_not"]["default"] == {
        "romansh": [65, 69],
        "other": [1, 24],
        "wild": [1, 6],
        "wild-sentences": [1, 2],
    }
    assert board.romansh_or_not()["Foreign prose"][0].startswith("417 ")
    assert board.curves().iloc[0].tolist() == ["yours", *["100.0"] * 6]
    assert board.context()["Each row alone"].tolist() == ["0.00", "5.80"]


def test_documents_keep_their_order_in_every_arrangement():
    rows = pd.DataFrame(
        {"document": f"story {story}", "label": label, "text": line, "source": "stories"}
        for story in range(6)
        for line in range(20)
        for label in ("rm-puter", "rm-vallader")
    )
    switches = {}
    for name, (arranged, ids) in context_track.arrangements(rows).items():
        documents = arranged.document + arranged.label
        assert [lines.tolist() for _, lines in arranged.text.groupby(documents)] == [
            list(range(20))
        ] * 12
        switches[name] = int((documents != documents.shift()).sum())
        assert ids is None or len(set(ids)) == len(set(zip(ids, documents, strict=True))) == 12
    assert switches["real_order"] == 12
    assert switches["interleaved"] == switches["interleaved_with_ids"] > 150


def test_a_vote_needs_a_majority():
    assert "".join(context_track.vote(list("aabaacdebbb"))) == "aaaaacdebbb"


def test_the_manuals_figures_are_those_of_the_stored_results():
    blocks = manual.blocks(Workspace.for_edition(PROJECT, "open").leaderboard())
    shown = set()
    for page in [PROJECT / "README.md", *PROJECT.glob("docs/*.md")]:
        text = page.read_text("utf-8")
        assert markdown.filled(text, blocks) == text, f"{page.name}: run release.py cards"
        shown.update(re.findall(r"<!-- generated: ([\w-]+) -->", text))
    assert {"headline", "leaderboard", "romansh-or-not", "context"} <= shown


def test_the_readme_has_no_score_that_was_typed():
    text = (PROJECT / "README.md").read_text("utf-8")
    prose = re.sub(r"<!-- generated.*?<!-- end -->|```.*?```", "", text, flags=re.S)
    assert re.findall(r"[\d.]+ ?(?:%|percent)(?! interval)", prose) == []


def test_the_committed_cards_are_those_of_the_stored_results(clone):
    manual.refresh(Workspace.for_edition(clone, "open"))
    for card in ("dataset/README.md", "model/README.md"):
        assert (clone / card).read_text("utf-8") == (PROJECT / card).read_text("utf-8")


@pytest.mark.parametrize("page", ["docs/leaderboard.md", "dataset/README.md", "model/README.md"])
def test_the_caveats_stand_beside_the_ranking(page):
    lines = (PROJECT / page).read_text("utf-8").splitlines()
    table = next(number for number, line in enumerate(lines) if line.startswith("| # | System"))
    assert "translators" in " ".join(lines[table - 12 : table + 12])


def test_the_model_card_opens_with_the_skops_file_and_has_no_long_table():
    card = (PROJECT / "model" / "README.md").read_text("utf-8")
    first_section = card.split("\n## ")[1]
    assert first_section.startswith("What `model.skops` scores")
    assert "How its weights were obtained" in first_section
    scores = card.partition("## What it learned from")[0]
    assert max(table.count("\n") for table in re.findall(r"(?:^\|.*\n)+", scores, re.M)) <= 8


def test_no_probe_repeats_the_figures_of_another():
    page = (PROJECT / "docs" / "model.md").read_text("utf-8")
    tables = re.findall(r"<!-- generated: probe-.*?\n(.*?)<!-- end", page, re.S)
    assert tables
    for table in tables:
        figures = [line.split("|", 2)[2] for line in table.splitlines()]
        assert len(set(figures)) == len(figures)
