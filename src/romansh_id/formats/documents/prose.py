"""From lines as a page shows them to paragraphs as they were written."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby, pairwise

LINE_BREAK, PARAGRAPH_END = "\u2028", "\u2029"

_NARROWEST, _WIDEST = 20, 160  # characters in a line of wrapped text
_FULL = 0.8  # of the widest line. Not 1, as letters differ in width.
_SENTENCE_END = re.compile(r"[.!?…:][\s»›”’“\"')\]]*$")
# A line ends within a sentence: the next starts in small letters, or it ends like "a" or "da".
_SENTENCE_RUNS_ON = re.compile(r"\n(?:(?<![.!?\n]\n)[a-zà-ÿ]|(?<= [a-z]\n)|(?<= [a-z]{2}\n))")
_LIST_ITEM = re.compile(r"[-–—*•▪●\uf0b7]\s|\d{1,2}[.)]\s+[A-Z]|[a-z]\)\s")
_HYPHEN_AT_END = re.compile(r"[^\W\d_][-‐\u00ad]$")
_BROKEN_WORD = re.compile(r"[-‐\u00ad](?<=([^\W\d_]).)[ \t\r]*\n\s*(?=([^\W\d_]+))")
_CONJUNCTIONS = ("e", "ed", "u", "und", "oder")  # as in "Sport- und Kulturverein"
_COLOUR_CODE = r"\x1b\[[\d;?]*[A-Za-z]"  # of a terminal
_UNSEEN = re.compile(f"{_COLOUR_CODE}|[\0-\x08\x0e-\x1b\x7f-\x9f\u00ad\u200b\ufeff\ud800-\udfff]")
_LIGATURE = re.compile("[ﬀ-ﬆ]")
PAGE_START = re.compile(
    r"\ufeff?\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(?:!doctype\s+html|html|head|body)\b",
    re.IGNORECASE | re.DOTALL,
)
_LAST_TAG = re.compile(r"</(?:html|body|div|p|ul|ol|table|article|section)>\s*$", re.IGNORECASE)
_TAG_WITHIN = re.compile(r"</[a-z]\w*>|<(?:br|hr|p|li|div)[\s/>]|<\w+ [\w-]+=[\"']|<!--", re.I)


def has_tags(text: str) -> bool:
    return bool(_TAG_WITHIN.search(text))


def is_html(text: str) -> bool:
    """A whole page, or a part of one from its first tag to its last."""
    return bool(
        PAGE_START.match(text) or (text.lstrip()[:1] == "<" and _LAST_TAG.search(text[-40:]))
    )


def unwrapped(text: str) -> list[str]:
    """The paragraphs of plain text, whether it is wrapped or has one paragraph to a line."""
    lines = [line.strip() for line in text.splitlines()]
    may_be_wrapped = bool(_SENTENCE_RUNS_ON.search("\n".join(lines)))
    found = []
    for _, block in groupby(lines, bool):
        found += joined_lines(block, may_be_wrapped)
    return tidied(found)


def joined_lines(lines: Iterable[str], may_be_wrapped: bool = False) -> list[str]:
    """Lines with no gap between them, as paragraphs that still have their line ends."""
    lines = list(filter(None, map(str.strip, lines)))
    if len(lines) < 2:
        return lines
    width = _wrap_width(lines) if may_be_wrapped else None
    paragraphs = [[lines[0]]]
    for line, following in pairwise(lines):
        if _goes_on(line, following, width):
            paragraphs[-1].append(following)
        else:
            paragraphs.append([following])
    return list(map("\n".join, paragraphs))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))


def _wrap_width(lines: list[str]) -> int | None:
    """Lines are wrapped if most are full, and most of those stop within a sentence."""
    lengths = sorted(map(len, lines))
    width = lengths[len(lengths) * 9 // 10]  # not the very longest, which may be a link
    if not _NARROWEST <= width <= _WIDEST:
        return None
    full = [line for line, following in pairwise(lines) if _is_full(line, following, width)]
    finished = sum(map(ends_sentence, full))
    return width if 2 * len(full) >= len(lines) - 1 and 2 * finished < len(full) else None


def _is_full(line: str, following: str, width: int) -> bool:
    next_word = following.split(maxsplit=1)[0]
    least = width if ends_sentence(line) else _FULL * width
    return len(line) + 1 + len(next_word) > least


def _goes_on(line: str, following: str, width: int | None) -> bool:
    if _LIST_ITEM.match(following):
        return False
    if _HYPHEN_AT_END.match(line[-2:]) or (width and _is_full(line, following, width)):
        return True
    return following[0].islower() and _NARROWEST <= len(line) <= _WIDEST and not ends_sentence(line)


def tidied(paragraphs: Iterable[str]) -> list[str]:
    """Each on one line, with whole words, single spaces and composed accents. None is empty."""
    return list(filter(None, map(_tidy, filter(str.strip, paragraphs))))


def _tidy(text: str) -> str:
    if "\n" in text:
        text = _BROKEN_WORD.sub(_hyphen_if_meant, text)
    if "Ã" in text or "Â" in text or "â€" in text:
        import ftfy  # slow to import, and clean text never needs it

        text = ftfy.fix_encoding(text)
    if not text.isprintable() or "  " in text:
        text = " ".join(_UNSEEN.sub("", text).split())
    if not unicodedata.is_normalized("NFKC", text):
        text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text.strip())


def _hyphen_if_meant(found: re.Match[str]) -> str:
    hyphen, letter_before, word_after = found[0][0], found[1], found[2]
    if word_after in _CONJUNCTIONS and hyphen != "\u00ad":
        return f"{hyphen} "
    is_compound = word_after[0].isupper() and not (letter_before + word_after).isupper()
    return hyphen if is_compound else ""
