"""The front door."""

import os
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from itertools import islice, repeat
from operator import length_hint
from pathlib import Path
from typing import Any

import numpy as np

import romansh_id
from romansh_id import adapting
from romansh_id.context import in_context
from romansh_id.engine.arrays import Array
from romansh_id.engine.features import ANSWER, VARIETY_COUNT
from romansh_id.engine.inputs import as_text, batches, column_values
from romansh_id.engine.scoring import Scored, Scorer
from romansh_id.engine.weights import CONFIG, EMBEDDED, WEIGHTS, Weights, read_config
from romansh_id.errors import InputError
from romansh_id.explanation import Explanation
from romansh_id.history import LEARNED, NO_HISTORY, History
from romansh_id.labels import CLASSES, choices, parse_variety
from romansh_id.prediction import Prediction, Predictions
from romansh_id.segmentation import Span, spans_of
from romansh_id.storage.hub import locate
from romansh_id.strays import Checked, Stray, checks_of
from romansh_id.thresholds import RELEASED_THRESHOLDS, Thresholds

Context = bool | Iterable[Any] | None
Labels = Iterable[str] | None


class Identifier:
    """A loaded model. Threads can share it, and it pickles as a reference to any files.

    Every method takes `labels`, tags or names, to choose among those alone. With
    `compiled=False` the first answer comes sooner and later ones far slower.
    """

    def __init__(
        self,
        weights: Weights,
        *,
        compiled: bool = True,
        thresholds: Thresholds = RELEASED_THRESHOLDS,
        history: History = NO_HISTORY,
    ) -> None:
        self._weights, self._compiled, self._thresholds = weights, compiled, thresholds
        self._scorer, self._history = Scorer(weights, thresholds, compiled), history
        self._origin: tuple[str | None, str | None, str] | None = None

    @classmethod
    def from_pretrained(
        cls,
        folder_or_hub_id: str | os.PathLike[str] | None = None,
        revision: str | None = None,
        *,
        compiled: bool = True,
    ) -> Identifier:
        """Load a folder or a Hub repository; with no name, the model inside the package."""
        name = folder_or_hub_id
        folder = EMBEDDED if name is None else locate(name, revision, [CONFIG, WEIGHTS, LEARNED])
        model = cls(Weights.load(folder), compiled=compiled, history=History.load(folder))
        checksum = read_config(folder)["sha256"][WEIGHTS]
        if name is None:
            model._origin = (None, None, checksum)
        elif Path(name).expanduser().is_dir():
            model._origin = (str(folder), None, checksum)
        else:  # the Hub's cache names a folder after its commit
            model._origin = (str(name), folder.name, checksum)
        return model

    @property
    def version(self) -> str:
        """The package's, and the start of the weights' SHA-256: what to cite beside a result."""
        weights = self._origin[2][:12] if self._origin else "unsaved"
        return f"romansh-id {romansh_id.__version__}, weights {weights}"

    def adapt(
        self,
        texts: Iterable[Any] = (),
        labels: Iterable[str] = (),
        *,
        words: adapting.WordLists | None = None,
    ) -> Identifier:
        """A new model that has also learned these texts, one label each, and these word lists.

        `words` holds entries for the varieties' dictionaries, as in `{"rm-puter": ["chesa"]}`.
        Of rows with the same words, those with the commonest label count; the rest get a warning.
        """
        weights, history = adapting.adapted(
            self._weights, self._history, texts, labels, {} if words is None else words
        )
        return Identifier(
            weights, compiled=self._compiled, thresholds=self._thresholds, history=history
        )

    def save_pretrained(self, folder: str | os.PathLike[str]) -> None:
        """For `from_pretrained` and `--model`. The folder is new, empty, or a taught model's."""
        adapting.save(self._weights, self._history, Path(folder).expanduser())

    @property
    def has_dictionaries(self) -> bool:
        """`check` needs them, and a model of format 1 has none."""
        return self._weights.has_dictionaries

    def identify(self, text: str | None, labels: Labels = None) -> Prediction:
        allowed, answers = choices(labels), np.zeros((1, ANSWER))
        self._scorer.score([as_text(text)], allowed, answers, in_detail=False)
        return Prediction.of(allowed, self._thresholds, answers)

    def identify_many(
        self, texts: Iterable[Any], labels: Labels = None, *, context: Context = False
    ) -> Predictions:
        """One prediction per text, in order: from a list, a generator or a table's column.

        With `context=True` the texts follow one another, as a document's sentences do, and inform
        each other. With one id per text, only those with the same id do.
        """
        alone = self._each_alone(column_values(texts), choices(labels))
        is_switch = isinstance(context, bool | np.bool_ | None)
        if is_switch and not context:
            return alone
        ids = None if is_switch else _one_id_each(context, len(alone))
        (weighed,) = in_context([(alone, ids)])
        return weighed

    def explain(self, text: str | None, labels: Labels = None) -> Explanation:
        """Each word's evidence, with its offsets in `text`."""
        text, allowed = as_text(text), choices(labels)
        scored, answers = self._in_detail([text], allowed)
        prediction = Prediction.of(allowed, self._thresholds, answers)
        return Explanation(text, scored, self._weights, allowed, prediction)

    def segment(self, text: str | None, labels: Labels = None) -> list[Span]:
        """Spans that cover `text` from end to end, each in one language or variety."""
        return self.segment_many([as_text(text)], labels)[0]

    def segment_many(self, texts: Iterable[Any], labels: Labels = None) -> list[list[Span]]:
        allowed = choices(labels)
        found = []
        for batch in batches(texts):
            scored, _ = self._in_detail(batch, allowed)
            found += spans_of(batch, scored)
        return found

    def check(self, text: str | None, variety: str) -> list[Stray]:
        """The words of `text` that belong to other varieties than this one."""
        return self.check_many([as_text(text)], variety)[0]

    def check_many(self, texts: Iterable[Any], variety: str) -> list[list[Stray]]:
        _, checks = self.examine(texts, repeat(parse_variety(variety)))
        return [checked.strays for checked in checks]

    def examine(
        self, texts: Iterable[Any], varieties: Iterable[str]
    ) -> tuple[Predictions, list[Checked]]:
        """For `variety_report`: identify each text and check it against its tag, in one pass."""
        if not self.has_dictionaries:
            raise InputError("this model has format 1, which holds no dictionaries: train it again")
        rows, gap, varieties = self._weights.rows, self._thresholds.stray_gap, iter(varieties)
        pieces, checks = [np.zeros((0, ANSWER))], list[Checked]()
        for batch in batches(texts):
            scored, answers = self._in_detail(batch, CLASSES)
            own, best = list(islice(varieties, len(batch))), answers[:, :VARIETY_COUNT].argmax(1)
            checks += checks_of(batch, own, best, scored, rows, gap)
            pieces.append(answers)
        return Predictions(CLASSES, self._thresholds, np.concatenate(pieces)), checks

    def _each_alone(self, texts: Iterable[Any], allowed: tuple[str, ...]) -> Predictions:
        """The answers are written in place: new memory costs more than scoring does."""
        answers, done = np.zeros((length_hint(texts), ANSWER)), 0
        for batch in batches(texts):
            end = done + len(batch)
            if end > len(answers):
                answers.resize((end, ANSWER), refcheck=False)
            self._scorer.score(batch, allowed, answers[done:end], in_detail=False)
            done = end
        return Predictions(allowed, self._thresholds, answers[:done])

    def _in_detail(self, texts: list[str], allowed: tuple[str, ...]) -> tuple[Scored, Array]:
        answers = np.zeros((len(texts), ANSWER))
        scored = self._scorer.score(texts, allowed, answers, in_detail=True)
        assert scored
        return scored, answers

    def __reduce__(self) -> tuple[Any, ...]:
        if self._origin:
            return _reopen, (*self._origin, self._compiled)
        make = partial(
            Identifier, compiled=self._compiled, thresholds=self._thresholds, history=self._history
        )
        return make, (self._weights,)


def _one_id_each(context: Any, count: int) -> list[Any]:
    try:
        ids = list(column_values(context))
        if any(hasattr(kind, "as_py") for kind in set(map(type, ids))):  # Arrow's wrappers
            ids = [id.as_py() for id in ids]
        set(ids)  # they must be hashable
    except TypeError:
        raise TypeError("context takes True, or a column with one id per text") from None
    if len(ids) != count:
        raise InputError(f"context has {len(ids):,} ids for {count:,} texts: give one per text")
    return ids


@cache
def embedded() -> Identifier:
    return Identifier.from_pretrained()


@lru_cache(maxsize=2)
def _reopen(
    name: str | None, revision: str | None, checksum: str, compiled: bool = True
) -> Identifier:
    is_default = name is None and compiled
    model = (
        embedded() if is_default else Identifier.from_pretrained(name, revision, compiled=compiled)
    )
    if model._origin != (name, revision, checksum):
        raise InputError(f"{name or 'the embedded model'} has changed since it was pickled")
    return model


def identify(text: str | None, labels: Labels = None) -> Prediction:
    """Which variety or language a text is in, by the model inside the package."""
    return embedded().identify(text, labels)


def identify_many(
    texts: Iterable[Any], labels: Labels = None, *, context: Context = False
) -> Predictions:
    """`identify` for each text, in order, and much faster than a loop. See `Identifier`."""
    return embedded().identify_many(texts, labels, context=context)
