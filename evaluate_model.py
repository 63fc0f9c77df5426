"""Score the trained model, or any other system, on every test set."""

import argparse
from pathlib import Path

from romansh_id.errors import needs_extra, reported

with reported(), needs_extra("train"):
    from romansh_id.kit.evaluation.systems import SYSTEMS
    from romansh_id.kit.evaluation.workspace import Workspace
    from romansh_id.kit.workflows.evaluating import evaluate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--system", choices=SYSTEMS, help="a built-in system")
    add("--model", metavar="FOLDER_OR_ID", help="a model of ours, of skops or of transformers")
    add("--predictions", type=Path, metavar="FILE", help='one {"id": ..., "label": ...} a line')
    add = parser.add_argument
    add("--revision", metavar="REV", help="the Hub model's branch, tag or commit")
    add("--dataset", type=Path, metavar="DIR", help="another build of the benchmark")
    add("--json", dest="as_json", action="store_true", help="print fractions by config")
    add("--save", metavar="NAME", help="enter the result in the leaderboard under this name")
    add("--note", metavar="TEXT", help="with --save: what the system was trained on")
    add("--replace", action="store_true", help="with --save: replace an entry of that name")
    options = vars(parser.parse_args())
    with reported():
        evaluate(Workspace.find(Path(__file__).resolve().parent, options.pop("dataset")), **options)


if __name__ == "__main__":
    main()
