"""The settings of training, in one place."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    """`release.py experiment constants` and `ablation` vary these, on validation data."""

    # What a word's rate in a variety is made of.
    text_weight: float = 0.2  # of the training text, against the frequency list
    unlisted_factor: float = 0.1  # what is left of a list's rate if the dictionary lacks the word
    dictionary_rate: float = 1e-6  # what a dictionary's entry adds
    twin_share: float = 0.15  # of a word's rate, for its spelling without accents
    misfiled_margin: float = 2.0  # such text comes in bursts, so twice its mean is taken off
    least_foreign_rate: float = 2e-6  # a rarer word that Romansh lacks counts as unknown
    text_floor: float = 5e-4  # the training text is small: rates far below this say little
    # A word that is capitalised this often is a name.
    name_share: float = 0.8
    # Any word may turn up in any language, at this share of its best rate.
    borrowing: float = 3e-4

    # The weight of an example in a language that the counts have not seen.
    unseen_weight: float = 5.0
    relative_weight: float = 2.5  # of an example in one of RELATIVES
    relative_words: int = 6  # if it is this long
    # The weight of a Romansh example in "which language?". It trades misses against false hits.
    romansh_weight: float = 1.0
    respelled_weight: float = 3.0  # of Romansh in a made-up spelling, beyond that of foreign text
    agreement: float = 0.85  # how much a text loses, as Romansh, if its words fit no one variety
    c: float = 0.1  # of the SVM
    decay: float = 1.0  # of the network's weights

    # The letters of an unknown word.
    letter_power: float = 0.75  # a word counts for its letters by this power of its rate
    run_together: float = 0.4  # the weight of text without spaces, beside that of single words
    unseen_group_rate: float = 1e-5  # added in `other`: a group that no language has speaks for it
    letter_weight: float = 0.12  # of their log-odds
    letter_damping: float = 10.0  # see `engine/unknown.py`

    # The examples expect few single words to be Romansh, but some people ask about nothing else.
    # These keep the confidence on very short texts low enough for them too.
    least_variety_temperature: float = 0.27
    least_language_temperature: float = 0.4

    # Sources that the ablation switches off.
    frequency_lists: bool = True
    dictionaries: bool = True


@dataclass(frozen=True)
class FineTuning:
    """The settings of the recipe `encoder`. This encoder is small enough for a CPU."""

    encoder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    epochs: int = 8
    learning_rate: float = 1e-4
