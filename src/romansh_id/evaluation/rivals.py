"""Other people's systems, behind the `rivals` extra."""

import tempfile
from pathlib import Path
from typing import Any

from romansh_id.corpus.benchmark import Benchmark
from romansh_id.errors import needs_extra
from romansh_id.evaluation.results import Predict
from romansh_id.training import paper

_PREFIX = "__label__"


def idiom_classifier(model: str) -> Predict:
    with needs_extra("rivals"):
        from romansh_idiom_classifier import RomanshIdiomClassifier
    classifier = RomanshIdiomClassifier(model=model)
    return lambda texts: list(map(classifier.predict, texts))


def fasttext_model(benchmark: Benchmark) -> Any:
    """Character 2-5-grams in 16 dimensions. One thread makes training repeatable."""
    with needs_extra("rivals"):
        from fasttext import train_supervised
    rows = paper.training_rows(benchmark.table("train", "train")).sample(frac=1, random_state=0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "train.txt")
        path.write_text("".join(_PREFIX + rows.label + " " + rows.text.str.lower() + "\n"), "utf-8")
        return train_supervised(
            str(path), minn=2, maxn=5, dim=16, epoch=25, lr=0.5, thread=1, verbose=0
        )


def fasttext(benchmark: Benchmark) -> Predict:
    model = fasttext_model(benchmark)

    def predict(texts: list[str]) -> list[str]:
        labels, _ = model.predict([text.lower() for text in texts])
        return [best.removeprefix(_PREFIX) for [best] in labels]

    return predict
