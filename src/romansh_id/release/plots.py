"""The pictures of the cards and the manual."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from romansh_id.evaluation.results import Result, confusion
from romansh_id.labels import NAMES
from romansh_id.storage.atomic import replacing


def _save(figure: Figure, path: Path) -> None:
    with replacing(path) as draft:
        figure.savefig(draft, dpi=110, metadata={"Software": None})


def confusion_matrix(result: Result, config: str, path: Path) -> None:
    counts = confusion(result, config)
    shares = counts.div(counts.sum(axis=1), axis=0).to_numpy()
    figure = Figure((5.4, 4.2), layout="constrained")
    axes = figure.subplots()
    axes.imshow(shares**0.5, cmap="Blues", vmin=0, vmax=1)  # the root lets rare errors show
    for (row, column), count in pd.DataFrame(counts.to_numpy()).stack().items():
        colour = "white" if shares[row, column] > 0.4 else "black"
        axes.text(column, row, count or "", ha="center", va="center", color=colour)
    axes.set_xticks(range(counts.shape[1]), counts.columns, rotation=35, ha="right")
    axes.set_yticks(range(len(counts)), counts.index)
    axes.set(title=config, xlabel="answer", ylabel="truth")
    _save(figure, path)


def accuracy_by_length(results: Mapping[str, Result], path: Path) -> None:
    figure = Figure((6.4, 4), layout="constrained")
    axes = figure.subplots()
    for name, result in results.items():
        lengths = list(map(int, result["snippets"]))
        axes.plot(lengths, [100 * v for v in result["snippets"].values()], "o-", label=name)
        axes.set_xticks(lengths)
    axes.set(xlabel="words in the snippet", ylabel="accuracy (%)", ylim=(None, 100))
    axes.grid(alpha=0.3)
    axes.legend()
    _save(figure, path)


def telling_features(features: Mapping[str, pd.Series], path: Path) -> None:
    figure = Figure((10, 6.5), layout="constrained")
    for axes, (label, weights) in zip(figure.subplots(2, 3).flat, features.items(), strict=False):
        colours = [
            "tab:orange" if name.startswith("word") else "tab:blue" for name in weights.index
        ]
        names = [
            name.partition("__")[2].replace(" ", "␣").replace("$", r"\$") for name in weights.index
        ]
        axes.barh(range(len(names)), weights, color=colours, tick_label=names)
        axes.invert_yaxis()
        axes.set_title(NAMES[label])
    figure.supxlabel("SVM weight: words in orange, character n-grams in blue", fontsize="medium")
    _save(figure, path)
