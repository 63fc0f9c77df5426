"""Sphinx as text that is no prose: its translated messages, and lines of its code and markup."""

from collections.abc import Iterator
from pathlib import Path

import polib

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import NO_LANGUAGE, WILD, Part, Row, Source, digest, split_of

_URL = "https://github.com/sphinx-doc/sphinx"
MESSAGES = Source("sphinx-messages", "BSD-2-Clause", "the Sphinx team and its translators", _URL)
CODE = Source("sphinx-code", "BSD-2-Clause", "the Sphinx team", _URL)
_HELD_OUT_PERCENT = 20  # of the messages, for each of test and validation
_SPLITS_OF_FILES = ("train", "test", "train", "validation")


def read(upstream: Upstream) -> Iterator[Row]:
    yield from _messages(upstream)
    yield from _code(upstream)


def _messages(upstream: Upstream) -> Iterator[Row]:
    """All catalogues translate one list, so a message and its translations are one document."""
    originals = set()
    for language, path in upstream.files(MESSAGES.name):
        for original, translation in _catalogue(path):
            if original not in originals:
                originals.add(original)
                yield from _message_rows(original, original, "en")
            if translation != original:
                yield from _message_rows(original, translation, language)


def _catalogue(path: Path) -> Iterator[tuple[str, str]]:
    """Each message with its translation, which may be empty. The header is no message."""
    for entry in polib.pofile(str(path), encoding="utf-8"):
        if not entry.obsolete:
            yield entry.msgid, entry.msgstr or entry.msgstr_plural.get(0, "")


def _message_rows(original: str, text: str, language: str) -> Iterator[Row]:
    document = f"sphinx-message-{digest(original)}"
    part = Part(WILD, split_of(document, _HELD_OUT_PERCENT))
    for line in text.splitlines():
        yield Row(part, line, language, MESSAGES, "software", document, kind="message")


def _code(upstream: Upstream) -> Iterator[Row]:
    """Whole files are dealt out in order of type, so that every split gets several types."""
    texts = [(path.suffix, path.read_text("utf-8")) for _, path in upstream.files(CODE.name)]
    for number, (_, text) in enumerate(sorted(texts)):
        part = Part(WILD, _SPLITS_OF_FILES[number % len(_SPLITS_OF_FILES)])
        document = f"sphinx-code-{digest(text)}"
        for line in text.splitlines():
            yield Row(part, line, NO_LANGUAGE, CODE, "software", document, kind="code")
