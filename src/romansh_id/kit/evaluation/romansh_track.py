"""The track "Romansh or not": Romansh found, against other text taken for Romansh."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from romansh_id.kit.benchmark.rows import WILD
from romansh_id.kit.evaluation.held_out import sentences_among

ROMANSH, WILD_SENTENCES = "romansh", "wild-sentences"
FALSE_HITS = (1, 3, 10, 30, 100, 300, 1000)  # in 10,000: the points of a curve


def score(romansh: pd.DataFrame, foreign: Mapping[str, pd.DataFrame]) -> dict[str, Any]:
    """Rows with their answers. A setting gets, per group, the rows called Romansh and all rows."""
    if not foreign:
        return {}
    groups = {ROMANSH: romansh, **foreign}
    if WILD in foreign:
        groups[WILD_SENTENCES] = sentences_among(foreign[WILD])
    track: dict[str, Any] = {}
    for setting, column in (("default", "is_romansh"), ("strict", "is_sure")):
        if column in romansh:
            track[setting] = {
                name: [int(rows[column].sum()), len(rows)] for name, rows in groups.items()
            }
    if all("romansh_score" in rows for rows in groups.values()):
        track["curves"] = {
            config: curve(romansh.romansh_score, rows.romansh_score)
            for config, rows in foreign.items()
        }
    return track


def curve(romansh_scores: pd.Series, foreign_scores: pd.Series) -> dict[str, float]:
    """The share of Romansh above the lowest threshold that lets so many false hits through."""
    highest_first = np.sort(foreign_scores)[::-1]
    found = {}
    for in_10_000 in FALSE_HITS:
        allowed = len(highest_first) * in_10_000 // 10_000
        found[str(in_10_000)] = float((romansh_scores > highest_first[allowed]).mean())
    return found
