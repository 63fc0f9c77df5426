"""Training a model, scoring it, and writing its folder."""

import json
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd
import sklearn

from romansh_id.engine.weights import (
    CONFIG,
    EMBEDDED,
    FORMAT,
    SKOPS,
    WEIGHTS,
    checksums,
    read_config,
)
from romansh_id.errors import InputError
from romansh_id.kit.benchmark.licences import is_non_commercial, is_restricted
from romansh_id.kit.benchmark.rows import LEXICON, NOT_ROMANSH
from romansh_id.kit.benchmark.stored import MASKED, Benchmark
from romansh_id.kit.evaluation import learned, report, results, scoring, systems
from romansh_id.kit.evaluation.leaderboard import BARE_FILE, RELEASED, YOURS
from romansh_id.kit.evaluation.results import Result
from romansh_id.kit.evaluation.workspace import EVALUATION, Workspace, check_output_folder
from romansh_id.kit.release import manual
from romansh_id.kit.release.cards import model_card
from romansh_id.kit.training import paper, released, sklearn_export
from romansh_id.kit.training.recipe import FineTuning, Recipe
from romansh_id.kit.workflows.evaluating import built_in
from romansh_id.storage.atomic import write_json, write_text
from romansh_id.storage.checksum import sha256_of
from romansh_id.storage.owned import OwnedFolder

RECIPES = {"released": RELEASED, "paper": "paper-svm"}  # with the name of the system that results
ENCODER = "encoder"
_EMBEDDED = Path("src", "romansh_id", "embedded")


def train(workspace: Workspace, recipe: str, masked: bool, output: Path | None) -> Result:
    benchmark = workspace.benchmark()
    suffix = MASKED if masked else ""
    name = RECIPES[recipe] + suffix
    folder = _output_folder(workspace, name, output)
    is_released = folder == (workspace.project / "model").resolve()
    if name == RELEASED:
        name = workspace.model_name
    print(f"Training {name} on the {benchmark.edition} edition in {workspace.dataset}")

    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        fit = _released if recipe == "released" else _paper
        note = fit(benchmark, "train" + suffix, draft)
        result = _score_and_describe(workspace, draft, name, note)
        _install(draft, folder, workspace.project / _EMBEDDED if is_released else None)
    if folder == workspace.model.resolve():
        manual.refresh(workspace)

    print(_against_the_release(workspace, result) if name == YOURS else report.as_text(result))
    if is_released:
        print(f"Wrote {folder}, and the same weights into the package")
    else:
        print(f"Wrote {folder}. The model inside the package is unchanged.")
        if recipe == "released":
            print(f"Use this one with --model {folder}, or with Identifier.from_pretrained.")
    return result


def train_encoder(
    workspace: Workspace, settings: FineTuning, masked: bool, output: Path | None
) -> None:
    """The folder is an ordinary transformers model, whose config also has the facts of ours."""
    from romansh_id.kit.training.encoder import fine_tune  # it needs torch

    benchmark = workspace.benchmark()
    suffix = MASKED if masked else ""
    folder = _output_folder(workspace, ENCODER + suffix, output)
    rows = paper.training_rows(benchmark.table("train" + suffix, "train"))
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        fine_tune(rows, benchmark.table("train" + suffix, "validation"), settings, draft)
        written = {path.name: sha256_of(path) for path in draft.iterdir() if path.name != CONFIG}
        facts = {"format": FORMAT, "sha256": written, "fine_tuning": asdict(settings)}
        facts |= _provenance(benchmark, ENCODER, rows, [])
        write_json(draft / CONFIG, json.loads((draft / CONFIG).read_bytes()) | facts)
        learned.save(rows, benchmark, draft)
        _install(draft, folder, None)
    print(f"Wrote {folder}. Score it with: python evaluate_model.py --model {folder}")


def _against_the_release(workspace: Workspace, yours: Result) -> str:
    try:
        return report.comparison(yours, built_in(workspace, RELEASED) | {"system": "released"})
    except InputError as error:  # it learned from the user's test rows
        return f"{report.as_text(yours)}\n\nNo comparison with the released model: {error}"


def rescore(workspace: Workspace) -> None:
    """Bring a model's figures up to date after the package's code has changed, without training."""
    config = read_config(workspace.model)
    if (config["signature"], config["recipe"]) != (workspace.benchmark().signature, "released"):
        raise InputError(f"{workspace.model} is of another build or recipe: run train.py")
    name, note = workspace.model_name, systems.RELEASED_NOTE
    result = _score_and_describe(workspace, workspace.model, name, note)
    manual.refresh(workspace)
    print(report.as_text(result))


def _score_and_describe(workspace: Workspace, folder: Path, name: str, note: str) -> Result:
    """Write the result and the card beside the model's files in `folder`."""
    benchmark = workspace.benchmark()
    predictor = systems.of_model(str(folder), None, benchmark, workspace.project / "model")
    result = scoring.evaluate_system(benchmark, name, note, predictor)
    if (folder / WEIGHTS).is_file():
        bare = systems.of_pipeline(sklearn_export.load(folder / SKOPS))
        bare_name = name.replace(RELEASED, BARE_FILE).replace(YOURS, f"{YOURS}-skops")
        result["skops_file"] = scoring.evaluate_system(
            benchmark, bare_name, systems.BARE_FILE_NOTE, bare
        )
    result["sha256"] = checksums(folder)
    results.save(result, folder / EVALUATION)
    write_text(folder / "README.md", model_card(folder, workspace.leaderboard(), {}))
    return result


def _output_folder(workspace: Workspace, name: str, output: Path | None) -> Path:
    default = workspace.model if name == RELEASED else workspace.project / "build" / name
    folder = (output or default).resolve()
    if folder in (EMBEDDED.resolve(), (workspace.project / _EMBEDDED).resolve()):
        raise InputError(f"{folder} is the package's copy of model/: choose another --output")
    may_be_released = name == RELEASED and workspace.is_release
    if folder == (workspace.project / "model").resolve() and not may_be_released:
        raise InputError(
            f"{folder} is for the default model of the plain open edition: choose another --output"
        )
    check_output_folder(folder, CONFIG, workspace.benchmark().edition)
    return folder


def released_inputs(
    benchmark: Benchmark, config: str = "train"
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows and the lexicon for `released.Trainer`."""
    romansh = benchmark.table(config, "train")
    tables = [romansh.assign(language=romansh.label)]
    tables += [benchmark.table(name, "train") for name in NOT_ROMANSH if name in benchmark.files]
    rows = pd.concat(tables)
    rows["kind"] = rows["kind"].fillna("") if "kind" in rows else ""
    return released.usable(rows), benchmark.table(*LEXICON)


def _released(benchmark: Benchmark, config: str, folder: Path) -> str:
    """Each recipe writes its model into `folder`, and returns its note for the leaderboard."""
    rows, lexicon = released_inputs(benchmark, config)
    learned.save(rows, benchmark, folder)
    trained = released.Trainer(rows, lexicon).fit(Recipe())
    sklearn_export.dump(sklearn_export.to_pipeline(trained), folder / SKOPS)
    facts = _provenance(benchmark, "released", rows, benchmark.info["lexicon_sources"])
    facts |= {"C": trained.recipe.c, "channel_weights": trained.channel_weights}
    trained.weights.save(folder, facts)
    return systems.RELEASED_NOTE


def _paper(benchmark: Benchmark, config: str, folder: Path) -> str:
    rows = paper.training_rows(benchmark.table(config, "train"))
    learned.save(rows, benchmark, folder)
    sklearn_export.dump(paper.compact(paper.fit(rows)), folder / SKOPS)
    facts = {"format": FORMAT, "sha256": checksums(folder)}
    write_json(folder / CONFIG, facts | _provenance(benchmark, "paper", rows, []))
    return f"The paper's recipe: `{config}`"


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


def _install(draft: Path, folder: Path, embedded: Path | None) -> None:
    """Put the finished files in place of an earlier model's, and remove the rest of those."""
    contents = {path.name: [path.read_bytes()] for path in draft.iterdir()}
    copies = [embedded / name for name in (WEIGHTS, CONFIG)] if embedded else []
    OwnedFolder.of_model(folder).replace(contents, copies)
