"""Building `dataset/`."""

from romansh_id.corpus.assembly import assemble
from romansh_id.corpus.benchmark import BUILD, Benchmark, write_tables
from romansh_id.corpus.editions import Request
from romansh_id.evaluation.workspace import Workspace, check_output_folder
from romansh_id.release.cards import dataset_card
from romansh_id.storage.atomic import write_json, write_text


def build_dataset(workspace: Workspace, request: Request) -> Benchmark:
    """An earlier build stays whole until the card, which names the files, is replaced."""
    check_output_folder(workspace.dataset, BUILD, request.edition)
    tables, facts = assemble(request)
    info = write_tables(workspace.dataset, tables) | facts
    card = dataset_card(info, workspace.leaderboard(info["signature"]), {})
    write_json(workspace.dataset / BUILD, info)
    write_text(workspace.dataset / "README.md", card)
    benchmark = workspace.benchmark()
    benchmark.remove_stale_files()

    for part, counts in info["counts"].items():
        print(f"{part:<24}{sum(counts.values()):>10,} rows")
    print(*info["notes"], f"Wrote the {request.edition} edition to {workspace.dataset}", sep="\n")
    return benchmark
