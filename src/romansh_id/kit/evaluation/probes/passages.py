"""Running text with a known label, put together from rows."""

import random

import pandas as pd


class Passages:
    """Each passage of `other` is in one language."""

    def __init__(self, rows: pd.DataFrame, rng: random.Random) -> None:
        self.rng = rng
        languages = rows.language.fillna(rows.label)
        self._texts: dict[str, list[list[str]]] = {}
        for (label, _), texts in rows.text.groupby([rows.label, languages]):
            self._texts.setdefault(label, []).append(texts.tolist())

    def draw(self, label: str, *, characters: int = 0, words: int = 0) -> str:
        """Whole rows at random: one, or as many as make so many characters and words."""
        texts = self.rng.choice(self._texts[label])
        passage = self.rng.choice(texts)
        while len(passage) < characters or len(passage.split()) < words:
            passage += " " + self.rng.choice(texts)
        return passage
