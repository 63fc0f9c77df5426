"""The experiments by name. Each returns a table for the manual."""

import random
from collections.abc import Callable

import numpy as np
import pandas as pd

from romansh_id.corpus.rows import FOREIGN, VALIDATION
from romansh_id.engine.weights import SKOPS
from romansh_id.evaluation import probes
from romansh_id.evaluation.figures import percent
from romansh_id.evaluation.held_out import cut, main_tests, romansh_test_rows
from romansh_id.evaluation.scoring import romansh_rates
from romansh_id.evaluation.workspace import Workspace
from romansh_id.identifier import Identifier
from romansh_id.labels import OTHER
from romansh_id.release import markdown
from romansh_id.text import without_accents
from romansh_id.training import released, sklearn_export
from romansh_id.training.examples import gibberish
from romansh_id.workflows import paper_experiments
from romansh_id.workflows.training import released_inputs

_INGREDIENTS = {
    "frequencies": "frequency lists",
    "dictionaries": "dictionaries",
    "text": "Romansh running text",
    "letters": "letter groups",
    "strays": "cleaning of the frequency lists",
    "names": "discount on names",
    "loanwords": "discount on German and English words",
    "unaccented": "accent-free twins",
    "unseen": "languages held out while weighing",
}


def ablation(workspace: Workspace) -> pd.DataFrame:
    """On validation data, like every choice that shaped the model."""
    benchmark = workspace.benchmark()
    trainer = released.Trainer(*released_inputs(benchmark))
    own, foreign = benchmark.table(*VALIDATION), benchmark.table(FOREIGN, "validation")
    sets = {"Sentences": own, "5 words": cut(own, 5), "No accents": _unaccented(own)}
    rows = []
    for left_out in [None, *_INGREDIENTS]:
        model = Identifier(trainer.fit([left_out] if left_out else []))
        answers = model.identify_many(foreign.text).labels
        rates = romansh_rates(foreign.assign(answer=answers), benchmark)["called_romansh"]
        rows.append(
            {"Model": f"without {_INGREDIENTS[left_out]}" if left_out else "as released"}
            | {name: percent(1 - probes.accuracy(model, texts), 2) for name, texts in sets.items()}
            | {"Unseen called Romansh": percent(rates.get("unseen"), 2)}
        )
    return pd.DataFrame(rows)


def robustness(workspace: Workspace) -> pd.DataFrame:
    benchmark, model = workspace.benchmark(), Identifier.from_pretrained(workspace.model)
    rows, foreign = romansh_test_rows(benchmark), benchmark.table(FOREIGN, "test")
    rng = random.Random("probe")  # training seeds are the fold numbers
    noise = pd.DataFrame({"text": [gibberish(rng) for _ in range(2000)], "label": OTHER})
    raw = [*rows.text, *foreign.text]
    bare = sklearn_export.load(workspace.model / SKOPS).predict(raw)
    calibration = {
        **{c: benchmark.table(c, "test") for c in main_tests(benchmark.tests)},
        "three-word snippets": cut(rows, 3),
        "single words": cut(rows, 1),
    }
    shares = {
        "Accuracy on all Romansh test rows": probes.accuracy(model, rows),
        "The same with accents left out": probes.accuracy(model, _unaccented(rows)),
        "Random letters called `other`": probes.accuracy(model, noise),
        "Raw test rows with the same label from `model.skops`": float(
            np.mean(bare == model.identify_many(raw).labels)
        ),
        "`segment`: characters right, paragraphs on their own lines": probes.mixed_accuracy(
            model, rows, foreign, "\n"
        ),
        "`segment`: characters right, paragraphs run together": probes.mixed_accuracy(
            model, rows, foreign, " "
        ),
        "`segment`: documents in one variety left whole": probes.left_whole(model, rows),
    }
    figures = {name: f"{percent(share, 2)}%" for name, share in shares.items()} | {
        f"Calibration error, {name}": f"{probes.calibration_error(model, texts):.3f}"
        for name, texts in calibration.items()
    }
    return pd.DataFrame(figures.items(), columns=["Measure", "Result"])


def _unaccented(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(text=rows.text.map(without_accents))


EXPERIMENTS: dict[str, Callable[[Workspace], pd.DataFrame]] = {
    "baselines": paper_experiments.baselines,
    "search": paper_experiments.hyperparameters,
    "masking": paper_experiments.masking,
    "features": paper_experiments.features,
    "telling": paper_experiments.telling,
    "masker": paper_experiments.masker,
    "ablation": ablation,
    "robustness": robustness,
}


def run(workspace: Workspace, name: str) -> None:
    table = markdown.table(EXPERIMENTS[name](workspace))
    print(table, end="\n\n")
    if workspace.is_release:
        markdown.fill(workspace.project, {name: table})
