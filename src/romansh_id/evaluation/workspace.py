"""Where a run's files go. Only a real benchmark in `dataset/` can reach the released ones."""

import json
from dataclasses import dataclass
from pathlib import Path

from romansh_id.corpus.benchmark import BUILD, Benchmark
from romansh_id.errors import InputError
from romansh_id.evaluation.leaderboard import Leaderboard

EVALUATION = "evaluation.json"
SAMPLE = "sample"


@dataclass(frozen=True)
class Workspace:
    project: Path
    dataset: Path

    @classmethod
    def for_edition(cls, project: Path, edition: str) -> "Workspace":
        home = project / "build" / SAMPLE if edition == SAMPLE else project
        return cls(project, home / "dataset")

    @classmethod
    def find(cls, project: Path, dataset: Path | None = None) -> "Workspace":
        """The named benchmark; else `dataset/`; else the sample, if only that is built."""
        if dataset:
            return cls(project, dataset.resolve())
        for edition in ("open", SAMPLE):
            workspace = cls.for_edition(project, edition)
            if (workspace.dataset / BUILD).is_file() and workspace.benchmark().is_built:
                return workspace
        raise InputError(
            "no benchmark is built yet: run build_dataset.py, or offline with --edition sample"
        )

    @property
    def home(self) -> Path:
        if self.dataset.name == "dataset":
            return self.dataset.parent
        return self.dataset.with_name(f"{self.dataset.name}-run")

    @property
    def is_release(self) -> bool:
        return self.home == self.project

    @property
    def model(self) -> Path:
        return self.home / "model"

    def results(self, signature: str) -> Path:
        return self.home / "results" / signature

    def benchmark(self) -> Benchmark:
        return Benchmark(self.dataset)

    def result_files(self, signature: str) -> list[Path]:
        return [*self.model.glob(EVALUATION), *sorted(self.results(signature).glob("*.json"))]

    def leaderboard(self, signature: str) -> Leaderboard:
        return Leaderboard(self.result_files(signature), signature)


def check_output_folder(folder: Path, description: str, edition: str) -> None:
    """Refuse a folder that holds someone else's files, or real figures if this is the sample."""
    if (folder / description).is_file():
        try:
            held = json.loads((folder / description).read_bytes())["edition"]
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"{folder / description} is not ours, or is damaged: move it"
            ) from error
        if edition == SAMPLE and held != SAMPLE:
            raise InputError(f"{folder} holds the {held} edition, and the sample never replaces it")
    elif folder.is_dir() and any(p.name != "data" and p.name[0] != "." for p in folder.iterdir()):
        raise InputError(f"{folder} holds other files: choose a new or empty folder")
