"""Bringing the cards and the manual up to date with the stored results."""

import pandas as pd

from romansh_id.kit.evaluation import report
from romansh_id.kit.evaluation.figures import (
    error_ratio,
    errors_by_document,
    errors_with_interval,
    percent,
)
from romansh_id.kit.evaluation.leaderboard import BARE_FILE, RELEASED, RIVAL, Leaderboard
from romansh_id.kit.evaluation.results import Result
from romansh_id.kit.evaluation.workspace import EVALUATION, Workspace
from romansh_id.kit.release import markdown
from romansh_id.kit.release.cards import dataset_card, model_card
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


def refresh(workspace: Workspace) -> None:
    """The manual's figures are those of the plain open edition, and no other build's."""
    board = workspace.leaderboard()
    card = dataset_card(workspace.benchmark().info, board, {})
    write_text(workspace.dataset / "README.md", card)
    if (workspace.model / EVALUATION).is_file():
        write_text(workspace.model / "README.md", model_card(workspace.model, board, {}))
    complete = {name for name, result in board.entries.items() if result["romansh_or_not"]}
    if workspace.is_release and {RELEASED, RIVAL} <= complete:
        markdown.fill(workspace.project, blocks(board))


def blocks(board: Leaderboard) -> dict[str, str]:
    """The manual's generated blocks that come from stored results, by name."""
    ours, rival = board.entries[RELEASED], board.entries[RIVAL]
    tables = {
        "leaderboard": board.accuracy(),
        "beside-the-rival": errors_beside_the_rival(ours, rival),
        "default-call": board.default_call(),
        "macro-f1": board.macro_f1(),
        "by-length": board.by_length(),
        "romansh-or-not": board.romansh_or_not(),
        "curves": board.curves(),
        "context": board.context(),
        "training-data": board.training_data(),
        "by-test-set": report.overall(ours),
        "by-label": report.per_label(ours),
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
