"""Which rows enter the benchmark, and the proof that none leaks from test into training."""

from collections import Counter
from collections.abc import Iterable, Mapping

import pandas as pd

from romansh_id.errors import InputError
from romansh_id.kit.benchmark.cleaning import clean
from romansh_id.kit.benchmark.rows import (
    FOREIGN,
    OWN,
    TEST_B,
    UNRANKED,
    VALIDATION,
    WILD,
    Row,
    digest,
)
from romansh_id.labels import VARIETIES, label_of
from romansh_id.tokens import sentences, text_key

# These never reach training, so that they show how an unknown language is treated.
ONLY_IN = {
    **dict.fromkeys(["gl", "pms", "scn", "da", "eu", "hu"], "test"),
    **dict.fromkeys(["srd", "cs", "mt"], "validation"),
}
_FOREIGN_HELD_OUT = 1000  # rows per language and split, so that no language decides a rate
_WILD_HELD_OUT = 2500  # rows per kind and split, for the same reason
_QUOTED_WORDS = 8  # shorter sentences recur by chance


def select(
    rows: Iterable[Row], corrections: Mapping[str, str]
) -> tuple[pd.DataFrame, Counter[str]]:
    """The rows that belong, indexed by their place in `rows`, and why how many were dropped.

    Where rows clash, the earlier one stays: test comes before validation and train, and within
    each the benchmark's rows before a user's. `wild` and the unranked configs are chosen last,
    so that they change no other.
    """
    read = pd.DataFrame(map(_record, rows))
    is_wild, is_unranked = read.config == WILD, read.config.isin(UNRANKED)
    dropped: Counter[str] = Counter()
    prose = _select_prose(read[~is_wild & ~is_unranked], corrections, dropped)
    wild = _select_wild(read[is_wild], set(prose.key), dropped)
    unranked = read[is_unranked].sort_values("stage", kind="stable").drop_duplicates("key")
    is_new = ~unranked.key.isin({"", *prose.key, *wild.key})
    kept = pd.concat([prose, wild, unranked[is_new]])
    _check_leaks(kept)
    return kept.assign(label=kept.language.map(label_of)), +dropped


def _record(row: Row) -> dict[str, object]:
    text = row.text if row.part.config == WILD else clean(row.text)
    return {
        **row._asdict(),
        **row.part._asdict(),
        "id": f"{row.source.name}-{digest(row.document, row.language, text)}",
        "text": text,
        "key": text_key(text),
        "source": row.source.name,
        "license": row.source.license,
        "stage": row.part.stage,
        "is_own": row.domain == OWN,
    }


def _select_prose(
    rows: pd.DataFrame, corrections: Mapping[str, str], dropped: Counter[str]
) -> pd.DataFrame:
    def without(is_unwanted: pd.Series, reason: str) -> pd.DataFrame:
        dropped[reason] += int(is_unwanted.sum())
        return rows[~is_unwanted]

    if unknown := corrections.keys() - set(rows.id):
        raise InputError(f"the corrections name a row that no source has: {min(unknown)}")
    rows = rows.sort_values(["stage", "is_own", "id", "config"])
    is_corrected = rows.id.isin(corrections)
    rows.loc[is_corrected, "language"] = rows.id[is_corrected].map(corrections)
    is_misplaced = is_corrected & (rows.language.isin(VARIETIES) == (rows.config == FOREIGN))
    rows = without(is_misplaced, "corrected to a label that its config does not hold")

    rows = without(rows.key == "", "no words")
    rows = without(_is_ambiguous(rows), "same text under two labels")
    rows = without(rows.key.duplicated(), "duplicate")
    rows = without(_quotes_an_earlier_split(rows), "shares a sentence with a held-out text")

    # A row of such a language moves to its split, unless translations need it where it is.
    is_held_out = rows.language.isin(ONLY_IN)
    proper_split = rows.language.map(ONLY_IN).where(is_held_out, rows.split)
    has_translations = rows.document.isin(set(rows.document[~is_held_out]))
    rows["split"] = rows.split.where(has_translations, proper_split)
    rows = without(rows.split != proper_split, "language is held out of training")

    place = rows.groupby(["config", "split", "language"]).cumcount()
    is_capped = (rows.config == FOREIGN) & (rows.split != "train")
    is_beyond = is_capped & (place >= _FOREIGN_HELD_OUT)
    rows = without(is_beyond, "beyond a foreign language's held-out share")
    for config, split in (VALIDATION, TEST_B):
        is_in_part = (rows.config == config) & (rows.split == split)
        rarest = rows.language[is_in_part].value_counts().min()
        rows = without(is_in_part & (place[rows.index] >= rarest), "balancing")
    return rows


def _is_ambiguous(rows: pd.DataFrame) -> pd.Series:
    """A user's row gives way to the benchmark's, so that it cannot change a test set."""
    labels = rows.language.map(label_of)
    in_all_rows = labels.groupby(rows.key).transform("nunique")
    in_benchmark_rows = labels.mask(rows.is_own).groupby(rows.key).transform("nunique")
    return in_all_rows.where(rows.is_own, in_benchmark_rows) > 1


def _quotes_an_earlier_split(rows: pd.DataFrame) -> pd.Series:
    keys = rows.text.map(sentences).explode().map(text_key)
    long_sentences = keys[keys.str.count(" ") + 1 >= _QUOTED_WORDS]
    splits = rows.split[long_sentences.index]
    first_splits = splits.groupby(long_sentences.to_numpy()).transform("first")
    return rows.index.to_series().isin(splits.index[splits != first_splits])


def _select_wild(rows: pd.DataFrame, taken: set[str], dropped: Counter[str]) -> pd.DataFrame:
    held_out: Counter[tuple[str, str]] = Counter()
    kept = []
    for row in rows.sort_values(["stage", "id"]).itertuples():
        key = row.key or row.text.strip()  # a link has letters, and no words
        if not any(map(str.isalpha, row.text)):
            dropped["wild: no letters"] += 1
        elif row.split != ONLY_IN.get(row.language, row.split):
            dropped["wild: language is held out of training"] += 1
        elif key in taken:
            dropped["wild: duplicate"] += 1
        elif row.split != "train" and held_out[row.split, row.kind] >= _WILD_HELD_OUT:
            dropped["wild: beyond a kind's held-out share"] += 1
        else:
            taken.add(key)
            held_out[row.split, row.kind] += 1
            kept.append(row.Index)
    return rows.loc[kept]


def _check_leaks(rows: pd.DataFrame) -> None:
    """Fail if a text, or a document with its translations, is in two of train, validation, test."""
    texts = rows.key.where(rows.key != "", rows.text)
    for what, values in {"text": texts, "document": rows.document}.items():
        first = rows[["id", "config", "split"]].groupby(values).transform("first")
        if (leaks := rows.split != first.split).any():
            row, other = rows[leaks].iloc[0], first[leaks].iloc[0]
            raise InputError(
                f"leak: {row.id} in {row.config}/{row.split} has the same {what} as {other.id} "
                f"in {other.config}/{other.split} (document {row.document})"
            )
