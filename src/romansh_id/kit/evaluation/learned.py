"""Which texts a model learned from, so that it is never scored on them."""

import hashlib
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from romansh_id.engine.arrays import Array
from romansh_id.engine.weights import read_config
from romansh_id.errors import InputError
from romansh_id.kit.benchmark.rows import TRAIN
from romansh_id.kit.benchmark.stored import OWN_TEST, Benchmark
from romansh_id.tokens import text_key

LEARNED = "learned.npy"
_BY_CHANCE = 0.01  # the share of a test set that may be greetings, names and the like


def save(rows: pd.DataFrame, benchmark: Benchmark, folder: Path) -> None:
    """A fingerprint of each training row, from which no text can be read."""
    unmasked = benchmark.table(*TRAIN).set_index("id").text
    rows = rows.assign(text=rows.id.map(unmasked).fillna(rows.text))
    np.save(folder / LEARNED, np.unique(_fingerprints(rows)))


def check_unseen(folder: Path, benchmark: Benchmark) -> None:
    """Refuse the model in `folder` if it learned from test rows, which another build allows."""
    if not _is_ours(folder) or read_config(folder)["signature"] == benchmark.signature:
        return
    advice = "Run train.py on this build, or take those rows out of the test set."
    if not (folder / LEARNED).is_file():  # release 0.1.0 kept no record
        had_own_rows = any(s["name"].startswith("own-") for s in read_config(folder)["sources"])
        if had_own_rows and any(config.startswith(OWN_TEST) for config in benchmark.tests):
            raise InputError(f"the model in {folder} may have learned from test rows. {advice}")
        return
    learned = np.load(folder / LEARNED)
    for config in benchmark.tests:
        rows = benchmark.table(config, "test")
        seen = rows[np.isin(_fingerprints(rows), learned)]
        if len(seen):
            finding = (
                f"the model in {folder} learned from {len(seen):,} of the {len(rows):,} rows of "
                f"{config}, first {seen.text.iloc[0][:60]!r}"
            )
            if len(seen) > _BY_CHANCE * len(rows):
                raise InputError(f"{finding}. {advice}")
            print(f"note: {finding}", file=sys.stderr)


def _is_ours(folder: Path) -> bool:
    """Other people's models have a config.json too."""
    try:
        return "signature" in read_config(folder)
    except InputError:
        return False


def _fingerprints(rows: pd.DataFrame) -> Array:
    """The same for rows with one label that differ in case, punctuation or numbers at most."""
    digests = [
        hashlib.blake2b(f"{label} {text_key(text) or text}".encode(), digest_size=8).digest()
        for text, label in zip(rows.text.tolist(), rows.label.tolist(), strict=True)
    ]
    return np.frombuffer(b"".join(digests), "<u8")
