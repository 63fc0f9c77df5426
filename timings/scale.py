"""Time building and training: the open edition, and the paper edition at its full size.

The paper's sources are not at hand, so files of their shape and size are filled with words drawn
from the frequency lists. Needs the `train` extra and a built `dataset/`.
"""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from measuring import measure

from romansh_id.errors import reported
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.release import markdown
from romansh_id.labels import NAMES, VARIETIES

PROJECT = Path(__file__).resolve().parents[1]


class Babbler:
    def __init__(self) -> None:
        lexicon = Benchmark(PROJECT / "dataset").table("lexicon", "train")
        self._lexicons = dict(iter(lexicon.groupby("language")))
        self._rng = np.random.default_rng(0)
        self.texts = self.words = 0

    def __call__(self, variety: str, count: int, length: int, evenly: bool = False) -> list[str]:
        entries = self._lexicons[variety]
        weights = entries.in_dictionary * 1.0 if evenly else entries["count"] + 0.1
        words = self._rng.choice(
            entries.word.to_numpy(), (count, length), p=weights / weights.sum()
        )
        self.texts, self.words = self.texts + count, self.words + count * length
        return [" ".join(row) + "." for row in words]


def as_hub_folder(folder: Path, configs: dict[str, dict[str, pd.DataFrame]]) -> None:
    folder.mkdir()
    listed = []
    for config, splits in configs.items():
        files = [{"split": split, "path": f"{config}-{split}.parquet"} for split in splits]
        for file, table in zip(files, splits.values(), strict=True):
            table.to_parquet(folder / file["path"])
        listed.append({"config_name": config, "data_files": files})
    (folder / "README.md").write_text(f"---\n{yaml.safe_dump({'configs': listed})}---\n")


def write_sources(folder: Path, babble: Babbler) -> list[str]:
    """Write the five sources, and return the options that name them."""
    news = [(text, variety) for variety in VARIETIES for text in babble(variety, 2200, 567)]
    as_hub_folder(
        folder / "quotidiana",
        {"2021_2025": {"train": pd.DataFrame(news, columns=["text", "variety"])}},
    )
    years = {"train": 40_000, "test": 10_000}
    as_hub_folder(
        folder / "mediomatix",
        {
            v: {k: pd.DataFrame({"text": babble(v, n, 14)}) for k, n in years.items()}
            for v in VARIETIES[:-1]
        },
    )
    for name in ("pledari-grond", "telesguard"):
        (folder / name).mkdir()
    for variety in VARIETIES:
        entries = [{"rmStichwort": text} for text in babble(variety, 69_000, 11, evenly=True)]
        export = NAMES[variety].lower().replace(" ", "")
        (folder / "pledari-grond" / f"{export}.json").write_text(json.dumps(entries))
        clips = folder / "rtr" / f"{variety.replace('-rumgr', '').replace('-', '')}-cc-2021"
        clips.mkdir(parents=True)
        (clips / "validated.tsv").write_text("\n".join(["sentence", *babble(variety, 5500, 44)]))
        notes = (f"{variety}\t{text}\n" for text in babble(variety, 1600, 133))
        (folder / "telesguard" / f"{variety}.tsv").write_text("".join(notes))
    return [f"--{source.name}={source}" for source in folder.iterdir()]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, babble = Path(name), Babbler()
        paper = ["--edition=paper", *write_sources(folder, babble)]
        rows = []
        for edition, options in {"open": [], "paper": paper}.items():
            data = folder / edition / "dataset"
            steps = {
                "build_dataset.py": [*options, f"--output={data}"],
                "train.py": [f"--dataset={data}"],
                "train.py --recipe paper": [f"--dataset={data}", f"--output={data}-baseline"],
                "evaluate_model.py": [f"--dataset={data}"],
            }
            for step, more in steps.items():
                script, *flags = step.split()
                used = measure([sys.executable, str(PROJECT / script), *flags, *more])
                rows.append(
                    (
                        edition,
                        f"`{step}`",
                        f"{used.seconds / 60:.1f}",
                        f"{used.megabytes / 1000:.1f}",
                    )
                )
                print(*rows[-1])
    table = markdown.table(pd.DataFrame(rows, columns=["Edition", "Step", "Minutes", "Peak GB"]))
    size = (
        f"The stand-in for the paper edition has {babble.texts:,} texts and {babble.words:,} words."
    )
    markdown.fill(PROJECT, {"scale": f"{table}\n\n{size}"})


if __name__ == "__main__":
    with reported():
        main()
