"""What the benchmarks share: their text, and the time and peak memory of a command, on Linux."""

import multiprocessing
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

PROJECT = Path(__file__).resolve().parents[1]
COMMAND = str(Path(sys.executable).with_name("romansh-id"))
SENTENCE = "Jeu sun cuntents che ti eis cheu."

# A child starts with its parent's peak memory, so a small process has to be the parent.
_PARENT = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6)
"""


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(command: list[str]) -> Usage:
    done = subprocess.run([sys.executable, "-c", _PARENT, *command], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return Usage(*map(float, done.stdout.split()))


def median_of_three(command: list[str]) -> Usage:
    return sorted(measure(command) for _ in range(3))[1]


def in_fresh_process(function: Callable[..., Any], *arguments: Any) -> Any:
    """Text that a process has seen before would find its words in the processor's cache."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def wikipedia_sentences() -> list[str]:
    from romansh_id.kit.benchmark.download import Upstream
    from romansh_id.tokens import sentences

    files = Upstream().files("romansh-wikipedia")
    lines = (line.strip() for file in files for line in file.path.read_text("utf-8").split("\n"))
    prose = (line for line in lines if line and not line.startswith("<"))
    return [text for line in prose for text in sentences(line) if text.isprintable()]


def megabytes(texts: list[str]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6


def publish(blocks: dict[str, str | list[dict[str, str]]]) -> None:
    """Print each block, a text or a table's rows, and write it into the manual."""
    import pandas as pd

    from romansh_id.kit.release import markdown

    texts = {
        name: block if isinstance(block, str) else markdown.table(pd.DataFrame(block))
        for name, block in blocks.items()
    }
    print(*texts.values(), sep="\n\n")
    markdown.fill(PROJECT, texts)
