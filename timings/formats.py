"""Time the command from file to file in each format, and on a workbook beside release 0.1.0.

Needs the `dev` extra, and a git clone for that release.
"""

import io
import subprocess
import sys
import tarfile
import tempfile
from compression import zstd
from pathlib import Path

import pandas as pd
from measuring import (
    COMMAND,
    PROJECT,
    measure,
    median_of_three,
    megabytes,
    publish,
    wikipedia_sentences,
)

from romansh_id.errors import reported

FIRST_RELEASE = "6d01990"
CASES = [  # from, to, copies of the text
    (".txt", ".txt", 1),
    (".xlsx", ".csv", 1),
    (".xlsx", ".xlsx", 1),
    (".csv", ".xlsx", 1),
    (".txt", ".txt", 10),
    (".csv", ".csv", 10),
    (".jsonl", ".jsonl", 10),
    (".jsonl.zst", ".jsonl.zst", 10),
    (".parquet", ".parquet", 10),
    (".txt", ".txt", 40),
]


def write(path: Path, texts: list[str]) -> None:
    if path.suffix == ".txt":
        with path.open("w", encoding="utf-8") as file:
            file.writelines(text + "\n" for text in texts)
        return
    table = pd.DataFrame({"id": range(len(texts)), "text": texts})
    if ".jsonl" in path.suffixes:
        lines = table.to_json(orient="records", lines=True, force_ascii=False).encode()
        path.write_bytes(zstd.compress(lines) if path.suffix == ".zst" else lines)
    else:
        savers = {".csv": table.to_csv, ".parquet": table.to_parquet, ".xlsx": table.to_excel}
        savers[path.suffix](path, index=False)


def first_release(folder: Path) -> list[str]:
    """The command as it was then."""
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE, "src"], cwd=PROJECT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    code = "from romansh_id.cli import main; main()"
    return ["env", f"PYTHONPATH={folder / 'src'}", sys.executable, "-c", code]


def main() -> None:
    texts, rows = wikipedia_sentences(), []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for read, written, copies in CASES:
            source = folder / f"{copies}{read}"
            if not source.exists():
                write(source, texts * copies)
            used = measure([COMMAND, "-i", str(source), "-o", str(folder / f"out{written}")])
            size = copies * megabytes(texts)
            rows.append(
                {
                    "From": read,
                    "To": written,
                    "Text, MB": f"{size:.0f}",
                    "Seconds": f"{used.seconds:.1f}",
                    "MB/s": f"{size / used.seconds:.1f}",
                    "Cores busy": f"{used.cpu_seconds / used.seconds:.1f}",
                    "Largest process, MB": f"{used.megabytes:.0f}",
                }
            )
        options = ["-i", str(folder / "1.xlsx"), "-o", str(folder / "out.csv")]
        now = median_of_three([COMMAND, *options]).seconds
        then = median_of_three([*first_release(folder), *options]).seconds
    workbook = (
        f"A workbook of {len(texts):,} rows goes to CSV in {now:.1f} s, {then / now:.1f} times as "
        f"fast as in release 0.1.0, which read it with openpyxl in {then:.1f} s (medians of three)."
    )
    publish({"speed-files": rows, "speed-workbook": workbook})


if __name__ == "__main__":
    with reported():
        main()
