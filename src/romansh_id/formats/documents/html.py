"""Web pages, parsed as a browser does."""

import re
from html import escape

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_body_declared_encoding

from romansh_id.errors import InputError
from romansh_id.formats.decoding import encoding_among
from romansh_id.formats.documents.prose import LINE_BREAK, PARAGRAPH_END, joined_lines, tidied
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.limits import whole_bytes

_NO_TEXT = """
    script, style, noscript, iframe, noframes, svg, math, rt, video, audio, canvas, pre > code,
    sup > a[href^="#"], a[href^="#"] > sup"""  # the last two are the marks of footnotes
# A block's tags become <embed>, which holds nothing. The parser's time grows with the square of
# the depth, and blocks that were never closed lie ever deeper.
_BLOCK_TAG = re.compile(
    r"""</?(?:address|article|aside|blockquote|button|caption|center|d[dlt]|details|dialog|div
    |fieldset|figcaption|figure|footer|form|h[1-6r]|header|hgroup|label|legend|li|main|[ou]l
    |option|p|section|select|summary|table|t[dhr])(?=[\s/>])""",
    re.IGNORECASE | re.VERBOSE,
)
_BLOCK_END = 2 * PARAGRAPH_END
_OTHER_BLOCKS = "nav, nav a, pre, textarea, title"
# XHTML may close these at once. An HTML parser would take the rest of the page for their content.
_SELF_CLOSED = re.compile(
    r"<(?:(?:no)?script|style|title|iframe|textarea|video|audio|canvas)\b[^<>]*/>"
)
_CHARACTER_DATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[CDATA).)*?)\]\]>", re.DOTALL)


def read(file: InputFile) -> list[str]:
    data, named = whole_bytes(file), file.reading.encoding or "cp1252"
    # Pages often declare one encoding and are saved in another.
    possible = ["utf-8", "utf-8-sig", "utf-16", named, html_body_declared_encoding(data) or named]
    encoding = "utf-8" if data.isascii() else encoding_among(possible, data)
    markup = data.decode(encoding, errors="replace")
    if "\0" in markup[:1000]:
        raise InputError(f"{file.name} is damaged: it holds no text")
    file.note_encoding(encoding)
    return paragraphs_of_html(markup)


def paragraphs_of_html(markup: str) -> list[str]:
    found: list[str] = []
    for block in filter(str.strip, visible_text(markup).split(_BLOCK_END)):
        found += joined_lines(block.split(LINE_BREAK)) if LINE_BREAK in block else [block]
    return tidied(found)


def visible_text(markup: str) -> str:
    """With a LINE_BREAK for each <br>, and an empty paragraph between two blocks."""
    markup = _CHARACTER_DATA.sub(lambda section: escape(section[1]), _SELF_CLOSED.sub("", markup))
    page = LexborHTMLParser(_BLOCK_TAG.sub(f"{_BLOCK_END}<embed", markup), scripting=True)
    for node in reversed(page.css(_NO_TEXT)):  # inner ones first
        node.decompose()
    for node in page.css(_OTHER_BLOCKS):
        node.insert_before(_BLOCK_END)
        node.insert_after(_BLOCK_END)
    for node in page.css("br"):
        node.insert_after(LINE_BREAK)
    return page.text()
