"""The one way through for every file: inputs, cut into units, answered, kept, and written."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from itertools import chain, islice
from typing import Any, NamedTuple

from romansh_id.errors import InputError
from romansh_id.formats.input_file import Remarks
from romansh_id.formats.table import Rows

Columns = dict[str, list[Any]]


class Answered(NamedTuple):
    rows: Rows
    texts: Sequence[str]
    answers: Columns  # those that the options ask for, and `kept`
    progress: float = 0.0  # the share of the inputs that is done, and 0 if that is unknown


Units = Generator[Answered]  # from `each_row`, `each_file` or `each_passage`
Watcher = Callable[[Answered], object]
Destination = Callable[[Iterable[Answered]], object]  # a table or a corpus


def run(units: Units, watchers: list[Watcher], destination: Destination, remarks: Remarks) -> None:
    """The watchers see each batch on its way."""

    def watched(answered: Answered) -> Answered:
        for watcher in watchers:
            watcher(answered)
        return answered

    with closing(units):  # which ends the workers
        first = list(islice((answered for answered in units if answered.texts), 1))
        if not first and remarks.problems:
            raise InputError("nothing could be read")
        destination(map(watched, chain(first, units)))
