"""Subtitles: what is said, without numbers, times and styles.

Times are not parsed, because subtitle libraries silently drop a cue whose time is mistyped.
"""

import html
import re
from collections.abc import Iterator
from itertools import dropwhile

from romansh_id.errors import InputError
from romansh_id.formats.documents.prose import ends_sentence, tidied
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.limits import whole_text

_TIMES = r"\d[\d:.,]*[ \t]*[-–—][- ]*>[ \t]*\d.*$"
_NUMBER_AND_TIMES = re.compile(rf"^(?:\d+\n)?{_TIMES}", re.MULTILINE)
_NOTE_OR_CUE_NAME = re.compile(
    rf"(?<=\n\n)(?!{_TIMES})(?:NOTE\b.*(?:\n(?!{_TIMES}).+)*|.+(?=\n{_TIMES}))", re.MULTILINE
)
_STYLE = re.compile(r"</?\w[^<>]*>|\{\\[^{}]*\}")
_VOICE = re.compile(r"<v[ .][^<>]*>")
_NEW_SPEAKER = re.compile(r"^[-–—] *", re.MULTILINE)


def read(file: InputFile) -> list[str]:
    sentences: list[list[str]] = []
    for cue in _said(_cues(file)):
        first, *replies = _NEW_SPEAKER.split(cue)
        if sentences and first[:1].islower() and not ends_sentence(sentences[-1][-1]):
            sentences[-1].append(first)  # one sentence over several cues
        else:
            sentences.append([first])
        sentences += [[reply] for reply in replies]
    return tidied(map("\n".join, sentences))


def _said(cues: list[str]) -> Iterator[str]:
    """With a dash where the voice changes, and without the lines that rolling captions repeat."""
    voice, shown = "", [""]
    for cue in cues:
        for tag in _VOICE.findall(cue):
            cue, voice = cue.replace(tag, "" if tag == voice else "\n-", 1), tag
        lines = html.unescape(_STYLE.sub("", cue)).strip().split("\n")
        if new := "\n".join(dropwhile(set(shown).__contains__, lines)):
            yield new
        shown = lines


def _cues(file: InputFile) -> list[str]:
    text = "\n".join(line.strip() for line in whole_text(file).splitlines()).strip()
    if text.startswith("WEBVTT"):
        return _NUMBER_AND_TIMES.split(_NOTE_OR_CUE_NAME.sub("", text))[1:]
    cues = _NUMBER_AND_TIMES.split(text)[1:]
    if text and not cues:
        raise InputError(f"{file.name} is damaged: it has no time codes")
    return cues
