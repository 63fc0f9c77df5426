"""Where scores become decisions. `release.py experiment thresholds` compares other values."""

SURE = 0.95  # the probability from which Romansh is beyond doubt

LANGUAGE_ODDS = 0.15  # a language stays a candidate while it is this probable beside the best
VARIETY_ODDS = 0.2  # and if Romansh does, so does a variety beside the best variety

# A text's capitalised Romansh words are taken for names if the rest is foreign by this much.
LEAD_OVER_NAMES = 0.5

STRAY_GAP = 0.78  # how much better a stray word must score in another variety

# What a change of label must gain in score, by what stands between the two words.
CHANGE_IN_CLAUSE = 2.5
CHANGE_AT_STOP = 1.5
CHANGE_AT_QUOTE = 0.9
CHANGE_AT_LINE_BREAK = 1.2

# For context. `engine/chain.py` and `context.py` say what they mean.
HABITS = (0.0, 0.65, 0.9, 0.995)
NEW_HABIT = 1e-3
ASIDE = 0.02
FOREIGN_ASIDE = 0.5
EVENING = 0.2
