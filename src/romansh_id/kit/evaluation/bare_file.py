"""`model.skops` on its own, beside the package that it is an export of."""

from pathlib import Path

from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.evaluation.answers import Predictor
from romansh_id.kit.evaluation.held_out import ranked_tests
from romansh_id.kit.evaluation.systems import of_pipeline
from romansh_id.kit.training import sklearn_export


def compare(path: Path, package: Predictor, benchmark: Benchmark) -> dict[str, dict[str, float]]:
    """For each Romansh test set, the file's accuracy and how often it agrees with the package."""
    bare = of_pipeline(sklearn_export.load(path))
    figures = {}
    for config in ranked_tests(benchmark.tests):
        rows = benchmark.table(config, "test")
        own, packaged = bare.answers(rows.text.tolist()), package.answers(rows.text.tolist())
        figures[config] = {
            "accuracy": float((own.answer == rows.label).mean()),
            "agreement": float((own.answer == packaged.answer).mean()),
            "accuracy_among_six": float((own.variety == rows.label).mean()),
            "agreement_among_six": float((own.variety == packaged.variety).mean()),
        }
    return figures
