"""Markdown, as the page that it stands for."""

import re

from markdown_it import MarkdownIt

from romansh_id.formats.documents.html import paragraphs_of_html
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.limits import whole_text

_KEY = r"[\w-]+:.*\n"
# Each line is a key, an indented value, an item, a comment or empty. Prose follows a rule.
_FRONT_MATTER = re.compile(rf"\A---\r?\n{_KEY}(?:(?!---)(?:{_KEY}|[ \t\r#-].*\n|\n))*+---\r?\n")
_FOOTNOTE_MARK = re.compile(r"^\[\^[\w-]+\]: *|\[\^[\w-]+\]", re.MULTILINE)
# As on GitHub, these are text within a line. In HTML they would swallow all that follows.
_SWALLOWING_TAG = re.compile(r"<(?=/?(?:script|style|iframe|noscript|noframes|textarea|title)\b)")
_MARKDOWN = MarkdownIt().enable(["table", "strikethrough"]).disable("code")  # indented prose


def read(file: InputFile) -> list[str]:
    text = _FOOTNOTE_MARK.sub("", _FRONT_MATTER.sub("", whole_text(file)))
    blocks = _MARKDOWN.parse(text)
    for block in blocks:
        for token in block.children or []:
            if token.type == "html_inline" and _SWALLOWING_TAG.match(token.content):
                token.type = "text"
    return paragraphs_of_html(_MARKDOWN.renderer.render(blocks, _MARKDOWN.options, {}))
