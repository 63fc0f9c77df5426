"""Training a model, scoring it, and writing its folder."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd
import sklearn

from romansh_id.corpus.benchmark import MASKED, Benchmark
from romansh_id.corpus.rows import FOREIGN, LEXICON, is_non_commercial, is_restricted
from romansh_id.engine.weights import CONFIG, FORMAT, SKOPS, WEIGHTS, checksums
from romansh_id.errors import InputError
from romansh_id.evaluation import report, results, systems
from romansh_id.evaluation.results import Predict, Result
from romansh_id.evaluation.workspace import EVALUATION, Workspace, check_output_folder
from romansh_id.identifier import Identifier
from romansh_id.release import pages, plots
from romansh_id.release.cards import model_card
from romansh_id.storage.atomic import replacing, write_json, write_text
from romansh_id.training import paper, released, sklearn_export

RECIPES = ("released", "paper")
_EMBEDDED = Path("src", "romansh_id", "embedded")


def train(workspace: Workspace, recipe: str, masked: bool, output: Path | None) -> Result:
    benchmark = workspace.benchmark()
    name = {"released": systems.RELEASED, "paper": "paper-svm"}[recipe] + MASKED * masked
    is_default = name == systems.RELEASED
    folder = (
        output or (workspace.model if is_default else workspace.project / "build" / name)
    ).resolve()
    is_released = folder == workspace.project / "model"
    if is_released and not (is_default and workspace.is_release):
        raise InputError(f"{folder} is for the default model of dataset/: choose another --output")
    check_output_folder(folder, CONFIG, benchmark.edition)
    print(f"Training {name} on the {benchmark.edition} edition in {workspace.dataset}")

    config = "train" + MASKED * masked
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        predict, note = (_released if recipe == "released" else _paper)(benchmark, config, draft)
        result = results.evaluate_system(benchmark, name, note, predict)
        result["sha256"] = checksums(draft)
        results.save(result, draft / EVALUATION)
        for test in results.main_tests(result["scores"]):
            plots.confusion_matrix(result, test, draft / f"confusion-{test}.png")
        write_text(
            draft / "README.md", model_card(draft, workspace.leaderboard(benchmark.signature), {})
        )
        _install(draft, folder, [path.name for path in draft.iterdir()])
        if is_released:
            _install(draft, workspace.project / _EMBEDDED, [WEIGHTS, CONFIG])
    if folder == workspace.model:
        pages.refresh(workspace)
    print(report.as_text(result), f"Wrote {folder}", sep="\n")
    return result


def released_inputs(
    benchmark: Benchmark, config: str = "train"
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows and the lexicon for `released.Trainer`."""
    romansh = benchmark.table(config, "train")
    rows = pd.concat([romansh.assign(language=romansh.label), benchmark.table(FOREIGN, "train")])
    return released.usable(rows), benchmark.table(*LEXICON)


def _released(benchmark: Benchmark, config: str, folder: Path) -> tuple[Predict, str]:
    rows, lexicon = released_inputs(benchmark, config)
    weights = released.Trainer(rows, lexicon).fit()
    sklearn_export.dump(sklearn_export.to_pipeline(weights), folder / SKOPS)
    weights.save(
        folder, _provenance(benchmark, "released", rows, benchmark.info["lexicon_sources"])
    )
    return systems.of_identifier(Identifier.from_pretrained(folder)), systems.RELEASED_NOTE


def _paper(benchmark: Benchmark, config: str, folder: Path) -> tuple[Predict, str]:
    rows = paper.training_rows(benchmark.table(config, "train"))
    sklearn_export.dump(paper.compact(paper.fit(rows)), folder / SKOPS)
    facts = {"format": FORMAT, "sha256": checksums(folder)}
    write_json(folder / CONFIG, facts | _provenance(benchmark, "paper", rows, []))
    return sklearn_export.load(folder / SKOPS).predict, f"`{config}`"


def _provenance(
    benchmark: Benchmark, recipe: str, rows: pd.DataFrame, lexicons: list[str]
) -> dict[str, Any]:
    used = rows.groupby(["source", "license"]).size().to_dict()
    sources = [
        source | {"rows": used.get((source["name"], source["license"]), 0)}
        for source in benchmark.info["sources"]
        if (source["name"], source["license"]) in used or source["name"] in lexicons
    ]
    limited = any(is_restricted(s["license"]) or is_non_commercial(s["license"]) for s in sources)
    return {
        "recipe": recipe,
        "edition": benchmark.edition,
        "signature": benchmark.signature,
        "license": "other" if limited else "mit",
        "scikit-learn": sklearn.__version__,
        "sources": sources,
    }


def _install(draft: Path, folder: Path, names: list[str]) -> None:
    """Copy finished files over a model's. Until `config.json` follows, it refuses to load."""
    for name in sorted(names, key=CONFIG.__eq__):
        with replacing(folder / name) as copy:
            shutil.copyfile(draft / name, copy)
    for stale in [*folder.glob("confusion-*.png"), *folder.glob(WEIGHTS)]:
        if stale.name not in names:
            stale.unlink()
