"""Train on the benchmark. Only the plain open edition writes model/ and the package's weights."""

import argparse
from pathlib import Path

from romansh_id.errors import needs_extra, reported

with reported(), needs_extra("train"):
    from romansh_id.kit.evaluation.workspace import Workspace
    from romansh_id.kit.training.recipe import FineTuning
    from romansh_id.kit.workflows.training import ENCODER, RECIPES, train, train_encoder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--recipe", choices=[*RECIPES, ENCODER], default="released", help="others go to build/")
    add("--masked", action="store_true", help="train on train-masked, in build/")
    add("--dataset", type=Path, metavar="DIR", help="another build of the benchmark")
    add("--output", type=Path, metavar="DIR", help="write the model to another folder")
    add = parser.add_argument_group("with --recipe encoder").add_argument
    add("--encoder", default=FineTuning.encoder, metavar="FOLDER_OR_ID", help="%(default)s")
    add("--epochs", default=FineTuning.epochs, type=int, metavar="N", help="%(default)s")
    add("--learning-rate", default=FineTuning.learning_rate, type=float, help="%(default)s")
    args = parser.parse_args()
    settings = FineTuning(args.encoder, args.epochs, args.learning_rate)
    if args.recipe != ENCODER and settings != FineTuning():
        parser.error("--encoder, --epochs and --learning-rate need --recipe encoder")
    if min(args.epochs, args.learning_rate) <= 0:
        parser.error("--epochs and --learning-rate must be above 0")
    with reported():
        workspace = Workspace.find(Path(__file__).resolve().parent, args.dataset)
        if args.recipe == ENCODER:
            train_encoder(workspace, settings, args.masked, args.output)
        else:
            train(workspace, args.recipe, args.masked, args.output)


if __name__ == "__main__":
    main()
