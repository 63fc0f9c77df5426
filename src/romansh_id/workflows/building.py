"""Building `dataset/`."""

from pathlib import Path

from romansh_id.corpus.assembly import assemble
from romansh_id.corpus.benchmark import BUILD, Benchmark, write_tables
from romansh_id.corpus.editions import Request
from romansh_id.evaluation.workspace import Workspace, check_output_folder
from romansh_id.release.cards import dataset_card
from romansh_id.storage.atomic import write_json, write_text


def build_dataset(workspace: Workspace, request: Request) -> Benchmark:
    """An earlier build stays whole until the card, which names the files, is replaced."""
    folder = workspace.dataset
    check_output_folder(folder, BUILD, request.edition)
    earlier = workspace.benchmark().paths if (folder / BUILD).is_file() else []
    tables, reading_order, facts = assemble(request)
    info = write_tables(folder, tables, reading_order, facts["counts"]) | facts
    card = dataset_card(info, workspace.leaderboard(info["signature"]), {})
    write_json(folder / BUILD, info)
    write_text(folder / "README.md", card)
    benchmark = workspace.benchmark()
    _remove(folder, set(earlier) - set(benchmark.paths))

    for part, counts in info["counts"].items():
        print(f"{part:<24}{sum(counts.values()):>10,} rows")
    print(*info["notes"], f"Wrote the {request.edition} edition to {folder}", sep="\n")
    return benchmark


def _remove(folder: Path, paths: set[str]) -> None:
    for path in paths:
        (folder / path).unlink(missing_ok=True)
        config_folder = (folder / path).parent
        if config_folder.is_dir() and not any(config_folder.iterdir()):
            config_folder.rmdir()
