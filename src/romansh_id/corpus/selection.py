"""Which rows enter the benchmark, and the proof that none leaks from test into training."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter

from romansh_id.corpus.cleaning import clean
from romansh_id.corpus.rows import FOREIGN, OWN, TEST_B, VALIDATION, Row, digest
from romansh_id.errors import InputError
from romansh_id.labels import VARIETIES, label_of
from romansh_id.text import sentences, words

# These never reach training, so that they show how an unknown language is treated.
ONLY_IN = dict.fromkeys(["gl", "pms", "scn", "da", "eu", "hu"], "test") | dict.fromkeys(
    ["srd", "cs", "mt"], "validation"
)
_FOREIGN_HELD_OUT = 1000  # rows per language and split, so that no language decides a rate
_BALANCED = (VALIDATION, TEST_B)
_QUOTED_WORDS = 8  # shorter sentences recur by chance


class Selection:
    """Cleans rows and removes those that do not belong, counting each reason in `dropped`."""

    def __init__(self, rows: Iterable[Row], corrections: Mapping[str, str]) -> None:
        self.dropped: Counter[str] = Counter()
        self.rows = list(rows)
        for row in self.rows:
            row.text = clean(row.text)
            row.id = f"{row.source.name}-{digest(row.document, row.language, row.text)}"
        self._correct(corrections)
        self.rows.sort(key=lambda row: (row.part.stage, row.domain == OWN, row.id, row.part))
        self._keys = {row.id: text_key(row.text) for row in self.rows}

        self._keep("no words", lambda row: bool(self._keys[row.id]))
        self._keep_unambiguous()
        self._keep_first("duplicate", lambda row: self._keys[row.id], 1)
        self._keep_unquoted()
        self._keep_foreign_held_out()
        self._balance()
        self.rows.sort(key=attrgetter("part", "document", "id"))

    def _keep(self, reason: str, wanted: Callable[[Row], bool]) -> None:
        kept = list(filter(wanted, self.rows))
        self.dropped += Counter({reason: len(self.rows) - len(kept)})
        self.rows = kept

    def _keep_first(self, reason: str, group: Callable[[Row], object], most: int) -> None:
        """Keep `most` rows of each group. Rows whose group is None all stay."""
        seen: Counter[object] = Counter()

        def wanted(row: Row) -> bool:
            key = group(row)
            seen[key] += 1
            return key is None or seen[key] <= most

        self._keep(reason, wanted)

    def _correct(self, corrections: Mapping[str, str]) -> None:
        if unknown := corrections.keys() - {row.id for row in self.rows}:
            raise InputError(f"the corrections name a row that no source has: {min(unknown)}")
        for row in self.rows:
            row.language = corrections.get(row.id, row.language)
        self._keep(
            "corrected to a label that its config does not hold",
            lambda row: (
                row.id not in corrections
                or (row.language in VARIETIES) != (row.part.config == FOREIGN)
            ),
        )

    def _keep_unambiguous(self) -> None:
        """A user's row gives way to the benchmark's, so that it cannot change a test set."""
        labels = defaultdict(set)
        for row in self.rows:
            for seen_by_own in {True, row.domain == OWN}:
                labels[self._keys[row.id], seen_by_own].add(label_of(row.language))
        self._keep(
            "same text under two labels",
            lambda row: len(labels[self._keys[row.id], row.domain == OWN]) == 1,
        )

    def _keep_unquoted(self) -> None:
        stages: dict[str, int] = {}

        def wanted(row: Row) -> bool:
            parts = sentences(row.text)
            keys = [self._keys[row.id]] if len(parts) == 1 else map(text_key, parts)
            long = [key for key in keys if key.count(" ") + 1 >= _QUOTED_WORDS]
            return all([stages.setdefault(key, row.part.stage) == row.part.stage for key in long])  # noqa: C419

        self._keep("shares a sentence with a held-out text", wanted)

    def _keep_foreign_held_out(self) -> None:
        trained_on = {row.document for row in self.rows if row.language not in ONLY_IN}
        for row in self.rows:
            if row.language in ONLY_IN and row.document not in trained_on:
                row.part = row.part._replace(split=ONLY_IN[row.language])
        self._keep(
            "language is held out of training",
            lambda row: ONLY_IN.get(row.language, row.part.split) == row.part.split,
        )
        self._keep_first(
            "beyond a foreign language's held-out share",
            lambda row: (
                (row.part, row.language)
                if row.part.config == FOREIGN and row.part.split != "train"
                else None
            ),
            _FOREIGN_HELD_OUT,
        )

    def _balance(self) -> None:
        for part in _BALANCED:
            sizes = Counter(row.language for row in self.rows if row.part == part)
            self._keep_first(
                "balancing",
                lambda row, part=part: row.language if row.part == part else None,  # type: ignore[misc]
                min(sizes.values(), default=0),
            )


def text_key(text: str) -> str:
    """Texts with the same key differ in case, punctuation, numbers or links at most."""
    return " ".join(words(text))


def check_leaks(rows: Iterable[Row]) -> None:
    """Fail if a text, or a document with its translations, is in two of train, validation, test."""
    first: dict[tuple[str, str], Row] = {}
    for row in rows:
        for key in (("text", text_key(row.text)), ("document", row.document)):
            other = first.setdefault(key, row)
            if other.part.split != row.part.split:
                raise InputError(
                    f"leak: {row.id} in {'/'.join(row.part)} has the same {key[0]} as {other.id} "
                    f"in {'/'.join(other.part)} (document {row.document})"
                )
