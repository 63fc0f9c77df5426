"""Markdown, as the page that it stands for."""

import re

from markdown_it import MarkdownIt

from romansh_id.documents.html import paragraphs_of_html
from romansh_id.documents.limits import refuse_large
from romansh_id.files.decoding import read_text
from romansh_id.files.source import Source

_FRONT_MATTER = re.compile(r"\A---\r?\n[\w-]+:.*?\n---\r?\n", re.DOTALL)
_FOOTNOTE_MARK = re.compile(r"^\[\^[\w-]+\]: *|\[\^[\w-]+\]", re.MULTILINE)
_MARKDOWN = MarkdownIt().enable(["table", "strikethrough"]).disable("code")  # indented prose


def read(source: Source) -> list[str]:
    text = read_text(source)
    refuse_large(source.name, len(text))
    text = _FOOTNOTE_MARK.sub("", _FRONT_MATTER.sub("", text))
    return paragraphs_of_html(_MARKDOWN.render(text))
