"""What a system says about texts: a table with a row per text, and those columns that it can fill.

answer          its label by default
variety         its choice among the six varieties
is_romansh      whether it takes the text for Romansh by default
is_sure         the same by a stricter setting, meant for building a corpus
romansh_score   any number that is higher the more it takes the text for Romansh
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pandas as pd

from romansh_id.labels import VARIETIES, parse_label

Ids = Sequence[str] | None


class Predictor(NamedTuple):
    answers: Callable[[list[str]], pd.DataFrame]
    # Its choice among the six for texts that follow one another, or do so within each id.
    varieties_in_context: Callable[[list[str], Ids], Sequence[str]] | None = None
    knows_foreign: bool = True  # if not, it is spared the foreign test sets


def of_labels(labels: Sequence[str]) -> pd.DataFrame:
    """With nothing but labels, a label outside Romansh is a wrong choice among the six."""
    parsed = {label: parse_label(label, "the system's answers") for label in set(labels)}
    answer = pd.Series([parsed[label] for label in labels], dtype="str")
    return pd.DataFrame({"answer": answer, "variety": answer, "is_romansh": answer.isin(VARIETIES)})
