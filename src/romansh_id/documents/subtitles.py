"""Subtitles: what is said, without numbers, times and styles.

Times are not parsed, because subtitle libraries silently drop a cue whose time is mistyped.
"""

import html
import re

from romansh_id.documents.prose import ends_sentence, tidied
from romansh_id.errors import InputError
from romansh_id.files.decoding import read_text
from romansh_id.files.source import Source

_TIMES = r"\d[\d:.,]*[ \t]*[-–—][- ]*>[ \t]*\d.*$"
_NUMBER_AND_TIMES = re.compile(rf"^(?:\d+\n)?{_TIMES}", re.MULTILINE)
_NOTE_OR_CUE_NAME = re.compile(
    rf"(?<=\n\n)(?!{_TIMES})(?:NOTE\b.*(?:\n(?!{_TIMES}).+)*|.+(?=\n{_TIMES}))", re.MULTILINE
)
_STYLE = re.compile(r"</?\w[^<>]*>|\{\\[^{}]*\}")
_NEW_SPEAKER = re.compile(r"^[-–—] *", re.MULTILINE)


def read(source: Source) -> list[str]:
    sentences: list[list[str]] = []
    for cue in _cues(source):
        first, *replies = _NEW_SPEAKER.split(html.unescape(_STYLE.sub("", cue)).strip())
        if sentences and first[:1].islower() and not ends_sentence(sentences[-1][-1]):
            sentences[-1].append(first)  # one sentence over several cues
        else:
            sentences.append([first])
        sentences += [[reply] for reply in replies]
    return tidied(map("\n".join, sentences))


def _cues(source: Source) -> list[str]:
    text = "\n".join(line.strip() for line in read_text(source).splitlines()).strip()
    if text.startswith("WEBVTT"):
        return _NUMBER_AND_TIMES.split(_NOTE_OR_CUE_NAME.sub("", text))[1:]
    cues = _NUMBER_AND_TIMES.split(text)[1:]
    if text and not cues:
        raise InputError(f"{source.name} is damaged: it has no time codes")
    return cues
