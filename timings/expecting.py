"""How often `--expect` passes human translations, and how often it passes the wrong rows.

Needs a built `dataset/`.
"""

import numpy as np
import pandas as pd
from measuring import PROJECT, publish

from romansh_id import identify_many
from romansh_id.errors import reported
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.labels import VARIETIES


def rates(name: str, rows: pd.DataFrame) -> dict[str, str]:
    """Each row is checked against all six varieties. As in the command, it needs words to count."""
    answers = identify_many(rows.text)
    fits = np.array([[variety in found for variety in VARIETIES] for found in answers.candidates])
    is_own = rows.label.to_numpy(str)[:, None] == np.array(VARIETIES)
    counts = answers.has_words[:, None]
    same_label = (np.array(answers.labels) == rows.label.to_numpy(str))[answers.has_words]
    is_romansh = is_own.any()
    return {
        "Rows": name,
        "Count": f"{counts.sum():,}",
        "Fit their own variety, %": f"{100 * fits[is_own & counts].mean():.1f}"
        if is_romansh
        else "",
        "Have its label, %": f"{100 * same_label.mean():.1f}" if is_romansh else "",
        "Fit a wrong variety, %": f"{100 * fits[~is_own & counts].mean():.1f}",
    }


def main() -> None:
    benchmark = Benchmark(PROJECT / "dataset")
    tables = {
        "Translations, validation": ("train", "validation"),
        "Translated news, test-a": ("test-a", "test"),
        "Translated speech, test-b": ("test-b", "test"),
        "Translated social posts, test-d": ("test-d", "test"),
        "Other languages, test": ("other", "test"),
    }
    publish({"expect": [rates(name, benchmark.table(*part)) for name, part in tables.items()]})


if __name__ == "__main__":
    with reported():
        main()
