"""Uploading the dataset, the model and the Space to a namespace on the Hub."""

import json
import re
import sys
from importlib.metadata import version
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, SpaceCard

import romansh_id
from romansh_id.corpus.benchmark import BUILD, Benchmark
from romansh_id.corpus.rows import is_restricted
from romansh_id.engine.weights import CONFIG, EMBEDDED, SKOPS, WEIGHTS, checksums, read_config
from romansh_id.errors import InputError
from romansh_id.evaluation import results
from romansh_id.evaluation.workspace import EVALUATION, SAMPLE, Workspace
from romansh_id.release.cards import Links, dataset_card, model_card
from romansh_id.release.markdown import render

Files = dict[str, Path | bytes]  # by path in the repository

_NAMES = {"dataset": "romansh-id-benchmark", "model": "romansh-id", "space": "romansh-id-demo"}
_KEPT_REMOTELY = {".gitattributes"}


def publish(workspace: Workspace, namespace: str, dry_run: bool, private: bool) -> None:
    if not re.fullmatch(r"\w[\w.-]*", namespace, re.ASCII):
        raise InputError(f"{namespace!r} is not the name of a user or organisation on the Hub")
    benchmark = workspace.benchmark()
    _check(workspace, benchmark)
    links = {kind: f"{namespace}/{name}" for kind, name in _NAMES.items()}
    board = workspace.leaderboard(benchmark.signature)
    model = [workspace.model / name for name in (SKOPS, WEIGHTS, CONFIG, EVALUATION)]
    repositories: dict[str, Files] = {
        "dataset": {path: workspace.dataset / path for path in [BUILD, *benchmark.paths]}
        | {"README.md": dataset_card(benchmark.info, board, links).encode()},
        "model": {path.name: path for path in [*model, *workspace.model.glob("confusion-*.png")]}
        | {"README.md": model_card(workspace.model, board, links).encode()},
        "space": _space(workspace, benchmark.signature, links),
    }
    for kind, files in repositories.items():
        if kind != "dataset":
            files |= {name: workspace.project / name for name in ("LICENSE", "NOTICE.md")}
        print(f"{'Would upload' if dry_run else 'Uploading'} the {kind} {links[kind]}:")
        for path, content in sorted(files.items()):
            size = len(content) if isinstance(content, bytes) else content.stat().st_size
            print(f"{size:>14,}  {path}")
        if not dry_run:
            _upload(kind, links[kind], files, private)


def _check(workspace: Workspace, benchmark: Benchmark) -> None:
    config = read_config(workspace.model)
    if SAMPLE in (benchmark.edition, config["edition"]):
        raise InputError("the sample edition is model-written, and is never published")
    if names := [s["name"] for s in benchmark.info["sources"] if is_restricted(s["license"])]:
        raise InputError(
            f"the dataset holds restricted text ({', '.join(names)}): build without it"
        )
    benchmark.check_rows()

    result, sums = results.load(workspace.model / EVALUATION), checksums(workspace.model)
    cards = [(f / "README.md").read_text("utf-8") for f in (workspace.dataset, workspace.model)]
    same_data = config["signature"] == result["signature"] == benchmark.signature
    if not (same_data and all(benchmark.signature in card for card in cards)):
        raise InputError("a card's figures belong to other data: run build_dataset.py and train.py")
    if not (
        config["sha256"] == result["sha256"] == sums and all(s in cards[1] for s in sums.values())
    ):
        raise InputError("the model card's figures belong to other weights: run train.py")


def _space(workspace: Workspace, signature: str, links: Links) -> Files:
    """The package is not on PyPI, so the Space carries a copy, with the published weights in it."""
    folder, package = workspace.project / "space", Path(romansh_id.__file__).parent
    files: Files = {
        path.relative_to(package.parent).as_posix(): path
        for suffix in ("py", "tsv", "css")
        for path in package.rglob(f"*.{suffix}")
    }
    files |= {f"{package.name}/{EMBEDDED.name}/{n}": workspace.model / n for n in (CONFIG, WEIGHTS)}
    for number, path in enumerate(workspace.result_files(signature)):
        files[f"results/{number}-{path.name}"] = path

    card = SpaceCard.load(folder / "README.md")
    card.data.sdk_version = version("gradio")
    card.data.python_version = f"{sys.version_info.major}.{sys.version_info.minor}"
    card.data.models, card.data.datasets = [links["model"]], [links["dataset"]]
    card.text += render("links.md", links=links)
    needed = (folder / "requirements.txt").read_text("utf-8").split()
    return files | {
        "app.py": folder / "app.py",
        "README.md": str(card).encode(),
        "requirements.txt": "".join(f"{name}=={version(name)}\n" for name in needed).encode(),
        "links.json": json.dumps(links).encode(),
    }


def _upload(kind: str, name: str, files: Files, private: bool) -> None:
    """One commit, which also removes the files of earlier releases."""
    api = HfApi()
    try:
        sdk = "gradio" if kind == "space" else None
        api.create_repo(name, repo_type=kind, private=private or None, exist_ok=True, space_sdk=sdk)
        stale = set(api.list_repo_files(name, repo_type=kind)) - files.keys() - _KEPT_REMOTELY
        changes: list[CommitOperationAdd | CommitOperationDelete] = [
            *(CommitOperationAdd(path, content) for path, content in files.items()),
            *map(CommitOperationDelete, sorted(stale)),
        ]
        message = f"Release romansh-id {romansh_id.__version__}"
        api.create_commit(name, changes, commit_message=message, repo_type=kind)
    except Exception as error:  # the client passes on its HTTP library's errors
        raise InputError(
            f"the {kind} {name} was not uploaded (see `hf auth login`): {error}"
        ) from error
    for path in sorted(stale):
        print(f"{'removed':>14}  {path}")
