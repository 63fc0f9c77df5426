"""What `context=True` gains where rows agree, and what it costs where they do not."""

import random
from collections.abc import Sequence

import numpy as np
import pandas as pd

from romansh_id.identifier import Identifier
from romansh_id.kit.evaluation.held_out import cut
from romansh_id.kit.evaluation.probes.answers import Figures, calibration_error
from romansh_id.kit.evaluation.probes.passages import Passages
from romansh_id.labels import NEIGHBOURS, VARIETIES

_PARAGRAPH_WORDS = 16
_AROUND = 10  # rows on each side of a lone row
_LONE_ROWS = 500


def sequences(prose: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Rows in the order in which a model is given them. Those without a label are not scored."""
    passages = Passages(prose, random.Random("context"))
    romansh = prose[prose.label.isin(VARIETIES)]

    def paragraphs(label: str) -> pd.DataFrame:
        texts = [passages.draw(label, words=_PARAGRAPH_WORDS) for _ in range(_LONE_ROWS)]
        return pd.DataFrame({"text": texts, "label": label})

    headings = cut(prose[prose.label.isin(NEIGHBOURS)], 2).sample(frac=1, random_state=0)
    return {
        "runs of ten": in_runs(romansh, 10),
        "runs of three": in_runs(romansh, 3),
        "shuffled with `other`": in_runs(prose, 1),
        "Vallader amid Puter": amid(paragraphs("rm-vallader"), ["rm-puter"], passages),
        "German amid Romansh": amid(paragraphs("de"), VARIETIES, passages),
        "foreign headings": amid(headings.head(_LONE_ROWS), VARIETIES, passages),
    }


def in_runs(rows: pd.DataFrame, length: int) -> pd.DataFrame:
    """The rows at random, in runs of one label. With a length of 1 they are simply shuffled."""
    shuffled = rows.sample(frac=1, random_state=0, ignore_index=True)
    place_in_label = shuffled.groupby("label").cumcount()
    runs = shuffled.groupby(["label", place_in_label // length]).ngroup().to_numpy()
    places = np.random.default_rng(0).permutation(runs.max() + 1)
    return shuffled.iloc[places[runs].argsort(kind="stable")]


def amid(lone: pd.DataFrame, hosts: Sequence[str], passages: Passages) -> pd.DataFrame:
    """Each `lone` row in the middle of twenty that have one of these labels."""
    rows = []
    for row in lone.itertuples():
        host = passages.rng.choice(hosts)
        around = [{"text": passages.draw(host)} for _ in range(2 * _AROUND)]
        rows += [*around[:_AROUND], {"text": row.text, "label": row.label}, *around[_AROUND:]]
    return pd.DataFrame(rows)


def measure(model: Identifier, rows: pd.DataFrame) -> Figures:
    is_scored = rows.label.notna().to_numpy()
    scored, together = rows[is_scored], model.identify_many(rows.text, context=True)
    answers = np.array(together.labels)[is_scored]
    is_right = scored.label.to_numpy() == answers
    return {
        "Errors alone": 100 * (scored.label != model.identify_many(scored.text).labels).mean(),
        "Errors in context": 100 * (1 - is_right.mean()),
        "Called Romansh in context": 100 * np.isin(answers, VARIETIES).mean(),
        "Calibration error": 100 * calibration_error(together.confidences[is_scored], is_right),
    }
