"""Where a run's files go. Only the plain open edition in `dataset/` reaches the released ones."""

import json
from dataclasses import dataclass
from pathlib import Path

from romansh_id.errors import InputError
from romansh_id.kit.benchmark.stored import BUILD, Benchmark
from romansh_id.kit.evaluation import results
from romansh_id.kit.evaluation.leaderboard import RELEASED, YOURS, Leaderboard
from romansh_id.kit.evaluation.results import Result
from romansh_id.storage.owned import OwnedFolder

EVALUATION = "evaluation.json"
SAMPLE = "sample"


@dataclass(frozen=True)
class Workspace:
    project: Path
    dataset: Path

    @classmethod
    def for_edition(cls, project: Path, edition: str) -> Workspace:
        home = project / "build" / SAMPLE if edition == SAMPLE else project
        return cls(project, home / "dataset")

    @classmethod
    def find(cls, project: Path, dataset: Path | None = None) -> Workspace:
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
        """The folder for `model/` and `results/`."""
        if self.dataset.name != "dataset":
            return self.dataset.with_name(f"{self.dataset.name}-run")
        is_custom = (self.dataset / BUILD).is_file() and not self.benchmark().is_plain
        if is_custom and self.dataset.parent == self.project:
            return self.project / "build" / "custom"
        return self.dataset.parent

    @property
    def is_release(self) -> bool:
        return self.home == self.project

    @property
    def model(self) -> Path:
        return self.home / "model"

    @property
    def model_name(self) -> str:
        """What the released recipe is called when it is trained on this build."""
        benchmark = self.benchmark()
        has_own_rows = any(s["name"].startswith("own-") for s in benchmark.info["sources"])
        is_changed = benchmark.edition == "open" and not benchmark.is_plain
        return YOURS if has_own_rows or is_changed else RELEASED

    def result_file(self, name: str) -> Path:
        return self.home / "results" / self.benchmark().signature / f"{name}.json"

    def benchmark(self) -> Benchmark:
        return Benchmark(self.dataset)

    def leaderboard(self) -> Leaderboard:
        """Its results and the release's, as far as they hold for this build.

        Of two with one name, its own counts, and then the one that was scored on this very build.
        """
        benchmark = self.benchmark()
        found: list[Result] = []
        for home in dict.fromkeys([self.project, self.home]):
            paths = [*sorted(home.glob("results/*/*.json")), *home.glob(f"model/{EVALUATION}")]
            stored = [results.load(path) for path in paths]
            stored += [result["skops_file"] for result in stored if "skops_file" in result]
            found += sorted(stored, key=lambda result: result["signature"] == benchmark.signature)
        comparable = [results.comparable(result, benchmark.files) for result in found]
        return Leaderboard(result for result in comparable if result)


def model_files(folder: Path) -> set[str]:
    """The files that training wrote into a model's folder, by its own record."""
    return OwnedFolder.of_model(folder).files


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
    elif folder.is_dir():
        # A build that was cut short leaves `data/`, and only ever adds files of its own to it.
        visible = {path.name for path in folder.iterdir() if not path.name.startswith(".")}
        if visible - {"data"}:
            raise InputError(f"{folder} holds other files: choose a new or empty folder")
