"""The dataset card and the model card, from stored figures alone."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from huggingface_hub import DatasetCardData, EvalResult, ModelCardData

from romansh_id.engine.weights import read_config
from romansh_id.kit.benchmark.rows import FOREIGN, LEXICON, NOT_ROMANSH, WILD
from romansh_id.kit.benchmark.stored import LICENSE, class_names, columns_of
from romansh_id.kit.evaluation import report, results
from romansh_id.kit.evaluation.held_out import main_tests, ranked_tests
from romansh_id.kit.evaluation.leaderboard import Leaderboard
from romansh_id.kit.evaluation.workspace import EVALUATION
from romansh_id.kit.release.markdown import render
from romansh_id.labels import NAMES, VARIETIES

# Repository ids by "dataset", "model", "page" and "space", known once there is a namespace.
Links = Mapping[str, str]

_LANGUAGES: dict[str, Any] = {"language": ["rm"], "language_bcp47": list(VARIETIES)}
_TAGS = ["language-identification", "romansh"]
_METRICS = {"accuracy": "Accuracy", "macro_f1": "Macro-F1", "weighted_f1": "Weighted F1"}


def dataset_card(info: dict[str, Any], board: Leaderboard, links: Links) -> str:
    data = DatasetCardData(
        pretty_name=f"Romansh variety identification ({info['edition']} edition)",
        license="other",
        license_name="per-source",
        license_link=LICENSE,
        task_categories=["text-classification"],
        tags=_TAGS,
        configs=[_config(config, splits) for config, splits in info["files"].items()],
        dataset_info=[
            {"config_name": config, "features": _features(config, info)}
            for config in info["files"]
            if config != LEXICON.config
        ],
        **_LANGUAGES,
    )
    romansh = [config for config in info["files"] if config not in NOT_ROMANSH]
    return render(
        "dataset.md",
        metadata=data.to_yaml(),
        info=info,
        edition=info["edition"],
        counts=_counts(info, romansh).T.rename(columns=NAMES).reset_index(names="Split"),
        foreign=_counts(info, [FOREIGN]).reset_index(names="Language"),
        wild=_counts(info, [WILD]).reset_index(names="Kind"),
        dropped=pd.DataFrame(info["dropped"].items(), columns=["Reason", "Rows"]),
        board=board,
        links=links,
    )


def _config(name: str, paths: Mapping[str, str]) -> dict[str, Any]:
    config: dict[str, Any] = {"config_name": name}
    if name == "train":
        config["default"] = True
    config["data_files"] = [{"split": split, "path": path} for split, path in paths.items()]
    return config


def _counts(info: dict[str, Any], configs: list[str]) -> pd.DataFrame:
    """A column for each split of these configs, and a row for each label, language or kind."""
    counts = {part: n for part, n in info["counts"].items() if part.split("/")[0] in configs}
    return pd.DataFrame(counts).fillna(0).astype(int).sort_index()


def _features(config: str, info: dict[str, Any]) -> list[dict[str, Any]]:
    names = class_names(config, info["counts"])
    label = {"class_label": {"names": {str(number): name for number, name in enumerate(names)}}}
    columns = columns_of(config)
    return [{"name": name, "dtype": label if name == "label" else "string"} for name in columns]


def model_card(folder: Path, board: Leaderboard, links: Links, package: str = "") -> str:
    """`package` is the archive for pip that lies beside a published card."""
    config, result = read_config(folder), results.load(folder / EVALUATION)
    tests = main_tests(result["scores"])
    data = ModelCardData(
        model_name=result["system"],
        license=config["license"],
        # For "sklearn" the Hub would show a snippet that no longer runs, and count no downloads.
        library_name="romansh-id",
        pipeline_tag="text-classification",
        tags=[*_TAGS, "scikit-learn"],
        datasets=[links["dataset"]] if links else None,
        eval_results=[
            EvalResult(
                task_type="text-classification",
                dataset_type=links.get("dataset", "romansh-id-benchmark"),
                dataset_name=f"Romansh variety identification ({config['edition']} edition)",
                dataset_config=test,
                dataset_split="test",
                metric_type=metric,
                metric_name=name,
                metric_value=round(result["scores"][test][metric], 4),
            )
            for test in tests
            for metric, name in _METRICS.items()
        ],
        **_LANGUAGES,
    )
    return render(
        "model.md",
        metadata=data.to_yaml(),
        config=config,
        result=result,
        edition=config["edition"],
        tests=tests,
        confusion=results.confusion(result, *ranked_tests(tests)).reset_index(names="Truth"),
        package=package,
        bare_file=result.get("skops_file"),
        report=report,
        best=board.accuracy().filter(["#", "System", "Mean"]).head(5),
        links=links,
    )
