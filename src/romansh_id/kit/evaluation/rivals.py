"""Other people's systems, behind the `rivals` extra."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import pandas as pd
from scipy.special import logsumexp

from romansh_id.errors import needs_extra
from romansh_id.kit.benchmark.stored import Benchmark
from romansh_id.kit.evaluation.answers import Predictor, of_labels
from romansh_id.kit.training import paper
from romansh_id.labels import VARIETIES

_PREFIX = "__label__"
_NO_SIGN = -1e9  # the score of a text for which a system does not even consider Romansh


def idiom_classifier_system(model: str) -> Predictor:
    """Its Romansh score is the log-odds of the six varieties together, by its own softmax."""
    with needs_extra("rivals"):
        from romansh_idiom_classifier import RomanshIdiomClassifier
    classifier = RomanshIdiomClassifier(model=model)

    def answers(texts: list[str]) -> pd.DataFrame:
        scores = pd.DataFrame(map(classifier.score, texts))
        romansh, foreign = scores[list(VARIETIES)], scores.drop(columns=list(VARIETIES))
        return of_labels(scores.idxmax(axis=1).tolist()).assign(
            variety=romansh.idxmax(axis=1),
            romansh_score=logsumexp(romansh, axis=1) - logsumexp(foreign, axis=1),
        )

    return Predictor(answers)


def cld2() -> Predictor:
    """Its Romansh score ranks its default's hits above its best guesses, and each by its score."""
    with needs_extra("rivals"):
        import pycld2

    def romansh_score(text: str, best_effort: bool) -> float:
        _, size, languages = pycld2.detect(text, bestEffort=best_effort)
        _, code, percent, score = languages[0]
        return size * percent * score if code == "rm" else _NO_SIGN

    def answer(text: str) -> tuple[bool, float]:
        text = "".join(c if c.isprintable() else " " for c in text)  # it refuses control characters
        if (score := romansh_score(text, best_effort=False)) != _NO_SIGN:
            return True, score
        return False, -1 / (1 + max(romansh_score(text, best_effort=True), 0))

    return _detector(answer)


def heliport() -> Predictor:
    """Its Romansh score is the lead of Romansh over the best other language."""
    with needs_extra("rivals"):
        from heliport import Identifier
    identifier = Identifier()

    def answer(text: str) -> tuple[bool, float]:
        penalties = dict(identifier.identify_topk_with_score(text, 10))
        romansh = penalties.pop("roh", None)
        lead = _NO_SIGN if romansh is None else min(penalties.values()) - romansh
        return identifier.identify(text) == "roh", lead

    return _detector(answer)


def _detector(answer: Callable[[str], tuple[bool, float]]) -> Predictor:
    """A system that knows Romansh as one language."""
    return Predictor(
        lambda texts: pd.DataFrame(map(answer, texts), columns=["is_romansh", "romansh_score"])
    )


def fasttext(benchmark: Benchmark) -> Predictor:
    """Character 2-5-grams in 16 dimensions. One thread makes training repeatable."""
    with needs_extra("rivals"):
        from fasttext import train_supervised
    rows = paper.training_rows(benchmark.table("train", "train")).sample(frac=1, random_state=0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "train.txt")
        path.write_text("".join(_PREFIX + rows.label + " " + rows.text.str.lower() + "\n"), "utf-8")
        model = train_supervised(
            str(path), minn=2, maxn=5, dim=16, epoch=25, lr=0.5, thread=1, verbose=0
        )

    def answers(texts: list[str]) -> pd.DataFrame:
        labels, _ = model.predict([text.lower() for text in texts])
        return of_labels([best.removeprefix(_PREFIX) for [best] in labels])

    return Predictor(answers)
