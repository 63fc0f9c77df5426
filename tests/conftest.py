import os
import shutil
import signal
from pathlib import Path

import pytest
from helpers import PROJECT, build_as_open, script
from hypothesis import settings

from romansh_id import Identifier, cli

pytest_plugins = ["browsing"]

settings.register_profile("quick", max_examples=150, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

# A shell starts background jobs with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

MIRROR = os.environ.pop("ROMANSH_ID_MIRROR", None)
os.environ |= {"HF_UPDATE_DOWNLOAD_COUNTS": "0", "GRADIO_ANALYTICS_ENABLED": "False"}


@pytest.fixture(scope="session", autouse=True)
def own_dataset_cache(tmp_path_factory):
    os.environ["HF_DATASETS_CACHE"] = str(tmp_path_factory.mktemp("datasets"))


@pytest.fixture(scope="session")
def model():
    return Identifier.from_pretrained()


@pytest.fixture
def command(model, monkeypatch, capsys, tmp_path):
    """The command in this process and in `tmp_path`, without loading the model each time."""
    monkeypatch.setattr(Identifier, "from_pretrained", lambda *_, **__: model)
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        cli.main(list(map(str, arguments)))
        return capsys.readouterr().out

    return call


def copy_of_project(folder):
    """What a fresh clone has, without the source: that is installed."""
    for name in ("dataset", "model", "results", "space", "docs"):
        shutil.copytree(PROJECT / name, folder / name, ignore=shutil.ignore_patterns("data"))
    for path in [
        *PROJECT.glob("*.py"),
        *PROJECT.glob("*.md"),
        PROJECT / "LICENSE",
        PROJECT / "pyproject.toml",
    ]:
        shutil.copy(path, folder)
    return folder


@pytest.fixture
def clone(tmp_path):
    return copy_of_project(tmp_path)


@pytest.fixture(scope="session")
def sample_project(tmp_path_factory):
    """A clone in which the sample edition was built and trained on."""
    folder = copy_of_project(tmp_path_factory.mktemp("sample"))
    script(folder, "build_dataset.py", "--edition", "sample")
    script(folder, "train.py")
    return folder


@pytest.fixture(scope="session")
def sample(sample_project):
    from romansh_id.kit.benchmark.stored import Benchmark

    return Benchmark(sample_project / "build" / "sample" / "dataset")


@pytest.fixture(scope="session")
def open_project(tmp_path_factory):
    """A clone with a whole release, made of the sample's rows."""
    from romansh_id.kit.evaluation.workspace import Workspace
    from romansh_id.kit.workflows.training import train

    workspace = Workspace.for_edition(copy_of_project(tmp_path_factory.mktemp("open")), "open")
    build_as_open(workspace)
    train(workspace, "released", False, None)
    return workspace.project


@pytest.fixture
def copy(open_project, tmp_path):
    """The workspace of such a clone, for a test to change."""
    from romansh_id.kit.evaluation.workspace import Workspace

    return Workspace.for_edition(shutil.copytree(open_project, tmp_path / "copy"), "open")


@pytest.fixture(scope="session")
def mirror():
    if not MIRROR:
        pytest.skip("set ROMANSH_ID_MIRROR to test on the real data")
    return MIRROR if "://" in MIRROR else str(Path(MIRROR).resolve())


@pytest.fixture(scope="session")
def real_project(tmp_path_factory, mirror):
    """A clone in which the open edition was built."""
    folder = copy_of_project(tmp_path_factory.mktemp("real"))
    script(folder, "build_dataset.py", "--mirror", mirror)
    return folder
