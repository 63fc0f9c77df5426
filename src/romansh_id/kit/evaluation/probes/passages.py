"""Running text with a known label, put together from rows."""

import random

import pandas as pd


class Passages:
    """Each passage of `other` is in one language."""

    def __init__(self, rows: pd.DataFrame, rng: random.Random) -> None:
        self._rng = rng
        languages = rows.get("language", rows.label).fillna(rows.label)
        self._texts: dict[str, list[list[str]]] = {}
        for (label, _), texts in rows.text.groupby([rows.label.to_numpy(), languages.to_numpy()]):
            self._texts.setdefault(label, []).append(texts.tolist())
        self.labels = list(self._texts)

    def draw(self, label: str, *, characters: int = 0, words: int = 0) -> str:
        """Whole rows at random: one, or as many as make so many characters and words."""
        texts = self._rng.choice(self._texts[label])
        passage = self._rng.choice(texts)
        while len(passage) < characters or len(passage.split()) < words:
            passage += " " + self._rng.choice(texts)
        return passage
