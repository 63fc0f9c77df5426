"""How long `--learn-into` takes from start to end, and `adapt` alone.

Needs a built `dataset/`. The rows are its training rows, with each label in a made-up spelling.
"""

import random
import tempfile
import time
from pathlib import Path

import pandas as pd
from measuring import COMMAND, PROJECT, median_of_three, publish

from romansh_id import Identifier
from romansh_id.errors import reported
from romansh_id.kit.benchmark.rows import FOREIGN, TRAIN
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.training.damage import respelled

SIZES = (300, 100_000)


def rows_to_teach() -> pd.DataFrame:
    """Romansh and foreign rows in equal parts. Two Romansh rows of one label make one."""
    benchmark, half = Benchmark(PROJECT / "dataset"), max(SIZES) // 2
    romansh = benchmark.table(*TRAIN).sample(half, replace=True, random_state=0)
    romansh = romansh.sort_values("label", kind="stable", ignore_index=True)
    romansh["text"] += " " + romansh.groupby("label").text.shift(fill_value="")
    rows = pd.concat([romansh, benchmark.table(FOREIGN, "train").sample(half, random_state=0)])
    pairs = zip(rows.text, rows.label, strict=True)
    rows["text"] = [respelled(text, random.Random(label)) for text, label in pairs]
    return rows[["text", "label"]]


def timed(rows: pd.DataFrame, folder: Path) -> dict[str, str]:
    rows.to_csv(table := folder / "rows.csv", index=False)
    usage = median_of_three([COMMAND, "-i", str(table), "--learn-into", str(folder / "model")])
    model, start = Identifier.from_pretrained(), time.perf_counter()
    model.adapt(rows.text, rows.label)
    return {
        "Rows": f"{len(rows):,}",
        "`adapt`, s": f"{time.perf_counter() - start:.1f}",
        "The command with its report, s": f"{usage.seconds:.1f}",
        "Its memory, MB": f"{usage.megabytes:,.0f}",
    }


def main() -> None:
    rows = rows_to_teach()
    Identifier.from_pretrained().identify_many(rows.text)  # so that the loops are compiled
    with tempfile.TemporaryDirectory() as folder:
        table = [timed(rows.sample(size, random_state=0), Path(folder)) for size in SIZES]
    publish({"teaching-time": table})


if __name__ == "__main__":
    with reported():
        main()
