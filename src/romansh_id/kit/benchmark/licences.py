"""Which licences allow publishing a text, and the licence texts that go with a benchmark."""

import itertools
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from romansh_id.kit.benchmark.download import ORIGIN, Upstream, pins
from romansh_id.kit.benchmark.rows import Source

_OPENING = "Each row is under the licence of its source, which its `license` column names."

# Without the no-derivatives licences: a benchmark cleans and masks its rows.
_CREATIVE_COMMONS = [
    " ".join(parts)
    for parts in itertools.product(
        ("CC BY", "Creative Commons BY", "Creative Commons Attribution"),
        ("", "SA", "NC", "NC SA", "ShareAlike", "NonCommercial", "NonCommercial ShareAlike"),
        ("", "1.0", "2.0", "2.0 FR", "2.5", "2.5 CH", "3.0", "3.0 CH", "3.0 DE", "3.0 Unported",
         "4", "4.0", "4.0 International"),
    )
]  # fmt: skip
_OTHERS = (
    *("CC0", "CC0-1.0", "CC0 1.0 Universal", "CC Zero", "Public Domain", "CC-PDDC", "Unlicense"),
    *("Apache", "Apache-2", "Apache-2.0", "Apache, Version 2.0"),
    *("MIT", "MIT-0", "BSD", "0BSD", "BSD-2-Clause", "BSD-3-Clause"),
    *("ODC-By", "ODC-By-1.0", "ODbL", "ODbL-1.0", "ODC-ODbL", "PDDL", "PDDL-1.0"),
    *("CDLA-Permissive-1.0", "CDLA-Permissive-2.0", "CDLA-Sharing-1.0"),
    *("Unicode-3.0", "Unicode-DFS-2015", "Unicode-DFS-2016"),
)


def _spelling(licence: str) -> str:
    """`CC BY-SA 4.0` is `cc-by-sa-4.0`, and `MIT License` is `MIT`."""
    return re.sub(r"[\s_‐‑–-]|\blicen[cs]e\b|\bv(?=\d)", "", licence.casefold())


_SHAREABLE = {_spelling(licence) for licence in (*_CREATIVE_COMMONS, *_OTHERS)}


def is_restricted(licence: str) -> bool:
    """Anything but a listed licence, or several of them joined by SPDX's AND and OR."""
    return not all(_spelling(part) in _SHAREABLE for part in re.split(" AND | OR ", licence))


def is_non_commercial(licence: str) -> bool:
    """Any mention counts, also in a licence that is not listed."""
    has_initials = re.search(r"(?<![a-z])nc(?![a-z])", licence.casefold())
    return bool(has_initials or re.search("noncommercial|bync", _spelling(licence)))


def notices(upstream: Upstream) -> dict[str, str]:
    """The licence files that come with the pinned sources, by their address."""
    files = [pin for pin in pins() if pin.source == "licence"]
    return {ORIGIN + pin.path: upstream.fetch(pin).read_text("utf-8") for pin in files}


def licence_text(sources: Iterable[Source], notices: Mapping[str, str]) -> str:
    """Each source's licence and credit, and then the notices that must go with every copy."""
    lines = [_OPENING, ""]
    for source in sources:
        lines.append(f"{source.name}: {source.license}. {source.credit}. {source.url}".strip())
    for address, notice in notices.items():
        lines += ["", "=" * 80, address, "=" * 80, notice]
    return "\n".join(lines) + "\n"


def is_licence_text(path: Path) -> bool:
    """Whether a build wrote this file."""
    return path.is_file() and path.read_bytes().startswith(_OPENING.encode())
