import os
import re
import shutil
import sys

import pytest
from gradio_client import Client
from helpers import COMMAND, PUTER, run, run_python_blocks, running_demo, script, serving
from huggingface_hub import DatasetCard, ModelCard, SpaceCard
from stand_in_hub import commit_of, hub

from romansh_id import InputError
from romansh_id.corpus import editions
from romansh_id.corpus.editions import Request
from romansh_id.evaluation.workspace import Workspace
from romansh_id.release.publishing import publish
from romansh_id.workflows.building import build_dataset
from romansh_id.workflows.training import train

DATASET, MODEL, SPACE = (
    ("dataset", "me/romansh-id-benchmark"),
    ("model", "me/romansh-id"),
    ("space", "me/romansh-id-demo"),
)
# `load_dataset` also tries a host name that it derives from the endpoint.
ONLY_LOOPBACK = """
import socket
resolve = socket.getaddrinfo
def only_loopback(host, *rest, **more):
    if host not in ("127.0.0.1", b"127.0.0.1", "localhost"):
        raise socket.gaierror(host)
    return resolve(host, *rest, **more)
socket.getaddrinfo = only_loopback
"""


def build_as_open(workspace, **options):
    """The sample's rows under the name of an edition that may be published."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(editions.EDITIONS, "open", editions.EDITIONS["sample"])
        return build_dataset(workspace, Request(**options))


@pytest.fixture(scope="module")
def project(tmp_path_factory, sample_project):
    folder = tmp_path_factory.mktemp("publish")
    shutil.copytree(
        sample_project, folder, ignore=shutil.ignore_patterns("build"), dirs_exist_ok=True
    )
    build_as_open(workspace := Workspace.for_edition(folder, "open"))
    train(workspace, "released", False, None)
    return folder


@pytest.fixture(scope="module")
def published(project, tmp_path_factory):
    home = tmp_path_factory.mktemp("client")
    (home / "sitecustomize.py").write_text(ONLY_LOOPBACK)
    repositories = {DATASET: {"data/train/train-old.parquet": b"stale", ".gitattributes": b""}}
    with serving(hub(repositories)) as url:
        env = {
            "HF_ENDPOINT": url,
            "HF_HOME": str(home),
            "HF_TOKEN": "dummy",
            "HF_HUB_DISABLE_XET": "1",
            "HF_HUB_OFFLINE": "0",
            "PYTHONPATH": str(home),
        }
        listing = script(project, "release.py", "publish", "me", "--dry-run", env=env).stdout
        assert list(repositories) == [DATASET]
        script(project, "release.py", "publish", "me", env=env)
        yield repositories, env, listing


def test_the_dry_run_lists_what_goes_and_stale_files_are_removed(published):
    repositories, _, listing = published
    listed = re.findall(r"^ +[\d,]+  (.*)", listing, re.M)
    uploaded = [
        path for files in repositories.values() for path in files if path != ".gitattributes"
    ]
    assert sorted(listed) == sorted(uploaded)
    assert not [path for path in uploaded if "-old" in path or "__pycache__" in path]


def test_the_cards_are_linked_and_the_space_is_pinned(published):
    repositories = published[0]
    cards = {key: files["README.md"].decode() for key, files in repositories.items()}
    assert all(name in card for card in cards.values() for _, name in repositories)
    assert ModelCard(cards[MODEL]).data.eval_results[0].dataset_type == DATASET[1]
    assert DatasetCard(cards[DATASET]).data.language == ["rm"]
    space = SpaceCard(cards[SPACE]).data
    assert space.python_version == "{}.{}".format(*sys.version_info)
    assert len(space.short_description) <= 60
    assert all("==" in line for line in repositories[SPACE]["requirements.txt"].decode().split())


@pytest.mark.parametrize("repository", [DATASET, MODEL])
def test_an_uploaded_cards_snippets_run_by_id(published, tmp_path, repository):
    repositories, env, _ = published
    (card := tmp_path / "README.md").write_bytes(repositories[repository]["README.md"])
    assert "rm-" in run_python_blocks(card, tmp_path, env=env)


def test_a_revision_is_honoured(published, project):
    repositories, env, _ = published
    command = [COMMAND, PUTER, "--model", MODEL[1], "--revision"]
    assert run(*command, commit_of(repositories[MODEL]), env=env).stdout.startswith("rm-puter")
    assert "Hub did not give it" in run(*command, "nothing", env=env, code=1).stderr
    assert "test-a" in script(project, "evaluate_model.py", "--model", MODEL[1], env=env).stdout


def test_the_space_runs_from_its_uploaded_files(published, tmp_path):
    repositories, env, _ = published
    for path, content in repositories[SPACE].items():
        (tmp_path / "space" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "space" / path).write_bytes(content)
    python = sys.executable
    if os.environ.get("ROMANSH_ID_TEST_INSTALL"):
        run(sys.executable, "-m", "venv", tmp_path / "env")
        python = tmp_path / "env" / "bin" / "python"
        gradio = f"gradio=={SpaceCard.load(tmp_path / 'space' / 'README.md').data.sdk_version}"
        run(
            python,
            "-m",
            "pip",
            "install",
            "--no-compile",
            gradio,
            "-r",
            tmp_path / "space" / "requirements.txt",
        )
    with running_demo(tmp_path / "space" / "app.py", tmp_path, python, env) as url:
        client = Client(url, verbose=False, analytics_enabled=False)
        assert client.predict(PUTER, api_name="/identify")["label"] == "rm-puter"
        assert "<td>romansh-id</td>" in str(client.config)
        client.close()


@pytest.fixture
def copy(project, tmp_path):
    return Workspace.for_edition(shutil.copytree(project, tmp_path / "copy"), "open")


def test_the_sample_is_refused(sample_project):
    with pytest.raises(InputError, match="sample edition"):
        publish(Workspace.find(sample_project), "me", dry_run=True, private=False)


@pytest.mark.parametrize(
    ("licence", "message"),
    [
        ("", "restricted text"),
        ("All rights reserved", "restricted text"),
        ("CC0-1.0", "other data"),
    ],
)
def test_restricted_text_and_figures_of_other_data_are_refused(copy, tmp_path, licence, message):
    (own := tmp_path / "own.csv").write_text(f"text,label,license\nGrazcha fich,puter,{licence}\n")
    build_as_open(copy, add_train=[own])
    with pytest.raises(InputError, match=message):
        publish(copy, "me", dry_run=True, private=False)


@pytest.mark.parametrize("name", ["weights.npz", "model.skops"])
def test_figures_of_other_weights_are_refused(copy, sample_project, name):
    shutil.copy(sample_project / "model" / name, copy.model)
    with pytest.raises(InputError, match="other weights"):
        publish(copy, "me", dry_run=True, private=False)
