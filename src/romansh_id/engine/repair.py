"""Undoing what markup and wrong decoding do to a text. No character changes its place."""

import html
import re
from functools import lru_cache

from romansh_id.text import without_underdots

# A text without any of these characters needs no repair.
HINTS = re.compile("[\x1b<&ÂÃÄÅâ√\u0300-\u036f]")

_PADDING = "\u00ad"  # a soft hyphen, which the word splitter passes over
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,9});")
# UTF-8 read as a one-byte encoding. The second byte of an "à" may have turned into a space.
_MOJIBAKE = re.compile(r"[ÂÃÄÅâ√‚](?:[^\x00-\x7f]{1,60}|(?<=Ã)(?<![A-Z]Ã)(?= |$))")
_REAL_LETTERS = re.compile(r"[ÂÃÄÅ][à-ÿ]|â[^€‚„\x80-\x9f]")  # as in Finnish "Ää"
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}[A-Za-z]")
_ACCENTED = re.compile(r"[^\u0300-\u036f][\u0300-\u036f]{1,8}")
_ACCENT = re.compile(r"[\u0300-\u036f]")
# Several plain words in angle brackets are a quotation, and no tag.
_MARKUP = re.compile(
    rf"""<{_PADDING}*(?:
        (script|style)\b (?:[^<]|<(?!/?\1\b))*+ </\1\s*>
      | !-- (?:[^<-]|-(?!->)|<(?!!--))*+ -->
      | !\[CDATA\[
      | [!?][^<>]*+>
      | /?(?P<block>(?:p|br|div|li|t[dhr]|h[1-6]|title)\b)?
          [a-z0-9:_.-]*+ (?:\s[^<>=]*+=[^<>]*+)? [\s/]*+>
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def repair(text: str) -> str:
    """Decode entities and mojibake, blank out markup, and attach accents to their letters."""
    if "&" in text:
        text = _ENTITY.sub(_decoded_entity, text)
    if "<" in text:
        text = _MARKUP.sub(_blank, text)
    if "\x1b" in text:
        text = _TERMINAL_COLOUR.sub(lambda match: _fitted("", match[0]), text)
    if not text.isascii():
        text = _MOJIBAKE.sub(lambda match: _decoded_mojibake(match[0]), text)
        if _ACCENT.search(text):
            text = _ACCENTED.sub(_composed, text)
    return text


def _fitted(replacement: str, original: str) -> str:
    return replacement[: len(original)].ljust(len(original), _PADDING)


def _decoded_entity(match: re.Match[str]) -> str:
    entity = f"&{match[1]};"
    decoded = html.unescape(entity)
    if decoded == entity:  # as in "&NBSP;"
        decoded = html.unescape(entity.lower())
    return _fitted(decoded if len(decoded) <= 2 else " ", match[0])


def _blank(match: re.Match[str]) -> str:
    return ("\n" if match["block"] else "").ljust(len(match[0]))


@lru_cache(maxsize=1024)
def _decoded_mojibake(garbled: str) -> str:
    if garbled == "Ã":
        return "à"
    if _REAL_LETTERS.match(garbled) and not HINTS.search(garbled, 1):
        return garbled
    import ftfy  # slow to import, and clean text never needs it

    # ftfy judges by the letters around, so it gets a letter on each side.
    return _fitted(ftfy.fix_encoding(f"a{garbled}a")[1:-1], garbled)


def _composed(match: re.Match[str]) -> str:
    return _fitted(without_underdots(match[0]), match[0])
