"""Joining word counts and dictionaries into one table."""

from collections.abc import Iterable

import pandas as pd

from romansh_id.kit.benchmark.rows import Entry
from romansh_id.text import LETTER, without_underdots


def lexicon_table(entries: Iterable[Entry]) -> pd.DataFrame:
    """One row per spelling and language. Letter case is kept: it tells names from words."""
    table = pd.DataFrame(entries, columns=Entry._fields).astype({"word": object})
    table["word"] = [without_underdots(word).replace("’", "'").strip() for word in table["word"]]
    table = table[table["word"].astype(object).str.contains(LETTER)]
    merged = table.groupby(["language", "word"], as_index=False).agg(
        {"count": "sum", "in_dictionary": "max"}
    )
    return merged[list(Entry._fields)]
