"""The track "Context": errors among the six varieties when rows may look at their neighbours."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from romansh_id.kit.evaluation.answers import Ids

REAL_ORDER, INTERLEAVED, WITH_IDS = "real_order", "interleaved", "interleaved_with_ids"
_AT_A_TIME = 6  # documents that are interleaved with one another
_REACH = 2  # rows on each side that vote


def arrangements(rows: pd.DataFrame) -> dict[str, tuple[pd.DataFrame, Ids]]:
    """Rows in reading order, in each arrangement, with the ids that a system is told.

    Each translation is a document of its own. A source that has only one-row documents, as the
    schoolbooks do, counts as one document per variety.
    """
    translations = rows.groupby(["document", "label"]).text.transform("size")
    has_documents = translations.groupby(rows.source).transform("max") > 1
    names = rows.document.where(has_documents, rows.source) + " " + rows.label
    rng = np.random.default_rng(0)
    numbers, different = pd.factorize(names)
    rows = rows.assign(number=rng.permutation(len(different))[numbers])

    real = rows.sort_values("number", kind="stable")
    # A few documents at a time take turns at random, and each keeps its own order.
    random_times = pd.Series(rng.random(len(real)), real.index)
    times = random_times.groupby(real.number).transform(np.sort)
    interleaved = real.iloc[np.argsort(real.number // _AT_A_TIME + times)]
    return {
        REAL_ORDER: (real, None),
        INTERLEAVED: (interleaved, None),
        WITH_IDS: (interleaved, interleaved.number.astype(str).tolist()),
    }


def by_own_method(
    rows: pd.DataFrame, in_context: Callable[[list[str], Ids], Sequence[str]]
) -> dict[str, Any]:
    errors = {
        name: float((arranged.label != in_context(arranged.text.tolist(), ids)).mean())
        for name, (arranged, ids) in arrangements(rows).items()
    }
    return {"own_method": errors}


def by_vote(rows: pd.DataFrame) -> dict[str, Any]:
    """What any system gets from its answers alone, by letting five neighbouring rows vote."""
    errors = {}
    for name, (arranged, ids) in arrangements(rows).items():
        documents = np.zeros(len(arranged)) if ids is None else np.array(ids)
        voted = arranged.variety.groupby(documents).transform(lambda own: vote(own.tolist()))
        errors[name] = float((arranged.label != voted).mean())
    return {"alone": float((rows.label != rows.variety).mean()), "vote": errors}


def vote(labels: list[str]) -> list[str]:
    """A row takes the label that most of the rows around it have, itself included, if any."""
    voted = []
    for place, own in enumerate(labels):
        around = labels[max(place - _REACH, 0) : place + _REACH + 1]
        [(commonest, votes)] = Counter(around).most_common(1)
        voted.append(commonest if votes > len(around) / 2 else own)
    return voted
