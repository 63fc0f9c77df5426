"""Fixtures and checks for the two sites: the Gradio demo, and the page that runs in a browser."""

import os
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from helpers import PROJECT, running_demo, script, serving
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)

WIDE, NARROW = {"width": 1100, "height": 700}, {"width": 320, "height": 568}

# The lowest contrast of any visible text, or of a name that the style sheet writes before it.
LOWEST_CONTRAST = """() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  function luminance(layers) {
    for (const colour of ["white", ...layers]) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
      .map((value) => value / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  }
  let lowest = 21;
  for (const element of document.body.querySelectorAll("*")) {
    const hasText = [...element.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
    if (!hasText || !element.checkVisibility()) continue;
    const layers = [];
    for (let at = element; at; at = at.parentElement) {
      layers.unshift(getComputedStyle(at).backgroundColor);
    }
    for (const pseudo of [null, "::before"]) {
      const colour = getComputedStyle(element, pseudo).color;
      const ratio = luminance([...layers, colour]) / luminance(layers);
      lowest = Math.min(lowest, Math.max(ratio, 1 / ratio));
    }
  }
  return lowest;
}"""


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which(os.environ.get("ROMANSH_ID_BROWSER", "chromium"))):
        assert "ROMANSH_ID_BROWSER" not in os.environ
        pytest.skip("needs chromium on PATH, or a browser in ROMANSH_ID_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    """The server's `log`, and its folder for temporary files, `tmp`."""
    folder = tmp_path_factory.mktemp("demo")
    (folder / "tmp").mkdir()
    return folder


@pytest.fixture(scope="session")
def demo_url(sample_project, demo_folder):
    env = {"TMPDIR": str(demo_folder / "tmp")}
    with running_demo(sample_project / "space" / "app.py", demo_folder, env=env) as url:
        yield url
    log = (demo_folder / "log").read_text()
    assert "cuntaint" not in log
    assert "Traceback" not in log


@pytest.fixture(scope="session")
def page_folder(tmp_path_factory):
    if not os.environ.get("ROMANSH_ID_TEST_PAGE"):
        pytest.skip("set ROMANSH_ID_TEST_PAGE=1 to fetch Pyodide with npm and pip")
    folder = tmp_path_factory.mktemp("site") / "romansh"
    script(PROJECT, "release.py", "page", folder)
    return folder


@pytest.fixture(scope="session")
def page_url(page_folder):
    """Not at the server's root, as on most hosts."""
    with serving(partial(QuietFiles, directory=page_folder.parent)) as url:
        yield f"{url}/{page_folder.name}/"


@contextmanager
def visiting(browser, url, viewport=NARROW, locale="en-GB", **options):
    """A visit that must ask no other host for anything, and meet no error in a script."""
    context = browser.new_context(viewport=viewport, locale=locale, **options)
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    context.set_default_timeout(60_000)
    outside, errors = [], []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    context.route(lambda address: not address.startswith(url), refuse)
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(error))
    try:
        yield page
    finally:
        context.close()
    assert (outside, errors) == ([], [])


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def downloaded(page, locator):
    """The name and the bytes."""
    with page.expect_download() as download:
        locator.click()
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def ask(page, text):
    """Type a text, and wait for its headline."""
    page.locator("textarea").fill(text)
    return page.locator(".verdict h2").inner_text()


def is_in_sight(locator):
    """Whether a visitor sees its start: it is in the window, and no box has scrolled it away."""
    return locator.evaluate(
        """(element) => {
          const { left, top, height } = element.getClientRects()[0];
          return element.contains(document.elementFromPoint(left + 4, top + height / 2));
        }"""
    )
