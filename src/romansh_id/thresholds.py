"""Where scores become decisions. `release.py experiment thresholds` compares other values."""

from typing import NamedTuple


class Thresholds(NamedTuple):
    sure: float = 0.93  # the probability from which Romansh is beyond doubt

    language_odds: float = 0.15  # a language is a candidate while this probable beside the best
    variety_odds: float = 0.2  # and if Romansh is, so is a variety beside the best variety

    name_weight: float = 0.4  # how much of a word's evidence for a language is left in a name
    stray_gap: float = 0.77  # how much better a stray word must score in another variety

    # For `variety_report`.
    short_row: int = 8  # up to so many words, a candidate is enough
    slip_rate: float = 0.03  # a row is no hybrid with one stray, and so many more per word
    unmixed_share: float = 2 / 3  # nor if this much of it is in one label

    # What a change of label must gain in score, by what stands between the two words.
    change_in_clause: float = 3.0
    change_at_stop: float = 1.5
    change_at_quote: float = 1.0
    change_at_speech: float = 0.6  # a quotation mark beside a stop or a comma
    change_at_break: float = 0.9
    change_of_variety: float = 2.0  # the least, wherever it is

    # For context. `engine/chain.py` and `context.py` say what they mean.
    habits: tuple[float, ...] = (0.0, 0.65, 0.9, 0.995)
    new_habit: float = 1e-3
    aside: float = 0.02
    foreign_aside: float = 2.0
    evening: float = 0.2


RELEASED_THRESHOLDS = Thresholds()
