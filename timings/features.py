"""Time each kind of answer through the library and the command, on a small and a large input."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measuring import (
    COMMAND,
    in_fresh_process,
    measure,
    median_of_three,
    megabytes,
    publish,
    wikipedia_sentences,
)

from romansh_id import Identifier, variety_report
from romansh_id.errors import reported

SMALL_ROWS, LARGE_COPIES = 20, 3
VARIETY = "rm-rumgr"  # of most of the Wikipedia

# The command's options, and the library's calls that give the same answers.
FEATURES: dict[str, Callable[[Identifier, list[str]], Any]] = {
    "": lambda model, texts: model.identify_many(texts).labels,
    "--context": lambda model, texts: model.identify_many(texts, context=True).labels,
    "--romansh-probability": lambda model, texts: model.identify_many(texts).romansh_probabilities,
    "--candidates": lambda model, texts: model.identify_many(texts).candidates,
    "--shares": lambda model, texts: model.identify_many(texts).shares,
    "--segment": lambda model, texts: (model.identify_many(texts), model.segment_many(texts)),
    f"--expect {VARIETY}": lambda model, texts: variety_report(texts, VARIETY, model),
}


def library_seconds(feature: str, warm_up: list[str], *inputs: list[str]) -> list[float]:
    model, found = Identifier.from_pretrained(), []
    FEATURES[feature](model, warm_up)
    for texts in inputs:
        start = time.process_time()
        FEATURES[feature](model, texts)
        found.append(time.process_time() - start)
    return found


def main() -> None:
    texts = wikipedia_sentences()
    small, large = texts[:SMALL_ROWS], texts * LARGE_COPIES
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        commands = []
        for file, lines in {"small.txt": small, "large.txt": large, "huge.txt": large * 4}.items():
            (folder / file).write_text("\n".join(lines), "utf-8")
            commands.append([COMMAND, "-i", str(folder / file), "-o", str(folder / "out.txt")])
        on_small, on_large, on_huge = commands
        # The answers take turns, so that a change in the machine's pace meets them all.
        rounds = [{f: measure([*on_large, *f.split()]) for f in FEATURES} for _ in range(3)]
        used = {feature: sorted(one[feature] for one in rounds)[1] for feature in FEATURES}
        for feature in FEATURES:
            few, many = in_fresh_process(library_seconds, feature, texts[-1000:], small, large)
            start_up = median_of_three([*on_small, *feature.split()])
            rows.append(
                {
                    "Answer": f"`{feature}`" if feature else "The label",
                    "Library, small, ms": f"{1000 * few:.2f}",
                    "Library, large, s": f"{many:.2f}",
                    "Command, small, s": f"{start_up.seconds:.2f}",
                    "Command, large, s": f"{used[feature].seconds:.2f}",
                    "Over the label's": f"{used[feature].seconds / used[''].seconds:.2f}",
                }
            )
        alone, in_context = measure(on_huge), measure([*on_huge, "--context"])
    note = (
        f"Small is {SMALL_ROWS} sentences, and large {len(large):,} ({megabytes(large):.0f} MB). "
        f"On four times as many, `--context` takes {in_context.seconds / alone.seconds:.2f} times "
        f"the label's time, and its largest process {in_context.megabytes:.0f} MB, against "
        f"{used['--context'].megabytes:.0f} MB on the large input."
    )
    publish({"speed-features": rows, "speed-features-note": note})


if __name__ == "__main__":
    with reported():
        main()
