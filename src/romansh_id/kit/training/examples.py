"""The texts to learn from: sentences, whole, cut and damaged, and names, code and gibberish.

The weights say what text we expect. The shorter a text is, the less likely it is to be Romansh.
"""

import random
import re
import string
from typing import NamedTuple

import pandas as pd

from romansh_id.kit.benchmark.rows import NO_LANGUAGE
from romansh_id.kit.training import damage
from romansh_id.labels import NEIGHBOURS, OTHER, VARIETIES
from romansh_id.text import without_accents
from romansh_id.tokens import sentences, snippets


class Quota(NamedTuple):
    most: int  # texts in one fold
    weight: float  # of each


class Example(NamedTuple):
    text: str
    language: str
    weight: float
    shows_variety: bool = False
    is_respelled: bool = False


_PER_VARIETY = Quota(1000, 1.0)
_PER_NEIGHBOUR = Quota(600, 0.7)
_PER_OTHER_LANGUAGE = Quota(500, 0.13)
_PER_KIND_WITHOUT_LANGUAGE = Quota(3000, 1.25)  # code, people, places
_GIBBERISH = Quota(1500, 0.2)
_DICTIONARY_WORDS = Quota(1000, 0.35)

# By the words in a snippet: how many one sentence gives, and their weight relative to it.
_ROMANSH_SNIPPETS = {5: Quota(12, 0.6), 3: Quota(20, 0.55), 2: Quota(3, 0.8), 1: Quota(3, 0.11)}
_FOREIGN_SNIPPETS = {5: Quota(1, 0.5), 3: Quota(1, 1.2), 2: Quota(1, 0.9), 1: Quota(1, 0.3)}
_WITHOUT_ACCENTS = 0.2
_AMONG_NAMES = 0.045
_DAMAGED = 0.1

_LONGEST_SENTENCE = 60  # words
_CAPITALISED_RUN = re.compile(r"(?<=[a-z] )[A-Z][\w-]+(?: [A-Z][\w-]+)*")
_NOUN_OF_NOUN = re.compile(r"\b\w{4,} d[aei]\w{0,4}(?: l[ae]s?)? \w{4,}")  # "chasa da scola"


def examples(rows: pd.DataFrame, lexicon: pd.DataFrame, seed: int) -> pd.DataFrame:
    """A sample of the rows, whole and in pieces, with the columns of `Example`."""
    rng = random.Random(seed)
    found = [Example(gibberish(rng), OTHER, _GIBBERISH.weight) for _ in range(_GIBBERISH.most)]
    found += _dictionary_words(rng, lexicon)
    names = romansh_names(rows)
    for (language, _), texts in rows.groupby(["language", "kind"]).text:
        if language == NO_LANGUAGE:
            most, weight = _PER_KIND_WITHOUT_LANGUAGE
            found += [Example(text, NO_LANGUAGE, weight) for text in _sample(rng, [*texts], most)]
        elif language in VARIETIES:
            found += _romansh(rng, [*texts], str(language))
        else:
            found += _foreign(rng, [*texts], str(language), names)
    return pd.DataFrame(found, columns=Example._fields)


def gibberish(rng: random.Random) -> str:
    """Random letters, or fingers wandering along one row of a keyboard."""
    keys = rng.choice([string.ascii_lowercase] * 3 + ["qwertzuiop", "asdfghjkl", "yxcvbnm"])
    lengths = [rng.randint(2, 10) for _ in range(rng.randint(1, 8))]
    return " ".join("".join(rng.choices(keys, k=length)) for length in lengths)


def _romansh(rng: random.Random, texts: list[str], variety: str) -> list[Example]:
    most, weight = _PER_VARIETY
    found = []
    for sentence in _sentences(rng, texts, most):
        versions = [(sentence, 1.0), (without_accents(sentence), _WITHOUT_ACCENTS)]
        versions += _snippets(rng, sentence, _ROMANSH_SNIPPETS)
        found += [Example(text, variety, weight * share, True) for text, share in versions]
        found += _damaged(rng, sentence, variety, weight)
    return found


def _foreign(
    rng: random.Random, texts: list[str], language: str, names: list[str]
) -> list[Example]:
    most, weight = _PER_NEIGHBOUR if language in NEIGHBOURS else _PER_OTHER_LANGUAGE
    found = []
    for sentence in _sentences(rng, texts, most):
        versions = [(sentence, 1.0), *_snippets(rng, sentence, _FOREIGN_SNIPPETS)]
        if language in NEIGHBOURS and names:
            versions.append((among_names(rng, sentence, names), _AMONG_NAMES))
            versions.append((around_a_name(rng, sentence, names), _AMONG_NAMES))
        found += [Example(text, language, weight * share) for text, share in versions]
        found += _damaged(rng, sentence, language, weight)
    return found


def _damaged(rng: random.Random, sentence: str, language: str, weight: float) -> list[Example]:
    weight *= _DAMAGED
    return [
        Example(damage.with_spaces_lost(sentence, rng), language, weight),
        Example(damage.with_typos(sentence, rng), language, weight),
        Example(damage.respelled(sentence, rng), language, weight, is_respelled=True),
    ]


def _dictionary_words(rng: random.Random, lexicon: pd.DataFrame) -> list[Example]:
    """People also ask about single words that no corpus has."""
    most, weight = _DICTIONARY_WORDS
    listed = lexicon[lexicon.in_dictionary]
    chosen = listed.iloc[rng.sample(range(len(listed)), min(most, len(listed)))]
    return [Example(entry.word, entry.language, weight) for entry in chosen.itertuples()]


def romansh_names(rows: pd.DataFrame) -> list[str]:
    """Places in the Grisons, and from Romansh sentences: names, and phrases made into names."""
    names = rows.text[rows.kind == "grisons-place"].tolist()
    for text in rows.text[rows.language.isin(VARIETIES)]:
        names += _CAPITALISED_RUN.findall(text)
        names += [phrase[0].upper() + phrase[1:] for phrase in _NOUN_OF_NOUN.findall(text)]
    return sorted(set(names))


def among_names(rng: random.Random, sentence: str, names: list[str]) -> str:
    """A few of the sentence's words with Romansh names between them, as in a headline."""
    words = sentence.split()[: rng.randint(2, 6)]
    for _ in range(rng.randint(1, 3)):
        words.insert(rng.randint(0, len(words)), rng.choice(names))
    return " ".join(words)


def around_a_name(rng: random.Random, sentence: str, names: list[str]) -> str:
    """A short sentence, or the start of a long one, with one Romansh name somewhere in it."""
    words = sentence.rstrip(".").split()[: rng.randint(3, 8)]
    words.insert(rng.randint(0, len(words)), rng.choice(names))
    return " ".join(words) + "."


def _sentences(rng: random.Random, texts: list[str], most: int) -> list[str]:
    found = [sentence for text in _sample(rng, texts, most) for sentence in sentences(text)]
    return _sample(rng, [s for s in found if len(s.split()) <= _LONGEST_SENTENCE], most)


def _snippets(
    rng: random.Random, sentence: str, quotas: dict[int, Quota]
) -> list[tuple[str, float]]:
    found = []
    for length, (most, share) in quotas.items():
        found += [(snippet, share) for snippet in _sample(rng, snippets(sentence, length), most)]
    return found


def _sample(rng: random.Random, texts: list[str], most: int) -> list[str]:
    return rng.sample(texts, min(most, len(texts)))
