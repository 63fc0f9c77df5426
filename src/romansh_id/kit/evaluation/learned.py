"""Which texts a model learned from, so that it is never scored on them."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from romansh_id.engine.weights import read_config
from romansh_id.errors import InputError
from romansh_id.history import LEARNED, TAUGHT, History, fingerprints
from romansh_id.kit.benchmark.rows import TRAIN
from romansh_id.kit.benchmark.stored import OWN_TEST, Benchmark

_BY_CHANCE = 0.01  # the share of a test set that may be greetings, names and the like


def save(rows: pd.DataFrame, benchmark: Benchmark, folder: Path) -> None:
    """A fingerprint of each training row, from which no text can be read."""
    unmasked = benchmark.table(*TRAIN).set_index("id").text
    rows = rows.assign(text=rows.id.map(unmasked).fillna(rows.text))
    np.save(folder / LEARNED, np.unique(fingerprints(rows.text, rows.label)))


def check_unseen(folder: Path, benchmark: Benchmark, released: Path) -> None:
    """Refuse the model in `folder` if it learned from test rows, be they taught or trained.

    The package's model comes without fingerprints, so those in `released` count for its pupils.
    """
    facts = _facts(folder)
    if TAUGHT not in facts and facts.get("signature") in (None, benchmark.signature):
        return
    advice = "Train or teach it without those rows, or take them out of the test set."
    if not (folder / LEARNED).is_file():  # release 0.1.0 kept no record
        had_own_rows = any(s["name"].startswith("own-") for s in facts["sources"])
        if had_own_rows and any(config.startswith(OWN_TEST) for config in benchmark.tests):
            raise InputError(f"the model in {folder} may have learned from test rows. {advice}")
        return
    learned = History.load(folder).learned
    if TAUGHT in facts and facts.get("signature", "") == _facts(released).get("signature"):
        learned = np.union1d(learned, History.load(released).learned)
    for config in benchmark.tests:
        rows = benchmark.table(config, "test")
        seen = rows[np.isin(fingerprints(rows.text, rows.label), learned)]
        if len(seen):
            finding = (
                f"the model in {folder} learned from {len(seen):,} of the {len(rows):,} rows of "
                f"{config}, first {seen.text.iloc[0][:60]!r}"
            )
            if len(seen) > _BY_CHANCE * len(rows):
                raise InputError(f"{finding}. {advice}")
            print(f"note: {finding}", file=sys.stderr)


def _facts(folder: Path) -> dict[str, Any]:
    """Other people's models have a config.json too."""
    try:
        return read_config(folder)
    except InputError:
        return {}
