"""One function over a stream of jobs, on several cores, in order and in bounded memory."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, TypeVar

Kept = TypeVar("Kept")

_MOST_WORKERS = 4  # the one process that reads and writes cannot feed more
_function: Callable[[Any], Any]


def in_parallel(
    function: Callable[[Any], Any], jobs: Iterable[tuple[Kept, Any]]
) -> Iterator[tuple[Kept, Any]]:
    """For each `(kept, argument)`, yield `(kept, function(argument))`. `kept` never travels."""
    count = min(os.cpu_count() or 1, _MOST_WORKERS)
    waiting: deque[tuple[Kept, Future[Any]]] = deque()
    with ProcessPoolExecutor(count, initializer=_start, initargs=(function,)) as pool:
        for kept, argument in jobs:
            waiting.append((kept, pool.submit(_call, argument)))
            if len(waiting) > 3 * count:
                oldest, future = waiting.popleft()
                yield oldest, future.result()
        yield from ((kept, future.result()) for kept, future in waiting)


def _start(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(argument: Any) -> Any:
    return _function(argument)
