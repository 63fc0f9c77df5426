"""Spoken texts in the Sursilvan dialect of Tujetsch, in a linguist's spelling, from LaTeX."""

import re
from collections.abc import Iterator

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import DIALECT, Part, Row, Source

SOURCE = Source(
    "tuatschin",
    "CC-BY-4.0",
    "Philippe Maurer-Cecchini, A descriptive grammar of Tuatschin, Language Science Press",
    "https://langsci-press.org/catalog/book/308",
)
# By the texts' numbers, so that over 300 sentences are left for training.
_HELD_OUT = {4: "test", 8: "test", 12: "test", 5: "validation", 9: "validation", 13: "validation"}
_SENTENCE = re.compile(r"^\\gll\s(.*?)\\\\", re.MULTILINE | re.DOTALL)
_SPEAKER_OR_COMMAND = re.compile(r"(?:\[|\{\\ob\})[mf]\d+(?:\]|\{\\cb\})|\\textsc\{\w*\}|\\[a-z]+")
_INTERVIEWER = "PhM"  # who speaks standard Sursilvan


def read(upstream: Upstream) -> Iterator[Row]:
    for language, path in upstream.files(SOURCE.name):
        _, *texts = path.read_text("utf-8").split("\\section")
        for number, text in enumerate(texts, 1):
            part = Part(DIALECT, _HELD_OUT.get(number, "train"))
            for sentence in _SENTENCE.findall(text):
                if _INTERVIEWER not in sentence:
                    plain = re.sub(r"[{}\[\]]", "", _SPEAKER_OR_COMMAND.sub("", sentence))
                    yield Row(part, plain, language, SOURCE, "speech", f"{SOURCE.name}-{number}")
