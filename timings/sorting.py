"""How pure, complete and quick `--sort-into` is. Needs the `dev` extra and a built `dataset/`."""

import argparse
import json
import os
import platform
import sys
import tempfile
import time
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import cycle
from pathlib import Path

import pandas as pd
from measuring import COMMAND, PROJECT, measure
from mixing import Document, Mixer
from saving import SAVERS, save

from romansh_id import pipeline
from romansh_id.errors import reported
from romansh_id.formats import open_table
from romansh_id.formats.input_file import InputFile, Reading, Remarks
from romansh_id.identifier import embedded
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.release import markdown
from romansh_id.labels import NAMES, VARIETIES
from romansh_id.pipeline import files
from romansh_id.pipeline.answers import Options
from romansh_id.pipeline.corpus import Corpus
from romansh_id.pipeline.inputs import files_in
from romansh_id.pipeline.keep import Keep
from romansh_id.pipeline.passages import OPEN

Truth = dict[str, Document]  # by path
FILES = {label: f"{label}.jsonl" for label in (*VARIETIES, OPEN)}


def save_all(folder: Path, documents: list[Document]) -> Truth:
    """The formats take turns, each in a folder of its own."""
    truth = {}
    for (number, document), suffix in zip(enumerate(documents), cycle(SAVERS)):
        texts = [" ".join(text for text, _ in paragraph) for paragraph in document]
        truth[str(save(folder / suffix[1:] / f"{number}{suffix}", texts))] = document
    return truth


def words_by_file_and_label(corpus: Path, truth: Truth) -> pd.DataFrame:
    """Each written word is traced to its place in its document. One that has none is foreign."""
    written = defaultdict(list)
    for label, name in FILES.items():
        for line in (corpus / name).read_bytes().splitlines() if (corpus / name).exists() else []:
            row = json.loads(line)
            written[row["source"].partition(":")[0]].append((row["text"].split(), label))
    counts: Counter[tuple[str, str]] = Counter()
    for path, document in truth.items():
        sentences = [sentence for paragraph in document for sentence in paragraph]
        words = [word for text, _ in sentences for word in text.split()]
        labels = [label for text, label in sentences for _ in text.split()]
        for passage, file in sorted(written[path], key=lambda pair: -len(pair[0])):
            matches = SequenceMatcher(None, passage, words, autojunk=False).get_matching_blocks()
            places = [place for _, start, size in matches for place in range(start, start + size)]
            counts[file, "foreign"] += len(passage) - len(places)
            for place in places:
                counts[file, labels[place]] += 1
                words[place] = ""  # taken
        counts.update(("none", label) for word, label in zip(words, labels, strict=True) if word)
    table = pd.Series(counts).unstack(fill_value=0)
    return table.reindex([*FILES, "none"], fill_value=0)


def quality(words: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for variety in VARIETIES:
        right, present = words.loc[variety, variety], words[variety].sum()
        rows.append(
            {
                "Variety": NAMES[variety],
                "Words": f"{present:,}",
                "Pure, %": f"{100 * right / words.loc[variety].sum():.2f}",
                "Complete, %": f"{100 * right / present:.2f}",
                "In rm.jsonl, %": f"{100 * words.loc[OPEN, variety] / present:.2f}",
                "Lost, %": f"{100 * words.loc['none', variety] / present:.2f}",
            }
        )
    return pd.DataFrame(rows)


def sort_here(inputs: list[Path], folder: Path) -> None:
    options, remarks = Options(lambda compiled: embedded(), keep=Keep(strict=True)), Remarks()
    with Corpus(folder) as corpus:
        passages = files.each_passage(list(files_in(inputs, Reading())), options, remarks)
        pipeline.run(passages, [], corpus.add_all, remarks)
        corpus.save()
    if remarks.problems:
        sys.exit("\n".join(remarks.problems.values()))


def shares_of_time(folder: Path, scratch: Path) -> pd.DataFrame:
    """CPU time in one process: reading alone, and then the whole run."""
    files.PARALLEL_FROM = sys.maxsize
    rows = []
    for name, suffix in {"HTML": "html", "Word": "docx", "PDF": "pdf"}.items():
        folders = sorted(folder.glob(f"*/{suffix}"))
        paths = [one.path for one in files_in(folders, Reading())]
        reading, whole = [], []
        for _ in range(3):
            start = time.process_time()
            for path in paths:
                list(open_table(InputFile(path)).batches())
            middle = time.process_time()
            sort_here(folders, scratch / "corpus")
            reading.append(middle - start)
            whole.append(time.process_time() - middle)
        rest = min(whole) - min(reading)
        shows_rest = suffix != "pdf"  # there, it is lost in the noise of the reading
        rows.append(
            {
                "Format": name,
                "Reading, ms a file": f"{1000 * min(reading) / len(paths):.2f}",
                "All the rest": f"{1000 * rest / len(paths):.2f}" if shows_rest else "",
                "Rest / reading": f"{rest / min(reading):.2f}" if shows_rest else "",
            }
        )
    return pd.DataFrame(rows)


def usage(folder: Path, scratch: Path) -> dict[str, str]:
    used = measure([COMMAND, "-q", "-i", str(folder), "--sort-into", str(scratch / "corpus")])
    sizes = [path.stat().st_size for path in folder.rglob("*.*") if path.is_file()]
    return {
        "Files": f"{len(sizes):,}",
        "MB": f"{sum(sizes) / 1e6:.0f}",
        "Seconds": f"{used.seconds:.1f}",
        "Cores busy": f"{used.cpu_seconds / used.seconds:.2f}",
        "Peak MB of a process": f"{used.megabytes:.0f}",
    }


def run(benchmark: Benchmark, split: str, scratch: Path) -> dict[str, str]:
    """The first folder gives the quality. Nine more, mixed anew, make ten times the files."""
    folder = scratch / "documents"
    truths = [
        save_all(folder / str(seed), Mixer(benchmark, split, seed).documents())
        for seed in range(10)
    ]
    sort_here([folder / "0"], scratch / "corpus")  # which also fills the compiler's cache
    words = words_by_file_and_label(scratch / "corpus", truths[0])
    about = (
        f"The folder has {len(truths[0]):,} files and {words.sum().sum():,} words, "
        f"of which {words[list(VARIETIES)].sum().sum():,} are Romansh."
    )
    sizes = pd.DataFrame([usage(folder / "0", scratch), usage(folder, scratch)])
    machine = f"Measured on {os.cpu_count()} cores ({platform.machine()})."
    return {
        "sorting-quality": f"{about}\n\n{markdown.table(quality(words))}",
        "sorting-scale": f"{markdown.table(sizes)}\n\n{machine}",
        "sorting-time": markdown.table(shares_of_time(folder, scratch)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dataset", type=Path, default=PROJECT / "dataset")
    parser.add_argument("--split", choices=["test", "validation"], default="test")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        blocks = run(Benchmark(args.dataset), args.split, Path(scratch))
    print(*blocks.values(), sep="\n\n")
    if args.split == "test":
        markdown.fill(PROJECT, blocks)


if __name__ == "__main__":
    with reported():
        main()
