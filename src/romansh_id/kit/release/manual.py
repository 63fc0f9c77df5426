"""Bringing the cards and the manual up to date with the stored results."""

import pandas as pd

from romansh_id.kit.benchmark.rows import FOREIGN
from romansh_id.kit.evaluation.figures import (
    error_ratio,
    errors_by_document,
    errors_with_interval,
    percent,
)
from romansh_id.kit.evaluation.leaderboard import BARE_FILE, RELEASED, RIVAL, Leaderboard
from romansh_id.kit.evaluation.results import Result
from romansh_id.kit.evaluation.workspace import EVALUATION, Workspace
from romansh_id.kit.release import markdown, plots
from romansh_id.kit.release.cards import dataset_card, model_card
from romansh_id.labels import NAMES, NEIGHBOURS
from romansh_id.storage.atomic import write_text

_TESTS = {
    "test-a": "News",
    "test-b": "Speech",
    "test-c": "Schoolbooks",
    "test-d": "Social media",
    "wikipedia": "Wikipedia",
}
_RIVAL_NAME = "romansh-idiom-classifier"
_IN_HEADLINE = [RELEASED, f"{RELEASED}, strict", BARE_FILE, RIVAL, "pycld2", "heliport"]
_WORST_LANGUAGES = 8


def refresh(workspace: Workspace) -> None:
    """The manual's figures are those of the plain open edition, and no other build's."""
    board = workspace.leaderboard()
    card = dataset_card(workspace.benchmark().info, board, {})
    write_text(workspace.dataset / "README.md", card)
    if (workspace.model / EVALUATION).is_file():
        write_text(workspace.model / "README.md", model_card(workspace.model, board, {}))
    if workspace.is_release and _has_all_tracks(board, RELEASED) and _has_all_tracks(board, RIVAL):
        markdown.fill(workspace.project, blocks(board))
        shown = {RELEASED: RELEASED, RIVAL: _RIVAL_NAME, "paper-svm": "the paper's recipe"}
        lines = {
            title: board.entries[name] for name, title in shown.items() if name in board.entries
        }
        pictures = workspace.project / "docs" / "img"
        plots.accuracy_by_length(lines, pictures / "length.png")
        plots.romansh_or_not(board, pictures / "romansh-or-not.png")


def _has_all_tracks(board: Leaderboard, name: str) -> bool:
    return name in board.entries and bool(board.entries[name]["romansh_or_not"])


def blocks(board: Leaderboard) -> dict[str, str]:
    """The manual's generated blocks that come from stored results, by name."""
    ours, rival = board.entries[RELEASED], board.entries[RIVAL]
    tables = {
        "leaderboard": board.accuracy(),
        "error-ratios": board.error_ratios(),
        "default-call": board.default_call(),
        "macro-f1": board.macro_f1(),
        "by-length": board.by_length(),
        "by-variety": _schoolbooks_by_variety(ours, rival),
        "romansh-or-not": board.romansh_or_not(),
        "curves": board.curves(),
        "context": board.context(),
        "training-data": board.training_data(),
        "foreign": _foreign(ours, rival),
    }
    written = {name: markdown.table(table) for name, table in tables.items()}
    return written | {"headline": _headline(board)}


def _headline(board: Leaderboard) -> str:
    ours, rival = board.entries[RELEASED], board.entries[RIVAL]
    detection = board.romansh_or_not().set_index("System")
    detection = detection.loc[[name for name in _IN_HEADLINE if name in detection.index]]
    news = [errors_by_document(result["among_six"]["scores"]["test-a"]) for result in (ours, rival)]
    return markdown.render(
        "headline.md",
        varieties=errors_beside_the_rival(ours, rival),
        detection=detection.rename(index={RIVAL: _RIVAL_NAME}).reset_index(),
        our_news_errors=news[0],
        rivals_news_errors=news[1],
    ).strip()


def errors_beside_the_rival(ours: Result, rival: Result) -> pd.DataFrame:
    rows = []
    for config, title in _TESTS.items():
        if config not in ours["scores"].keys() & rival["scores"].keys():
            continue
        our_scores = ours["among_six"]["scores"][config]
        their_scores = rival["among_six"]["scores"][config]
        by_default = [percent(1 - r["scores"][config]["accuracy"], 2) for r in (ours, rival)]
        rows.append(
            {
                "Test set": title,
                RELEASED: errors_with_interval(our_scores),
                _RIVAL_NAME: errors_with_interval(their_scores),
                "Ours over theirs": error_ratio(our_scores, their_scores),
                "By the default call, ours / theirs": " / ".join(by_default),
            }
        )
    return pd.DataFrame(rows)


def _schoolbooks_by_variety(ours: Result, rival: Result) -> pd.DataFrame:
    rows = []
    for result in (ours, rival):
        per_label = result["among_six"]["scores"]["test-c"]["per_label"]
        errors = {NAMES[label]: percent(1 - row["recall"]) for label, row in per_label.items()}
        rows.append({"System": result["system"]} | errors)
    return pd.DataFrame(rows)


def _foreign(ours: Result, rival: Result) -> pd.DataFrame:
    our_rates = pd.Series(ours["scores"][FOREIGN]["called_romansh_by_language"])
    columns: dict[str, dict[str, str]] = {}
    for name, result in {RELEASED: ours, _RIVAL_NAME: rival}.items():
        scores = result["scores"][FOREIGN]
        column = columns[name] = {}
        for label in NEIGHBOURS:
            column[f"{NAMES[label]} recognised"] = percent(scores["per_label"][label]["recall"])
        for language in our_rates.nlargest(_WORST_LANGUAGES).index:
            rate = scores["called_romansh_by_language"][language]
            column[f"`{language}` called Romansh"] = percent(rate)
    return pd.DataFrame(columns).reset_index(names="Percent")
