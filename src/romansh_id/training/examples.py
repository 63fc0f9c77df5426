"""The texts on which the SVM learns: held-out sentences, their snippets, and gibberish."""

import random
import string

import pandas as pd

from romansh_id.labels import NEIGHBOURS, OTHER, VARIETIES, label_of
from romansh_id.text import sentences, snippets, without_accents

# Most sentences per language and fold, and the weight of each. The weights set the balance
# between missing Romansh and calling a foreign text Romansh: that of the unseen languages
# holds their rate near 1% in the folds.
_SHARES = {
    "variety": (1000, 1.0),
    "neighbour": (400, 1.0),
    "other": (200, 0.15),
    "unseen": (200, 0.9),
}
_SNIPPETS = {5: 0.5, 3: 0.3, 1: 0.05}  # words, and weight relative to a sentence
_FOREIGN_SNIPPETS = 0.3
_UNACCENTED = 0.2
_GIBBERISH = (600, 0.2)
_LONGEST = 60  # words


def examples(rows: pd.DataFrame, unseen: set[str], seed: int) -> pd.DataFrame:
    """Columns `text`, `label` and `weight`. `unseen` languages stand in for unknown ones."""
    rng = random.Random(seed)
    found = [(gibberish(rng), OTHER, _GIBBERISH[1]) for _ in range(_GIBBERISH[0])]
    for language, group in rows.groupby("language"):
        label, romansh = label_of(language), language in VARIETIES
        kind = "variety" if romansh else "neighbour" if language in NEIGHBOURS else "other"
        most, weight = _SHARES["unseen" if language in unseen else kind]
        texts = rng.sample(group.text.tolist(), min(most, len(group)))
        pieces = [s for text in texts for s in sentences(text) if len(s.split()) <= _LONGEST]
        for sentence in rng.sample(pieces, min(most, len(pieces))):
            found.append((sentence, label, weight))
            found.append((without_accents(sentence), label, weight * _UNACCENTED))
            if language in unseen:
                continue
            for length, share in _SNIPPETS.items():
                short = snippets(sentence, length)[: None if romansh and length > 1 else 2]
                share *= 1 if romansh else _FOREIGN_SNIPPETS
                found += [(snippet, label, weight * share) for snippet in short]
    return pd.DataFrame(found, columns=["text", "label", "weight"])


def gibberish(rng: random.Random) -> str:
    """Random letters, or fingers wandering along one row of a keyboard."""
    keys = rng.choice([string.ascii_lowercase] * 3 + ["qwertzuiop", "asdfghjkl", "yxcvbnm"])
    lengths = [rng.randint(2, 10) for _ in range(rng.randint(1, 8))]
    return " ".join("".join(rng.choices(keys, k=length)) for length in lengths)
