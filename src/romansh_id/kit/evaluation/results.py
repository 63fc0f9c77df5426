"""One system's scores, as a small JSON document. `scoring.py` fills it.

system, training_data   its name, and what it learned from
signature, test_sets    the build that it was scored on, and the file of each test set
scores, snippets        by its default call: per config, and per snippet length
among_six               the same two, when it chooses among the six varieties
romansh_or_not, context the other tracks; empty where it lacks the answers for them
skops_file              for a model of ours, the whole result of its bare `model.skops`
"""

import json
import re
from pathlib import Path
from typing import Any

import pandas as pd

from romansh_id.kit.benchmark.rows import NOT_ROMANSH, UNRANKED, WILD
from romansh_id.kit.benchmark.stored import OWN_TEST, Files, signature_of
from romansh_id.kit.evaluation.held_out import ranked_tests
from romansh_id.labels import NAMES, VARIETIES
from romansh_id.storage.atomic import write_text
from romansh_id.storage.versioned import read_versioned

# Raise this when a stored result would be read differently, and keep reading the older formats.
FORMAT = 2
_STARTS_A_LINE = re.compile(
    r'"[\w-]+":\{"rows"|"(snippets|among_six|romansh_or_not|context|skops_file)":'
)

Result = dict[str, Any]
Call = dict[str, Any]  # `scores` and `snippets`: a result itself, or its `among_six`
Scores = dict[str, Any]  # of one call on one config


def save(result: Result, path: Path) -> None:
    write_text(path, as_json(result))


def as_json(result: Result) -> str:
    """One config a line: small, and readable in a diff."""
    return _STARTS_A_LINE.sub(r"\n\g<0>", json.dumps(result, separators=(",", ":"))) + "\n"


def load(path: Path) -> Result:
    """Format 1 has the default call alone, which then stands for the choice among the six too."""
    result = read_versioned(path, FORMAT, "a result file")
    among_six = {"scores": result["scores"], "snippets": result["snippets"]}
    return {"test_sets": {}, "among_six": among_six, "romansh_or_not": {}, "context": {}} | result


def test_sets(files: Files) -> dict[str, str]:
    """A file is named after its rows, so the same name means the same test set."""
    return {config: splits["test"] for config, splits in files.items() if "test" in splits}


def comparable(result: Result, files: Files) -> Result | None:
    """As much of a result as rests on test sets that a build with these files has unchanged."""
    scored_on = result["test_sets"] or _test_sets_of_format_1(result["signature"], files)
    current = test_sets(files)
    unchanged = {config for config, path in current.items() if scored_on.get(config) == path}
    ranked = set(ranked_tests(current))
    same_romansh = ranked <= unchanged and ranked == set(ranked_tests(scored_on))
    same_foreign = current.keys() & NOT_ROMANSH <= unchanged

    def kept(call: Call) -> Call:
        scores = {config: row for config, row in call["scores"].items() if config in unchanged}
        return {"scores": scores, "snippets": call["snippets"] if same_romansh else {}}

    result = {
        **result,
        **kept(result),
        "test_sets": current,
        "among_six": kept(result["among_six"]),
        "romansh_or_not": result["romansh_or_not"] if same_romansh and same_foreign else {},
        "context": result["context"] if same_romansh else {},
    }
    return result if result["scores"] or result["romansh_or_not"] else None


def _test_sets_of_format_1(signature: str, files: Files) -> dict[str, str]:
    """It names only its build. That may be this one, or this one before configs were added."""
    for added in [UNRANKED, (*UNRANKED, WILD), (*UNRANKED, WILD, OWN_TEST)]:
        earlier = {config: files[config] for config in files if not config.startswith(added)}
        if signature_of(earlier) == signature:
            return test_sets(earlier)
    return {}


def confusion(result: Result, *configs: str) -> pd.DataFrame:
    """The default call's counts by true label and answer, with all that is not Romansh as one."""
    rows = [row for config in configs for row in result["scores"][config]["per_label"].items()]
    counts = pd.DataFrame([row["answers"] for _, row in rows], [label for label, _ in rows])
    counts = counts.groupby(level=0, sort=False).sum()
    table = counts.reindex(columns=list(VARIETIES)).rename(columns=NAMES)
    table["Not Romansh"] = counts.sum(axis=1) - table.sum(axis=1)
    return table.rename(index=NAMES).fillna(0).astype(int)
