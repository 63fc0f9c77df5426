"""Which sources make up each edition of the benchmark."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from romansh_id.errors import InputError
from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.licences import notices
from romansh_id.kit.benchmark.rows import NOT_ROMANSH, UNRANKED, Entry, Row, Source
from romansh_id.kit.benchmark.sources import (
    hunspell,
    ladin_wikipedia,
    mediomatix,
    names,
    pledari_grond,
    quotidiana,
    romansh_wikipedia,
    rtr,
    sample,
    sentence_lists,
    sphinx,
    telesguard,
    tuatschin,
    unilex,
    wmt24pp,
)


@dataclass(frozen=True)
class Request:
    """Everything that a build depends on."""

    edition: str = "open"
    mirror: str | None = None
    add_train: Sequence[Path] = ()
    add_test: Sequence[Path] = ()
    corrections: Path | None = None
    encoding: str | None = None  # of the three above
    masker: str | None = None  # a token-classification model, or None for the lexicon
    quotidiana: str = quotidiana.HUB_ID
    mediomatix: str = mediomatix.HUB_ID
    pledari_grond: Path | None = None
    rtr: Path | None = None
    telesguard: Path | None = None


@dataclass
class Material:
    rows: Iterable[Row]
    entries: Iterable[Entry]
    lexicon_sources: list[Source]
    notices: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def _open(request: Request) -> Material:
    upstream = Upstream(request.mirror)
    prose = (wmt24pp, mediomatix, sentence_lists, ladin_wikipedia)
    wild = (sphinx, names)
    unranked = (romansh_wikipedia, tuatschin)
    rows = chain.from_iterable(reader.read(upstream) for reader in prose + wild + unranked)
    entries = chain(hunspell.read(upstream), unilex.read(upstream))
    return Material(rows, entries, [hunspell.SOURCE, unilex.SOURCE], notices(upstream))


def _paper(request: Request) -> Material:
    """The paper's five sources, in place of the open edition's `train` and test-a to test-d."""
    restricted = [
        ("--pledari-grond", pledari_grond, request.pledari_grond, "train has no dictionary"),
        ("--rtr", rtr, request.rtr, "there is no test-b, no validation and no speech in train"),
        ("--telesguard", telesguard, request.telesguard, "there is no test-d"),
    ]
    material = _open(request)
    parts: list[Iterable[Row]] = []
    for option, reader, folder, consequence in restricted:
        if folder is None:
            material.notes.append(f"Built without {option}, so {consequence}.")
        elif folder.is_dir():
            parts.append(reader.read(folder))
        else:
            raise InputError(f"{option}: there is no folder {folder}")
    parts += [quotidiana.read(request.quotidiana), mediomatix.read_whole(request.mediomatix)]
    parts.append(row for row in material.rows if row.part.config in NOT_ROMANSH + UNRANKED)
    material.rows = chain(*parts)
    return material


def _sample(request: Request) -> Material:
    return Material(chain(sample.read(), sample.read_wild()), sample.entries(), [sample.SOURCE])


EDITIONS = {"open": _open, "paper": _paper, "sample": _sample}
