"""Build the benchmark in dataset/, ready for `load_dataset`."""

import argparse
from pathlib import Path

from romansh_id.errors import needs_extra, reported

with reported(), needs_extra("train"):
    from romansh_id.kit.benchmark.editions import EDITIONS, Request
    from romansh_id.kit.benchmark.ner import SWISSBERT
    from romansh_id.kit.evaluation.workspace import Workspace
    from romansh_id.kit.workflows.building import build_dataset

PAPER_SOURCES = {"pledari_grond", "rtr", "telesguard", "quotidiana", "mediomatix"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, argument_default=argparse.SUPPRESS)
    add = parser.add_argument
    add("--edition", choices=EDITIONS, default="open", help="the sample goes to build/sample/")
    add(
        "--mirror",
        metavar="DIR_OR_URL",
        help="a copy of the upstream files; also ROMANSH_ID_MIRROR",
    )
    add("--output", type=Path, metavar="DIR", default=None, help="build in another folder")
    add("--add-train", type=Path, action="append", metavar="FILE", help="train on this too")
    add("--add-test", type=Path, action="append", metavar="FILE", help="make this a test set")
    add("--corrections", type=Path, metavar="FILE", help="a table of id and corrected label")
    add("--encoding", metavar="NAME", help="of your tables, such as mac-roman")
    add(
        "--masker",
        nargs="?",
        const=SWISSBERT,
        metavar="MODEL",
        help=f"mask names with a transformers model ({SWISSBERT} if none is named)",
    )
    add = parser.add_argument_group("sources of --edition paper").add_argument
    add("--pledari-grond", type=Path, metavar="DIR", help="the six dictionary exports")
    add("--rtr", type=Path, metavar="DIR", help="the six unpacked transcript folders")
    add("--telesguard", type=Path, metavar="DIR", help="TSV files of label and note")
    add("--quotidiana", metavar="DIR_OR_ID", help=f"instead of {Request.quotidiana}")
    add("--mediomatix", metavar="DIR_OR_ID", help=f"instead of {Request.mediomatix}")
    options = vars(parser.parse_args())
    if options["edition"] != "paper" and options.keys() & PAPER_SOURCES:
        parser.error("the paper's sources go with --edition paper")

    project, output = Path(__file__).resolve().parent, options.pop("output")
    workspace = (
        Workspace.find(project, output)
        if output
        else Workspace.for_edition(project, options["edition"])
    )
    with reported():
        build_dataset(workspace, Request(**options))


if __name__ == "__main__":
    main()
