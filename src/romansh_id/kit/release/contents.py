"""What each of the release's repositories holds."""

import hashlib
import io
import json
import sys
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from huggingface_hub import SpaceCard

import romansh_id
from romansh_id.engine.weights import CONFIG, EMBEDDED, WEIGHTS
from romansh_id.kit.benchmark.stored import BUILD, LICENSE
from romansh_id.kit.evaluation import results
from romansh_id.kit.evaluation.workspace import Workspace, model_files
from romansh_id.kit.release.cards import Links, dataset_card, model_card
from romansh_id.kit.release.markdown import render
from romansh_id.kit.release.repository import Files

_NOTICES = ("LICENSE", "NOTICE.md")
_METRIC = "variety_report/variety_report.py"  # for `evaluate.load`


def dataset(workspace: Workspace, links: Links) -> Files:
    benchmark = workspace.benchmark()
    files: Files = {path: workspace.dataset / path for path in [BUILD, LICENSE, *benchmark.paths]}
    card = dataset_card(benchmark.info, workspace.leaderboard(), links)
    return files | {"README.md": card.encode()}


def model(workspace: Workspace, links: Links) -> Files:
    files: Files = {name: workspace.model / name for name in model_files(workspace.model)}
    files |= {name: workspace.project / name for name in _NOTICES}
    archive = _source_archive(workspace)
    # pip keeps what it built from an address, so other content needs another name.
    package = f"romansh-id-{hashlib.sha256(archive).hexdigest()[:12]}.zip"
    card = model_card(workspace.model, workspace.leaderboard(), links, package)
    metric = workspace.project / "model" / _METRIC
    return files | {"README.md": card.encode(), package: archive, _METRIC: metric}


def gradio_space(workspace: Workspace, links: Links) -> Files:
    """It is pinned to the versions that the release is made with."""
    folder = workspace.project / "space"
    card = _linked(SpaceCard.load(folder / "README.md"), links)
    card.data["sdk_version"] = version("gradio")
    card.data["python_version"] = f"{sys.version_info.major}.{sys.version_info.minor}"
    needed = (folder / "requirements.txt").read_text("utf-8").split()
    files: Files = {
        **_package(workspace),
        **{name: workspace.project / name for name in _NOTICES},
        "app.py": folder / "app.py",
        "README.md": str(card).encode(),
        "requirements.txt": "".join(f"{name}=={version(name)}\n" for name in needed).encode(),
        "links.json": json.dumps(links).encode(),
    }
    for name, result in workspace.leaderboard().entries.items():
        files[f"leaderboard/{name}.json"] = results.as_json(result).encode()
    return files


def static_space(page: dict[str, bytes], links: Links) -> Files:
    card = _linked(SpaceCard(page["README.md"].decode()), links)
    return {**page, "README.md": str(card).encode()}


def _linked(card: SpaceCard, links: Links) -> SpaceCard:
    card.data["models"], card.data["datasets"] = [links["model"]], [links["dataset"]]
    card.text += render("links.md", links=links)
    return card


def _package(workspace: Workspace) -> dict[str, Path]:
    """The package is not on PyPI, so the release carries it, with the published weights inside."""
    package = Path(romansh_id.__file__).parent
    files = {}
    for path in sorted(package.rglob("*")):
        inside = path.relative_to(package.parent)
        is_hidden = any(part.startswith((".", "__pycache__")) for part in inside.parts)
        if path.is_file() and not is_hidden:
            files[inside.as_posix()] = path
    for name in (CONFIG, WEIGHTS):
        files[f"{package.name}/{EMBEDDED.name}/{name}"] = workspace.model / name
    return files


def _source_archive(workspace: Workspace) -> bytes:
    """What pip needs to install the package. The same files give the same bytes."""
    files = {f"src/{name}": path for name, path in _package(workspace).items()}
    files |= {name: workspace.project / name for name in ("pyproject.toml", "README.md", *_NOTICES)}
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, path in files.items():
            archive.writestr(ZipInfo(f"romansh-id/{name}"), path.read_bytes(), ZIP_DEFLATED)
    return content.getvalue()
