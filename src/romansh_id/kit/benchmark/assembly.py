"""From an edition's sources to the benchmark's tables."""

from collections import Counter
from dataclasses import asdict
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from romansh_id.errors import InputError
from romansh_id.formats.records import records
from romansh_id.kit.benchmark.editions import EDITIONS, Request
from romansh_id.kit.benchmark.later_configs import select_unranked, select_wild
from romansh_id.kit.benchmark.lexicon import lexicon_table
from romansh_id.kit.benchmark.licences import licence_text
from romansh_id.kit.benchmark.masking import LexiconMasker, Masker, mask
from romansh_id.kit.benchmark.ner import ModelMasker
from romansh_id.kit.benchmark.rows import LEXICON, NOT_ROMANSH, UNRANKED, WILD, Part, Row
from romansh_id.kit.benchmark.selection import Selection, check_leaks
from romansh_id.kit.benchmark.sources import own
from romansh_id.kit.benchmark.stored import MASKED, parse_benchmark_label
from romansh_id.labels import label_of


class Assembly(NamedTuple):
    tables: dict[Part, pd.DataFrame]
    reading_order: list[str]  # the ids of the held-out Romansh rows, as their sources have them
    facts: dict[str, Any]  # what the card reports
    licences: str


def assemble(request: Request) -> Assembly:
    # What the user named is read first, so that a mistake in it shows at once.
    own.check_test_names(request.add_test)
    encoding = request.encoding
    added = [row for path in request.add_train for row in own.read(path, encoding, test=False)]
    added += [row for path in request.add_test for row in own.read(path, encoding, test=True)]
    corrections = _corrections(request.corrections, encoding) if request.corrections else {}
    model_masker = ModelMasker(request.masker) if request.masker else None

    material = EDITIONS[request.edition](request)
    as_read = [*material.rows, *added]
    selection = Selection(as_read, corrections)
    wild_rows, wild_dropped = select_wild(material.wild_rows, selection.rows)
    rows = selection.rows + wild_rows
    rows += select_unranked(material.unranked_rows, rows)
    check_leaks(rows)
    lexicon = lexicon_table(material.entries)

    texts = _tables_by_part(rows)
    romansh = {
        part: table for part, table in texts.items() if part.config not in NOT_ROMANSH + UNRANKED
    }
    twins = _masked_twins(romansh, model_masker or LexiconMasker(lexicon))
    sources = {row.source for row in rows} | {*material.lexicon_sources}
    notes = material.notes + _losses(added, selection.rows)
    if corrections:
        notes.append(f"Labels corrected: {len(corrections):,}.")
    facts = {
        "edition": request.edition,
        "masker": model_masker.name if model_masker else LexiconMasker.name,
        "notes": notes,
        "dropped": dict(selection.dropped + wild_dropped),
        "sources": [asdict(s) for s in sorted(sources, key=attrgetter("name", "license"))],
        "lexicon_sources": [source.name for source in material.lexicon_sources],
        "lexicon_rows": len(lexicon),
        "counts": {"/".join(part): _counts(table) for part, table in texts.items()},
    }
    tables = romansh | twins | {LEXICON: lexicon} | texts
    licences = licence_text(sources, material.notices)
    return Assembly(tables, _reading_order(as_read, selection.rows), facts, licences)


def _corrections(path: Path, encoding: str | None) -> dict[str, str]:
    return {
        row_id: parse_benchmark_label(label, where)
        for where, (row_id, label) in records(path, ["id"], ["label"], encoding=encoding)
    }


def _losses(added: list[Row], kept: list[Row]) -> list[str]:
    """A note for each of the user's files on how many of its rows stayed."""
    given = Counter(row.source.name for row in added)
    stayed = Counter(row.source.name for row in kept)
    for name in given:
        if not stayed[name]:
            raise InputError(f"no row of {name} is left after removing duplicates and conflicts")
    return [f"{name}: {stayed[name]:,} of {count:,} rows kept." for name, count in given.items()]


def _tables_by_part(rows: list[Row]) -> dict[Part, pd.DataFrame]:
    """`train` comes first, and within a config the training split."""
    tables = {part: _table(list(group)) for part, group in groupby(rows, attrgetter("part"))}
    order = sorted(tables, key=lambda part: (part.config != "train", part.config, -part.stage))
    return {part: tables[part] for part in order}


def _table(rows: list[Row]) -> pd.DataFrame:
    columns = {
        "id": [row.id for row in rows],
        "text": [row.text for row in rows],
        "label": [label_of(row.language) for row in rows],
        "source": [row.source.name for row in rows],
        "domain": [row.domain for row in rows],
        "document": [row.document for row in rows],
        "license": [row.source.license for row in rows],
    }
    config = rows[0].part.config
    if config in NOT_ROMANSH:
        columns["language"] = [row.language for row in rows]
    if config == WILD:
        columns["kind"] = [row.kind for row in rows]
    return pd.DataFrame(columns)


def _masked_twins(tables: dict[Part, pd.DataFrame], masker: Masker) -> dict[Part, pd.DataFrame]:
    return {
        Part(part.config + MASKED, part.split): table.assign(text=mask(masker, table.text.tolist()))
        for part, table in tables.items()
    }


def _reading_order(as_read: list[Row], kept: list[Row]) -> list[str]:
    held_out = {
        row.id for row in kept if row.part.split != "train" and row.part.config not in NOT_ROMANSH
    }
    return list(dict.fromkeys(row.id for row in as_read if row.id in held_out))


def _counts(table: pd.DataFrame) -> dict[str, int]:
    """Rows by kind in `wild`, by language in `other`, and by label elsewhere."""
    column = next(name for name in ("kind", "language", "label") if name in table)
    return table[column].value_counts().sort_index().to_dict()
