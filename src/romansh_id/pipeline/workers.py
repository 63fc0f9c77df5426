"""One function over a stream of jobs, on several cores, in order and in bounded memory."""

import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Jobs = Iterable[tuple[Any, Any]]

_MOST_WORKERS = 4  # the one process that reads and writes cannot feed more
# A forked worker inherits the model and its compiled code. Only Linux forks safely.
_START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_function: Callable[..., Any]


@contextmanager
def results(function: Callable[..., Any], jobs: Jobs, parallel: bool) -> Iterator[Jobs]:
    """For each `(kept, arguments)`, `(kept, function(*arguments))`. `kept` never travels.

    The workers end with the block, however it ends.
    """
    if not parallel:
        yield ((kept, function(*arguments)) for kept, arguments in jobs)
        return
    count = min(os.process_cpu_count() or 1, _MOST_WORKERS)
    context = multiprocessing.get_context(_START_METHOD)
    with (
        tempfile.TemporaryDirectory() as folder,
        futures.ProcessPoolExecutor(count, context, _start, (function,)) as pool,
    ):
        try:
            yield _in_order(pool, jobs, Path(folder), ahead=3 * count)
        except futures.BrokenExecutor as error:
            raise ChildProcessError("a worker process died: killed, or out of memory") from error
        finally:
            pool.kill_workers()


def _in_order(pool: futures.Executor, jobs: Jobs, folder: Path, ahead: int) -> Jobs:
    waiting: deque[Any] = deque()

    def tasks() -> Iterator[tuple[Any, Path]]:
        for number, (kept, arguments) in enumerate(jobs):
            waiting.append(kept)
            yield arguments, folder / str(number)

    for path in pool.map(_call, tasks(), buffersize=ahead):
        yield waiting.popleft(), pickle.loads(path.read_bytes())
        path.unlink()


def _call(task: tuple[Any, Path]) -> Path:
    """Results travel as files: a pool waits for ever on a worker that dies while sending one."""
    arguments, path = task
    path.write_bytes(pickle.dumps(_function(*arguments)))
    return path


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
