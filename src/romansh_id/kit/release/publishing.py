"""Uploading the dataset, the model and the two demos to a namespace on the Hub."""

import re
from collections.abc import Callable
from http import HTTPStatus

from romansh_id.engine.weights import checksums, read_config
from romansh_id.errors import InputError
from romansh_id.kit.benchmark.licences import is_licence_text, is_restricted
from romansh_id.kit.benchmark.stored import LICENSE
from romansh_id.kit.evaluation import results
from romansh_id.kit.evaluation.workspace import EVALUATION, SAMPLE, Workspace
from romansh_id.kit.release import contents
from romansh_id.kit.release.page import page_files
from romansh_id.kit.release.repository import Files, HubError, Remote, Repository, with_record

Repositories = dict[str, Repository]  # by their key in a card's links


def publish(workspace: Workspace, namespace: str, dry_run: bool, private: bool) -> None:
    """All that can be refused comes before the first upload, so that no card has a dead link."""
    if not re.fullmatch(r"\w[\w.-]*", namespace, re.ASCII):
        raise InputError(f"{namespace!r} is not the name of a user or organisation on the Hub")
    _check(workspace)
    repositories = {
        "dataset": Repository(f"{namespace}/romansh-id-benchmark", "dataset"),
        "model": Repository(f"{namespace}/romansh-id", "model"),
        "page": Repository(f"{namespace}/romansh-id-page", "space", "static"),
        "space": Repository(f"{namespace}/romansh-id-demo", "space", "gradio"),
    }
    remarks = []
    try:
        links = {key: repositories[key].name for key in ("dataset", "model")}
        page = page_files(workspace, workspace.model, links)
    except InputError as error:  # it needs npm and a registry, which the rest does not
        page = {}
        remarks.append(f"Left out {repositories.pop('page')}, and every link to it: {error}")
    uploads = _uploads(workspace, page, repositories)
    remotes = _remotes(repositories, dry_run)
    for repository, files in uploads.items():
        if theirs := sorted(remotes[repository].others & files.keys()):
            raise InputError(
                f"{repository} has files that no release uploaded and this one would replace "
                f"({', '.join(theirs)}): rename them there, or choose another namespace"
            )

    if not dry_run:
        if not _create(repositories, private):
            remarks.append(
                f"Left out {repositories.pop('space')}, and every link to it: the Hub creates one "
                "only on a paid plan (HTTP 402). Everything else is uploaded."
            )
            uploads = _uploads(workspace, page, repositories)
        elif private:
            remarks.append(
                f"To score predictions, {repositories['space']} has to read the private dataset: "
                "give it a secret named HF_TOKEN, with read access, in its settings."
            )
    for repository, files in uploads.items():
        outdated = remotes[repository].released - files.keys()
        _list(repository, files, outdated, dry_run)
        if not dry_run:
            repository.commit(files, outdated)
    for remark in remarks:
        print(remark)


def _check(workspace: Workspace) -> None:
    benchmark = workspace.benchmark()
    if benchmark.edition == SAMPLE:
        raise InputError("the sample edition is model-written, and is never published")
    if names := [s["name"] for s in benchmark.info["sources"] if is_restricted(s["license"])]:
        raise InputError(
            f"the dataset holds restricted text ({', '.join(names)}): build without it"
        )
    benchmark.check_rows()
    if not is_licence_text(workspace.dataset / LICENSE):
        raise InputError("the dataset lacks its sources' licences: run build_dataset.py again")
    if not workspace.model.is_dir():
        raise InputError(f"this build has no model in {workspace.model}: run train.py")

    config, result = read_config(workspace.model), results.load(workspace.model / EVALUATION)
    dataset_card = (workspace.dataset / "README.md").read_text("utf-8")
    model_card = (workspace.model / "README.md").read_text("utf-8")
    signature, sums = benchmark.signature, checksums(workspace.model)
    same_build = config["signature"] == result["signature"] == signature
    if not (same_build and signature in dataset_card and signature in model_card):
        raise InputError("a card's figures belong to other data: run build_dataset.py and train.py")
    same_weights = config["sha256"] == result["sha256"] == sums
    if not (same_weights and all(checksum in model_card for checksum in sums.values())):
        raise InputError("the model card's figures belong to other weights: run train.py")


def _uploads(
    workspace: Workspace, page: dict[str, bytes], repositories: Repositories
) -> dict[Repository, Files]:
    links = {key: repository.name for key, repository in repositories.items()}
    makers: dict[str, Callable[[], Files]] = {
        "dataset": lambda: contents.dataset(workspace, links),
        "model": lambda: contents.model(workspace, links),
        "page": lambda: contents.static_space(page, links),
        "space": lambda: contents.gradio_space(workspace, links),
    }
    return {repository: with_record(makers[key]()) for key, repository in repositories.items()}


def _remotes(repositories: Repositories, dry_run: bool) -> dict[Repository, Remote]:
    try:
        return {repository: repository.remote() for repository in repositories.values()}
    except HubError as error:
        if not dry_run:
            raise
        print(f"Files of an earlier release are not listed: {error}")
        return dict.fromkeys(repositories.values(), Remote(set(), set()))


def _create(repositories: Repositories, private: bool) -> bool:
    """False if the Gradio Space, which comes last, is refused for want of a paid plan."""
    for repository in repositories.values():
        try:
            repository.create(private)
        except HubError as error:
            if repository.sdk == "gradio" and error.status == HTTPStatus.PAYMENT_REQUIRED:
                return False
            raise
    return True


def _list(repository: Repository, files: Files, outdated: set[str], dry_run: bool) -> None:
    print(f"{'Would upload' if dry_run else 'Uploading'} {repository}:")
    for path, content in sorted(files.items()):
        size = len(content) if isinstance(content, bytes) else content.stat().st_size
        print(f"{size:>14,}  {path}")
    for path in sorted(outdated):
        print(f"{'would remove' if dry_run else 'removing':>14}  {path}")
