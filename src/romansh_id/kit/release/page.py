"""The demo as static files: the package itself, run in the visitor's browser by Pyodide."""

import io
import zipfile
from pathlib import Path

import romansh_id
from romansh_id.demo.board import board_html
from romansh_id.demo.text_box import INTRODUCTION, STATIC, TITLE, text_box
from romansh_id.engine.weights import CONFIG, EMBEDDED, WEIGHTS
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.release.markdown import render
from romansh_id.kit.release.page_runtime import PYODIDE, WHEELS, pyodide_files, wheel_files
from romansh_id.storage.owned import OwnedFolder

_PACKAGE = Path(romansh_id.__file__).parent
_OWN_FILES = Path(__file__).with_name("page_files")
_SHARED_FILES = ("shared.css", "text-box.js", "board.js")


def page_files(workspace: Workspace, model: Path = EMBEDDED) -> dict[str, bytes]:
    """By name. `README.md` is the card that makes them a static Space."""
    files = pyodide_files() | {"packages.zip": _packages(model)}
    # The scripts load as modules, which the progress bar cannot follow.
    download_size = sum(len(data) for name, data in files.items() if not name.endswith(".js"))
    index = render(
        "page.html",
        title=TITLE,
        introduction=INTRODUCTION,
        download_size=download_size,
        text_box=text_box(),
        board=board_html(workspace.leaderboard()),
    )
    files["index.html"] = index.encode()
    files["README.md"] = render("page.md", title=TITLE, pyodide=PYODIDE, wheels=WHEELS).encode()
    copied = [
        *_OWN_FILES.iterdir(),
        *(STATIC / name for name in _SHARED_FILES),
        *(workspace.project / name for name in ("LICENSE", "NOTICE.md")),
    ]
    return files | {path.name: path.read_bytes() for path in copied}


def write_page(folder: Path, workspace: Workspace, model: Path = EMBEDDED) -> None:
    """Replace an earlier page in `folder`. Any other file there stays as it is."""
    owned = OwnedFolder.recorded(folder, "page")
    files = page_files(workspace, model)
    owned.replace({name: [data] for name, data in files.items()})
    megabytes = sum(map(len, files.values())) / 1e6
    print(f"Wrote {megabytes:.1f} MB. To try the page: python -m http.server --directory {folder}")


def _packages(model: Path) -> bytes:
    """What Pyodide unpacks into `site-packages`. Equal inputs give equal bytes."""
    files = wheel_files()
    for path in _PACKAGE.rglob("*.py"):
        files[path.relative_to(_PACKAGE.parent).as_posix()] = path.read_bytes()
    for name in (CONFIG, WEIGHTS):
        files[f"{_PACKAGE.name}/{EMBEDDED.name}/{name}"] = (model / name).read_bytes()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()
