"""A transformers text-classification model as a system to score."""

import re

import pandas as pd
from tqdm import tqdm

from romansh_id.errors import InputError, needs_extra
from romansh_id.kit.benchmark.stored import parse_benchmark_label
from romansh_id.kit.evaluation.answers import Predictor, of_labels
from romansh_id.labels import OTHER, VARIETIES

_ROMANSH = "rm"  # without a variety, as a general identifier says it
_BATCH = 32
_MOST_TOKENS = 512


def of_classifier(name: str, revision: str | None) -> Predictor:
    with needs_extra("encoder"):
        import torch  # noqa: F401  (transformers imports without it, and fails later)
        from transformers import pipeline
    try:
        classify = pipeline("text-classification", name, revision=revision, top_k=None)
    except (OSError, ValueError) as error:
        raise InputError(f"could not load {name}: {error}") from error
    labels = {given: _label(given) for given in classify.model.config.id2label.values()}
    knows_varieties = set(VARIETIES) <= set(labels.values())
    romansh = [label for label in (*VARIETIES, _ROMANSH) if label in labels.values()]
    knows_foreign = not set(labels.values()) <= set(romansh)
    if not (knows_varieties or (_ROMANSH in romansh and knows_foreign)):
        raise InputError(
            f"the labels of {name} must include the six varieties, or rm beside other languages. "
            f"They are {', '.join(list(labels)[:12])}"
        )
    most_tokens = min(classify.tokenizer.model_max_length, _MOST_TOKENS)

    def answers(texts: list[str]) -> pd.DataFrame:
        by_length = sorted(set(texts), key=len)  # so that a batch needs little padding
        stream = (text for text in tqdm(by_length, leave=False, disable=None))
        found = classify(stream, batch_size=_BATCH, truncation=True, max_length=most_tokens)
        rows = [{each["label"]: each["score"] for each in scores} for scores in found]
        given = pd.DataFrame(rows, by_length).loc[texts].reset_index(drop=True)
        scores = given.T.groupby(labels).sum().T
        table = pd.DataFrame({"is_romansh": scores.idxmax(axis=1).isin(romansh)})
        if knows_varieties:
            table = of_labels(scores.drop(columns=_ROMANSH, errors="ignore").idxmax(axis=1))
            table["variety"] = scores[list(VARIETIES)].idxmax(axis=1)
        return table.assign(romansh_score=scores[romansh].sum(axis=1))

    return Predictor(answers, knows_foreign=knows_foreign)


def _label(name: str) -> str:
    """`LABEL_3` is what transformers calls the number that `load_dataset` gives."""
    if re.fullmatch(r"(rm|roh|romansh)([-_]latn)?", name.lower()):
        return _ROMANSH
    try:
        return parse_benchmark_label(name.removeprefix("LABEL_"), "")
    except InputError:
        return OTHER
