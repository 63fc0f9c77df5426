"""Every probe, by name."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from romansh_id.identifier import Identifier
from romansh_id.kit.benchmark.rows import FOREIGN, LEXICON, VALIDATION, WILD
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.evaluation.held_out import cut, romansh_test_rows
from romansh_id.kit.evaluation.probes import answers, context, dirt, mixtures, strays
from romansh_id.kit.evaluation.scoring import SNIPPET_LENGTHS


class Probe(NamedTuple):
    topic: str
    rows: pd.DataFrame
    measure: Callable[[Identifier, pd.DataFrame], answers.Figures]


def probes_on(benchmark: Benchmark, split: str) -> dict[str, Probe]:
    """Made of the rows of "test" or of "validation". One for which there are none is left out."""
    romansh = romansh_test_rows(benchmark) if split == "test" else benchmark.table(*VALIDATION)
    romansh = benchmark.in_reading_order(romansh)
    foreign, wild = benchmark.table(FOREIGN, split), benchmark.table(WILD, split)
    prose = pd.concat([romansh, foreign], ignore_index=True)
    snippets = {f"{length}-word snippets": cut(romansh, length) for length in SNIPPET_LENGTHS}
    topics = {
        "not-romansh": (answers.false_hits, dirt.look_alikes(romansh, foreign, wild)),
        "dirt": (answers.errors, dirt.damaged(romansh)),
        "confidence": (answers.confidence, snippets | {"whole rows": romansh}),
        "mixtures": (mixtures.measure, mixtures.mixed_texts(prose)),
        "context": (context.measure, context.sequences(prose)),
        "strays": (strays.measure, strays.with_strays(romansh, benchmark.table(*LEXICON))),
    }
    return {
        name: Probe(topic, rows, measure)
        for topic, (measure, rows_by_name) in topics.items()
        for name, rows in rows_by_name.items()
        if len(rows)
    }
