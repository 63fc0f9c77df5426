"""The Gradio demo: its endpoint, its file tab and its leaderboard."""

import base64
import csv
import io
import json
import re
import shutil
import tomllib
import zipfile
from http.server import BaseHTTPRequestHandler

import docx
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import requests
from browsing import LOWEST_CONTRAST, WIDE, ask, downloaded, fits_the_screen, is_in_sight, visiting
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
from reportlab.pdfgen.canvas import Canvas

from romansh_id.demo.scoring import downloads
from romansh_id.demo.site import examples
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
    page.reload()
    page.get_by_role("tab", name="File").click()
    return page.locator("#labelling")


@pytest.fixture
def scoring(page):
    page.get_by_role("tab", name="Leaderboard").click()
    expect(page.locator("#board")).to_be_visible()
    if not page.locator("#scoring").is_visible():
        page.get_by_text("Score your own system").click()
    return page.locator("#scoring")


def choose(form, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    form.locator("input[type=file]").set_input_files(file)


def result_of(form):
    return downloaded(form.page, form.get_by_role("link", name="Download"))


def chosen(form, label):
    return form.get_by_label(label).locator("option:checked")


def expect_counts(form, **counts):
    expect(form.locator(".counts .name")).to_have_text(list(counts))
    expect(form.locator(".counts .value")).to_have_text(list(map(str, counts.values())))


def rows_of(form):
    return list(csv.DictReader(result_of(form)[1].decode("utf-8-sig").splitlines()))


def workbook(sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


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

    text = f"{GERMAN} {GERMAN} {examples()['stray']}"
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


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"data": []}', 422, "one text"),
        (b'{"data": ["a", "b"]}', 422, "/service/identify"),
        (b'["a"]', 422, "Send JSON"),
        (b"\xff{", 422, "Send JSON"),
        (b'{"data": [5]}', 422, "as a string"),
        (b'{"data": ["%s"]}' % (b"a" * 20_001), 422, "20,000 characters"),
        (b'{"data": ["%s"]}' % (b"a" * 2_000_000), 413, "2,000,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_a_4xx_with_its_cause(demo_url, body, status, cause):
    for path in ("run/identify", "api/identify/"):
        reply = requests.post(f"{demo_url}/gradio_api/{path}", body)
        assert reply.status_code == status
        assert cause in reply.json()["error"]


def test_batches_labels_and_health_are_the_services(demo_url):
    assert requests.get(f"{demo_url}/service/health").json()["status"] == "ok"
    texts, batch = [examples()["stray"], examples()["mixed"]], f"{demo_url}/service/identify"
    results = requests.post(batch, json={"texts": texts}).json()["results"]
    for text, result in zip(texts, results, strict=True):
        single = requests.post(f"{demo_url}/gradio_api/run/identify", json={"data": [text]})
        assert single.json()["data"] == [result]
    among = requests.post(batch, json={"texts": [PUTER], "labels": ["rm-vallader", "de"]})
    assert among.json()["results"][0]["label"] == "rm-vallader"


def test_the_curl_lines_of_the_card_and_of_the_page(page, demo_url):
    (in_card,) = code_blocks(CARD, "sh")
    page.get_by_role("tab", name="Text").click()
    page.get_by_text("Call it from a program").click()
    for line in (in_card.replace(CARDS_ADDRESS, demo_url), page.locator("#api pre").inner_text()):
        assert demo_url in line
        assert json.loads(run("bash", "-c", line).stdout)["data"][0]["label"] == "rm-sursilv"


def test_a_lost_connection_is_named_and_can_be_retried(page):
    page.get_by_role("tab", name="Text").click()
    ask(page, GERMAN)
    page.route("**/component_server/", lambda route: route.abort())
    page.locator("textarea").fill(PUTER)
    expect(page.locator(".verdict")).to_contain_text("No answer came")
    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".verdict h2")).to_have_text("Puter")


def test_a_stalled_request_is_explained_ends_and_holds_up_no_other(browser, demo_url):
    with visiting(browser, demo_url) as page:
        page.clock.install()
        page.goto(demo_url)
        for text in (GERMAN, SURSILVAN):
            page.route("**/component_server/", lambda route: None, times=1)
            with page.expect_request("**/component_server/"):
                page.locator("textarea").fill(text)
            page.clock.fast_forward(4000)
            expect(page.locator(".verdict")).to_contain_text("slow to answer")
            if text == GERMAN:
                assert ask(page, PUTER) == "Puter"
        page.clock.fast_forward(20_000)
        expect(page.locator(".verdict")).to_contain_text("No answer came")

        page.get_by_role("tab", name="File").click()
        form = page.locator("#labelling")
        page.route("**/component_server/", lambda route: None, times=1)
        with page.expect_request("**/component_server/"):
            choose(form, "mine.csv", TABLE)
        expect(form).to_contain_text("up to 5 minutes")
        page.clock.fast_forward("05:01")
        form.get_by_role("button", name="Try again").click()
        expect_counts(form, Puter=1, German=1)


def test_an_edited_file_of_the_same_name_is_read_again(files, scoring, page, tmp_path):
    path = tmp_path / "mine.csv"
    for text in ("first", "second"):
        path.write_text(f"id,label\n{text},de\n")
        scoring.locator("input[type=file]").set_input_files(path)
        expect(scoring.get_by_role("alert")).to_contain_text(f"unknown id '{text}'")
    page.get_by_role("tab", name="File").click()
    for text, name in ((PUTER, "Puter"), (GERMAN, "German")):
        path.write_text(f"text\n{text}\n".replace(",", ""), "utf-8")
        files.locator("input[type=file]").set_input_files(path)
        expect_counts(files, **{name: 1})
        assert files.locator("input[type=file]").input_value() == ""  # so any choice is a change


def test_a_file_and_its_choices_outlive_a_change_of_language(files, page):
    choose(files, "mine.csv", TABLE)
    files.get_by_label("Header row").select_option("2")
    expect_counts(files, German=1)
    page.get_by_role("button", name="Deutsch").click()
    expect_counts(files, Deutsch=1)
    choose(files, "brev.doc", b"\xd0\xcf")
    expect(files.get_by_role("alert")).to_contain_text("speichern Sie sie als .docx")
    page.get_by_role("button", name="English").click()


def test_a_table_is_labelled_by_its_text_column_and_kept_nowhere(files, page, demo_folder):
    choose(files, "mine.csv", TABLE)
    expect(chosen(files, "Column with the texts")).to_have_text("phrase")
    expect_counts(files, Puter=1, German=1)
    assert page.evaluate(LOWEST_CONTRAST) >= 4.5
    assert not list(demo_folder.rglob("mine*"))

    page.route("**/*", lambda route: route.abort())  # the download needs no server
    name, content = result_of(files)
    rows = list(csv.reader(content.decode("utf-8-sig").splitlines(), delimiter=";"))
    assert name == "mine-labelled.csv"
    assert [row[:3] for row in rows[1:]] == [["007", PUTER, "rm-puter"], ["008", GERMAN, "de"]]


def test_a_workbook_offers_its_sheets(files):
    texts = {"One": PUTER, "<b>Two": "Jeu sun cuntents."}
    sheets = {title: [["id", f"{title} words"], [1, text]] for title, text in texts.items()}
    choose(files, "book.xlsx", workbook(sheets))
    expect(files.locator(".result")).to_contain_text("Puter")
    files.get_by_label("Sheet").select_option("<b>Two")
    expect(files.locator(".result")).to_contain_text("Sursilvan")
    expect(chosen(files, "Column with the texts")).to_have_text("<b>Two words")
    labelled = openpyxl.load_workbook(io.BytesIO(result_of(files)[1]))
    assert labelled["<b>Two"]["C2"].value == "rm-sursilv"
    assert labelled["One"].max_column == 2


def test_the_data_is_preselected_over_a_cover_sheet_and_named_as_the_only_one(files):
    cover = [["Inventar des Archivs"], ["Stand Januar, erstellt von der Gemeinde"]]
    data = [["Nr", "Titel"], [1, PUTER], [2, PUTER], [3, GERMAN]]
    name = "Inventar_des_Archivs_der_Gemeinde_" * 3 + ".xlsx"
    choose(files, name, workbook({"Deckblatt": cover, "Daten": data}))
    expect(files.locator(".result")).to_contain_text('Only the sheet "Daten" is labelled')
    expect_counts(files, Puter=2, German=1)
    shown = files.locator(".file-name")
    expect(shown).to_have_text(name)
    assert shown.evaluate("name => name.scrollWidth <= name.clientWidth")


def test_a_table_without_a_header_loses_no_row(files):
    choose(files, "bare.csv", f"{PUTER};1\n{GERMAN};2\n".encode())
    files.get_by_label("Header row").select_option(label="There is none")
    expect_counts(files, Puter=1, German=1)
    assert result_of(files)[1].decode().startswith(f"{PUTER};1;rm-puter")


def test_blank_lines_and_guesses_are_no_findings(files):
    choose(files, "notes.txt", f"{PUTER}\n\n \n{PUTER}\nla\n".encode())
    expect_counts(files, Puter=2, Unsure=1)
    expect(files.locator(".counts")).to_contain_text("not counted: 2")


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
    expect_counts(files, Puter=1, German=1)


def test_an_unclear_encoding_can_be_chosen(files):
    choose(files, "mac.csv", TABLE.decode("cp1252").encode("mac-roman"))
    expect(files.locator(".result")).to_contain_text(re.compile('Windows-1252.*menu "Encoding"'))
    files.get_by_label("Encoding").select_option("mac-roman")
    assert f"{PUTER};rm-puter" in result_of(files)[1].decode()


def test_a_header_with_an_unnamed_column_stays_and_another_row_can_be_chosen(files):
    lines = ["Nr;Titel;", f"B-1;{PUTER};Zuoz", f"B-2;{GERMAN};Chur"]
    choose(files, "list.csv", "\n".join(lines).encode())
    expect_counts(files, Puter=1, German=1)
    assert result_of(files)[1].decode().startswith("Nr;Titel;;label")
    files.get_by_label("Header row").select_option("2")
    expect_counts(files, German=1)


def test_a_broken_line_is_named_and_the_rest_is_labelled(files):
    choose(files, "cut.jsonl", json_lines([{"text": PUTER}]) + b'{"text": "Eau')
    expect(files.locator(".result")).to_contain_text("The first: cut.jsonl, line 2")
    expect_counts(files, Puter=1)


def test_a_document_comes_back_as_its_paragraphs_in_context(files):
    texts = [PUTER, "Mia sour ho cumpro paun e chaschöl.", "üna bella baselgia", PUTER, GERMAN]
    choose(files, "site.html", "".join(f"<p>{text}</p>" for text in texts).encode())
    rows = rows_of(files)
    assert [row["text"] for row in rows] == texts
    assert [row["label"] for row in rows] == ["rm-puter"] * 4 + ["de"]


def test_a_word_files_paragraphs_are_shown_with_their_answers_and_can_be_jumped_to(files):
    texts = [*[SURSILVAN] * 40, examples()["stray"], f"{GERMAN} <b>Der Hund</b> schläft."]
    document = docx.Document()
    for text in texts:
        document.add_paragraph(text)
    document.save(saved := io.BytesIO())
    choose(files, "brev.docx", saved.getvalue())
    expect(files.locator(".marked p")).to_have_text(texts)
    expect_counts(files, Sursilvan=41, German=1)
    german = files.locator(".part[data-name=German]")
    for place, button in ((german, "Find: German"), (files.locator("mark"), "Find: chesa")):
        files.get_by_label(button).click()
        assert is_in_sight(place)


def test_a_pdfs_paragraphs_have_names_and_page_numbers(files):
    canvas = Canvas(saved := io.BytesIO())
    for text in (PUTER, "", GERMAN):
        canvas.drawString(60, 700, text)
        canvas.showPage()
    canvas.save()
    choose(files, "fegl.pdf", saved.getvalue())
    expect(files.locator(".marked > *")).to_have_text(["Page 1", PUTER, "Page 3", GERMAN])
    found = [(row["page"], row["name"], row["label"]) for row in rows_of(files)]
    assert found == [("1", "Puter", "rm-puter"), ("3", "German", "de")]


def test_a_documents_text_is_no_formula_in_the_download(files):
    choose(files, "site.html", f"<p>=1+1 {PUTER}</p>".encode())
    assert rows_of(files)[0]["text"] == f"'=1+1 {PUTER}"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.csv", b"", "empty.csv is empty"),
        ("header.csv", b"id,text\n", "no rows"),
        ("archive.xlsx", zipped({"a.txt": "a"}), "archive.xlsx .*workbook"),
        ("broken.docx", b"not a zip", "broken.docx"),
        ("packed.xlsx", zipped({"a": b"0" * 51_000_000}), "50 MB"),
        ("packed.parquet", parquet(["a" * 100_000] * 600), "50 MB"),
        ("texts.csv.gz", b"\x1f\x8b", "texts.csv.gz is of a kind.*Unpack it"),
        ("letter.doc", b"\xd0\xcf", "letter.doc is in an old format.*save it as .docx"),
        ("renamed.csv", workbook({"One": [[PUTER]]}), "renamed.csv is a workbook"),
        ("blank.xlsx", workbook({}), "blank.xlsx has no rows"),
        ("mixed.txt", b"\0\1\2\xff" * 99, 'mixed.txt .* menu "Encoding"'),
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
    assert not re.search("--(?!input FILE)", files.inner_text())


def test_a_result_never_stands_beside_another_file_or_column(files, page):
    choose(files, "first.csv", TABLE)
    expect(files.get_by_role("link")).to_contain_text("first")
    held = []
    page.route("**/component_server/", lambda route: held.append(route))

    with page.expect_request("**/component_server/"):
        files.get_by_label("Column with the texts").select_option(label="id")
    expect(files.get_by_role("progressbar")).to_be_visible()
    assert files.locator(".counts, a").count() == 0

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


def test_the_tables_explain_themselves(page):
    page.get_by_role("tab", name="Leaderboard").click()
    rows = page.locator("#board .figures tbody th").all_inner_texts()
    explained = page.locator("#systems dt").all_inner_texts()
    assert {row.removesuffix(", strict") for row in rows} == set(explained)
    board = page.locator("#board")
    expect(board).to_contain_text(re.compile('news \\(test-a\\).*"5 words" is', re.S))
    expect(board).to_contain_text(
        re.compile("Romansh or not.*false hits[^.]*lower is better", re.S)
    )


def test_the_matrix_has_axes_and_shades_and_follows_its_menus(page):
    page.get_by_role("tab", name="Leaderboard").click()
    page.get_by_role("combobox", name="System").select_option("majority")
    matrix = page.locator(".matrix:visible")
    expect(matrix).to_have_attribute("data-system", "majority")
    expect(matrix).to_contain_text(re.compile("The system's answer.*True variety", re.S))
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
    assert scoring.locator(".caveats").count() == 0  # they are about the open edition's rows
    header = ranking.locator("thead th").all_inner_texts()
    yours = dict(zip(header, ranking.locator(".yours > *").all_inner_texts(), strict=True))
    assert int(yours["#"]) > 1
    assert float(yours["Mean"]) < 20
    assert float(yours["p"].lstrip("<")) <= 1

    truth = {}
    for config in sample.tests:
        truth |= sample.table(config, "test").set_index("id").label.to_dict()
    choose(scoring, "p.jsonl", json_lines({"id": r["id"], "label": truth[r["id"]]} for r in asked))
    expect(ranking.locator(".yours")).to_contain_text(re.compile(r"1\s+Your system\s+100.0"))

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
            expect(page.locator("#scoring")).to_have_count(0)


def test_a_space_folder_on_its_own_runs_and_says_what_it_lacks(browser, tmp_path):
    space = shutil.copytree(PROJECT / "space", tmp_path / "space")
    with running_demo(space / "app.py", tmp_path) as url, visiting(browser, url) as page:
        page.goto(url)
        assert ask(page, PUTER) == "Puter"
        page.get_by_role("tab", name="Leaderboard").click()
        expect(page.get_by_text("no stored results")).to_be_visible()
        expect(page.get_by_text("python build_dataset.py")).to_be_visible()
        expect(page.locator("#scoring")).to_have_count(0)


def test_restricted_rows_are_not_handed_out(sample, monkeypatch):
    table = Benchmark.table
    monkeypatch.setattr(
        Benchmark, "table", lambda *part: table(*part).assign(license="All rights reserved")
    )
    assert list(downloads(sample)) == ["example-predictions.jsonl"]


def test_the_space_installs_what_the_readers_need():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    needed = [*project["dependencies"], *extras["files"], *extras["documents"]]
    names = {re.match(r"[\w.-]+", requirement)[0] for requirement in needed}
    listed = (PROJECT / "space" / "requirements.txt").read_text("utf-8").split()
    assert names - set(listed) == {"romansh-id"}
