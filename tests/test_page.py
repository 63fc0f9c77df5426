"""The static page: writing it, and what is particular to it in a browser."""

import io
import json
import sys
import zipfile

import pytest
from browsing import ask, visiting
from helpers import PROJECT, PUTER, SURSILVAN
from huggingface_hub import SpaceCard
from playwright.sync_api import expect

from romansh_id import InputError
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.release import page as writer
from romansh_id.kit.release import page_runtime
from romansh_id.storage.owned import RECORD

WORKSPACE = Workspace.for_edition(PROJECT, "open")
OLD_MODEL = PROJECT / "tests" / "stored" / "format-1" / "model"


@pytest.fixture
def write(monkeypatch):
    """`write_page` with a small model, and these files in place of Pyodide's."""

    def write(folder, runtime=None):
        monkeypatch.setattr(writer, "wheel_files", dict)
        monkeypatch.setattr(writer, "pyodide_files", lambda: dict(runtime or {}))
        writer.write_page(folder, WORKSPACE, OLD_MODEL)

    return write


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_folder_is_a_static_space_with_the_given_model(write, tmp_path):
    write(tmp_path)
    card = SpaceCard.load(tmp_path / "README.md").data
    assert (card.sdk, card.app_file) == ("static", "index.html")
    assert len(card.short_description) <= 60
    with zipfile.ZipFile(tmp_path / "packages.zip") as packages:
        weights = packages.read("romansh_id/embedded/weights.npz")
    assert weights == (OLD_MODEL / "weights.npz").read_bytes()


def test_writing_again_removes_only_unchanged_files_of_ours(write, tmp_path):
    write(tmp_path, {"old.js": b"1", "edited.js": b"1", "kept.js": b"1"})
    (tmp_path / "mine.txt").write_text("mine")
    (tmp_path / "edited.js").write_text("mine")
    write(tmp_path, {"kept.js": b"2"})
    found = contents(tmp_path)
    assert (found["mine.txt"], found["edited.js"], found["kept.js"]) == (b"mine", b"mine", b"2")
    assert "old.js" not in found


@pytest.mark.parametrize("name", ["index.html", "README.md", RECORD])
@pytest.mark.parametrize("earlier_page", [False, True])
def test_someone_elses_file_stops_it_before_any_change(write, tmp_path, name, earlier_page):
    if earlier_page:
        write(tmp_path)
    (tmp_path / name).write_text("{}")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=f"{name}.*(move it|damaged)"):
        write(tmp_path, {"new.js": b""})
    assert contents(tmp_path) == before


def test_an_interrupted_run_can_be_repeated(write, tmp_path):
    write(tmp_path)
    whole = contents(tmp_path)
    (tmp_path / RECORD).unlink()
    (tmp_path / "index.html").unlink()
    write(tmp_path)
    assert contents(tmp_path) == whole


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (["no-such-npm"], "install Node.js"),
        (
            [sys.executable, "-c", "raise SystemExit('no network')"],
            "(?s)could not fetch.*no network",
        ),
        ([sys.executable, "-c", "open('p.tgz', 'w').write('other')"], "not the pinned file"),
    ],
)
def test_a_failed_download_names_its_cause(monkeypatch, tmp_path, command, message):
    monkeypatch.setenv("ROMANSH_ID_CACHE", str(tmp_path))
    with pytest.raises(InputError, match=message):
        page_runtime._fetched(page_runtime.PYODIDE, command)
    assert contents(tmp_path) == {}


def test_the_page_is_at_most_25_mb_and_carries_the_licences(page_folder):
    files = contents(page_folder)
    assert sum(map(len, files.values())) <= 25_000_000
    assert files.keys() - {RECORD} == json.loads(files[RECORD])["written"]["page"].keys()
    names = zipfile.ZipFile(io.BytesIO(files["packages.zip"])).namelist()
    licensed = {name.split("-")[0] for name in names if "dist-info" in name and "LICENSE" in name}
    assert licensed == {"numpy", "ftfy", "wcwidth"}


def test_it_shows_progress_then_needs_no_network_and_never_freezes(browser, page_url):
    with visiting(browser, page_url) as page:
        held, asked = [], []
        page.context.route("**/packages.zip", lambda route: held.append(route))
        page.goto(page_url)
        expect(page.get_by_text("never leaves this device")).to_be_visible()
        page.wait_for_function("() => document.querySelector('progress').position > 0.5")
        assert page.get_by_role("progressbar").evaluate("bar => bar.position") < 1
        page.get_by_label("Text", exact=True).fill(PUTER)
        held[0].continue_()
        expect(page.locator(".verdict h2")).to_have_text("Puter")
        expect(page.get_by_role("progressbar")).to_have_count(0)

        page.context.on("request", lambda request: asked.append(request.url))
        page.context.set_offline(True)
        frames = page.evaluate(
            """async (text) => {
              const box = document.querySelector("textarea");
              box.value = text;
              box.dispatchEvent(new InputEvent("input"));
              let frames = 0;
              for (; !document.querySelector(".verdict h2"); frames++) {
                await new Promise(requestAnimationFrame);
              }
              return frames;
            }""",
            f"{SURSILVAN} " * 2000,
        )
        assert frames > 1
        expect(page.locator(".verdict h2")).to_have_text("Sursilvan")
        assert ask(page, PUTER.encode().decode("cp1252")) == "Puter"
        assert asked == []


@pytest.mark.parametrize("name", ["packages.zip", "pyodide.asm.wasm", "pyodide.js"])
def test_a_missing_file_is_reported(browser, page_url, name):
    with visiting(browser, page_url) as page:
        page.context.route(f"**/{name}", lambda route: route.fulfill(status=404))
        page.goto(page_url)
        expect(page.get_by_role("alert")).to_contain_text("could not be loaded")


def test_opened_from_disk_it_says_what_to_do_and_shows_the_leaderboard(browser, page_folder):
    with visiting(browser, page_folder.as_uri()) as page:
        page.goto((page_folder / "index.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("python -m http.server")
        expect(page.get_by_role("rowheader", name="romansh-id").first).to_be_visible()
        page.get_by_label("Test set").select_option("test-c")
        expect(page.locator(".matrix:visible")).to_have_attribute("data-set", "test-c")
