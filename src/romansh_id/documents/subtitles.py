"""Subtitles: what is said, without numbers, times and styles."""

import html
import re

import pysubs2
import webvtt

from romansh_id.documents.prose import ends_sentence, tidied
from romansh_id.errors import InputError
from romansh_id.files.decoding import read_text
from romansh_id.files.source import Source

_NEW_SPEAKER = re.compile(r"^\s*[-–—]\s*", re.MULTILINE)


def read(source: Source) -> list[str]:
    text = read_text(source).strip()
    try:
        if text.startswith("WEBVTT"):
            cues = [cue.text for cue in webvtt.from_string(text).captions]
        else:
            cues = [cue.plaintext for cue in pysubs2.SSAFile.from_string(text, format_="srt")]
    except (ValueError, webvtt.errors.MalformedCaptionError) as error:
        raise InputError(f"{source.name} is damaged: {error}") from error
    if text and not cues and not text.startswith("WEBVTT"):
        raise InputError(f"{source.name} is damaged: it has no time codes")

    sentences: list[list[str]] = []
    for cue in cues:
        first, *replies = _NEW_SPEAKER.split(html.unescape(cue))
        if sentences and first[:1].islower() and not ends_sentence(sentences[-1][-1]):
            sentences[-1].append(first)  # one sentence over several cues
        else:
            sentences.append([first])
        sentences += [[reply] for reply in replies]
    return tidied(map("\n".join, sentences))
