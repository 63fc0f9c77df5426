"""Bringing the cards and the manual up to date with the stored results."""

import pandas as pd

from romansh_id.corpus.benchmark import Benchmark
from romansh_id.evaluation.leaderboard import called_romansh, percent
from romansh_id.evaluation.results import Result
from romansh_id.evaluation.systems import RELEASED, RIVAL
from romansh_id.evaluation.workspace import EVALUATION, Workspace
from romansh_id.labels import NAMES, NEIGHBOURS
from romansh_id.release import markdown, plots
from romansh_id.release.cards import dataset_card, model_card
from romansh_id.storage.atomic import write_text

_TESTS = {"test-a": "News", "test-b": "Speech", "test-c": "Schoolbooks", "test-d": "Social media"}
_RIVAL_NAME = "romansh-idiom-classifier"


def in_manual(workspace: Workspace, benchmark: Benchmark) -> bool:
    """The manual's figures are those of the plain open edition, and no other build's."""
    return workspace.is_release and benchmark.edition == "open" and not benchmark.info["notes"]


def refresh(workspace: Workspace) -> None:
    benchmark = workspace.benchmark()
    board = workspace.leaderboard(benchmark.signature)
    write_text(workspace.dataset / "README.md", dataset_card(benchmark.info, board, {}))
    if RELEASED in board.entries and (workspace.model / EVALUATION).is_file():
        write_text(workspace.model / "README.md", model_card(workspace.model, board, {}))
    if in_manual(workspace, benchmark) and {RELEASED, RIVAL} <= board.entries.keys():
        tables = {
            "headline": _headline(board.entries[RELEASED], board.entries[RIVAL]),
            "leaderboard": board.accuracy(),
            "macro-f1": board.macro_f1(),
            "by-length": board.by_length(),
            "training-data": board.training_data(),
            "foreign": _foreign(board.entries[RELEASED], board.entries[RIVAL]),
        }
        markdown.fill(workspace.project, {k: markdown.table(v) for k, v in tables.items()})
        shown = {RELEASED: RELEASED, RIVAL: _RIVAL_NAME, "paper-svm": "the paper's recipe"}
        curves = {
            title: board.entries[name] for name, title in shown.items() if name in board.entries
        }
        plots.accuracy_by_length(curves, workspace.project / "docs" / "img" / "length.png")


def _errors(result: Result) -> dict[str, float]:
    rates = {f"{title} ({c})": 1 - result["scores"][c]["accuracy"] for c, title in _TESTS.items()}
    return rates | {
        "Five-word snippets": 1 - result["snippets"]["5"],
        "Near relatives called Romansh": called_romansh(result, "near") or 0,
        "Unseen languages called Romansh": called_romansh(result, "unseen") or 0,
    }


def _headline(ours: Result, rival: Result) -> pd.DataFrame:
    theirs = _errors(rival)
    return pd.DataFrame(
        {
            "Errors, %": name,
            RELEASED: percent(rate, 2),
            _RIVAL_NAME: percent(theirs[name], 2),
            "Ratio": f"{rate / theirs[name]:.2f}",
        }
        for name, rate in _errors(ours).items()
    )


def _foreign(ours: Result, rival: Result) -> pd.DataFrame:
    def column(result: Result) -> dict[str, float]:
        scores = result["scores"]["other"]
        rates = scores["called_romansh_by_language"]
        worst = ours["scores"]["other"]["called_romansh_by_language"]
        return {f"{NAMES[k]} recognised": scores["per_label"][k]["recall"] for k in NEIGHBOURS} | {
            f"`{k}` called Romansh": rates[k]
            for k in sorted(worst, key=worst.get, reverse=True)[:8]
        }

    columns = {RELEASED: column(ours), _RIVAL_NAME: column(rival)}
    return pd.DataFrame(columns).map(percent).reset_index(names="Percent")
