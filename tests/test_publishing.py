import hashlib
import io
import json
import os
import re
import shutil
import sys
from contextlib import contextmanager, redirect_stdout
from zipfile import ZipFile

import pytest
from gradio_client import Client
from helpers import (
    COMMAND,
    PROJECT,
    PUTER,
    build_as_open,
    offline,
    run,
    run_python_blocks,
    running_demo,
    script,
    serving,
)
from huggingface_hub import DatasetCard, ModelCard, SpaceCard, constants
from stand_in_hub import TOKEN, commit_of, hub

from romansh_id import InputError, variety_report
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.release import page
from romansh_id.kit.release.publishing import publish
from romansh_id.kit.workflows.training import train

DATASET, MODEL, PAGE, SPACE = (
    ("dataset", "me/romansh-id-benchmark"),
    ("model", "me/romansh-id"),
    ("space", "me/romansh-id-page"),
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


@contextmanager
def logged_in(repositories, home, token=TOKEN, **options):
    """Point this process's Hub client at a stand-in. Yields the settings for another process."""
    with serving(hub(repositories, **options)) as url, pytest.MonkeyPatch.context() as patch:
        patch.setattr(constants, "ENDPOINT", url)
        files = url + "/{repo_id}/resolve/{revision}/{filename}"
        patch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", files)
        patch.setattr(constants, "HF_HUB_CACHE", str(home / "hub"))
        patch.setattr(constants, "HF_HUB_OFFLINE", False)
        patch.setattr(constants, "HF_HUB_DISABLE_XET", True)
        # The user's own timeout may be more than a socket takes.
        patch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", constants.DEFAULT_ETAG_TIMEOUT)
        patch.setenv("HF_HUB_ETAG_TIMEOUT", str(constants.DEFAULT_ETAG_TIMEOUT))
        patch.setenv("HF_TOKEN", token)
        patch.setattr(page, "pyodide_files", dict)  # these two would download
        patch.setattr(page, "wheel_files", dict)
        (home / "sitecustomize.py").write_text(ONLY_LOOPBACK)
        yield {
            "HF_ENDPOINT": url,
            "HF_HOME": str(home),
            "HF_TOKEN": token,
            "HF_HUB_DISABLE_XET": "1",
            "HF_HUB_OFFLINE": "0",
            "PYTHONPATH": str(home),
        }


def publishing(project, namespace="me", dry_run=False, private=False):
    with redirect_stdout(io.StringIO()) as printed:
        publish(Workspace.find(project), namespace, dry_run, private)
    return printed.getvalue()


@pytest.fixture(scope="module")
def published(open_project, tmp_path_factory):
    repositories = {}
    with logged_in(repositories, tmp_path_factory.mktemp("client")) as env:
        listing = publishing(open_project, dry_run=True)
        assert not repositories
        publishing(open_project)
        yield repositories, env, listing


def test_the_dry_run_lists_what_goes(published):
    repositories, _, listing = published
    listed = re.findall(r"^ +[\d,]+  (.*)", listing, re.M)
    uploaded = [
        path for files in repositories.values() for path in files if path != ".gitattributes"
    ]
    assert sorted(listed) == sorted(uploaded)
    assert not [path for path in uploaded if "__pycache__" in path]


def test_only_an_earlier_releases_files_are_removed_and_the_dry_run_says_so(
    published, copy, tmp_path
):
    repositories = {key: files | {"mine.txt": b"mine"} for key, files in published[0].items()}
    repositories[DATASET]["data/train/mine.parquet"] = b"mine"
    before = {key: set(files) for key, files in repositories.items()}
    build_as_open(copy, add_train=[own_rows(tmp_path, "CC0-1.0")])
    train(copy, "released", False, None)
    with logged_in(repositories, tmp_path):
        listed = re.findall(r"would remove  (.*)", publishing(copy.project, dry_run=True))
        publishing(copy.project)
    removed = [path for key, files in repositories.items() for path in before[key] - files.keys()]
    assert sorted(removed) == sorted(listed)
    assert sorted(path.split("/")[1] for path in removed) == ["train", "train-masked"]
    assert "data/train/mine.parquet" in repositories[DATASET]


def test_the_first_release_is_replaced_and_what_was_added_to_it_stays(open_project, tmp_path):
    stored = PROJECT / "tests" / "stored" / "format-1"
    first = json.loads((stored / "dataset" / "build.json").read_bytes())
    first["files"]["train"]["train"] = "data/train/train-old.parquet"
    repositories = {
        DATASET: {"build.json": json.dumps(first).encode(), "README.md": b"# Old"}
        | {"data/train/train-old.parquet": b"old", "data/train/mine.parquet": b"mine"},
        MODEL: {path.name: path.read_bytes() for path in (stored / "model").iterdir()},
    }
    with logged_in(repositories, tmp_path):
        publishing(open_project)
    assert "data/train/train-old.parquet" not in repositories[DATASET]
    assert repositories[DATASET]["data/train/mine.parquet"] == b"mine"
    assert repositories[MODEL]["config.json"] == (open_project / "model/config.json").read_bytes()


def test_a_card_that_someone_wrote_is_not_replaced_and_an_empty_one_is(open_project, tmp_path):
    empty = b"---\nlicense: mit\n---\n"
    repositories = {MODEL: {".gitattributes": b"", "README.md": empty + b"My own model."}}
    with logged_in(repositories, tmp_path):
        with pytest.raises(InputError, match=r"me/romansh-id has files .*README\.md"):
            publishing(open_project)
        assert list(repositories) == [MODEL]
        repositories[MODEL]["README.md"] = empty
        publishing(open_project)
    assert "weights.npz" in repositories[MODEL]


def test_without_a_paid_plan_the_release_is_whole_and_no_link_is_dead(open_project, tmp_path):
    repositories = {}
    with logged_in(repositories, tmp_path, paid_plan=False):
        message = publishing(open_project).splitlines()[-1]
    assert "paid plan" in message
    assert "login" not in message
    assert set(repositories) == {DATASET, MODEL, PAGE}
    for files in repositories.values():
        linked = re.findall(r"huggingface\.co/(?:\w+/)?(me/[\w-]+)", files["README.md"].decode())
        assert set(linked) == {name for _, name in repositories}


@pytest.mark.parametrize(
    ("namespace", "token", "cause"),
    [("me", "expired", "logged in"), ("you", TOKEN, "may not write")],
)
def test_a_refusal_names_its_cause(open_project, tmp_path, namespace, token, cause):
    with logged_in({}, tmp_path, token), pytest.raises(InputError, match=cause):
        publishing(open_project, namespace)


def test_a_private_space_is_told_to_need_a_token(open_project, tmp_path):
    with logged_in({}, tmp_path):
        assert "secret named HF_TOKEN" in publishing(open_project, private=True)


def test_the_static_space_is_the_page_with_the_published_weights(published):
    repositories = published[0]
    assert b"romansh-id" in repositories[PAGE]["index.html"]
    with ZipFile(io.BytesIO(repositories[PAGE]["packages.zip"])) as packages:
        weights = packages.read("romansh_id/embedded/weights.npz")
    assert weights == repositories[MODEL]["weights.npz"]


def test_a_dry_run_works_offline_and_without_npm(open_project, tmp_path):
    dry_run = ["release.py", "publish", "me", "--dry-run"]
    listing = script(open_project, *dry_run, env=offline(tmp_path)).stdout
    assert re.search("Left out the static Space .* npm", listing)
    assert "earlier release are not listed" in listing
    assert "model.skops" in listing


def test_the_model_card_names_the_package_and_the_repository_carries_it(published, tmp_path):
    repositories, env, _ = published
    card = ModelCard(repositories[MODEL]["README.md"].decode())
    assert card.data.library_name == "romansh-id"
    assert "skops" not in card.data.tags
    [address] = re.findall(
        r'pip install "romansh-id\[hub\] @ https://huggingface.co(.*)"', card.text
    )
    with ZipFile(io.BytesIO(repositories[MODEL][address.split("/")[-1]])) as archive:
        inside = archive.read("romansh-id/src/romansh_id/embedded/weights.npz")
    assert inside == repositories[MODEL]["weights.npz"]
    if os.environ.get("ROMANSH_ID_TEST_INSTALL"):
        package = f"romansh-id @ {env['HF_ENDPOINT']}{address}"
        run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", tmp_path, package)
        code = f"import romansh_id as r; print(r.__file__, r.identify({PUTER!r}).label)"
        assert (
            script(tmp_path, "-c", code).stdout == f"{tmp_path}/romansh_id/__init__.py rm-puter\n"
        )


def test_other_content_gets_another_address_so_that_pip_builds_it_anew(published, copy, tmp_path):
    repositories = {key: dict(files) for key, files in published[0].items()}
    [earlier] = [name for name in repositories[MODEL] if name.endswith(".zip")]
    with (copy.project / "NOTICE.md").open("a") as notice:
        notice.write("One line more.\n")
    with logged_in(repositories, tmp_path):
        publishing(copy.project)
    [name] = [name for name in repositories[MODEL] if name.endswith(".zip")]
    assert name != earlier
    assert hashlib.sha256(repositories[MODEL][name]).hexdigest()[:12] in name
    assert f"/resolve/main/{name}" in repositories[MODEL]["README.md"].decode()


def test_the_uploaded_metric_loads_offline_without_scikit_learn(published, tmp_path):
    (tmp_path / "variety_report").mkdir()
    path = "variety_report/variety_report.py"
    (tmp_path / path).write_bytes(published[0][MODEL][path])
    texts, varieties = [PUTER, PUTER, ""], ["puter", "sursilvan", "puter"]
    code = f"""import json, sys; sys.modules['sklearn'] = None; import evaluate
metric = evaluate.load('./variety_report')
print(json.dumps(metric.compute(predictions={texts}, references={varieties})))"""
    env = offline(tmp_path) | {"HF_HOME": str(tmp_path), "HF_EVALUATE_OFFLINE": "1"}
    printed = script(tmp_path, "-c", code, env=env).stdout
    assert json.loads(printed) == variety_report(texts, varieties).as_dict()


def test_the_cards_are_linked_and_the_space_is_pinned(published):
    repositories = published[0]
    cards = {key: files["README.md"].decode() for key, files in repositories.items()}
    assert all(name in card for card in cards.values() for _, name in repositories)
    assert ModelCard(cards[MODEL]).data.eval_results[0].dataset_type == DATASET[1]
    assert DatasetCard(cards[DATASET]).data.language == ["rm"]
    assert SpaceCard(cards[PAGE]).data.sdk == "static"
    space = SpaceCard(cards[SPACE]).data
    assert space.python_version == "{}.{}".format(*sys.version_info)
    assert len(space.short_description) <= 60
    assert all("==" in line for line in repositories[SPACE]["requirements.txt"].decode().split())


@pytest.mark.parametrize("repository", [DATASET, MODEL])
def test_an_uploaded_cards_snippets_run_by_id(published, tmp_path, repository):
    repositories, env, _ = published
    (card := tmp_path / "README.md").write_bytes(repositories[repository]["README.md"])
    assert "rm-" in run_python_blocks(card, tmp_path, env=env)


def test_a_revision_is_honoured(published, open_project):
    repositories, env, _ = published
    command = [COMMAND, PUTER, "--model", MODEL[1], "--revision"]
    assert run(*command, commit_of(repositories[MODEL]), env=env).stdout.startswith("rm-puter")
    assert "Hub did not give it" in run(*command, "nothing", env=env, code=1).stderr
    scored = script(open_project, "evaluate_model.py", "--model", MODEL[1], env=env)
    assert "test-a" in scored.stdout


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
        assert ">romansh-id</th>" in str(client.config)
        client.close()


def own_rows(folder, licence):
    path = folder / "own.csv"
    path.write_text(f'text,label,license\nGrazcha fich,puter,"{licence}"\n')
    return path


def test_the_sample_is_refused(sample_project):
    with pytest.raises(InputError, match="sample edition"):
        publish(Workspace.find(sample_project), "me", dry_run=True, private=False)


@pytest.mark.parametrize(
    ("licence", "message"),
    [
        ("", "restricted text"),
        ("All rights reserved", "restricted text"),
        ("Mit Erlaubnis der Autorin, nicht weitergeben", "restricted text"),
        ("CC-BY? ask the author", "restricted text"),
        ("CC0-1.0", "no model .* run train.py"),
    ],
)
def test_restricted_text_and_a_build_without_a_model_are_refused(copy, tmp_path, licence, message):
    build_as_open(copy, add_train=[own_rows(tmp_path, licence)])
    with pytest.raises(InputError, match=message):
        publish(copy, "me", dry_run=True, private=False)


def test_figures_of_other_data_are_refused(copy, tmp_path):
    build_as_open(copy, add_train=[own_rows(tmp_path, "CC0-1.0")])
    shutil.copytree(copy.project / "model", copy.model)
    with pytest.raises(InputError, match="other data"):
        publish(copy, "me", dry_run=True, private=False)


@pytest.mark.parametrize("name", ["weights.npz", "model.skops"])
def test_figures_of_other_weights_are_refused(copy, name):
    shutil.copy(PROJECT / "model" / name, copy.model)
    with pytest.raises(InputError, match="other weights"):
        publish(copy, "me", dry_run=True, private=False)
