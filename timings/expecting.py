"""How often `--expect` passes human translations, and how often it passes the wrong rows.

Needs a built `dataset/`.
"""

import numpy as np
import pandas as pd
from measuring import PROJECT, publish

from romansh_id import identify_many, variety_report
from romansh_id.errors import reported
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.evaluation.figures import percent
from romansh_id.labels import UNDETERMINED, VARIETIES
from romansh_id.report import IN_VARIETY


def rates(name: str, rows: pd.DataFrame) -> dict[str, str]:
    """Each row that is judged at all is checked against all six varieties."""
    verdicts = np.array([variety_report(rows.text, variety).verdicts for variety in VARIETIES]).T
    is_judged = verdicts[:, 0] != UNDETERMINED
    rows, fits = rows[is_judged], verdicts[is_judged] == IN_VARIETY
    labels = np.array(identify_many(rows.text).labels)
    is_own = rows.label.to_numpy(str)[:, None] == np.array(VARIETIES)
    return {
        "Rows": name,
        "Count": f"{len(rows):,}",
        "In their own variety, %": percent(fits[is_own].mean()) if is_own.any() else "",
        "Have its label, %": percent((rows.label == labels).mean()) if is_own.any() else "",
        "In a wrong variety, %": percent(fits[~is_own].mean()),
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
