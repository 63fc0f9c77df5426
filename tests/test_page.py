"""The static page: writing it, and what is particular to it in a browser."""

import io
import json
import re
import sys
import threading
import zipfile
from contextlib import suppress
from types import SimpleNamespace

import pytest
from browsing import QuietFiles, ask, fits_the_screen, visiting
from helpers import PROJECT, PUTER, SURSILVAN, serving
from huggingface_hub import SpaceCard
from playwright.sync_api import expect

from romansh_id import InputError
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.release import page as writer
from romansh_id.kit.release import page_runtime
from romansh_id.storage.owned import RECORD

WORKSPACE = Workspace.for_edition(PROJECT, "open")
OLD_MODEL = PROJECT / "tests" / "stored" / "format-1" / "model"
NEWER_THAN_PYODIDE = [
    *("Promise.withResolvers", "Promise.try", "Object.groupBy", "Map.groupBy", "Array.fromAsync"),
    *("String.prototype.toWellFormed", "Set.prototype.union", "Response.prototype.bytes"),
    *("AbortSignal.any", "URL.canParse", "URL.parse", "Uint8Array.prototype.toBase64"),
]


@pytest.fixture
def host(page_folder):
    """The page's server. A test may change its `folder`, its `faults` by file, and `is_down`."""
    host = SimpleNamespace(folder=page_folder, faults={}, is_down=False)
    test_is_over = threading.Event()

    class Files(QuietFiles):
        def do_GET(self):
            self.directory, fault = str(host.folder), host.faults.get(self.path[1:])
            if host.is_down:
                return
            if fault == "missing":
                self.send_error(404)
            elif fault:
                self.send_response(200)
                self.send_header("Content-Length", "5" if fault == "wrong" else "1000")
                self.end_headers()
                self.wfile.write(b"Hello")
                if fault == "stalled":
                    test_is_over.wait()
            else:
                with suppress(ConnectionError):  # the page gives up the other files too
                    super().do_GET()

    with serving(Files) as host.url:
        yield host
        test_is_over.set()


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
    assert licensed == {"numpy", "ftfy", "wcwidth", "jinja2", "markupsafe"}


def test_the_credits_open_as_a_page_of_their_own_with_pythons_licence(browser, host):
    host.faults["packages.zip"] = "missing"  # no model is needed
    with visiting(browser, host.url) as page:
        page.goto(host.url)
        with page.expect_popup() as opened:
            page.get_by_role("link", name="Credits").click()
        credits = opened.value
        expect(credits.get_by_role("cell", name="Tatoeba contributors")).to_be_visible()
        assert fits_the_screen(credits)
        credits.get_by_role("link", name="runtime-licences.txt").click()
        for words in ("PYTHON SOFTWARE FOUNDATION LICENSE", "Mozilla Public", "Zstandard", "musl"):
            expect(credits.locator("body")).to_contain_text(words)


def test_a_published_pages_leaderboard_links_to_its_method(write, browser, tmp_path):
    write(tmp_path)
    files = writer.page_files(WORKSPACE, OLD_MODEL, {"dataset": "me/rows", "model": "me/model"})
    (tmp_path / "index.html").write_bytes(files["index.html"])
    with visiting(browser, tmp_path.as_uri()) as page:
        page.goto((tmp_path / "index.html").as_uri())
        page.get_by_role("tab", name="Leaderboard").click()
        link = page.get_by_role("link", name="The benchmark and its method")
        expect(link).to_have_attribute("href", "https://huggingface.co/datasets/me/rows")


def test_a_failed_download_says_why_keeps_the_text_and_can_be_tried_again(browser, host):
    with visiting(browser, host.url) as page:
        host.faults = {"packages.zip": "stalled"}
        page.clock.install()
        page.goto(host.url)
        page.locator("textarea").fill(PUTER)
        expect(page.locator(".verdict")).to_contain_text("answered as soon as the model is loaded")
        expect(page.locator("#loading")).to_contain_text(re.compile(r"1\d of 2\d MB"))
        while not page.get_by_role("alert").is_visible():
            page.clock.fast_forward(31_000)
        expect(page.get_by_role("alert")).to_contain_text("download has stalled")

        for name, fault, cause in [
            ("packages.zip", "dropped", "download broke off"),
            ("packages.zip", "wrong", "a wrong file, or none"),
            ("worker.js", "missing", "did not start"),
            ("pyodide.asm.wasm", "missing", "a wrong file, or none"),
        ]:
            host.faults = {name: fault}
            page.get_by_role("button", name="Try again").click()
            expect(page.get_by_role("alert")).to_contain_text(cause)
            expect(page.get_by_role("progressbar")).to_have_count(0)
            expect(page.locator("textarea")).to_have_value(PUTER)

        host.faults = {}
        page.get_by_role("button", name="Try again").click()
        expect(page.locator(".verdict h2")).to_have_text("Puter")
        expect(page.locator("#loading")).to_be_hidden()


def test_after_one_visit_it_needs_no_network_and_takes_a_new_release(browser, host, tmp_path):
    with visiting(browser, host.url) as page:
        page.goto(host.url)
        assert ask(page, PUTER) == "Puter"
        expect(page.get_by_text("now works without a network")).to_be_visible()

        host.is_down = True
        page.reload()
        expect(page.locator(".verdict h2")).to_have_text("Puter")
        assert ask(page, SURSILVAN) == "Sursilvan"

        release = page.locator("meta[name=release]").get_attribute("content")
        writer.write_page(tmp_path, WORKSPACE, OLD_MODEL)
        host.folder, host.is_down = tmp_path, False
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(page.get_by_text("A new release is ready")).to_be_visible()

        host.is_down = True
        page.get_by_role("button", name="Use it now").click()
        expect(page.locator("meta[name=release]")).not_to_have_attribute("content", release)
        expect(page.locator(".strays")).to_contain_text("this model has no dictionaries")
        expect(page.locator("textarea")).to_have_value(SURSILVAN)
        assert len(page.evaluate("caches.keys()")) == 1


def test_a_long_text_freezes_nothing_holds_up_no_short_one_and_is_sent_nowhere(browser, host):
    long = f"{SURSILVAN} " * 2000
    with visiting(browser, host.url, service_workers="block") as page:
        page.goto(host.url)
        ask(page, PUTER)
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
            long,
        )
        assert frames > 1
        expect(page.locator(".verdict h2")).to_have_text("Sursilvan")

        asked = []
        page.context.on("request", lambda request: asked.append(request.url))
        page.workers[-1].evaluate("onmessage = null")  # the next long text is never finished
        page.clock.install()
        page.locator("textarea").fill(f"{long}.")
        expect(page.locator(".verdict")).to_contain_text("Reading a long text")
        assert ask(page, PUTER) == "Puter"
        assert asked == []

        page.locator("textarea").fill(long)
        expect(page.locator(".verdict")).to_contain_text("Reading a long text")
        page.clock.fast_forward(121_000)
        expect(page.locator(".verdict")).to_contain_text("could not finish the text")
        page.get_by_role("button", name="Try again").click()
        expect(page.locator(".verdict h2")).to_have_text("Sursilvan")


def test_it_needs_nothing_that_pyodides_oldest_browsers_lack(browser, host):
    """Chromium stands in for them, without the functions that came after Safari 16.4."""
    removal = "".join(f"delete {name};" for name in NEWER_THAN_PYODIDE)
    with visiting(browser, host.url, service_workers="block") as page:
        page.add_init_script(removal)
        worker = removal + (host.folder / "worker.js").read_text("utf-8")
        page.context.route(
            "**/worker.js", lambda route: route.fulfill(body=worker, content_type="text/javascript")
        )
        page.goto(host.url)
        assert ask(page, PUTER) == "Puter"
        assert page.workers[0].evaluate("typeof Promise.withResolvers") == "undefined"
    for sheet in host.folder.glob("*.css"):
        assert not re.search(r"light-dark\(|:has\(|&", sheet.read_text("utf-8"))


def test_opened_from_disk_it_says_what_to_do_and_shows_the_leaderboard(browser, page_folder):
    with visiting(browser, page_folder.as_uri()) as page:
        page.goto((page_folder / "index.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("python -m http.server")
        page.get_by_role("tab", name="Leaderboard").click()
        expect(page.get_by_role("rowheader", name="romansh-id").first).to_be_visible()
        page.get_by_label("Test set").select_option("test-c")
        expect(page.locator(".matrix:visible")).to_have_attribute("data-set", "test-c")
