"""The front door."""

import os
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from romansh_id import segmentation
from romansh_id.engine.arrays import Array
from romansh_id.engine.inputs import as_text, batches
from romansh_id.engine.scoring import Scorer
from romansh_id.engine.weights import CONFIG, EMBEDDED, WEIGHTS, Weights, read_config
from romansh_id.errors import InputError
from romansh_id.explanation import Explanation
from romansh_id.prediction import Choices, Prediction, Predictions, softmax
from romansh_id.segmentation import Span
from romansh_id.storage.hub import locate

Labels = Iterable[str] | None


class Identifier:
    """A loaded model. Threads can share it, and it pickles as a reference to its files.

    Every method takes `labels`, tags or names, to choose among those alone. With
    `compiled=False` the first answer comes sooner and later ones far slower.
    """

    def __init__(self, weights: Weights, *, compiled: bool = True) -> None:
        self._weights, self._compiled = weights, compiled
        self._scorer = Scorer(weights, compiled)
        self._origin: tuple[str | None, str | None, str] | None = None

    @classmethod
    def from_pretrained(
        cls,
        folder_or_hub_id: str | os.PathLike[str] | None = None,
        revision: str | None = None,
        *,
        compiled: bool = True,
    ) -> "Identifier":
        """Load a folder or a Hub repository; with no name, the model inside the package."""
        name = folder_or_hub_id
        folder = EMBEDDED if name is None else locate(name, revision, [CONFIG, WEIGHTS])
        model = cls(Weights.load(folder), compiled=compiled)
        checksum = read_config(folder)["sha256"][WEIGHTS]
        if name is None:
            model._origin = (None, None, checksum)
        elif Path(name).expanduser().is_dir():
            model._origin = (str(folder), None, checksum)
        else:  # the Hub's cache names a folder after its commit
            model._origin = (str(name), folder.name, checksum)
        return model

    def identify(self, text: str | None, labels: Labels = None) -> Prediction:
        return self._predictions([self._scorer.texts([as_text(text)])], Choices.of(labels))[0]

    def identify_many(self, texts: Iterable[Any], labels: Labels = None) -> Predictions:
        """One prediction per text, in order: from a list, a generator or a table's column."""
        return self._predictions(map(self._scorer.texts, batches(texts)), Choices.of(labels))

    def explain(self, text: str | None, labels: Labels = None) -> Explanation:
        """Each word's evidence, with its offsets in `text`."""
        text, choices = as_text(text), Choices.of(labels)
        words = self._scorer.words(text)
        count = np.array([len(words.offsets)])
        [prediction] = self._predictions([(words.scores.sum(axis=0)[None], count)], choices)
        return Explanation(text, words, float(self._weights.scale(count)[0]), choices, prediction)

    def segment(self, text: str | None, labels: Labels = None) -> list[Span]:
        """Spans that cover `text` from end to end, each in one language or variety."""
        text, choices = as_text(text), Choices.of(labels)
        words = self._scorer.words(text)
        if not len(words.offsets):
            nothing = self.identify(None)
            return [Span(0, len(text), nothing.label, nothing.confidence)] if text else []
        firsts = segmentation.first_words(text, words, choices.columns, self._compiled)
        counts = np.diff(firsts, append=len(words.offsets))
        answers = self._predictions([(np.add.reduceat(words.scores, firsts), counts)], choices)
        cuts = segmentation.boundaries(text, words, firsts)
        return list(map(Span, cuts, cuts[1:], answers.labels, answers.confidences.tolist()))

    def _predictions(self, scored: Iterable[tuple[Array, Array]], choices: Choices) -> Predictions:
        """From batches of texts' summed scores and numbers of words."""
        values = [np.empty((0, len(choices.labels)))]
        for sums, words in scored:
            logits = (sums + self._weights.intercept) * self._weights.scale(words)[:, None]
            values.append(softmax(logits[:, choices.columns]) * (words > 0)[:, None])
        return Predictions(choices.labels, np.concatenate(values))

    def __reduce__(self) -> tuple[Any, ...]:
        return (_reopen, self._origin) if self._origin else (Identifier, (self._weights,))


@cache
def embedded() -> Identifier:
    return Identifier.from_pretrained()


@lru_cache(maxsize=2)
def _reopen(name: str | None, revision: str | None, checksum: str) -> Identifier:
    model = Identifier.from_pretrained(name, revision) if name else embedded()
    if model._origin != (name, revision, checksum):
        raise InputError(f"{name or 'the embedded model'} has changed since it was pickled")
    return model


def identify(text: str | None, labels: Labels = None) -> Prediction:
    """Which variety or language a text is in, by the model inside the package."""
    return embedded().identify(text, labels)


def identify_many(texts: Iterable[Any], labels: Labels = None) -> Predictions:
    """`identify` for each text, in order, and much faster than a loop."""
    return embedded().identify_many(texts, labels)
