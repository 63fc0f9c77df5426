"""A sorted corpus's dataset card. Its prose is in `card.md`."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from romansh_id.formats.cells import as_utf8

Counts = Iterable[tuple[str, int, int]]  # a name, its passages and its words

_MOST_LISTED = 100
_NO_PLAIN_TEXT = re.compile(r"[<>&|\[\]\\*`$~\0-\x1f]|\b_|_\b")  # in Markdown


def configs(files: Sequence[str], checksum: str) -> str:
    """As YAML. `datasets` knows its cached copy by these lines alone, so they carry a checksum."""
    found = [{"config_name": "all", "default": True, "data_files": files, "description": checksum}]
    found += [{"config_name": Path(name).stem, "data_files": name} for name in files]
    return "configs:\n" + "".join(f"- {json.dumps(config)}\n" for config in found)


def text(
    configs: str, files: Counts, sources: Counts, models: Iterable[str], problems: Iterable[str]
) -> str:
    template = Path(__file__).with_suffix(".md").read_text("utf-8")
    return template.format(
        configs=configs,
        files=_listed(map(_row, files)),
        sources=_listed(map(_row, sources)),
        models=_as_text("; ".join(sorted(models))),
        problems=_listed(f"- Skipped: {_as_text(one)}" for one in problems)
        or "Nothing was skipped.",
    )


def _row(counts: tuple[str, int, int]) -> str:
    name, passages, words = counts
    return f"| {_as_text(name)} | {passages:,} | {words:,} |"


def _listed(lines: Iterable[str]) -> str:
    lines = iter(lines)
    shown, others = "\n".join(islice(lines, _MOST_LISTED)), sum(1 for _ in lines)
    return f"{shown}\n\nThere are {others:,} more." if others else shown


def _as_text(name: str) -> str:
    return _NO_PLAIN_TEXT.sub(lambda mark: f"&#{ord(mark[0])};", as_utf8(name))
