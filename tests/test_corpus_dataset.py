"""A sorted corpus as a dataset: its rows, its card, and what it leaves out."""

import gzip
from pathlib import Path

import pytest
from datasets import get_dataset_config_names, load_dataset
from helpers import GERMAN, PUTER, SURSILVAN, VALLADER, objects, write_jsonl
from huggingface_hub import DatasetCard
from markdown_it import MarkdownIt
from reportlab.pdfgen.canvas import Canvas
from saving import save
from selectolax.lexbor import LexborHTMLParser

# Model-written, as all Romansh here is.
NOTICE = "Ils affons van mintga di cul bus a scola e tuornan pér la sera a casa."
LETTER = "Eau d'he hoz üngün temp, ma damaun vegn eau gugent tar vus a tschaina."
HALF = "Jeu hai legiu ier sera il cudisch «Die Geschichte von dem kleinen Hund» cun mes affons."
WITH_DOUBTFUL = "[!.]*json*"


@pytest.fixture
def sort(command):
    return lambda *more: command("-i", "in", "--sort-into", "corpus", *more)


def rows(pattern="*.jsonl"):
    return [
        row for path in sorted(Path("corpus").glob(pattern)) for row in objects(path.read_bytes())
    ]


def loaded(config=None):
    return sorted(load_dataset("./corpus", config, split="train", cache_dir="cache")["text"])


def shown_cells():
    """What a reader of the card sees in each table row and list item."""
    markup = (
        MarkdownIt()
        .enable(["table", "strikethrough"])
        .render(DatasetCard.load("corpus/README.md").text)
    )
    page = LexborHTMLParser(markup)
    return [[cell.text() for cell in row.css("td") or [row]] for row in page.css("tr, li")]


def test_each_variety_is_a_config_and_sorting_again_gives_no_stale_rows(sort):
    save(Path("in/a.txt"), [NOTICE, GERMAN, LETTER, HALF])
    sort()
    assert sorted(get_dataset_config_names("./corpus")) == ["all", "rm-puter", "rm-sursilv"]
    assert loaded("rm-puter") == [LETTER]
    whole = load_dataset("./corpus", split="train", cache_dir="cache")
    assert {row["text"]: row["variety"] for row in whole} == {
        NOTICE: "rm-sursilv",
        LETTER: "rm-puter",
    }
    as_long = LETTER.replace("vus", "nus")  # so that no count and no size changes
    save(Path("in/a.txt"), [NOTICE, GERMAN, as_long, HALF])
    sort()
    assert loaded("rm-puter") == [as_long]
    assert loaded() == [as_long, NOTICE]


def test_an_edited_card_is_kept_and_the_corpus_still_loads_as_it_is_now(command):
    def sort(*texts):
        save(Path("in/a.txt"), texts)
        command("-i", ".", "--sort-into", "corpus")

    sort(NOTICE, LETTER)
    card = Path("corpus/README.md")
    edited = card.read_text("utf-8").replace("license: unknown", "license: cc0-1.0") + SURSILVAN
    card.write_text(edited, "utf-8")
    for puter in (PUTER, LETTER):
        sort(puter, VALLADER)
        assert card.read_text("utf-8") == edited
        for config, texts in {"rm-puter": [puter], None: [puter, VALLADER]}.items():
            found = load_dataset("./corpus", config, split="train", cache_dir=".cache")
            assert sorted(found["text"]) == texts
        assert "rm-vallader" in Path("corpus/README.new.md").read_text("utf-8")
    card.unlink()
    sort(LETTER)
    assert {path.name for path in Path("corpus").iterdir()} == {
        *(".romansh-id.json", "README.md", "rm-puter.jsonl")
    }


def test_a_readme_that_is_no_card_is_sorted_and_stays(command):
    before = save(Path("in/README.md"), [NOTICE]).read_bytes()
    for _ in range(2):
        command("-i", "in", "--sort-into", "in")
        assert [row["text"] for row in objects(Path("in/rm-sursilv.jsonl").read_bytes())] == [
            NOTICE
        ]
    assert Path("in/README.md").read_bytes() == before


def test_the_card_counts_by_source_and_names_the_model_and_what_was_skipped(sort, model):
    names = ["in/<b>a|b_c *d* _e_ [f](g) `h` &amp; ~~i~~ {j}.txt", "in/x\n# y.csv"]
    save(Path(names[0]), [NOTICE, LETTER])
    Path(names[1]).write_text(f"id;text\n1;{NOTICE}\n2;{SURSILVAN}\n3;{PUTER}\n", "utf-8")
    Path("in/<img src=x>.doc").write_text("old")
    with pytest.raises(SystemExit, match=r"^3$"):
        sort()
    cells = shown_cells()
    assert [names[0], "2", "30"] in cells
    assert [names[1], "2", "14"] in cells
    assert ["rm-sursilv.jsonl", "2", "23"] in cells
    assert ["Skipped: in/<img src=x>.doc is unsupported: save it as .docx"] in cells
    card = DatasetCard.load("corpus/README.md")
    assert card.data.license == "unknown"
    assert model.version in card.text


def test_the_card_lists_a_hundred_sources(sort):
    for number in range(103):
        save(Path(f"in/{number}.txt"), [f"{number} {NOTICE}"])
    sort()
    assert sum(row[0].startswith("in/") for row in shown_cells()) == 100
    assert "There are 3 more." in Path("corpus/README.md").read_text("utf-8")


def test_a_row_names_its_paragraph_and_in_a_pdf_its_page(sort):
    save(Path("in/a.docx"), [GERMAN, f"{GERMAN} {LETTER}"])
    canvas = Canvas("in/b.pdf")
    pages = [[GERMAN], [SURSILVAN, NOTICE[:42]], [NOTICE[43:], VALLADER]]
    for page in pages:
        for number, line in enumerate(page):
            canvas.drawString(60, 700 - 80 * number, line)
        canvas.showPage()
    canvas.save()
    sort()
    places = {row["text"]: (row["page"], row["paragraph"]) for row in rows()}
    assert places == {LETTER: (0, 2), SURSILVAN: (2, 2), NOTICE: (2, 3), VALLADER: (3, 4)}


def test_wikiextractors_articles_have_their_address_though_read_in_pieces(sort):
    def article(number, count):
        mark = f'<doc id="{number}" url="https://example.org/?a&amp;b={number}" title="{PUTER}">'
        texts = [f"{number} {n} {NOTICE}" for n in range(1, count + 1)]
        return "\n".join([mark, *texts, "", "</doc>", ""])

    Path("in").mkdir()
    content = article(1, 2) + article(2, 16_000) + article(3, 1)
    Path("in/wiki_00.gz").write_bytes(gzip.compress(content.encode()))
    sort()
    found = rows(WITH_DOUBTFUL)
    assert len(found) == 16_003
    for row in found:
        number, paragraph, text = row["text"].split(" ", 2)
        assert (row["url"], row["paragraph"], text) == (
            *(f"https://example.org/?a&b={number}", int(paragraph), NOTICE),
        )


@pytest.mark.parametrize("mark", ['id="1" revid="7" url="{}" title="A"', 'url="{}" id="1"'])
def test_an_articles_address_is_found_among_its_other_attributes(sort, mark):
    Path("in").mkdir()
    url = "https://example.org/a"
    Path("in/wiki_00").write_text(f"<doc {mark.format(url)}>\n{NOTICE}\n</doc>\n", "utf-8")
    sort()
    assert [(row["url"], row["paragraph"], row["text"]) for row in rows()] == [(url, 1, NOTICE)]


def test_text_on_the_line_of_a_mark_is_not_lost(sort):
    save(Path("in/a.txt"), [f'<doc id="1">{NOTICE}</doc>'])
    sort()
    assert NOTICE in rows()[0]["text"]


def test_a_title_and_a_first_row_name_their_line_too(sort):
    Path("in").mkdir()
    lines = [f"{PUTER};;", f"1;{GERMAN};{NOTICE}", f"2;{GERMAN};{SURSILVAN}"]
    Path("in/a.csv").write_text("\n".join(lines), "utf-8")
    sort()
    sources = {row["text"]: row["source"] for row in rows()}
    assert sources == {PUTER: "in/a.csv:1", NOTICE: "in/a.csv:2", SURSILVAN: "in/a.csv:3"}


def test_a_crawls_rows_keep_their_url(sort):
    Path("in").mkdir()
    records = [{"url": "https://example.org/a", "text": f"{GERMAN}\n{LETTER}"}, {"text": NOTICE}]
    write_jsonl(Path("in/a.jsonl"), records)
    sort()
    assert [(row["url"], row["paragraph"]) for row in rows()] == [
        ("https://example.org/a", 2),
        ("", 1),
    ]


@pytest.mark.parametrize(
    "foreign",
    [
        "il cudisch «Die Geschichte von dem kleinen Hund»",
        "il cudisch «Wer bin ich? Und wie viele sind wir?»",
        "il cudisch (The story of the little dog. A novel)",
        "ils cudischs da Dr. William Smith, J. K. Thompson and the other friends of the family",
        "la 3. Auflage von der Geschichte des kleinen Hundes",
        "ils cudischs, e.a. Die Geschichte von dem kleinen Hund und der Katze,",
        "il cudisch ... the story of the little dog and his friends ...",
        "ils cudischs, sco p. ex. Die Geschichte von dem kleinen Hund und der Katze,",
        "ella bibl. communala Die Geschichte von dem kleinen Hund und der Katze etc.",
        "la pag. 12 da Die Geschichte von dem kleinen Hund und der Katze",
        "il cudisch da Peter v. Planta, Die Geschichte von dem kleinen Hund und der Katze,",
    ],
)
def test_a_sentence_stays_whole_around_a_title_or_names(sort, model, foreign):
    sentence = (
        f"Ier sera havein nus legiu cun tut ils affons da nossa scola {foreign} ed els ein stai "
        "fetg cuntents e han vuliu udir aunc ina ga l'entira historia avon che ir a casa."
    )
    assert len(model.segment(sentence)) > 1
    save(Path("in/a.docx"), [f"{GERMAN} {sentence} {NOTICE} {GERMAN}"])
    sort()
    assert [row["text"] for row in rows(WITH_DOUBTFUL)] == [f"{sentence} {NOTICE}"]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"{NOTICE} {GERMAN}".lower(), NOTICE.lower()),
        (f"{NOTICE[:-1]} | {GERMAN[:-1]}", f"{NOTICE[:-1]} |"),
        (f"«{GERMAN}» {NOTICE}", NOTICE),
        (f"Ich komme am Montag um 10. {NOTICE}", NOTICE),
        (f"I really think that you don't. {NOTICE}", NOTICE),
        (f"1. {NOTICE} 2. {GERMAN}", f"1. {NOTICE}"),
    ],
)
def test_a_foreign_sentence_is_still_cut_out(sort, text, kept):
    save(Path("in/a.docx"), [text])
    sort()
    assert [row["text"] for row in rows(WITH_DOUBTFUL)] == [kept]


def test_what_only_looked_romansh_has_a_file_of_its_own(sort, model):
    assert not model.identify(HALF).is_surely_romansh
    save(Path("in/a.docx"), [f"{NOTICE} {HALF} {GERMAN}", HALF])
    sort()
    assert [row["text"] for row in rows()] == [NOTICE]
    [row] = rows("doubtful.ndjson")
    assert (row["text"], row["variety"], row["paragraph"]) == (HALF, "rm-sursilv", 1)
    sort("--min-confidence", 0.5)
    assert not Path("corpus/doubtful.ndjson").exists()


def test_doubtful_passages_alone_replace_no_corpus_and_are_none(sort):
    save(Path("in/a.txt"), [HALF])
    sort()
    with pytest.raises(FileNotFoundError):
        loaded()
    save(Path("in/a.txt"), [NOTICE])
    sort()
    save(Path("in/a.txt"), [HALF])
    with pytest.raises(SystemExit, match="no passage was kept"):
        sort()
