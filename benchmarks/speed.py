"""Time the library and the command beside fastText and the rival, on Romansh Wikipedia.

Needs the `dev` extra and a built `dataset/`. Every timing is a fresh process that has not seen
its text before, because repeated text would flatter the word cache.
"""

import csv
import json
import multiprocessing
import os
import platform
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import pandas as pd
from measuring import Usage, measure

from romansh_id import Identifier, identify, identify_many
from romansh_id.corpus.benchmark import Benchmark
from romansh_id.corpus.download import Upstream
from romansh_id.corpus.wording import sentences
from romansh_id.errors import reported
from romansh_id.evaluation import rivals
from romansh_id.release import markdown

PROJECT = Path(__file__).resolve().parents[1]
COMMAND = str(Path(sys.executable).with_name("romansh-id"))
TEXT = "Jeu sun cuntents che ti eis cheu."
RIVAL = f"from romansh_idiom_classifier import RomanshIdiomClassifier as C; C().predict({TEXT!r})"
RUNS = 3
BIG_COPIES, HUGE_COPIES = 20, 110


def wikipedia() -> list[str]:
    files = Upstream().files("romansh-wikipedia")
    lines = (line for file in files for line in file.path.read_text("utf-8").split("\n"))
    return [s for line in lines if line.strip() and line[0] != "<" for s in sentences(line.strip())]


def megabytes(texts: list[str]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6


def timed(system: str, texts: list[str]) -> float:
    """Seconds for `texts`, after loading and one call on other text."""
    work: Callable[[list[str]], object]
    if system == "fasttext":
        model = rivals.fasttext_model(Benchmark(PROJECT / "dataset"))
        work = model.predict
    elif system == "rival":
        work = rivals.idiom_classifier("lr")
    elif system == "one by one":
        work = lambda texts: [identify(text).label for text in texts]  # noqa: E731
    else:
        work = lambda texts: [prediction.label for prediction in identify_many(texts)]  # noqa: E731
    work([TEXT])
    start = time.perf_counter()
    work(texts)
    return time.perf_counter() - start


def document_seconds(method: str, text: str) -> float:
    work = getattr(Identifier.from_pretrained(), method)
    work(TEXT)
    start = time.perf_counter()
    work(text)
    return time.perf_counter() - start


def fresh(function: Callable[..., float], *args: Any, runs: int = RUNS) -> float:
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        return statistics.median(pool.submit(function, *args).result() for _ in range(runs))


def library(texts: list[str]) -> pd.DataFrame:
    rows = []
    for name, part in {"all": texts, "first 1,000": texts[:1000]}.items():
        ours, fasttext = (megabytes(part) / fresh(timed, s, part) for s in ("many", "fasttext"))
        rows.append(
            (
                f"`identify_many`, {name} sentences ({megabytes(part):.1f} MB)",
                f"{ours:.1f} MB/s",
                f"fastText {fasttext:.1f} MB/s",
                f"{ours / fasttext:.1f}x faster",
            )
        )
    few = texts[5000:7000]
    ours, rival = (1e6 * fresh(timed, system, few) / len(few) for system in ("one by one", "rival"))
    rows.append(
        (
            "`identify`, one sentence",
            f"{ours:.0f} µs",
            f"rival {rival:.0f} µs",
            f"{ours / rival:.3f} of the time",
        )
    )
    own, other = (median(command) for command in ([COMMAND, TEXT], [sys.executable, "-c", RIVAL]))
    rows.append(
        (
            '`romansh-id "TEXT"`, time',
            f"{own.seconds:.2f} s",
            f"rival {other.seconds:.2f} s",
            f"{own.seconds / other.seconds:.2f} of the time",
        )
    )
    rows.append(
        (
            '`romansh-id "TEXT"`, memory',
            f"{own.megabytes:.0f} MB",
            f"rival {other.megabytes:.0f} MB",
            f"{own.megabytes / other.megabytes:.2f} of the memory",
        )
    )
    first = median([sys.executable, "-c", f"import romansh_id; romansh_id.identify({TEXT!r})"])
    rows.append(
        ("Import and first `identify`", f"{first.seconds:.2f} s, {first.megabytes:.0f} MB", "", "")
    )
    return pd.DataFrame(rows, columns=["What", "romansh-id", "Beside", "Ratio"])


def median(command: list[str]) -> Usage:
    return sorted(measure(command) for _ in range(RUNS))[RUNS // 2]


def write(path: Path, texts: list[str], copies: int) -> None:
    if path.suffix in (".parquet", ".xlsx"):
        table = pd.DataFrame({"text": texts * copies}).reset_index(names="id")
        getattr(table, "to_parquet" if path.suffix == ".parquet" else "to_excel")(path, index=False)
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("id,text\n" * (path.suffix == ".csv"))
        for _ in range(copies):
            if path.suffix == ".csv":
                csv.writer(file).writerows(enumerate(texts))
            elif path.suffix == ".jsonl":
                records = ({"id": id, "text": text} for id, text in enumerate(texts))
                file.writelines(json.dumps(r, ensure_ascii=False) + "\n" for r in records)
            else:
                file.write("\n".join(texts) + "\n")


def files(texts: list[str], folder: Path) -> pd.DataFrame:
    """Large files have to repeat the text, so the library is timed on the same repeats."""
    speeds = {
        n: n * megabytes(texts) / fresh(timed, "many", texts * n, runs=1) for n in (1, BIG_COPIES)
    }
    cases = [
        (".txt", 1),
        (".xlsx", 1),
        *((s, BIG_COPIES) for s in (".txt", ".csv", ".jsonl", ".parquet")),
        (".txt", HUGE_COPIES),
    ]
    rows = []
    for suffix, copies in cases:
        write(source := folder / f"in{suffix}", texts, copies)
        used = measure([COMMAND, "--input", str(source), "--output", str(folder / f"out{suffix}")])
        size = copies * megabytes(texts)
        in_library = size / speeds[min(copies, BIG_COPIES)]
        rows.append(
            {
                "File": suffix,
                "Text, MB": f"{size:.0f}",
                "Seconds": f"{used.seconds:.1f}",
                "MB/s": f"{size / used.seconds:.1f}",
                "Time over the library's": f"{used.seconds / in_library:.1f}x",
                "Cores busy": f"{used.cpu_seconds / used.seconds:.1f}",
                "Largest process, MB": f"{used.megabytes:.0f}",
            }
        )
    return pd.DataFrame(rows)


def documents(texts: list[str]) -> pd.DataFrame:
    whole = " ".join(texts * 6)
    return pd.DataFrame(
        {"One document": f"{size} MB"}
        | {
            f"`{method}`": f"{fresh(document_seconds, method, whole[: size * 10**6], runs=1):.2f} s"
            for method in ("identify", "explain", "segment")
        }
        for size in (5, 50)
    )


def main() -> None:
    texts = wikipedia()
    with tempfile.TemporaryDirectory() as folder:
        tables = {
            "speed-library": library(texts),
            "speed-files": files(texts, Path(folder)),
            "speed-documents": documents(texts),
        }
    blocks = {name: markdown.table(table) for name, table in tables.items()}
    blocks["speed-machine"] = (
        f"Measured on {os.cpu_count()} {platform.machine()} cores, {platform.system()}, "
        f"Python {platform.python_version()}."
    )
    print(*blocks.values(), sep="\n\n")
    markdown.fill(PROJECT, blocks)


if __name__ == "__main__":
    with reported():
        main()
