"""Markdown, as the page that it stands for."""

import re

from markdown_it import MarkdownIt

from romansh_id.documents.html import paragraphs_of_html
from romansh_id.documents.limits import refuse_large
from romansh_id.files.decoding import read_text
from romansh_id.files.source import Source

_FRONT_MATTER = re.compile(r"\A---\r?\n[\w-]+:.*?\n---\r?\n", re.DOTALL)
_FOOTNOTE_MARK = re.compile(r"^\[\^[\w-]+\]: *|\[\^[\w-]+\]", re.MULTILINE)
# As on GitHub, these are text within a line. In HTML they would swallow all that follows.
_SWALLOWING_TAG = re.compile(r"<(?=/?(?:script|style|iframe|noscript|noframes|textarea|title)\b)")
_MARKDOWN = MarkdownIt().enable(["table", "strikethrough"]).disable("code")  # indented prose


def read(source: Source) -> list[str]:
    text = read_text(source)
    refuse_large(source.name, len(text))
    text = _FOOTNOTE_MARK.sub("", _FRONT_MATTER.sub("", text))
    blocks = _MARKDOWN.parse(text)
    for block in blocks:
        for token in block.children or []:
            if token.type == "html_inline" and _SWALLOWING_TAG.match(token.content):
                token.type = "text"
    return paragraphs_of_html(_MARKDOWN.renderer.render(blocks, _MARKDOWN.options, {}))
