"""Building `dataset/`."""

from romansh_id.errors import InputError
from romansh_id.kit.benchmark.assembly import assemble
from romansh_id.kit.benchmark.editions import Request
from romansh_id.kit.benchmark.licences import is_licence_text
from romansh_id.kit.benchmark.stored import BUILD, LICENSE, Benchmark, write_tables
from romansh_id.kit.evaluation.leaderboard import Leaderboard
from romansh_id.kit.evaluation.workspace import Workspace, check_output_folder
from romansh_id.kit.release.cards import dataset_card
from romansh_id.storage.atomic import write_json, write_text
from romansh_id.storage.owned import OwnedFolder


def build_dataset(workspace: Workspace, request: Request) -> Benchmark:
    """An earlier build stays whole until the card, which names the files, is replaced."""
    folder = workspace.dataset
    check_output_folder(folder, BUILD, request.edition)
    earlier = workspace.benchmark() if (folder / BUILD).is_file() else None
    if (folder / LICENSE).exists() and not is_licence_text(folder / LICENSE):
        raise InputError(f"a build writes its own {folder / LICENSE}: move the one that is there")

    tables, reading_order, facts, licences = assemble(request)
    info = write_tables(folder, tables, reading_order, facts["counts"]) | facts
    card = dataset_card(info, Leaderboard([]), {})
    write_json(folder / BUILD, info)
    write_text(folder / "README.md", card)
    write_text(folder / LICENSE, licences)
    benchmark = workspace.benchmark()
    if earlier:
        OwnedFolder(folder, set(earlier.paths)).remove_all_but(benchmark.paths)
    # Which results belong to this build is known only now that it is in place.
    write_text(folder / "README.md", dataset_card(info, workspace.leaderboard(), {}))

    for part, counts in info["counts"].items():
        print(f"{part:<24}{sum(counts.values()):>10,} rows")
    print(*info["notes"], f"Wrote the {request.edition} edition to {folder}", sep="\n")
    return benchmark
