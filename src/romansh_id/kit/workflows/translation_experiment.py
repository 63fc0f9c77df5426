"""The variety report on three translation systems, and on the human translators."""

import json
from collections.abc import Iterator

import pandas as pd

from romansh_id.identifier import Identifier
from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import VALIDATION
from romansh_id.kit.benchmark.sources import wmt24pp
from romansh_id.kit.evaluation.figures import percent
from romansh_id.kit.evaluation.workspace import Workspace
from romansh_id.labels import NAMES
from romansh_id.report import VERDICTS, variety_report

_TITLES = ("In the variety", "Hybrid", "Another variety", "Not Romansh")


def systems(workspace: Workspace) -> pd.DataFrame:
    model, table = Identifier.from_pretrained(workspace.model), []
    for variety, system, texts in _translations(Upstream()):
        report = variety_report(texts, variety, model)
        labels = [row.label for row in report.rows.elements() if row.verdict in VERDICTS]
        table.append(
            {"Asked for": NAMES[variety], "System": system, "Rows": len(labels)}
            | {"Top label": percent(labels.count(variety) / len(labels))}
            | dict(zip(_TITLES, map(percent, map(report.share, VERDICTS)), strict=True))
            | {"Strays in 1,000 words": f"{report.strays_per_thousand:.1f}"}
        )
    return pd.DataFrame(table).sort_values("Asked for", kind="stable")


def _translations(upstream: Upstream) -> Iterator[tuple[str, str, list[str]]]:
    """Without the validation documents, which end each system's file and set the thresholds."""
    halves = next(f.path for f in upstream.files("wmt24pp") if f.path.suffix == ".json")
    documents = json.loads(halves.read_bytes())["second_half"]
    segments = [one for one in wmt24pp.segments(upstream) if one.document in documents]
    tested = [one for one in segments if one.part != VALIDATION]
    outputs = upstream.files("mt-outputs")
    for variety in dict(outputs):
        yield variety, "human translators", [one.versions[variety] for one in tested]
    for variety, path in outputs:
        name = "NLLB with a dictionary" if "nllb" in path.parent.name else path.parent.name
        yield variety, name, path.read_text("utf-8").splitlines()[: len(tested) - len(segments)]
