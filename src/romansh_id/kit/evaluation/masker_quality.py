"""How well a masker finds names, estimated without a labelled set of them."""

import re
from collections.abc import Sequence

from romansh_id.kit.benchmark.masking import Masker
from romansh_id.text import LETTER
from romansh_id.tokens import sentences

_TOKEN = re.compile(f"{LETTER}{{2,}}")


def estimate(masker: Masker, english: Sequence[str], romansh: Sequence[str]) -> dict[str, float]:
    """Precision and recall over words, against the names that a translation shares with its source.

    A shared name is capitalised inside an English sentence and spelt the same in Romansh. Names
    that were translated count as mistakes, so the precision is a lower bound.
    """
    names_found = names_in_all = masked_in_all = 0
    for source, text, spans in zip(english, romansh, masker.names(romansh), strict=True):
        inside = (word for sentence in sentences(source) for word in _TOKEN.findall(sentence)[1:])
        names = {word for word in inside if word[0].isupper() and not word.isupper()}
        for token in _TOKEN.finditer(text):
            is_name = token[0] in names
            is_masked = any(start <= token.start() < end for start, end in spans)
            names_in_all += is_name
            masked_in_all += is_masked
            names_found += is_name and is_masked
    return {
        "precision": names_found / max(masked_in_all, 1),
        "recall": names_found / max(names_in_all, 1),
    }
