"""The one way through for every file: inputs, cut into units, answered, kept, and sent to sinks."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from romansh_id.formats.table import Rows

Columns = dict[str, list[Any]]


class Answered(NamedTuple):
    rows: Rows
    texts: Sequence[str]
    answers: Columns  # those that the options ask for, and `kept`
    progress: float = 0.0  # the share of the inputs that is done, and 0 if that is unknown


Units = Generator[Answered, None, None]  # from `each_row`, `each_file` or `each_passage`
Sink = Callable[[Answered], object]


def run(units: Units, sinks: Sequence[Sink]) -> int:
    """Give each sink all the answers, a batch at a time and in order. Return how many they were."""
    count = 0
    with closing(units):  # which ends the workers
        for answered in units:
            count += len(answered.texts)
            for sink in sinks:
                sink(answered)
    return count
