"""Uploading the dataset, the model and the two demos to a namespace on the Hub."""

import re
from http import HTTPStatus

from romansh_id.corpus.benchmark import LICENSE
from romansh_id.corpus.licences import is_licence_text, is_restricted
from romansh_id.engine.weights import checksums, read_config
from romansh_id.errors import InputError
from romansh_id.evaluation import results
from romansh_id.evaluation.workspace import EVALUATION, SAMPLE, Workspace
from romansh_id.release import contents
from romansh_id.release.repository import Files, HubError, Remote, Repository, with_record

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
    page = {"README.md": b"---\nsdk: static\n---\n"}
    uploads = _uploads(workspace, page, repositories)
    remotes = _remotes(repositories, dry_run)
    for repository, files in uploads.items():
        if theirs := sorted(remotes[repository].others & files.keys()):
            raise InputError(
                f"{repository} has files that no release uploaded and this one would replace "
                f"({', '.join(theirs)}): rename them there, or choose another namespace"
            )

    remarks = []
    if not dry_run:
        if refusal := _create(repositories, private):
            del repositories["space"]
            uploads = _uploads(workspace, page, repositories)
            remarks.append(refusal)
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
    files = {
        "dataset": contents.dataset(workspace, links),
        "model": contents.model(workspace, links),
        "page": contents.static_space(page, links),
        "space": contents.gradio_space(workspace, links),
    }
    return {repository: with_record(files[key]) for key, repository in repositories.items()}


def _remotes(repositories: Repositories, dry_run: bool) -> dict[Repository, Remote]:
    try:
        return {repository: repository.remote() for repository in repositories.values()}
    except HubError as error:
        if not dry_run:
            raise
        print(f"Files of an earlier release are not listed: {error}")
        return dict.fromkeys(repositories.values(), Remote(set(), set()))


def _create(repositories: Repositories, private: bool) -> str | None:
    """The release is whole without the Gradio Space. If that needs a plan, return the reason."""
    for repository in repositories.values():
        try:
            repository.create(private)
        except HubError as error:
            if repository.sdk != "gradio" or error.status != HTTPStatus.PAYMENT_REQUIRED:
                raise
            return (
                f"Left out: {error}. The release is whole without it, and its cards link to "
                f"{repositories['page']}, which is free."
            )
    return None


def _list(repository: Repository, files: Files, outdated: set[str], dry_run: bool) -> None:
    print(f"{'Would upload' if dry_run else 'Uploading'} {repository}:")
    for path, content in sorted(files.items()):
        size = len(content) if isinstance(content, bytes) else content.stat().st_size
        print(f"{size:>14,}  {path}")
    for path in sorted(outdated):
        print(f"{'would remove' if dry_run else 'removing':>14}  {path}")
