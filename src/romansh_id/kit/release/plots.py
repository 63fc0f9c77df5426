"""The pictures of the cards and the manual."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from romansh_id.kit.evaluation.leaderboard import FOREIGN_TEXT, Leaderboard
from romansh_id.kit.evaluation.results import Result, confusion
from romansh_id.kit.evaluation.romansh_track import ROMANSH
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
    for (row, column), count in np.ndenumerate(counts.to_numpy()):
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
        snippets = result["among_six"]["snippets"]
        lengths = [int(length) for length in snippets]
        axes.plot(lengths, [100 * accuracy for accuracy in snippets.values()], "o-", label=name)
        axes.set_xticks(lengths)
    axes.set(xlabel="words in the snippet", ylabel="accuracy among the six (%)", ylim=(None, 100))
    axes.grid(alpha=0.3)
    axes.legend()
    _save(figure, path)


def romansh_or_not(board: Leaderboard, path: Path) -> None:
    """Each system's curve, and a dot where its default lies."""
    figure = Figure((10, 4), layout="constrained")
    panels = figure.subplots(1, len(FOREIGN_TEXT), sharey=True)
    for axes, (config, title) in zip(panels, FOREIGN_TEXT.items(), strict=True):
        for name, track in board.detectors().items():
            if curve := track.get("curves", {}).get(config):
                found = [100 * share for share in curve.values()]
                [line] = axes.plot([int(hits) for hits in curve], found, label=name)
                default = {
                    group: hits / rows for group, (hits, rows) in track["default"].items() if rows
                }
                axes.plot(10_000 * default[config], 100 * default[ROMANSH], "o", c=line.get_color())
        axes.set(title=title, xscale="log", xlabel="false hits in 10,000", ylim=(0, 102))
        axes.grid(alpha=0.3)
    panels[0].set_ylabel("Romansh found (%)")
    panels[0].legend(loc="lower right")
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
