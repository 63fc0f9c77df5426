"""The Gradio demo: its endpoint, its file tab and its leaderboard."""

import base64
import csv
import io
import json
import re
import tomllib
import zipfile
from http.server import BaseHTTPRequestHandler

import gradio as gr
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from browsing import LOWEST_CONTRAST, WIDE, ask, downloaded, fits_the_screen, visiting
from gradio_client import Client
from gradio_client.exceptions import AppError
from helpers import (
    GERMAN,
    PROJECT,
    PUTER,
    SURSILVAN,
    code_blocks,
    run,
    run_python_blocks,
    running_demo,
    serving,
)
from playwright.sync_api import expect

from romansh_id.demo.scoring import scoring_form
from romansh_id.demo.text_box import examples
from romansh_id.kit.benchmark.stored import Benchmark

CARD, CARDS_ADDRESS = PROJECT / "space" / "README.md", "http://127.0.0.1:7860"
TABLE = f"id;phrase\n007;{PUTER}\n008;{GERMAN}\n".encode("cp1252")


@pytest.fixture(scope="module")
def site(browser, demo_url):
    with visiting(browser, demo_url) as page:
        page.goto(demo_url)
        yield page


@pytest.fixture
def page(site):
    yield site
    site.unroute_all()
    assert fits_the_screen(site)


@pytest.fixture
def files(page):
    page.get_by_role("tab", name="File").click()
    page.get_by_label("Your file").set_input_files([])
    return page.locator("#labelling")


@pytest.fixture
def scoring(page):
    page.get_by_role("tab", name="Leaderboard").click()
    expect(page.locator("#board")).to_be_visible()
    if not page.locator("#scoring").is_visible():
        page.get_by_role("button", name="Score your own system").click()
    return page.locator("#scoring")


def choose(form, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    form.locator("input[type=file]").set_input_files(file)


def result_of(form):
    return downloaded(form.page, form.get_by_role("link", name="Download"))


def chosen(form, label):
    return form.get_by_label(label).locator("option:checked")


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def parquet(texts):
    pq.write_table(pa.table({"text": texts}), content := io.BytesIO())
    return content.getvalue()


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def test_the_endpoint_has_the_librarys_values_and_the_cards_fields(demo_url, model, tmp_path):
    run_python_blocks(CARD, tmp_path, (CARDS_ADDRESS, demo_url))
    client = Client(demo_url, verbose=False, analytics_enabled=False)
    assert list(client.view_api(return_format="dict")["named_endpoints"]) == ["/identify"]

    text = f"{GERMAN} {GERMAN} {examples()['A stray word']}"
    answer = client.predict(text, api_name="/identify")
    assert all(f"| `{field}` |" in CARD.read_text("utf-8") for field in answer)
    assert answer.pop("parts") == [part._asdict() for part in model.segment(text)]
    (stray,) = answer.pop("strays")
    assert text[stray["start"] : stray["end"]] == stray["word"] == "chesa"
    assert len(answer) == 7
    assert answer == {field: getattr(model.identify(text), field) for field in answer}

    assert client.predict(None, api_name="/identify")["label"] == "und"
    with pytest.raises(AppError, match="20,000 characters"):
        client.predict(PUTER * 1000, api_name="/identify")
    client.close()


def test_the_curl_lines_of_the_card_and_of_the_page(page, demo_url):
    (in_card,) = code_blocks(CARD, "sh")
    page.get_by_role("tab", name="Identify").click()
    page.get_by_text("Call it from a program").click()
    for line in (in_card.replace(CARDS_ADDRESS, demo_url), page.locator("#api pre").inner_text()):
        assert demo_url in line
        assert json.loads(run("bash", "-c", line).stdout)["data"][0]["label"] == "rm-sursilv"


def test_a_lost_connection_is_named_and_can_be_retried(page):
    page.get_by_role("tab", name="Identify").click()
    ask(page, GERMAN)
    page.route("**/component_server/", lambda route: route.abort())
    page.get_by_label("Text", exact=True).fill(PUTER)
    expect(page.locator(".verdict")).to_contain_text("No answer came")
    page.unroute_all()
    page.get_by_label("Text", exact=True).press("Control+Enter")
    expect(page.locator(".verdict h2")).to_have_text("Puter")


def test_a_table_is_labelled_by_its_text_column_and_kept_nowhere(files, page, demo_folder):
    choose(files, "mine.csv", TABLE)
    expect(chosen(files, "Column with the texts")).to_have_text("phrase")
    expect(files.get_by_role("row")).to_have_text(["LabelRows", "Puter1", "German1"])
    assert page.evaluate(LOWEST_CONTRAST) >= 4.5
    assert not list(demo_folder.rglob("mine*"))

    page.route("**/*", lambda route: route.abort())  # the download needs no server
    name, content = result_of(files)
    rows = list(csv.reader(content.decode("utf-8-sig").splitlines(), delimiter=";"))
    assert name == "mine-labelled.csv"
    assert [row[:3] for row in rows[1:]] == [["007", PUTER, "rm-puter"], ["008", GERMAN, "de"]]


def test_a_workbook_offers_its_sheets(files):
    book = openpyxl.Workbook()
    for title, text in (("One", PUTER), ("<b>Two", SURSILVAN)):
        sheet = book.create_sheet(title)
        sheet.append(["id", f"{title} words"])
        sheet.append([1, text])
    book.save(saved := io.BytesIO())
    choose(files, "book.xlsx", saved.getvalue())
    expect(files.locator(".result")).to_contain_text("Puter")
    files.get_by_label("Sheet").select_option("<b>Two")
    expect(files.locator(".result")).to_contain_text("Sursilvan")
    expect(chosen(files, "Column with the texts")).to_have_text("<b>Two words")
    labelled = openpyxl.load_workbook(io.BytesIO(result_of(files)[1]))
    assert labelled["<b>Two"]["C2"].value == "rm-sursilv"
    assert labelled["One"].max_column == 2


def test_a_text_file_comes_back_as_text(files):
    long_line = f"{SURSILVAN} " * 1500
    choose(files, "notes.txt", f"{PUTER}\f\n{long_line}\n".encode())
    name, content = result_of(files)
    lines = [line.split("\t") for line in content.decode().rstrip("\n").split("\n")]
    assert name == "notes-labelled.txt"
    assert [line[::2] for line in lines] == [["rm-puter", f"{PUTER}\f"], ["rm-sursilv", long_line]]


def test_excels_unicode_text_offers_its_columns(files):
    choose(files, "export.txt", f"id\tphrase\r\n1\t{PUTER}\r\n2\t{GERMAN}\r\n".encode("utf-16"))
    expect(chosen(files, "Column with the texts")).to_have_text("phrase")
    name, content = result_of(files)
    assert name == "export-labelled.txt"
    assert content.decode("utf-8-sig").splitlines()[1].split("\t")[:3] == ["1", PUTER, "rm-puter"]


def test_lines_with_tabs_and_no_header_lose_no_line(files):
    choose(files, "numbered.txt", f"1\t{PUTER}\n2\t{GERMAN}\n".encode())
    expect(files.get_by_role("row")).to_have_text(["LabelRows", "Puter1", "German1"])


def test_an_unclear_encoding_can_be_chosen(files):
    choose(files, "mac.csv", TABLE.decode("cp1252").encode("mac-roman"))
    expect(files.locator(".result")).to_contain_text(re.compile('Windows-1252.*menu "Encoding"'))
    files.get_by_label("Encoding").select_option("mac-roman")
    assert f"{PUTER};rm-puter" in result_of(files)[1].decode()


def test_a_header_with_an_unnamed_column_stays_and_another_row_can_be_chosen(files):
    lines = ["Nr;Titel;", f"B-1;{PUTER};Zuoz", f"B-2;{GERMAN};Chur"]
    choose(files, "list.csv", "\n".join(lines).encode())
    expect(files.get_by_role("row")).to_have_text(["LabelRows", "Puter1", "German1"])
    assert result_of(files)[1].decode().startswith("Nr;Titel;;label")
    files.get_by_label("Header row").select_option("2")
    expect(files.get_by_role("row")).to_have_text(["LabelRows", "German1"])


def test_a_broken_line_is_named_and_the_rest_is_labelled(files):
    choose(files, "cut.jsonl", json_lines([{"text": PUTER}]) + b'{"text": "Eau')
    expect(files.locator(".result")).to_contain_text("The first: cut.jsonl, line 2")
    expect(files.get_by_role("row")).to_have_text(["LabelRows", "Puter1"])


def test_a_document_comes_back_as_its_paragraphs_in_context(files):
    texts = [PUTER, "Mia sour ho cumpro paun e chaschöl.", "üna bella baselgia", PUTER, GERMAN]
    choose(files, "site.html", "".join(f"<p>{text}</p>" for text in texts).encode())
    expect(files.locator(".result")).to_contain_text("comes as .csv")
    rows = list(csv.DictReader(result_of(files)[1].decode("utf-8-sig").splitlines()))
    assert [row["text"] for row in rows] == texts
    assert [row["label"] for row in rows] == ["rm-puter"] * 4 + ["de"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.csv", b"", "empty.csv is empty"),
        ("header.csv", b"id,text\n", "no rows"),
        ("archive.xlsx", zipped({"a.txt": "a"}), "archive.xlsx .*workbook"),
        ("broken.docx", b"not a zip", "broken.docx"),
        ("packed.xlsx", zipped({"a": b"0" * 51_000_000}), "50 MB"),
        ("packed.parquet", parquet(["a" * 100_000] * 600), "50 MB"),
        ("texts.csv.gz", b"\x1f\x8b", "texts.csv.gz is of a kind.*.csv"),
        ("letter.doc", b"\xd0\xcf", "letter.doc is of a kind.*.docx"),
        ("large.txt", b"a" * 10_000_001, "10 MB.*romansh-id --input"),
        ("long.txt", b"a\n" * 200_001, "200,000 rows.*romansh-id --input"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_takes_the_place_of_the_last_result(files, demo_folder, name, content, message):
    choose(files, "mine.csv", TABLE)
    expect(files.get_by_role("link")).to_be_visible()
    choose(files, name, content)
    expect(files.get_by_role("alert")).to_contain_text(re.compile(message))
    expect(files.get_by_role("link")).to_have_count(0)
    assert str(demo_folder) not in files.inner_text()


def test_a_result_never_stands_beside_another_file_or_column(files, page):
    choose(files, "first.csv", TABLE)
    expect(files.get_by_role("link")).to_contain_text("first")
    held = []
    page.route("**/component_server/", lambda route: held.append(route))

    with page.expect_request("**/component_server/"):
        files.get_by_label("Column with the texts").select_option(label="id")
    expect(files.get_by_role("progressbar")).to_be_visible()
    assert files.locator("table, a").count() == 0

    with page.expect_request("**/component_server/"):
        choose(files, "second.txt", SURSILVAN.encode())
    while len(held) < 2:
        page.wait_for_timeout(10)
    held[1].continue_()
    expect(files.get_by_role("link")).to_contain_text("second")
    with page.expect_request_finished():
        held[0].continue_()
    page.wait_for_timeout(200)
    assert "second" in files.get_by_role("link").inner_text()
    assert files.get_by_label("Column with the texts").count() == 0


def test_the_server_itself_refuses_large_files(files, page, demo_url):
    with page.expect_request("**/component_server/") as sent:
        choose(files, "mine.csv", TABLE)
    question = sent.value.post_data_json
    question["data"]["content"] = base64.b64encode(b"a" * 10_000_001).decode()
    assert "10 MB" in page.request.post(sent.value.url, data=question).json()["result"]

    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": TABLE}
    assert (
        page.request.post(f"{demo_url}/gradio_api/upload", multipart={"files": file}).status == 413
    )


def test_tables_keep_their_row_names_and_explain_themselves(page):
    page.get_by_role("tab", name="Leaderboard").click()
    for table in page.locator("#board .figures:visible").all():
        table.scroll_into_view_if_needed()
        table.evaluate("table => table.scrollTo(10_000, 0)")
        assert table.get_by_role("rowheader").first.bounding_box()["x"] >= 0
    rows = page.locator("#board > .figures tbody th").all_inner_texts()
    explained = page.locator("#systems dt").all_inner_texts()
    assert {row.removesuffix(", strict") for row in rows} == set(explained)
    board = page.locator("#board")
    expect(board).to_contain_text(re.compile('news \\(test-a\\).*"5 words" is'))
    expect(board).to_contain_text(re.compile("Romansh or not.*false hits[^.]*lower is better"))


def test_the_matrix_has_axes_and_shades_and_follows_its_menus(page):
    page.get_by_role("tab", name="Leaderboard").click()
    page.get_by_role("combobox", name="System").select_option("majority")
    matrix = page.locator(".matrix:visible")
    expect(matrix).to_have_attribute("data-system", "majority")
    expect(matrix).to_contain_text(re.compile("The system's answer.*True variety"))
    cells = matrix.locator("tbody tr").first.locator("td").all()
    assert len({cell.evaluate("td => getComputedStyle(td).backgroundColor") for cell in cells}) == 2
    assert page.evaluate(LOWEST_CONTRAST) >= 4.5


def test_an_uploaded_system_is_ranked(scoring, page, sample):
    page.set_viewport_size(WIDE)
    rows = downloaded(page, page.get_by_role("button", name="Download the rows"))[1]
    asked = [json.loads(line) for line in rows.splitlines()]
    assert not any("label" in row for row in asked)

    choose(scoring, *downloaded(page, page.get_by_role("button", name="Download an example")))
    ranking = scoring.locator("table").first
    expect(ranking.locator(".yours")).to_be_visible()
    header = ranking.locator("thead th").all_inner_texts()
    yours = dict(zip(header, ranking.locator(".yours > *").all_inner_texts(), strict=True))
    assert int(yours["#"]) > 1
    assert float(yours["Mean"]) < 20
    assert float(yours["p"].lstrip("<")) <= 1

    truth = {}
    for config in sample.tests:
        truth |= sample.table(config, "test").set_index("id").label.to_dict()
    choose(scoring, "p.jsonl", json_lines({"id": r["id"], "label": truth[r["id"]]} for r in asked))
    expect(ranking.locator(".yours")).to_contain_text("1Your system100.0")

    choose(scoring, "bad.jsonl", json_lines([{"id": "<b>none", "label": "de"}]))
    expect(scoring.get_by_role("alert")).to_contain_text("unknown id '<b>none'")
    expect(scoring.locator("table")).to_have_count(0)


def test_a_system_without_all_test_sets_is_told_what_a_rank_needs(scoring, sample):
    records = sample.table("test-a", "test")[["id", "label"]].to_dict("records")
    choose(scoring, "a.jsonl", json_lines(records))
    expect(scoring).to_contain_text("need test-b, test-c and test-d too")
    expect(scoring).to_contain_text("100.0 (100.0–100.0)")


class PrivateHub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(401)


def test_a_space_that_may_not_read_its_dataset_says_so_and_invites_no_upload(browser, clone):
    (clone / "space" / "links.json").write_text('{"dataset": "me/private"}')
    with serving(PrivateHub) as hub:
        env = {"HF_ENDPOINT": hub, "HF_HOME": str(clone / "home"), "HF_HUB_OFFLINE": "0"}
        with (
            running_demo(clone / "space" / "app.py", clone, env=env) as url,
            visiting(browser, url) as page,
        ):
            page.goto(url)
            page.get_by_role("tab", name="Leaderboard").click()
            expect(page.get_by_text("add a secret HF_TOKEN")).to_be_visible()
            expect(page.get_by_role("button", name="Score your own")).to_have_count(0)


def scoring_form_of(project):
    with gr.Blocks(analytics_enabled=False) as blocks:
        scoring_form(project / "space")
    return str(blocks.get_config_file())


def test_a_clone_without_rows_says_how_to_build_them(clone):
    form = scoring_form_of(clone)
    assert "build_dataset.py" in form
    assert "Your predictions" not in form


def test_restricted_rows_are_not_handed_out(sample_project, monkeypatch):
    table = Benchmark.table
    monkeypatch.setattr(
        Benchmark, "table", lambda *part: table(*part).assign(license="All rights reserved")
    )
    form = scoring_form_of(sample_project)
    assert "example-predictions.jsonl" in form
    assert "rows.jsonl" not in form


def test_the_space_installs_what_the_readers_need():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    needed = [*project["dependencies"], *extras["files"], *extras["documents"]]
    names = {re.match(r"[\w.-]+", requirement)[0] for requirement in needed}
    listed = (PROJECT / "space" / "requirements.txt").read_text("utf-8").split()
    assert names - set(listed) == {"romansh-id"}
