"""Web pages, parsed as a browser does."""

import re

import chardet
from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_body_declared_encoding

from romansh_id.documents.limits import whole_bytes
from romansh_id.documents.prose import PARAGRAPH_END, joined_lines, tidied
from romansh_id.errors import InputError
from romansh_id.files.source import Source

_NO_TEXT = """
    script, style, noscript, iframe, noframes, svg, math, rt, pre > code,
    sup > a[href^="#"], a[href^="#"] > sup"""  # the last two are the marks of footnotes
_BLOCKS = """
    address, article, aside, blockquote, body, button, caption, center, dd, details, div, dl, dt,
    figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, label, legend, li, main,
    nav, nav a, ol, option, p, pre, section, summary, table, td, textarea, th, title, ul"""
# XHTML may close these at once. An HTML parser would take the rest of the page for their content.
_SELF_CLOSED = re.compile(r"<(?:script|style|title|iframe|textarea)\b[^<>]*/>")
_LINE_BREAK = "\u2028"


def read(source: Source) -> list[str]:
    data = whole_bytes(source)
    legacy = html_body_declared_encoding(data) or source.encoding or "cp1252"
    # Pages often declare one encoding and are saved in another.
    possible = ["utf-8", "utf-8-sig", "utf-16", source.encoding or "cp1252", legacy]
    encoding = chardet.detect(data, include_encodings=possible, max_bytes=len(data) + 1)["encoding"]
    if not encoding:
        raise InputError(f"{source.name} is damaged: it holds no text")
    return paragraphs_of_html(data.decode(encoding, errors="replace"))


def paragraphs_of_html(markup: str) -> list[str]:
    page = LexborHTMLParser(_SELF_CLOSED.sub("", markup))
    for node in reversed(page.css(_NO_TEXT)):  # inner ones first
        node.decompose()
    for node in page.css(_BLOCKS):
        node.insert_before(PARAGRAPH_END)
        node.insert_after(PARAGRAPH_END)
    for node in page.css("br"):
        node.insert_after(_LINE_BREAK)
    found: list[str] = []
    for block in page.text().split(PARAGRAPH_END):
        found += joined_lines(block.split(_LINE_BREAK)) if _LINE_BREAK in block else [block]
    return tidied(found)
