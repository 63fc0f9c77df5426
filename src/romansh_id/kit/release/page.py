"""The demo as static files: the package itself, run in the visitor's browser by Pyodide."""

import base64
import hashlib
import io
import zipfile
from pathlib import Path

from markdown_it import MarkdownIt

import romansh_id
from romansh_id.demo.language import LANGUAGES
from romansh_id.demo.site import SCRIPTS, STATIC, TITLE, site_html
from romansh_id.engine.weights import CONFIG, EMBEDDED, WEIGHTS
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.release.markdown import render
from romansh_id.kit.release.page_runtime import PYODIDE, WHEELS, pyodide_files, wheel_files
from romansh_id.storage.owned import OwnedFolder

_PACKAGE = Path(romansh_id.__file__).parent
_OWN_FILES = Path(__file__).with_name("page_files")
_PACKED = ("*.py", "engine/*.py", "storage/*.py", "demo/*.py", "demo/*.toml", "demo/templates/*")


def page_files(
    workspace: Workspace, model: Path = EMBEDDED, links: dict[str, str] | None = None
) -> dict[str, bytes]:
    """By name. `README.md` is the card that makes them a static Space."""
    runtime = pyodide_files() | {"packages.zip": _packages(model)}
    copied = [*_OWN_FILES.iterdir(), *(STATIC / name for name in ("shared.css", *SCRIPTS))]
    files = runtime | {path.name: path.read_bytes() for path in sorted(copied)}
    notices = {name: (workspace.project / name).read_bytes() for name in ("LICENSE", "NOTICE.md")}
    software = {"pyodide": PYODIDE, "wheels": WHEELS}
    credits = f"{notices['NOTICE.md'].decode()}\n{render('page_software.md', **software)}"
    credits_html = MarkdownIt().enable("table").render(credits)
    files["credits.html"] = render("credits.html", content=credits_html).encode()

    site = site_html("in_browser.html", workspace.leaderboard(), links or {})
    values = {
        "title": TITLE,
        "site": site,
        "languages": LANGUAGES.values(),
        "scripts": [*SCRIPTS, "model.js", "page.js"],
        "download": {"checksums": _checksums(runtime), "size": sum(map(len, runtime.values()))},
    }
    everything = f"{_checksums(files)}{render('page.html', release='', **values)}"
    release = hashlib.sha256(everything.encode()).hexdigest()[:16]
    files["index.html"] = render("page.html", release=release, **values).encode()
    offline = render("offline.js", release=release, checksums=_checksums(files))
    card = render("page.md", title=TITLE, **software)
    return files | notices | {"offline.js": offline.encode(), "README.md": card.encode()}


def write_page(folder: Path, workspace: Workspace, model: Path = EMBEDDED) -> None:
    """Replace an earlier page in `folder`. Any other file there stays as it is."""
    owned = OwnedFolder.recorded(folder, "page")
    files = page_files(workspace, model)
    owned.replace({name: [data] for name, data in files.items()})
    megabytes = sum(map(len, files.values())) / 1e6
    print(f"Wrote {megabytes:.1f} MB. To try the page: python -m http.server --directory {folder}")


def _checksums(files: dict[str, bytes]) -> dict[str, str]:
    """As a browser's `integrity` takes them."""
    digests = {name: hashlib.sha256(data).digest() for name, data in files.items()}
    return {name: f"sha256-{base64.b64encode(digest).decode()}" for name, digest in digests.items()}


def _packages(model: Path) -> bytes:
    """What Pyodide unpacks into `site-packages`. Equal inputs give equal bytes."""
    files = wheel_files()
    for pattern in _PACKED:
        for path in _PACKAGE.glob(pattern):
            files[path.relative_to(_PACKAGE.parent).as_posix()] = path.read_bytes()
    for name in (CONFIG, WEIGHTS):
        files[f"{_PACKAGE.name}/{EMBEDDED.name}/{name}"] = (model / name).read_bytes()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()
