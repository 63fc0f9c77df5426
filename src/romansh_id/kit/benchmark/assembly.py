"""From an edition's sources to the benchmark's tables."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any, NamedTuple

import pandas as pd

from romansh_id.errors import InputError
from romansh_id.formats.records import records
from romansh_id.kit.benchmark.editions import EDITIONS, Request
from romansh_id.kit.benchmark.licences import licence_text
from romansh_id.kit.benchmark.masking import LexiconMasker
from romansh_id.kit.benchmark.ner import ModelMasker
from romansh_id.kit.benchmark.rows import LEXICON, NOT_ROMANSH, UNRANKED, Entry, Part, Row
from romansh_id.kit.benchmark.selection import select
from romansh_id.kit.benchmark.sources import own
from romansh_id.kit.benchmark.stored import MASKED, columns_of, parse_benchmark_label
from romansh_id.text import LETTER, without_underdots


class Assembly(NamedTuple):
    tables: dict[Part, pd.DataFrame]
    reading_order: list[str]  # the ids of the held-out Romansh rows, as their sources have them
    facts: dict[str, Any]  # what the card reports
    licences: str


def assemble(request: Request) -> Assembly:
    # What the user named is read first, so that a mistake in it shows at once.
    added = list(own.read(request.add_train, request.add_test, request.encoding))
    corrections = dict(_corrections(request))
    model_masker = ModelMasker(request.masker) if request.masker else None

    material = EDITIONS[request.edition](request)
    as_read = [*material.rows, *added]
    rows, dropped = select(as_read, corrections)
    lexicon = _lexicon(material.entries)
    masker = model_masker or LexiconMasker(lexicon)

    texts = _tables(rows)
    romansh = {part: texts[part] for part in texts if part.config not in NOT_ROMANSH + UNRANKED}
    twins = {
        Part(config + MASKED, split): table.assign(text=masker.mask(table.text.tolist()))
        for (config, split), table in romansh.items()
    }
    held_out = rows[(rows.split != "train") & ~rows.config.isin(NOT_ROMANSH + UNRANKED)]

    used = {as_read[place].source for place in rows.index} | {*material.lexicon_sources}
    sources = sorted(used, key=lambda source: (source.name, source.license))
    notes = material.notes + _losses(added, rows)
    if corrections:
        notes.append(f"Labels corrected: {len(corrections):,}.")
    facts = {
        "edition": request.edition,
        "masker": masker.name,
        "notes": notes,
        "dropped": dict(dropped),
        "sources": [asdict(source) for source in sources],
        "lexicon_sources": [source.name for source in material.lexicon_sources],
        "lexicon_rows": len(lexicon),
        "counts": {"/".join(part): _counts(table) for part, table in texts.items()},
    }
    tables = romansh | twins | {LEXICON: lexicon} | texts
    licences = licence_text(sources, material.notices)
    return Assembly(tables, held_out.id.sort_index().tolist(), facts, licences)


def _corrections(request: Request) -> Iterator[tuple[str, str]]:
    if path := request.corrections:
        for where, (row_id, label) in records(path, ["id"], ["label"], encoding=request.encoding):
            yield row_id, parse_benchmark_label(label, where)


def _losses(added: list[Row], kept: pd.DataFrame) -> list[str]:
    """A note for each of the user's files on how many of its rows stayed."""
    given, stayed = Counter(row.source.name for row in added), Counter(kept.source)
    for name in given:
        if not stayed[name]:
            raise InputError(f"no row of {name} is left after removing duplicates and conflicts")
    return [f"{name}: {stayed[name]:,} of {count:,} rows kept." for name, count in given.items()]


def _tables(rows: pd.DataFrame) -> dict[Part, pd.DataFrame]:
    """`train` comes first, and within a config the training split."""
    groups = rows.sort_values(["document", "id"]).groupby(["config", "split"])
    parts = [Part(*names) for names in groups.groups]
    parts.sort(key=lambda part: (part.config != "train", part.config, -part.stage))
    return {part: groups.get_group(part)[columns_of(part.config)] for part in parts}


def _lexicon(entries: Iterable[Entry]) -> pd.DataFrame:
    """One row per spelling and language. Letter case is kept: it tells names from words."""
    table = pd.DataFrame(entries, columns=Entry._fields).astype({"word": object})
    table["word"] = [without_underdots(word).replace("’", "'").strip() for word in table["word"]]
    table = table[table["word"].astype(object).str.contains(LETTER)]
    merged = table.groupby(["language", "word"], as_index=False).agg(
        {"count": "sum", "in_dictionary": "max"}
    )
    return merged[list(Entry._fields)]


def _counts(table: pd.DataFrame) -> dict[str, int]:
    """Rows by kind in `wild`, by language in `other`, and by label elsewhere."""
    column = next(name for name in ("kind", "language", "label") if name in table)
    return table[column].value_counts().sort_index().to_dict()
