"""Another system's answers: one `{"id": ..., "label": ...}` a line."""

from collections import defaultdict
from pathlib import Path

from romansh_id.corpus.benchmark import MASKED, Benchmark
from romansh_id.errors import InputError
from romansh_id.files.records import records
from romansh_id.labels import parse_label


def read_answers(path: Path, benchmark: Benchmark) -> dict[str, list[str]]:
    """Labels in row order for each test set that the file touches, which it must cover whole.

    A masked twin has the same ids, so its rows say so in a third field, `config`.
    """
    ids = {config: benchmark.table(config, "test").id.tolist() for config in benchmark.tests}
    home = {id: config for config in ids if not config.endswith(MASKED) for id in ids[config]}
    given: dict[str, dict[str, str]] = defaultdict(dict)
    for where, (id, label, config) in records(path, ["id"], ["label"], optional=["config"]):
        if id not in home:
            raise InputError(f"{where}: unknown id {id[:60]!r}; no test set of this build has it")
        config = config or home[id]
        if config not in ids or config.removesuffix(MASKED) != home[id]:
            raise InputError(f"{where}: id {id} belongs to {home[id]}, not {config[:60]!r}")
        if id in given[config]:
            raise InputError(f"{where}: duplicate id {id}")
        given[config][id] = parse_label(label, f"{where}, id {id}")
    if not given:
        raise InputError(f"{path.name} has no predictions")
    for config, labels in given.items():
        if missing := [id for id in ids[config] if id not in labels]:
            raise InputError(
                f"{path.name} is missing {len(missing)} of the ids of {config}, first {missing[0]}"
            )
    return {config: [given[config][id] for id in ids[config]] for config in ids if config in given}
