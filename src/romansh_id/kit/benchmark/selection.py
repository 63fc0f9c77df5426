"""Which rows enter the benchmark, and the proof that none leaks from test into training."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from operator import attrgetter

from romansh_id.errors import InputError
from romansh_id.kit.benchmark.cleaning import clean
from romansh_id.kit.benchmark.rows import FOREIGN, OWN, TEST_B, VALIDATION, Part, Row
from romansh_id.labels import VARIETIES, label_of
from romansh_id.tokens import sentences, text_key

# These never reach training, so that they show how an unknown language is treated.
ONLY_IN = {
    **dict.fromkeys(["gl", "pms", "scn", "da", "eu", "hu"], "test"),
    **dict.fromkeys(["srd", "cs", "mt"], "validation"),
}
_FOREIGN_HELD_OUT = 1000  # rows per language and split, so that no language decides a rate
_BALANCED = (VALIDATION, TEST_B)
_QUOTED_WORDS = 8  # shorter sentences recur by chance


class Selection:
    """Cleans rows and removes those that do not belong, counting each reason in `dropped`.

    Where rows clash, the earlier one stays: test comes before validation and train, and within
    each the benchmark's rows before a user's.
    """

    def __init__(self, rows: Iterable[Row], corrections: Mapping[str, str]) -> None:
        self.dropped: Counter[str] = Counter()
        self.rows = list(rows)
        for row in self.rows:
            row.text = clean(row.text)
            row.set_id()
        self._correct(corrections)
        self.rows.sort(key=lambda row: (row.part.stage, row.domain == OWN, row.id, row.part))
        self._keys = {row.id: text_key(row.text) for row in self.rows}

        self._keep([row for row in self.rows if self._keys[row.id]], "no words")
        self._keep(self._unambiguous(), "same text under two labels")
        self._keep(self._first_of_each_text(), "duplicate")
        self._keep(self._unquoted(), "shares a sentence with a held-out text")
        self._move_unseen_languages()
        self._keep(
            [row for row in self.rows if may_be_in_its_split(row)],
            "language is held out of training",
        )
        foreign_limits = {
            Part(FOREIGN, split): _FOREIGN_HELD_OUT for split in ("validation", "test")
        }
        self._keep(self._within(foreign_limits), "beyond a foreign language's held-out share")
        self._keep(self._within({part: self._rarest(part) for part in _BALANCED}), "balancing")
        self.rows.sort(key=attrgetter("part", "document", "id"))

    def _keep(self, kept: list[Row], reason_for_the_rest: str) -> None:
        if len(kept) < len(self.rows):
            self.dropped[reason_for_the_rest] += len(self.rows) - len(kept)
        self.rows = kept

    def _correct(self, corrections: Mapping[str, str]) -> None:
        if unknown := corrections.keys() - {row.id for row in self.rows}:
            raise InputError(f"the corrections name a row that no source has: {min(unknown)}")
        kept = []
        for row in self.rows:
            if row.id in corrections:
                row.language = corrections[row.id]
                in_romansh_config = row.part.config != FOREIGN
                if (row.language in VARIETIES) != in_romansh_config:
                    continue
            kept.append(row)
        self._keep(kept, "corrected to a label that its config does not hold")

    def _unambiguous(self) -> list[Row]:
        """A user's row gives way to the benchmark's, so that it cannot change a test set."""
        in_all_rows = defaultdict(set)
        in_benchmark_rows = defaultdict(set)
        for row in self.rows:
            in_all_rows[self._keys[row.id]].add(label_of(row.language))
            if row.domain != OWN:
                in_benchmark_rows[self._keys[row.id]].add(label_of(row.language))
        kept = []
        for row in self.rows:
            labels = in_all_rows if row.domain == OWN else in_benchmark_rows
            if len(labels[self._keys[row.id]]) == 1:
                kept.append(row)
        return kept

    def _first_of_each_text(self) -> list[Row]:
        first: dict[str, Row] = {}
        for row in self.rows:
            first.setdefault(self._keys[row.id], row)
        return list(first.values())

    def _unquoted(self) -> list[Row]:
        """The rows whose long sentences are in no earlier split."""
        first_split: dict[str, str] = {}
        kept = []
        for row in self.rows:
            long_sentences = self._long_sentences(row)
            for sentence in long_sentences:
                first_split.setdefault(sentence, row.part.split)
            if all(first_split[sentence] == row.part.split for sentence in long_sentences):
                kept.append(row)
        return kept

    def _long_sentences(self, row: Row) -> list[str]:
        pieces = sentences(row.text)
        keys = [self._keys[row.id]] if len(pieces) == 1 else map(text_key, pieces)
        return [key for key in keys if len(key.split()) >= _QUOTED_WORDS]

    def _move_unseen_languages(self) -> None:
        """A row stays where it is if its document has translations that need it there."""
        shared = {row.document for row in self.rows if row.language not in ONLY_IN}
        for row in self.rows:
            if row.language in ONLY_IN and row.document not in shared:
                row.part = Part(row.part.config, ONLY_IN[row.language])

    def _rarest(self, part: Part) -> int:
        sizes = Counter(row.language for row in self.rows if row.part == part)
        return min(sizes.values(), default=0)

    def _within(self, rows_per_language: Mapping[Part, int]) -> list[Row]:
        """The first so many rows of each language in these parts, and all rows of the others."""
        seen: Counter[tuple[Part, str]] = Counter()
        kept = []
        for row in self.rows:
            seen[row.part, row.language] += 1
            if seen[row.part, row.language] <= rows_per_language.get(row.part, len(self.rows)):
                kept.append(row)
        return kept


def may_be_in_its_split(row: Row) -> bool:
    return row.language not in ONLY_IN or ONLY_IN[row.language] == row.part.split


def check_leaks(rows: Iterable[Row]) -> None:
    """Fail if a text, or a document with its translations, is in two of train, validation, test."""
    first: dict[tuple[str, str], Row] = {}
    for row in rows:
        for what, value in (("text", text_key(row.text) or row.text), ("document", row.document)):
            other = first.setdefault((what, value), row)
            if other.part.split != row.part.split:
                raise InputError(
                    f"leak: {row.id} in {'/'.join(row.part)} has the same {what} as {other.id} "
                    f"in {'/'.join(other.part)} (document {row.document})"
                )
