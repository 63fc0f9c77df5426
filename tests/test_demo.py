import csv
import os
import shutil
from pathlib import Path

import pytest
from gradio_client import Client
from gradio_client.exceptions import AppError
from helpers import GERMAN, PROJECT, PUTER, run_python_blocks, running_demo, write_jsonl
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("demo")


@pytest.fixture(scope="module")
def url(sample_project, scratch):
    with running_demo(sample_project / "space" / "app.py", scratch) as address:
        yield address
    assert "cuntaint" not in (scratch / "log").read_text()
    assert not [
        path for path in (scratch / "files").rglob("*") if path.is_file() and path.stat().st_size
    ]


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which(os.environ.get("ROMANSH_ID_BROWSER", "chromium"))):
        assert "ROMANSH_ID_BROWSER" not in os.environ
        pytest.skip("needs chromium on PATH, or a browser in ROMANSH_ID_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, url):
    """A phone. It must never ask another host for anything, nor scroll sideways."""
    page = browser.new_page(viewport={"width": 390, "height": 800})
    outside = []
    page.route(
        lambda address: not address.startswith(url),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    page.goto(url)
    yield page
    assert outside == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.close()


def test_the_api(url, tmp_path):
    run_python_blocks(PROJECT / "space" / "README.md", tmp_path, ("http://127.0.0.1:7860", url))
    client = Client(url, verbose=False, analytics_enabled=False)
    assert list(client.view_api(return_format="dict")["named_endpoints"]) == ["/identify"]
    answer = client.predict(PUTER, api_name="/identify")
    assert (answer["label"], answer["is_romansh"]) == ("rm-puter", True)
    assert client.predict(None, api_name="/identify")["label"] == "und"
    with pytest.raises(AppError, match="20,000 characters"):
        client.predict(PUTER * 1000, api_name="/identify")
    client.close()


def test_an_example_shows_its_variety_region_and_words(page):
    page.get_by_role("button", name="Puter").click()
    expect(page.locator(".verdict")).to_contain_text("Upper Engadine")
    expect(page.get_by_text("The words that decided")).to_be_visible()


def test_the_verdict_says_what_cannot_be_told(page):
    verdicts = {
        "üna bella baselgia": "fits both",
        "la": "Too short to tell",
        "123": "Nothing to go on",
        f'{GERMAN} <img src="x" id="injected">': "looks like German",
    }
    for text, verdict in verdicts.items():
        page.get_by_label("Text", exact=True).fill(text)
        page.get_by_role("button", name="Identify").last.click()
        expect(page.locator(".verdict")).to_contain_text(verdict)
    assert page.locator("#injected").count() == 0


def test_mixed_text(page):
    page.get_by_role("tab", name="Mixed").click()
    page.get_by_role("button", name="Find the spans").click()
    for name in ("Sursilvan", "German", "Vallader"):
        expect(page.get_by_role("tabpanel").get_by_text(name).last).to_be_visible()


def test_a_file_is_labelled_and_downloaded(page, tmp_path):
    (path := tmp_path / "mine.csv").write_text(f"id;phrase\n007;{PUTER}\n008;{GERMAN}\n", "cp1252")
    page.get_by_role("tab", name="File").click()
    page.locator("#texts-file input[type=file]").set_input_files(path)
    expect(column := page.get_by_label("Column with the texts")).to_have_value("id")
    column.click()
    page.get_by_role("option", name="phrase").click()
    page.get_by_role("button", name="Label the file").click()
    expect(page.locator("#counts")).to_contain_text("Puter")
    with page.expect_download() as download:
        page.locator("#download a").click()
    lines = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert [row[:3] for row in csv.reader(lines[1:], delimiter=";")] == [
        ["007", PUTER, "rm-puter"],
        ["008", GERMAN, "de"],
    ]


def test_the_server_refuses_a_large_upload(page, url):
    big = {"name": "big.txt", "mimeType": "text/plain", "buffer": b"a" * 11_000_000}
    response = page.request.post(f"{url}/gradio_api/upload", multipart={"files": big})
    assert response.status == 413


def test_the_leaderboard_and_scoring_predictions(page, sample, tmp_path):
    page.get_by_role("tab", name="Leaderboard").click()
    expect(page.locator("#ranking")).to_contain_text("paper-svm")
    expect(page.locator("#matrix")).to_contain_text("Not Romansh")
    records = sample.table("test-a", "test")[["id", "label"]].to_dict("records")
    page.locator("#predictions input[type=file]").set_input_files(
        write_jsonl(tmp_path / "p.jsonl", records)
    )
    expect(page.locator("#scored")).to_contain_text("100.0 (100.0–100.0)")
