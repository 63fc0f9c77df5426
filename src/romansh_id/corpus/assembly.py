"""From an edition's sources to the benchmark's tables."""

from dataclasses import asdict
from itertools import chain, groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

import pandas as pd

from romansh_id.corpus.benchmark import MASKED
from romansh_id.corpus.editions import EDITIONS, Request
from romansh_id.corpus.lexicon import lexicon_table
from romansh_id.corpus.masking import LexiconMasker, Masker, mask
from romansh_id.corpus.ner import ModelMasker
from romansh_id.corpus.rows import FOREIGN, LEXICON, Part, Row
from romansh_id.corpus.selection import Selection, check_leaks
from romansh_id.corpus.sources import own
from romansh_id.errors import InputError
from romansh_id.files.records import records
from romansh_id.labels import label_of, parse_label

Tables = dict[tuple[str, str], pd.DataFrame]


def assemble(request: Request) -> tuple[Tables, dict[str, Any]]:
    """The tables by config and split, and the facts that the card reports."""
    # What the user named is read first, so that a mistake in it shows at once.
    added = [row for path in request.add_train for row in own.read(path, test=False)]
    added += [row for path in request.add_test for row in own.read(path, test=True)]
    corrections = _corrections(request.corrections) if request.corrections else {}
    model_masker = ModelMasker(request.masker) if request.masker else None

    material = EDITIONS[request.edition](request)
    selection = Selection(chain(material.rows, added), corrections)
    check_leaks(selection.rows)
    material.notes += _losses(added, selection.rows)
    lexicon = lexicon_table(material.entries)
    masker: Masker = model_masker or LexiconMasker(lexicon)

    texts = {part: _table(list(rows)) for part, rows in groupby(selection.rows, attrgetter("part"))}
    order = sorted(texts, key=lambda part: (part.config != "train", part.config, -part.stage))
    romansh = [part for part in order if part.config != FOREIGN]
    tables: Tables = {part: texts[part] for part in romansh}
    for part in romansh:
        masked = mask(masker, texts[part].text.tolist())
        tables[Part(part.config + MASKED, part.split)] = texts[part].assign(text=masked)
    tables[LEXICON] = lexicon
    tables |= {part: texts[part] for part in order if part.config == FOREIGN}

    sources = {row.source for row in selection.rows} | {*material.lexicon_sources}
    return tables, {
        "edition": request.edition,
        "masker": masker.name,
        "notes": material.notes,
        "dropped": dict(selection.dropped),
        "sources": [asdict(s) for s in sorted(sources, key=attrgetter("name", "license"))],
        "lexicon_sources": [source.name for source in material.lexicon_sources],
        "lexicon_rows": len(lexicon),
        "counts": {"/".join(part): _counts(texts[part]) for part in order},
    }


def _corrections(path: Path) -> dict[str, str]:
    return {
        id: parse_label(label, where) for where, (id, label) in records(path, ["id"], ["label"])
    }


def _losses(added: list[Row], kept: list[Row]) -> list[str]:
    notes = []
    alive = set(map(id, kept))
    for name, group in groupby(added, attrgetter("source.name")):
        stayed = [id(row) in alive for row in group]
        if not any(stayed):
            raise InputError(f"no row of {name} is left after removing duplicates and conflicts")
        notes.append(f"{name}: {sum(stayed):,} of {len(stayed):,} rows kept.")
    return notes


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
    if rows[0].part.config == FOREIGN:
        columns["language"] = [row.language for row in rows]
    return pd.DataFrame(columns)


def _counts(table: pd.DataFrame) -> dict[str, int]:
    return table.get("language", table.label).value_counts().sort_index().to_dict()
