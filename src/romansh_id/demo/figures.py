"""Where the demo finds the leaderboard and the benchmark's rows: in a clone, or on the Hub."""

import json
from pathlib import Path

from romansh_id.errors import InputError
from romansh_id.kit.benchmark.stored import BUILD, Benchmark
from romansh_id.kit.evaluation.leaderboard import Leaderboard
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.storage.hub import locate

_LINKS = "links.json"  # only a published Space has it, and it names the dataset
_NEEDED = [BUILD, "data/*/test-*.parquet", "data/reading-order-*"]


def leaderboard_of(space: Path) -> Leaderboard:
    if (space / _LINKS).is_file():
        return Leaderboard.read(space.glob("leaderboard/*.json"))
    return Workspace.for_edition(space.parent, "open").leaderboard()


def rows_and_rivals(space: Path) -> tuple[Benchmark, Leaderboard]:
    """The rows on which a visitor's system is scored, and the other systems' results on them."""
    if not (space / _LINKS).is_file():
        workspace = Workspace.find(space.parent)
        return workspace.benchmark(), workspace.leaderboard()
    name = json.loads((space / _LINKS).read_bytes())["dataset"]
    try:
        return Benchmark(locate(name, None, _NEEDED, "dataset")), leaderboard_of(space)
    except InputError as error:
        raise InputError(
            f"the Hub did not give it the dataset {name}. If that is private, the Space's owner "
            "must add a secret HF_TOKEN that may read it, and restart the Space"
        ) from error
