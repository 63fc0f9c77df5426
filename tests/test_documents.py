"""Each format's reader, on documents as people have them."""

import gzip
import os
import textwrap
import zlib
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from helpers import GERMAN, PUTER, SURSILVAN, VALLADER, paragraphs
from hypothesis import given
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas
from saving import FOOTER, MENU, hyphenated, save

from romansh_id.errors import InputError
from romansh_id.formats import DOCUMENTS, limits
from romansh_id.formats.documents import paragraphs_of_cell
from romansh_id.formats.documents.prose import tidied, unwrapped
from romansh_id.formats.input_file import Reading
from romansh_id.pipeline.inputs import files_in

LONG = (
    "La radunanza communala ha decidiu ier sera da construir ina nova scola a Glion. Ils affons "
    "van mintga di cul bus a scola (A & B) e tuornan pér la sera a casa, perquei ch’ei dat negina "
    "pusseivladad da gentar ella vischnaunca."
)
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="mc"'


@pytest.fixture
def read(tmp_path):
    def saved_and_read(name, content, encoding=None):
        path = tmp_path / name
        if isinstance(content, dict):
            with ZipFile(path, "w", ZIP_DEFLATED) as archive:
                for member, text in content.items():
                    archive.writestr(member, text)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return paragraphs(path, encoding)

    return saved_and_read


@pytest.mark.parametrize(
    "suffix",
    [".HTML", ".html.gz", ".DOCX", ".odt", ".pdf", ".md", ".txt", ".xml", ".tmx", ".xliff"],
)
def test_every_format_gives_back_its_paragraphs(tmp_path, suffix):
    written = [LONG, GERMAN, PUTER, LONG.upper()]
    found = paragraphs(save(tmp_path / f"a{suffix}", written))
    assert [text for text in found if text not in (*MENU, FOOTER, "1")] == written


@pytest.mark.parametrize("suffix", [suffix for suffix in DOCUMENTS if suffix != ".markdown"])
def test_other_bytes_under_a_format_s_name_are_refused_by_name(read, suffix):
    with pytest.raises(InputError, match=f"broken{suffix}"):
        read(f"broken{suffix}", bytes(range(256)) * 8)


def test_a_web_page_is_its_visible_text(read):
    page = """<!doctype html><title>Cumün</title><style>p {color: red}</style>
        <script>if (a < b) document.write("<p>scrit</p>")</script><!-- ün commentar -->
        <nav><a>Chasa</a><a>Contact</a></nav><noscript>JavaScript</noscript>
        <p>Eau sun <b>cun</b>taint&nbsp;cha t&uuml;
           est <a href="x">c&#242;</a>.<p>Vi&shy;schnaunca<br>7130 Glion
        <table><tr><td>ün<td>duos</table><svg><text>12</text></svg><template>x</template>"""
    assert read("a.html", page) == [
        *("Cumün", "Chasa", "Contact", PUTER, "Vischnaunca", "7130 Glion", "ün", "duos")
    ]


def test_a_request_for_javascript_is_no_text_in_the_head_either(read):
    page = f"<html><head><noscript>Activai JavaScript</noscript></head><p>{PUTER}"
    assert read("a.html", page) == [PUTER]


def test_unclosed_tags_lose_no_text(read):
    assert read("a.htm", f"<font><div>{PUTER}" * 400) == [PUTER] * 400
    assert read("a.xhtml", f'<html><title/><script src="a.js"/><p>{PUTER}</p></html>') == [PUTER]


@pytest.mark.parametrize(
    ("declared", "saved"),
    [
        ("iso-8859-1", "cp1252"),
        ("macintosh", "mac-roman"),
        ("iso-8859-1", "utf-8"),
        ("utf-8", "cp1252"),
        ("", "cp1252"),
        ("", "utf-16"),
        ("no-such-encoding", "utf-8"),
    ],
)
def test_a_page_in_any_encoding(read, declared, saved):
    head = f'<meta http-equiv="Content-Type" content="text/html; charset={declared}">'
    text = f"{PUTER} L’ova es „fraida“."
    assert read("a.html", f"{head * bool(declared)}<p>{text}".encode(saved)) == [text]


def test_a_named_encoding_is_for_pages_that_declare_none(read):
    assert read("a.html", f"<p>{PUTER}".encode("mac-roman"), "mac-roman") == [PUTER]
    assert read("b.html", f"<p>{PUTER}", "mac-roman") == [PUTER]


@pytest.mark.parametrize("name", ["index.php?id=7", "contact", "page.txt"])
def test_a_crawled_page_is_known_by_its_start(read, name):
    assert read(name, f"<!-- saved -->\n<!DOCTYPE html><script>x</script><p>{PUTER}") == [PUTER]


@pytest.mark.parametrize("suffix", [".docx", ".odt"])
def test_a_download_with_no_extension_is_known_by_its_start(read, tmp_path, suffix):
    assert read("download", save(tmp_path / f"a{suffix}", [PUTER]).read_bytes()) == [PUTER]


def test_xml_with_no_extension_is_known_by_its_start(read):
    assert read("feed", f'\ufeff<?xml version="1.0"?><doc><p>{PUTER}</p></doc>') == [PUTER]


@pytest.mark.parametrize("name", ["train.rm", "a.rm-puter", "a.DE", "Brev 1.3.2020", "Nr. 4 mars"])
def test_a_dot_in_a_name_need_not_start_a_format(read, name):
    assert read(name, PUTER) == [PUTER]


def test_the_marks_of_footnotes_stick_to_no_word(read):
    page = '<p>Glion<sup><a href="#n1">[1]</a></sup> ha 4 km<sup>2</sup><a href="#n2"><sup>2</sup>'
    assert read("a.html", page) == ["Glion ha 4 km2"]
    assert read("a.md", "Glion[^1] ei bi.\n\n[^1]: Surselva\n") == ["Glion ei bi.", "Surselva"]


def test_a_tag_that_markdown_mentions_swallows_no_text(read):
    text = f"Il tag <style> ei <b>niev</b>.\n\n<script>\nrun()\n</script>\n\n{PUTER}"
    assert read("a.md", text) == ["Il tag <style> ei niev.", PUTER]


def test_xml_may_use_the_entities_of_html(read):
    text = '<!DOCTYPE TEI SYSTEM "tei.dtd"><TEI><p>t&uuml; est c&ograve; &amp;uuml;</p></TEI>'
    assert read("a.xml", text) == ["tü est cò &uuml;"]


def test_a_pdf_s_heading_may_have_two_lines(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.setFontSize(20)
    canvas.drawString(50, 780, "La radunanza communala ha decidiu")
    canvas.drawString(50, 753, "da construir ina nova scola")
    canvas.setFontSize(10)
    for number, line in enumerate(textwrap.wrap(LONG, 50)):
        canvas.drawString(50, 700 - 12 * number, line)
    canvas.save()
    heading = "La radunanza communala ha decidiu da construir ina nova scola"
    assert paragraphs(tmp_path / "a.pdf") == [heading, LONG]


def test_subtitles_lose_nothing_to_an_empty_line_or_a_mistyped_arrow(read):
    vtt = f"WEBVTT\n\n00:01.000 --> 00:02.000\n \n{PUTER}\n\n00:03.000 --> 00:04.000\n\nAdia!\n"
    assert read("a.vtt", vtt) == [PUTER, "Adia!"]
    srt = f"1\n00:00:01,000 --> 00:00:02,000\n{PUTER}\n\n2\n00:00:03,000 -> 00:00:04,000\nAdia!\n"
    assert read("a.srt", srt) == [PUTER, "Adia!"]


def test_markdown(read):
    text = (
        "---\ntitle: x\n---\n# Bun di\n\nEau sun **cun**taint cha\ntü est [cò](a.html).\n\n"
        "```python\nprint(1)\n```\n\n- ün\n- duos\n\n| a | b |\n|---|---|\n| trais | quatter |\n"
    )
    assert read("a.md", text) == ["Bun di", PUTER, "ün", "duos", "a", "b", "trais", "quatter"]


def test_word_with_notes_boxes_tables_and_tracked_changes(read):
    def p(text):
        return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"

    box = f"<w:txbxContent>{p('scatla')}</w:txbxContent>"
    body = (
        "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Jeu sun cun</w:t>\n</w:r>"
        "<w:del><w:r><w:delText>fus</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>tents</w:t></w:r></w:ins><w:r><w:tab/><w:t>che </w:t></w:r>"
        f"<mc:Choice><w:drawing><posOffset>914</posOffset>{box}</w:drawing></mc:Choice>"
        f"<mc:Fallback>{box}</mc:Fallback><w:r><w:instrText>HYPERLINK x</w:instrText></w:r>"
        "<w:hyperlink><w:r><w:t>ti eis cheu.</w:t></w:r></w:hyperlink></w:p>"
        f"<w:tbl><w:tr><w:tc>{p('in')}</w:tc><w:tc>{p('dus')}</w:tc></w:tr></w:tbl>"
    )
    parts = {"header1": p("tgau"), "document": body, "footnotes": p("nota"), "comments": p("na")}
    members = {f"word/{name}.xml": f"<w:x {WORD}>{xml}</w:x>" for name, xml in parts.items()}
    assert read("a.docx", members) == [SURSILVAN, "in", "dus", "scatla", "tgau", "nota"]


def test_open_document_with_notes_and_comments(read):
    content = (
        '<x xmlns="text"><h>Tetel</h><p>Jeu<s/>sun cun<span>tents</span><note>'
        "<note-citation>1</note-citation><note-body><p>nota</p></note-body></note> che ti"
        "<annotation><p>na</p></annotation><tab/>eis cheu.</p></x>"
    )
    members = {"content.xml": content, "styles.xml": "<x><header><p>tgau</p></header></x>"}
    assert read("a.odt", members) == ["Tetel", SURSILVAN, "nota", "tgau"]


def test_a_sentence_runs_on_past_a_pdf_s_running_head(tmp_path):
    lines = hyphenated(LONG, 45)
    canvas = Canvas(str(tmp_path / "a.pdf"))
    for number, own in enumerate([lines[:2], lines[2:]], 1):
        canvas.drawString(70, 800, "Fegl ufficial dalla vischnaunca da Glion")
        for row, line in enumerate(own):
            canvas.drawString(70, 700 - 14 * row, line)
        canvas.drawString(70, 40, f"pagina {number}")
        canvas.showPage()
    canvas.save()
    assert paragraphs(tmp_path / "a.pdf")[0] == LONG


def test_subtitles_are_what_is_said(read):
    srt = (
        "\ufeff1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}<i>Jeu sun</i>\r\ncuntents\r\n\r\n"
        "2\r\n00:00:03,000 --> 00:00:04,000\r\nche ti eis cheu.\r\n\r\n"
        "3\r\n0:00:100 --> 0:00:101\r\n- Bien di!\r\n- Adia!\r\n"
    )
    assert read("a.srt", srt) == [SURSILVAN, "Bien di!", "Adia!"]
    vtt = (
        "WEBVTT - film\n\nSTYLE\n::cue {color: red}\n\nintro\n00:01.000 --> 00:02.000 align:start\n"
        "<v Gion>Bien <00:01.500><c>di</c> &amp; adia!\n\nNOTE a comment\n\n"
        f"second\n00:03.000 --> 00:04.000\n{PUTER}\n"
    )
    assert read("a.vtt", vtt) == ["Bien di & adia!", PUTER]


def test_tei_is_read_as_edited(read):
    tei = """<?xml version="1.0" encoding="ISO-8859-1"?>
        <TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>x</title></teiHeader><text>
        <p>Eau <choice><sic>snu</sic> <corr>sun</corr></choice> cun-
           <lb break="no"/>taint<note>nota</note> <hi>c</hi>ha<lb/>tü <del>eirast</del>est cò.</p>
        <lg><l>ün</l><l>duos</l></lg><s><w>Bun</w> <name><w>di</w></name><pc>!</pc></s>
        </text></TEI>"""
    assert read("a.xml", tei.encode("latin-1")) == [PUTER, "ün", "duos", "Bun di!", "nota"]


def test_translations_keep_their_languages_apart(read):
    def unit(german, romansh):
        return (
            f'<tu><prop type="x">by</prop><tuv xml:lang="de"><seg>{german}</seg></tuv>'
            f'<tuv xml:lang="rm"><seg>{romansh}</seg></tuv></tu>'
        )

    marked = PUTER.replace("sun", "<bpt>&lt;b&gt;</bpt>sun<ept>&lt;/b&gt;</ept>")
    tmx = f"<tmx><header/><body>{unit(GERMAN, marked)}{unit('Nein', VALLADER)}</body></tmx>"
    assert read("a.tmx", tmx.encode("utf-16")) == [GERMAN, "Nein", PUTER, VALLADER]
    xliff = (
        f"<xliff><file><unit><note>x</note><segment><source>{GERMAN}</source>"
        "<target><g>Bun</g> <g>di</g></target></segment></unit></file></xliff>"
    )
    assert read("a.xlf", xliff) == [GERMAN, "Bun di"]


def test_other_xml_by_its_shape(read):
    feed = (
        "<feed><entry><name>Bun di</name><date>2020</date><text>Eau sun <x><y>cun</y></x>taint"
        f"</text><body><![CDATA[<p>{PUTER}</p><p>{GERMAN}</p>]]></body></entry></feed>"
    )
    assert read("a.xml", feed) == ["Bun di", "2020", "Eau sun cuntaint", PUTER, GERMAN]


def test_only_a_file_s_own_entities_are_filled_in(read, tmp_path):
    assert read("a.xml", '<!DOCTYPE p [<!ENTITY g "Glion">]><p>a &g;</p>') == ["a Glion"]
    (tmp_path / "own.dtd").write_text("not a DTD, so reading it would fail")
    assert read("b.xml", f'<!DOCTYPE p SYSTEM "{tmp_path}/own.dtd"><p>a</p>') == ["a"]
    (tmp_path / "private.txt").write_text("private")
    with pytest.raises(InputError, match="Entity 'e' not defined"):
        read("c.xml", f'<!DOCTYPE p [<!ENTITY e SYSTEM "{tmp_path}/private.txt">]><p>&e;</p>')
    (tmp_path / "more.dtd").write_text('<!ENTITY e "private">')
    included = f'<!DOCTYPE p [<!ENTITY % more SYSTEM "{tmp_path}/more.dtd"> %more;]><p>&e;</p>'
    with pytest.raises(InputError, match="not defined"):
        read("c.xml", included)
    growing = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(InputError, match="amplification"):
        read("d.xml", f'<!DOCTYPE p [<!ENTITY e0 "ha">{growing}]><p>&e10;</p>')


def test_the_cause_is_named(read, tmp_path):
    for name, options in {"locked.pdf": {"encrypt": "password"}, "scan.pdf": {}}.items():
        canvas = Canvas(str(tmp_path / name), **options)
        canvas.rect(10, 10, 100, 100)
        canvas.save()
    causes = {
        "locked.pdf is encrypted": (tmp_path / "locked.pdf").read_bytes(),
        "scan.pdf has no text layer": (tmp_path / "scan.pdf").read_bytes(),
        "locked.docx is encrypted": b"\xd0\xcf\x11\xe0" + bytes(600),
        "locked.odt is encrypted": {"META-INF/manifest.xml": "<encryption-data/>"},
        "cut.docx cannot be read": save(tmp_path / "a.docx", [PUTER]).read_bytes()[:2000],
        "letters.zip is no text file": {"a/word/document.xml": ""},
        "photo.jpg is no text file": b"\xff\xd8\xff\xe0\0\x10JFIF",
        "cut.html.gz cannot be read": gzip.compress(LONG.encode())[:-20],
    }
    for cause, content in causes.items():
        with pytest.raises(InputError, match=cause):
            read(cause.split()[0], content)


def test_what_unpacks_past_the_limit_is_refused(read, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 1_000_000)
    spaces = b" " * 9_000_000
    pdf = save(tmp_path / "a.pdf", [PUTER]).read_bytes()
    bombs = {
        "a.docx": {"word/document.xml": spaces},
        "a.odt": {"content.xml": spaces},
        "a.txt.gz": gzip.compress(spaces),
        "a.pdf": pdf + b"99 0 obj<<>>stream\n" + zlib.compress(spaces),
    }
    for name, content in bombs.items():
        with pytest.raises(InputError, match=f"{name} unpacks to more than the limit"):
            read(name, content)
    assert read("b.docx", {"word/document.xml": "<t>a</t>", "word/media/a.bmp": spaces}) == ["a"]


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        ("la vi-\nschnaunca", "la vischnaunca"),
        ("la vi\u00ad\r\n  schnaunca", "la vischnaunca"),
        ("LA VI-\nSCHNAUNCA", "LA VISCHNAUNCA"),
        ("la lingia Cuira-\nMustér", "la lingia Cuira-Mustér"),
        ("Sport-\nund Kulturverein", "Sport- und Kulturverein"),
        ("la ﬁn da Muste\u0301r, cuntaint cha tÃ¼ est", "la fin da Mustér, cuntaint cha tü est"),
    ],
)
def test_words_are_made_whole(lines, joined):
    assert unwrapped(lines) == [joined]


@pytest.mark.parametrize(
    "lines",
    [
        [SURSILVAN, GERMAN, PUTER, VALLADER],
        ["Radunanza communala dils 5 da matg a Glion", SURSILVAN],
        ["chasa", "das Haus", "cudesch"],
        ["Nus duvrein per la fiasta da damaun", "- paun e caschiel dalla alp da Glion", "- latg"],
    ],
)
def test_lines_that_are_not_wrapped_stay_apart(lines):
    assert unwrapped("\n".join(lines)) == lines


@given(st.integers(30, 100), st.sampled_from(["\n", "\r\n", "\r"]))
def test_wrapping_changes_no_word_and_cuts_no_sentence(width, line_end):
    for lines in (hyphenated(LONG, width), textwrap.wrap(LONG, width)):
        found = unwrapped(line_end.join(lines))
        assert " ".join(found) == LONG
        assert all(text.endswith(".") for text in found)


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_gives_tidy_paragraphs(text):
    found = unwrapped(text)
    assert all(one and one == " ".join(one.split()) and one.encode() for one in found)
    assert len(tidied(found)) == len(found)


def test_a_folder_gives_each_file_once_without_clutter(tmp_path):
    for name in ("b/c/a.txt", "A.TXT", "~$a.docx", ".~lock.a.odt#", ".git/x", "b/Thumbs.db"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    (tmp_path / "b" / "same.txt").symlink_to(tmp_path / "A.TXT")
    os.mkfifo(tmp_path / "pipe")
    found = [one.path for one in files_in([tmp_path, tmp_path / "b"], Reading())]
    assert found == [tmp_path / "A.TXT", tmp_path / "b/c/a.txt"]


def test_words_hidden_text_and_drop_caps(read):
    def run(text, properties=""):
        return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"

    solution, shown = '<w:rStyle w:val="Solution"/>', '<w:vanish w:val="0"/>'
    prompt = f"<w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Klicken')}</w:sdtContent>"
    body = (
        f'<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{run("J")}</w:p>'
        f"<w:p>{run('eu sun ')}{run('Lösung: ', '<w:vanish/>')}{run('froh ', solution)}"
        f"<w:sdt>{prompt}</w:sdt>{run('cuntents che ti eis cheu.', shown)}</w:p>"
        f'<w:p><w:pPr><w:pStyle w:val="Solution"/></w:pPr>{run(GERMAN)}</w:p>'
        f"<w:p>{run(PUTER)}</w:p>"
    )
    style = '<w:style w:styleId="Solution"><w:rPr><w:vanish/></w:rPr></w:style>'
    parts = {"document": body, "styles": style}
    members = {f"word/{name}.xml": f"<w:x {WORD}>{xml}</w:x>" for name, xml in parts.items()}
    assert read("a.docx", members) == [SURSILVAN, PUTER]


def test_open_documents_indents_pictures_and_hidden_text(read):
    content = """<x xmlns="text"
        xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0">
        <automatic-styles><style name="T1"><text-properties display="none"/></style>
        </automatic-styles><p>Jeu sun
        Gion<span style-name="T1">, Lösung</span> e stun a
        Glion.<frame><svg:title>Bild</svg:title><svg:desc>Ein Bild</svg:desc></frame></p></x>"""
    assert read("a.odt", {"content.xml": content}) == ["Jeu sun Gion e stun a Glion."]


def test_xhtml_and_the_rarer_blocks(read):
    page = f"""<html><noscript/><p><![CDATA[{PUTER} a<b]]></p><dialog>ün</dialog><fieldset>duos
        </fieldset><hgroup>trais</hgroup><video>Ihr Browser kann das nicht.</video></html>"""
    assert read("a.xhtml", page) == [f"{PUTER} a<b", "ün", "duos", "trais"]


def test_very_many_unclosed_blocks(read):
    count = 150_000  # minutes, if the work grew faster than the page
    assert read("a.html", "<div><font>Allegra" * count) == ["Allegra"] * count


def test_only_keys_and_values_are_front_matter(read):
    assert read("a.md", f"---\ntitle: x\ntags:\n  - a\n\nlang: rm\n---\n{PUTER}") == [PUTER]
    text = f"---\nNota: {PUTER}\n\n{VALLADER}\n\n---\n\n{GERMAN}\n"
    assert read("a.md", text) == [f"Nota: {PUTER}", VALLADER, GERMAN]


def test_voices_are_kept_apart_and_rolling_lines_come_once(read):
    def vtt(*cues):
        return "WEBVTT\n\n" + "".join(f"00:01.000 --> 00:02.000\n{cue}\n\n" for cue in cues)

    voices = vtt("<v Gion>Bun di.</v><v Anna>Co vai</v>", "<v Anna>cun tei?", "<v Urs>gut, danke")
    assert read("a.vtt", voices) == ["Bun di.", "Co vai cun tei?", "gut, danke"]
    rolling = vtt("oz mein nus", "oz mein nus\nsin pezza", "sin pezza", "sin pezza\ncun ils affons")
    assert read("a.vtt", rolling) == ["oz mein nus sin pezza cun ils affons"]


@pytest.mark.parametrize(
    "xml",
    [
        "<corpus><s><w>Bun</w> <w>di</w> <w>Gion</w><pc>.</pc></s></corpus>",
        "<corpus><s><tok>Bun</tok><tok>di</tok><tok>Gion.</tok></s></corpus>",
        "<corpus><sentence>\n<word>Bun</word>\n<word>di</word>\n<word>Gion.</word></sentence></corpus>",
        "<tmx><tuv><seg>Bun di<ph>&lt;br/&gt;</ph>Gion.</seg></tuv></tmx>",
        "<xliff><target><mrk>Bun di</mrk><mrk>Gion.</mrk></target></xliff>",
        "<xliff><skeleton>a</skeleton><unit><metadata><meta>b</meta></metadata><matches><match>"
        "<target>c</target></match></matches><target>Bun di Gion.</target></unit></xliff>",
    ],
)
def test_tokens_and_inline_codes_make_one_sentence(read, xml):
    assert read("a.xml", xml) == ["Bun di Gion."]


def test_a_terminals_colours_are_no_text(read):
    assert read("a.log", f"\x1b[1;32m{PUTER}\x1b[0m\x1b[K") == [PUTER]


@pytest.mark.parametrize(
    ("cell", "found"),
    [
        (f"<!-- wp:p -->\n<p class='a'>{PUTER}</p>\n<!-- /wp:p -->", [PUTER]),
        (f"{PUTER}<br />\nEu <strong>nu</strong> n'ha temp quista saira.", [PUTER, VALLADER]),
        (f"<b>Titel</b>\n\n{PUTER}\n{VALLADER}", ["Titel", PUTER, VALLADER]),
        (f"<p>{PUTER}<p>{VALLADER}", [PUTER, VALLADER]),
        ("Eau sun cuntaint cha t&uuml; est c&#242;.", [PUTER]),
        ("a < b & c > d, a.php?b=1&copy=2", ["a < b & c > d, a.php?b=1&copy=2"]),
    ],
)
def test_a_cell_with_markup_is_read_as_markup(cell, found):
    assert paragraphs_of_cell(cell) == found
