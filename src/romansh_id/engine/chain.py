"""The loop that passes evidence along a sequence of rows: a hidden Markov model, both ways.

The hidden state is a label and a habit. A habit is how likely a row is to keep the label of the
row before it. The pass weighs the habits by how well they explain the rows. The first habit is 0:
the rows come in no order, each label as often as the document has it, and lend each other nothing.
"""

import numpy as np

from romansh_id.engine.arrays import Array
from romansh_id.engine.compiling import inlined


def neighbours_odds(
    likelihoods: Array,
    unordered: Array,
    opens: Array,
    habits: Array,
    new_habit: float,
    aside: float,
    odds: Array,
) -> None:
    """Fill `odds` with what a document's other rows say of each row's label: 1 on average.

    `unordered` is each row's likelihood under the first habit, and `opens` marks each document's
    first row. With the chance `aside`, a row is a quotation that has nothing to do with its
    neighbours, which limits how far they can overrule it.
    """
    count, labels = likelihoods.shape
    from_before = np.empty((count, len(habits), labels))
    belief = np.empty((len(habits), labels))
    for row in range(count):
        if opens[row]:
            belief[:] = 1.0
        for habit in range(len(habits)):
            for label in range(labels):
                from_before[row, habit, label] = belief[habit, label]
        _step(belief, likelihoods[row], unordered[row], habits, new_habit, aside)

    for row in range(count - 1, -1, -1):
        if row == count - 1 or opens[row + 1]:
            belief[:] = 1.0
        total = 0.0
        for label in range(labels):
            both = 0.0
            for habit in range(len(habits)):
                both += from_before[row, habit, label] * belief[habit, label]
            odds[row, label] = both
            total += both
        for label in range(labels):
            odds[row, label] = (1 - aside) * labels * odds[row, label] / total + aside
        _step(belief, likelihoods[row], unordered[row], habits, new_habit, aside)


@inlined
def _step(
    belief: Array,
    likelihood: Array,
    unordered: float,
    habits: Array,
    new_habit: float,
    aside: float,
) -> None:
    """Take in one row, and move on to the next. The moves are the same in both directions."""
    labels = len(likelihood)
    mean_likelihood = likelihood.sum() / labels
    total = 0.0
    for habit in range(len(habits)):
        of_habit = 0.0
        for label in range(labels):
            fit = (1 - aside) * likelihood[label] + aside * mean_likelihood
            belief[habit, label] *= fit if habit else unordered
            of_habit += belief[habit, label]
        keep = habits[habit]
        for label in range(labels):
            belief[habit, label] = keep * belief[habit, label] + (1 - keep) * of_habit / labels
        total += of_habit
    scale = (1 - new_habit) * belief.size / total
    for habit in range(len(habits)):
        for label in range(labels):
            belief[habit, label] = scale * belief[habit, label] + new_habit
