"""Train on the benchmark. Only the plain open edition writes model/ and the package's weights."""

import argparse
from pathlib import Path

from romansh_id.errors import needs_extra, reported

with reported(), needs_extra("train"):
    from romansh_id.kit.evaluation.workspace import Workspace
    from romansh_id.kit.workflows.training import RECIPES, train


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--recipe", choices=RECIPES, default="released", help="paper: the baseline, in build/")
    add("--masked", action="store_true", help="train on train-masked, in build/")
    add("--dataset", type=Path, metavar="DIR", help="another build of the benchmark")
    add("--output", type=Path, metavar="DIR", help="write the model to another folder")
    args = parser.parse_args()
    with reported():
        workspace = Workspace.find(Path(__file__).resolve().parent, args.dataset)
        train(workspace, args.recipe, args.masked, args.output)


if __name__ == "__main__":
    main()
