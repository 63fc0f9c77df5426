"""Words as the engine finds them, each with a number."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from romansh_id.engine.arrays import Array
from romansh_id.engine.characters import ENTRIES, learn
from romansh_id.engine.codes import codes_of, lengths_of
from romansh_id.engine.compiling import Loop
from romansh_id.engine.inputs import batches
from romansh_id.engine.lookup import Index
from romansh_id.engine.repair import repair
from romansh_id.engine.splitting import IN_OTHER_SCRIPT, NAME, SILENT, split
from romansh_id.engine.weights import as_store
from romansh_id.text import folded

_SPLIT = Loop(split)
_NO_WORDS = Index.of(as_store(np.empty(0, np.int64), np.empty(0, np.uint32)))


class Bags(NamedTuple):
    """How often each text has each word, a row per text and a column per word."""

    capitalised: sparse.csr_array
    lower_case: sparse.csr_array
    names: sparse.csr_array  # by their role in the text

    @property
    def in_any_case(self) -> sparse.csr_array:
        return self.capitalised + self.lower_case


class Vocabulary:
    """A word's number is its place in `spellings` and `keys`. Both grow as texts are read."""

    def __init__(self) -> None:
        self.spellings: list[str] = []
        self._numbers: dict[int, int] = {}  # by key

    @property
    def keys(self) -> Array:
        return np.fromiter(self._numbers, np.int64, len(self._numbers))

    def bags(self, texts: Sequence[str]) -> Bags:
        """Count the words that are evidence. A text such as `l'` is one elided word."""
        text_numbers: list[int] = []
        word_numbers: list[int] = []
        capitals: list[bool] = []
        names: list[bool] = []
        done = 0
        for batch in batches(texts):
            # An apostrophe belongs to its word only before a letter. The letter is dropped below.
            is_elided = np.array([text.endswith("'") and " " not in text for text in batch])
            batch = [t + "a" if elided else t for t, elided in zip(batch, is_elided, strict=True)]
            codes = codes_of([repair(text) for text in batch])
            learn(codes)
            words = _SPLIT.fastest(len(codes))(codes, lengths_of(batch), ENTRIES, _NO_WORDS)
            wanted = (words.roles & SILENT == 0) & (words.keys != IN_OTHER_SCRIPT)
            lengths = np.diff(words.firsts)
            wanted[words.firsts[1:][is_elided & (lengths > 0)] - 1] = False
            chosen = np.flatnonzero(wanted)

            joined = codes.tobytes().decode("utf-32-le", "surrogatepass")
            places = zip(words.starts[chosen].tolist(), words.ends[chosen].tolist(), strict=True)
            for key, (start, end) in zip(words.keys[chosen].tolist(), places, strict=True):
                if key not in self._numbers:
                    self._numbers[key] = len(self.spellings)
                    self.spellings.append(folded(joined[start:end]))
                word_numbers.append(self._numbers[key])
                in_compound = joined[start - 1] == "-" and capitals[-1:] == [True]  # "S-chanf"
                capitals.append(joined[start].isupper() or in_compound)
            text_numbers += (done + np.repeat(np.arange(len(batch)), lengths)[chosen]).tolist()
            names += (words.roles[chosen] == NAME).tolist()
            done += len(batch)

        cells = (np.array(text_numbers, np.int32), np.array(word_numbers, np.int32))
        shape = (done, len(self.spellings))
        is_capital = np.array(capitals, np.float32)
        return Bags(
            capitalised=sparse.csr_array((is_capital, cells), shape),
            lower_case=sparse.csr_array((1 - is_capital, cells), shape),
            names=sparse.csr_array((np.array(names, np.float32), cells), shape),
        )

    def widened(self, matrix: sparse.csr_array) -> sparse.csr_array:
        """The matrix with a column for each word that has been met since it was made."""
        shape = (matrix.shape[0], len(self.spellings))
        return sparse.csr_array((matrix.data, matrix.indices, matrix.indptr), shape)
