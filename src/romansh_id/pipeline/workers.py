"""One function over a stream of jobs, on several cores, in order and in bounded memory."""

import multiprocessing
import os
import pickle
import signal
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Jobs = Iterable[tuple[Any, Any]]

_MOST_WORKERS = 4  # the one process that reads and writes cannot feed more
_function: Callable[..., Any]


@contextmanager
def results(function: Callable[..., Any], jobs: Jobs, parallel: bool) -> Iterator[Jobs]:
    """For each `(kept, arguments)`, `(kept, function(*arguments))`. `kept` never travels.

    The workers end with the block, however it ends.
    """
    if not parallel:
        yield ((kept, function(*arguments)) for kept, arguments in jobs)
        return
    import loky

    count = min(loky.cpu_count(), _MOST_WORKERS)
    with tempfile.TemporaryDirectory() as folder:
        pool = loky.ProcessPoolExecutor(
            count, context=multiprocessing.get_context(), initializer=_start, initargs=(function,)
        )
        try:
            yield _in_order(pool, jobs, Path(folder), ahead=3 * count)
        except BrokenExecutor as error:
            raise ChildProcessError("a worker process died: killed, or out of memory") from error
        finally:
            pool.shutdown(kill_workers=True)


def _in_order(pool: Any, jobs: Jobs, folder: Path, ahead: int) -> Iterator[tuple[Any, Any]]:
    waiting: deque[tuple[Any, Future[Path]]] = deque()
    for number, (kept, arguments) in enumerate(jobs):
        waiting.append((kept, pool.submit(_call, arguments, folder / str(number))))
        if len(waiting) > ahead:
            yield _collect(*waiting.popleft())
    while waiting:
        yield _collect(*waiting.popleft())


def _call(arguments: Any, path: Path) -> Path:
    """Results travel as files: a pool waits for ever on a worker that dies while sending one."""
    path.write_bytes(pickle.dumps(_function(*arguments)))
    return path


def _collect(kept: Any, future: Future[Path]) -> tuple[Any, Any]:
    path = future.result()
    result = pickle.loads(path.read_bytes())
    path.unlink()
    return kept, result


def _start(function: Callable[..., Any]) -> None:
    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C, and a hang-up
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
