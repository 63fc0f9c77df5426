"""Romansh that is hard to recognise, and other text that is easily taken for it."""

import random
from collections.abc import Callable

import pandas as pd

from romansh_id.kit.benchmark.rows import RELATIVES
from romansh_id.kit.benchmark.selection import ONLY_IN
from romansh_id.kit.evaluation.held_out import cut
from romansh_id.kit.training import damage
from romansh_id.kit.training.examples import around_a_name, gibberish, romansh_names
from romansh_id.labels import NEIGHBOURS, OTHER
from romansh_id.text import without_accents, without_umlauts

DIRT: dict[str, Callable[[str, random.Random], str]] = {
    "ue for ü": lambda text, _: without_umlauts(text),
    "accents left out": lambda text, _: without_accents(text),
    "capitals": lambda text, _: text.upper(),
    "a line per word": lambda text, _: text.replace(" ", "\n"),
    "typos": damage.with_typos,
    "OCR confusions": damage.misread,
    "lost spaces": damage.with_spaces_lost,
    "line-end hyphens": damage.hyphenated,
    "regular changes of spelling": damage.respelled,
}
_RANDOM_TEXTS = 2000


def dirtied(rows: pd.DataFrame, name: str) -> pd.DataFrame:
    rng = random.Random(name)
    return rows.assign(text=[DIRT[name](text, rng) for text in rows.text])


def damaged(romansh: pd.DataFrame) -> dict[str, pd.DataFrame]:
    dirty = {name: dirtied(romansh, name) for name in DIRT}
    return {"clean": romansh, "cut to five words": cut(romansh, 5), **dirty}


def look_alikes(
    romansh: pd.DataFrame, foreign: pd.DataFrame, wild: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    rng = random.Random("probe")  # training draws its own with other seeds
    random_texts = [gibberish(rng) for _ in range(_RANDOM_TEXTS)]
    return {
        "`other` and `wild`": pd.concat([foreign, wild]),
        **{f"`wild`: {kind}": rows for kind, rows in wild.groupby("kind")},
        "`other`: near relatives": foreign[foreign.language.isin(RELATIVES)],
        "`other`: languages not in training": foreign[foreign.language.isin(ONLY_IN)],
        "`other`, cut to five words": cut(foreign, 5),
        "`other`, respelled": dirtied(foreign, "regular changes of spelling"),
        "around a Romansh name": _around_names(romansh, foreign),
        "random letters": pd.DataFrame({"text": random_texts, "label": OTHER}),
    }


def _around_names(romansh: pd.DataFrame, foreign: pd.DataFrame) -> pd.DataFrame:
    """Up to eight words of German, French, Italian or English, around a name of several words."""
    rng = random.Random("names")
    names = romansh_names(romansh.assign(language=romansh.label, kind=""))
    names = [name for name in names if " " in name] or names
    foreign = foreign[foreign.label.isin(NEIGHBOURS) & bool(names)]
    return foreign.assign(text=[around_a_name(rng, text, names) for text in foreign.text])
