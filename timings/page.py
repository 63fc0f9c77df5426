"""The static page in Chromium: its size, how soon it answers, and whether it ever freezes."""

import argparse
import os
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pandas as pd
from measuring import PROJECT
from playwright.sync_api import Page, sync_playwright

from romansh_id.demo.answer import LONGEST_IN_A_BROWSER
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.release import markdown
from romansh_id.kit.release.page import write_page

PARAGRAPHS, WORDS = 100, 100

# Paste a text. Give the milliseconds until its answer is in a frame, and the longest frame.
PASTE = """async (text) => {
  const box = document.querySelector("textarea");
  const nextFrame = () => new Promise(requestAnimationFrame);
  box.value = text;
  await nextFrame();
  await nextFrame();
  const start = performance.now();
  box.dispatchEvent(new InputEvent("input"));
  let last = start, longest = 0, answered = false;
  while (!answered) {
    answered = document.querySelector(".verdict h2") !== null;
    await nextFrame();
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }
  return [last - start, longest];
}"""


@contextmanager
def visiting(folder: str) -> Iterator[tuple[Page, str]]:
    browser = shutil.which(os.environ.get("ROMANSH_ID_BROWSER", "chromium"))
    if not browser:
        sys.exit("needs chromium on PATH, or a browser in ROMANSH_ID_BROWSER")
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=browser).new_page()
        yield page, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def measure(page: Page, url: str, words: list[str]) -> dict[str, str]:
    start = time.perf_counter()
    page.goto(url)
    page.locator("#loading").wait_for(state="hidden", timeout=120_000)
    figures = {"Loading, from this machine": f"{time.perf_counter() - start:.1f} s"}

    firsts = np.linspace(0, len(words) - WORDS, PARAGRAPHS, dtype=int)
    times = [page.evaluate(PASTE, " ".join(words[at : at + WORDS]))[0] for at in firsts]
    median, slow = np.quantile(times, [0.5, 0.95])
    figures[f"A paragraph of {WORDS} words"] = f"{median:.0f} ms; 95% within {slow:.0f} ms"

    for length in (20_000, LONGEST_IN_A_BROWSER):
        total, longest = page.evaluate(PASTE, " ".join(words)[:length])
        figures[f"{length:,} characters"] = f"{total / 1000:.1f} s; longest frame {longest:.0f} ms"
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dataset", type=Path, metavar="DIR", help="another build")
    benchmark = Workspace.find(PROJECT, parser.parse_args().dataset).benchmark()
    rows = benchmark.table("test-a", "test").sort_values("label", kind="stable")
    with tempfile.TemporaryDirectory() as folder:
        write_page(Path(folder), Workspace.for_edition(PROJECT, "open"))
        size = sum(path.stat().st_size for path in Path(folder).iterdir())
        with visiting(folder) as (page, url):
            figures = measure(page, url, " ".join(rows.text).split())
    measured = {"Size": f"{size / 1e6:.1f} MB"} | figures
    table = markdown.table(pd.DataFrame(measured.items(), columns=["The page", "Measured"]))
    print(table)
    markdown.fill(PROJECT, {"page": table})


if __name__ == "__main__":
    main()
