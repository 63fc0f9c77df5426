"""Removing what a source's format left in its text. Case, punctuation and accents stay."""

import html
import re

from romansh_id.text import without_underdots

# Named tags only: newspapers also put real words in angle brackets.
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|su[bp]|font)(?:\s+\w+=[^<>]*)?>", re.I)
_BLOCK_TAG = re.compile(
    r"</?(?:p|br|hr|div|li|[ou]l|h[1-6]|t[dhr]|table|img)(?:\s+\w+=[^<>]*)?\s*/?>", re.I
)
_ENTITY = re.compile(r"&#?\w{1,10};")
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
# Control characters, bullets and boxes, private-use glyphs, and the blanks of exercises.
_ARTEFACT = re.compile(r"[\x00-\x1f\x7f-\x9f•\u2500-\u25ff\ue000-\uf8ff\ufffd]|_{2,}|\.{4,}|…{2,}")


def clean(text: str) -> str:
    text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _ARTEFACT.sub(" ", _INVISIBLE.sub("", text))
    return " ".join(without_underdots(text).split())
