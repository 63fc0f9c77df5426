"""A PDF's paragraphs are those that a reader sees, however the page was set."""

import textwrap

import pytest
from helpers import paragraphs
from reportlab.pdfgen.canvas import Canvas

# Model-written.
ROMANSH = (
    "Ils purs han menau lur muvel ad alp gia il zercladur, perquei che la neiv ei luada baul e che "
    "las pastiras sur Vrin ein stadas verdas avon che quei ch’ei era usitau ils davos onns."
)
GERMAN = (
    "Die Bauern haben ihr Vieh schon im Juni auf die Alp getrieben, weil der Schnee früh "
    "geschmolzen ist und die Weiden über Vrin eher grün waren als in den letzten Jahren."
)


@pytest.fixture
def canvas(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(800, 800))
    canvas.setFont("Helvetica", 10)
    return canvas


@pytest.fixture
def read(canvas, tmp_path):
    def saved_and_read():
        canvas.save()
        return paragraphs(tmp_path / "a.pdf")

    return saved_and_read


def draw(canvas, text, x=60, y=700, indent=0, step=12):
    """Return the height of the next line."""
    for line in textwrap.wrap(text, 50):
        canvas.drawString(x + indent, y, line)
        y, indent = y - step, 0
    return y


def test_narrow_gaps_without_a_space_part_words(canvas, read):
    x = 60
    for word in ROMANSH.split()[:12]:
        canvas.drawString(x, 700, word)
        x += canvas.stringWidth(word) + 1.3
    assert read() == [" ".join(ROMANSH.split()[:12])]


def test_an_indent_alone_opens_a_paragraph(canvas, read):
    y = 700
    for text in [ROMANSH, GERMAN] * 3:
        y = draw(canvas, text, y=y, indent=14)
    assert read() == [ROMANSH, GERMAN] * 3


def test_wide_spacing_cuts_no_sentence(canvas, read):
    draw(canvas, GERMAN, step=24)
    assert read() == [GERMAN]


def test_columns_stay_apart_though_they_are_stored_line_by_line(canvas, read):
    columns = zip(textwrap.wrap(ROMANSH, 50), textwrap.wrap(GERMAN, 50), strict=True)
    for number, (left, right) in enumerate(columns):
        canvas.drawString(60, 700 - 12 * number, left)
        canvas.drawString(330, 700 - 12 * number, right)
    assert read() == [ROMANSH, GERMAN]


@pytest.mark.parametrize(
    ("page_turn", "text_turn"), [(90, 90), (90, 0), (0, 90), (0, 180), (270, 0)]
)
def test_a_turned_page_reads_as_an_upright_one(canvas, read, page_turn, text_turn):
    canvas.setPageRotation(page_turn)
    canvas.translate(400, 400)
    canvas.rotate(text_turn)
    draw(canvas, GERMAN, x=-300, y=draw(canvas, ROMANSH, x=-300, y=300) - 12)
    assert read() == [ROMANSH, GERMAN]


def test_text_within_a_form_is_read(canvas, read):
    canvas.beginForm("placed")
    draw(canvas, ROMANSH)
    canvas.endForm()
    canvas.doForm("placed")
    assert read() == [ROMANSH]


def test_a_hyphen_that_is_set_apart_still_joins_its_word(canvas, read):
    start = "Ils purs han menau lur muvel ad alp gia il zer"
    canvas.drawString(60, 700, start)
    canvas.drawString(61.4 + canvas.stringWidth(start), 700, "-")
    canvas.drawString(60, 688, "cladur.")
    assert read() == [f"{start}cladur."]


def test_a_footnotes_mark_sticks_to_no_word(canvas, read):
    text = canvas.beginText(60, 700)
    for part, size, rise in [
        ("Ils purs", 10, 0),
        ("12", 6, 4),
        (", ils 3 frars, ein cheu.", 10, 0),
    ]:
        text.setFont("Helvetica", size)
        text.setRise(rise)
        text.textOut(part)
    canvas.drawText(text)
    assert read() == ["Ils purs, ils 3 frars, ein cheu."]


def test_a_drop_cap_opens_its_word_wherever_it_is_stored(canvas, read):
    draw(canvas, GERMAN[1:], x=90)
    canvas.setFontSize(40)
    canvas.drawString(60, 678, GERMAN[0])
    assert read() == [GERMAN]


def test_a_list_item_joins_no_earlier_heading(canvas, read):
    heading = "Regulativ davart las vias e las sendas communalas dalla vischnaunca da Glion"
    texts = ["La vischnaunca mantegn:", "a) las vias principalas;", "b) las sendas."]
    canvas.setFontSize(16)
    draw(canvas, heading, step=18)
    canvas.setFontSize(10)
    for number, text in enumerate(texts):
        draw(canvas, text, y=600 - 40 * number)
    assert read() == [heading, *texts]


@pytest.mark.parametrize(("end", "start"), [("per-", "quei che"), ("perquei", "che")])
def test_a_sentence_goes_on_in_the_next_narrow_column(canvas, read, end, start):
    columns = {
        60: ["Ils purs han menau lur", "muvel ad alp gia il", f"zercladur passau, {end}"],
        300: [f"{start} la neiv ei luada", "baul."],
    }
    for x, lines in columns.items():
        for number, line in enumerate(lines):
            canvas.drawString(x, 700 - 12 * number, line)
    first = "Ils purs han menau lur muvel ad alp gia il zercladur passau,"
    assert read() == [f"{first} perquei che la neiv ei luada baul."]
