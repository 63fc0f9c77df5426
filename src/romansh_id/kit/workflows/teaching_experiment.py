"""How errors fall with the number of rows taught, and what that costs on other text."""

import random

import pandas as pd

from romansh_id.identifier import Identifier
from romansh_id.kit.benchmark.rows import DIALECT, FOREIGN, VALIDATION
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.evaluation.figures import percent
from romansh_id.kit.evaluation.held_out import romansh_test_rows, sentences_among
from romansh_id.kit.evaluation.probes.answers import accuracy, called_romansh
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.kit.training.damage import respelled

_SIZES = (0, 10, 30, 100, 300)
_DRAWS = 3

Trial = tuple[pd.DataFrame, pd.DataFrame]  # rows to teach, and rows of other documents


def curves(workspace: Workspace) -> dict[str, pd.DataFrame]:
    benchmark, model = workspace.benchmark(), Identifier.from_pretrained(workspace.model)
    dialect = benchmark.table(DIALECT, "train"), benchmark.table(DIALECT, "test")
    spellings = [_respelled(benchmark.table(*VALIDATION), draw) for draw in range(_DRAWS)]
    return {
        "teaching-dialect": _curve(model, benchmark, [dialect] * _DRAWS),
        "teaching-respelled": _curve(model, benchmark, spellings),
    }


def _respelled(rows: pd.DataFrame, draw: int) -> Trial:
    """Each variety gets a spelling of its own. Every second document is held out."""
    pairs = zip(rows.text, rows.label, strict=True)
    rows = rows.assign(text=[respelled(t, random.Random(f"{label}{draw}")) for t, label in pairs])
    is_taught = rows.document.isin(sorted(set(rows.document))[draw % 2 :: 2])
    return rows[is_taught], rows[~is_taught]


def _curve(model: Identifier, benchmark: Benchmark, trials: list[Trial]) -> pd.DataFrame:
    romansh = romansh_test_rows(benchmark)
    foreign = sentences_among(benchmark.table(FOREIGN, "test"))
    table = []
    for size in _SIZES:
        draws = []
        for draw, (offered, held_out) in enumerate(trials):
            rows = offered.sample(min(size, len(offered)), random_state=draw)
            taught = model.adapt(rows.text, rows.label) if size else model
            draws.append(
                {
                    "Errors on other texts": 1 - accuracy(taught, held_out),
                    "Errors on the taught rows": 1 - accuracy(taught, rows) if size else None,
                    "Errors on test-a to test-d": 1 - accuracy(taught, romansh),
                    "Foreign sentences called Romansh": called_romansh(taught, foreign),
                }
            )
        means = pd.DataFrame(draws, dtype=float).mean().map(percent, digits=2)
        table.append({"Rows taught": size, **means})
    return pd.DataFrame(table)
