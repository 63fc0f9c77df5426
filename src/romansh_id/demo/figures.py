"""Where the demo finds the leaderboard and the benchmark's rows: in a clone, or on the Hub."""

import json
from pathlib import Path

from romansh_id.errors import InputError
from romansh_id.kit.benchmark.stored import BUILD, Benchmark
from romansh_id.kit.evaluation.leaderboard import Leaderboard
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.storage.hub import locate

_NEEDED = [BUILD, "data/*/test-*.parquet", "data/reading-order-*"]


def links_of(space: Path) -> dict[str, str]:
    """The repositories of the release. Only a published Space has any."""
    path = space / "links.json"
    return json.loads(path.read_bytes()) if path.is_file() else {}


def leaderboard_of(space: Path) -> Leaderboard:
    """Empty for a `space/` that was copied out of its clone."""
    clone = Workspace.for_edition(space.parent, "open")
    if not links_of(space) and (clone.dataset / BUILD).is_file():
        return clone.leaderboard()
    return Leaderboard.read(space.glob("leaderboard/*.json"))


def rows_and_rivals(space: Path) -> tuple[Benchmark, Leaderboard] | None:
    """The rows on which a visitor's system is scored, and the other systems' results on them."""
    try:
        if links := links_of(space):
            folder = locate(links["dataset"], None, _NEEDED, "dataset")
            return Benchmark(folder), leaderboard_of(space)
        workspace = Workspace.find(space.parent)
        return workspace.benchmark(), workspace.leaderboard()
    except InputError:
        return None
