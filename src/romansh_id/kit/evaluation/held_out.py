"""The rows that systems are scored on."""

from collections.abc import Iterable

import pandas as pd

from romansh_id.kit.benchmark.rows import NOT_ROMANSH, UNRANKED
from romansh_id.kit.benchmark.stored import MASKED, OWN_TEST, Benchmark
from romansh_id.tokens import snippets

SENTENCE_WORDS = 5  # a row counts as a sentence from this length


def main_tests(configs: Iterable[str]) -> list[str]:
    """The Romansh test sets and a user's own, without their masked twins."""
    return [
        config for config in configs if config not in NOT_ROMANSH and not config.endswith(MASKED)
    ]


def ranked_tests(configs: Iterable[str]) -> list[str]:
    """The edition's test-a to test-d. Adding other sets changes no figure that rests on these."""
    return [
        config for config in main_tests(configs) if not config.startswith((OWN_TEST, *UNRANKED))
    ]


def romansh_test_rows(benchmark: Benchmark) -> pd.DataFrame:
    tables = [benchmark.table(config, "test") for config in ranked_tests(benchmark.tests)]
    return pd.concat(tables, ignore_index=True)


def lengths(rows: pd.DataFrame) -> pd.Series:
    return rows.text.str.split().map(len)


def sentences_among(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[lengths(rows) >= SENTENCE_WORDS]


def cut(rows: pd.DataFrame, length: int) -> pd.DataFrame:
    """The rows' snippets. Those that several varieties share stay, so no system gets all right."""
    pieces = rows.assign(text=[snippets(text, length) for text in rows.text])
    return pieces.explode("text", ignore_index=True).dropna(subset="text")
