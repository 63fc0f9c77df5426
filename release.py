"""Rebuild the release, run one experiment, or publish to the Hugging Face Hub."""

import argparse
from pathlib import Path

from romansh_id.errors import needs_extra, reported

with reported(), needs_extra("train"):
    from romansh_id.kit.evaluation.workspace import Workspace
    from romansh_id.kit.release.manual import refresh
    from romansh_id.kit.release.page import write_page
    from romansh_id.kit.release.publishing import publish
    from romansh_id.kit.workflows import experiments
    from romansh_id.kit.workflows.rebuild import rebuild
    from romansh_id.kit.workflows.training import rescore


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    whole = commands.add_parser("rebuild", help="the data, the model, every table and picture")
    whole.add_argument("--edition", choices=["open", "sample"], default="open")
    cards = commands.add_parser("cards", help="the cards and the manual, from the stored results")
    scores = commands.add_parser("rescore", help="the model's figures again, without training")
    experiment = commands.add_parser("experiment", help="one table or picture")
    experiment.add_argument("name", choices=experiments.EXPERIMENTS)
    page = commands.add_parser("page", help="the demo as static files, to run in a browser")
    page.add_argument("folder", type=Path)
    upload = commands.add_parser("publish", help="upload the dataset, the model and the demos")
    upload.add_argument("namespace", help="your user or organisation on the Hub")
    upload.add_argument("--dry-run", action="store_true", help="only list what would go")
    upload.add_argument("--private", action="store_true", help="make new repositories private")
    for command in (cards, scores, experiment, upload):
        command.add_argument("--dataset", type=Path, metavar="DIR", help="another build")
    args = parser.parse_args()

    project = Path(__file__).resolve().parent
    with reported():
        if args.command == "rebuild":
            rebuild(project, args.edition)
        elif args.command == "cards":
            refresh(Workspace(project, (args.dataset or project / "dataset").resolve()))
        elif args.command == "rescore":
            rescore(Workspace.find(project, args.dataset))
        elif args.command == "experiment":
            experiments.run(Workspace.find(project, args.dataset), args.name)
        elif args.command == "page":
            write_page(args.folder, Workspace.for_edition(project, "open"))
        else:
            publish(
                Workspace.find(project, args.dataset), args.namespace, args.dry_run, args.private
            )


if __name__ == "__main__":
    main()
