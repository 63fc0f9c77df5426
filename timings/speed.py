"""Time the library beside CLD2 and the rival, and measure start-up and memory.

Needs the `dev` extra and a built `dataset/`.
"""

import os
import platform
import statistics
import sys
import time
from collections.abc import Callable

from measuring import (
    COMMAND,
    PROJECT,
    SENTENCE,
    in_fresh_process,
    median_of_three,
    megabytes,
    publish,
    wikipedia_sentences,
)

from romansh_id import Identifier, identify, identify_many
from romansh_id.errors import reported

ROUNDS = 3
# skops imports torch wherever it is installed, though the model has no use for it.
WITHOUT_TORCH = """
import sys
class NoTorch:
    def find_spec(name, *_):
        if name == "torch":
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, NoTorch)
"""
PROGRAMS = {
    "The package: import and first `identify`": "import romansh_id; romansh_id.identify({text!r})",
    "The package without Numba (`compiled=False`)": (
        "from romansh_id import Identifier; "
        "Identifier.from_pretrained(compiled=False).identify({text!r})"
    ),
    "The bare `model.skops`: load and first `predict`": (
        WITHOUT_TORCH + "import skops.io; skops.io.load({skops!r}).predict([{text!r}])"
    ),
    "The rival: import and first `predict`": (
        "from romansh_idiom_classifier import RomanshIdiomClassifier as C; C().predict({text!r})"
    ),
}


def labeller(system: str) -> Callable[[list[str]], list[str]]:
    if system == "identify_many":
        return lambda texts: identify_many(texts).labels
    if system == "identify":
        return lambda texts: [identify(text).label for text in texts]
    if system == "CLD2":
        import pycld2

        return lambda texts: [pycld2.detect(text, isPlainText=True)[2][0][1] for text in texts]
    from romansh_idiom_classifier import RomanshIdiomClassifier

    rival = RomanshIdiomClassifier()
    return lambda texts: list(map(rival.predict, texts))


def cpu_seconds(system: str, texts: list[str]) -> float:
    """On one core, after loading and warming up on other text."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    label = labeller(system)
    label([SENTENCE] * (2000 if system.startswith("identify") else 1))  # enough to compile
    start = time.process_time()
    label(texts)
    return time.process_time() - start


def side_by_side(systems: list[str], texts: list[str]) -> list[float]:
    """The systems take turns, so that a change in the machine's pace meets them all."""
    rounds = [[in_fresh_process(cpu_seconds, s, texts) for s in systems] for _ in range(ROUNDS)]
    return [statistics.median(seconds) for seconds in zip(*rounds, strict=True)]


def other_languages() -> list[str]:
    from romansh_id.kit.benchmark.stored import Benchmark

    benchmark = Benchmark(PROJECT / "dataset")
    tables = [benchmark.table(config, "test") for config in ("other", "wild")]
    return [text for table in tables for text in table.text if text.isprintable()]


def beside_cld2(name: str, texts: list[str]) -> dict[str, str]:
    ours, cld2 = side_by_side(["identify_many", "CLD2"], texts)
    size = megabytes(texts)
    return {
        "Text": name,
        "MB": f"{size:.1f}",
        "`identify_many`, MB/s": f"{size / ours:.1f}",
        "CLD2, MB/s": f"{size / cld2:.1f}",
        "Ratio": f"{cld2 / ours:.1f}",
    }


def start_up() -> list[dict[str, str]]:
    commands = {'`romansh-id "TEXT"`': [COMMAND, SENTENCE]}
    for name, code in PROGRAMS.items():
        filled = code.format(text=SENTENCE, skops=str(PROJECT / "model" / "model.skops"))
        commands[name] = [sys.executable, "-c", filled]
    usages = {name: median_of_three(command) for name, command in commands.items()}
    return [
        {"What": name, "Seconds": f"{used.seconds:.2f}", "Peak MB": f"{used.megabytes:.0f}"}
        for name, used in usages.items()
    ]


def document_seconds(name: str, text: str) -> str:
    method = getattr(Identifier.from_pretrained(), name)
    method(SENTENCE)
    start = time.process_time()
    method(text)
    return f"{time.process_time() - start:.2f} s"


def main() -> None:
    texts = wikipedia_sentences()
    batches = [
        beside_cld2("Romansh sentences", texts),
        beside_cld2("The first 1,000 of them", texts[:1000]),
        beside_cld2("Other languages, software messages, code and names", other_languages()),
    ]
    few = texts[5000:7000]
    ours, cld2, rival = (
        f"{1e6 * seconds / len(few):.0f} µs"
        for seconds in side_by_side(["identify", "CLD2", "rival"], few)
    )
    whole = " ".join(texts * 6)
    documents = [
        {"One document": f"{size} MB"}
        | {
            f"`{name}`": in_fresh_process(document_seconds, name, whole[: size * 10**6])
            for name in ("identify", "explain", "segment")
        }
        for size in (5, 50)
    ]
    speed, ratio = batches[0]["`identify_many`, MB/s"], batches[0]["Ratio"]
    publish(
        {
            "speed-machine": f"Measured on {os.cpu_count()} {platform.machine()} cores, "
            f"{platform.system()}, Python {platform.python_version()}.",
            "speed-library": batches,
            "speed-single": f"One sentence at a time, `identify` takes {ours}, CLD2 {cld2} and "
            f"the rival {rival}.",
            "speed-start": start_up(),
            "speed-documents": documents,
            "speed-headline": f"On one core it labels {speed} MB of Romansh sentences a second, "
            f"{ratio} times as much as CLD2. On foreign and wild rows the ratio is "
            f"{batches[-1]['Ratio']}, and one text at a time CLD2 is faster: "
            "see [Speed](docs/architecture.md#speed).",
        }
    )


if __name__ == "__main__":
    with reported():
        main()
