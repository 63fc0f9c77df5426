"""The engine's loops are plain Python, in the subset that Numba compiles.

They run unchanged without Numba, which suits a process with one short text to look at, and a
browser. They index arrays with `unsigned` numbers where it counts, which saves a test per access.
"""

import threading
import zlib
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

unsigned = np.uint64
_WORTH_COMPILING = 50_000  # characters or the like: about a second without the compiler
_unregistered: list[tuple[Callable[..., Any], bool]] = []
_lock = threading.Lock()


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """Mark a small function that a compiled loop calls. It makes no arrays, and counts none."""
    _unregistered.append((function, True))
    return function


def step[Function: Callable[..., Any]](function: Function) -> Function:
    """Mark a large one."""
    _unregistered.append((function, False))
    return function


def low_product(a: int, b: int, mask: int) -> int:
    """The bits of `a * b` that `mask` has."""
    return a * b & mask


def _unsigned_low_product(a, b, mask):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202
    """Compiled, a signed product that overflows is undefined. Numba wants no annotations here."""
    return lambda a, b, mask: np.int64(unsigned(a) * unsigned(b) & unsigned(mask))


class Loop:
    """A function and its compiled form, which releases the GIL and is kept on disk.

    The first compilation after installing takes seconds, so it waits until there is work for it.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.plain = function
        self._compiled: Any = None
        self._work = 0

    def fastest(self, work: int) -> Callable[..., Any]:
        if self._work < _WORTH_COMPILING:
            with _lock:
                if self._compiled is None and find_spec("numba"):
                    self._compiled = _compile_when_called(self.plain)
                    self._work = _WORTH_COMPILING * _is_on_disk(self._compiled)
                self._work += work if self._compiled else 0
        return self._run_compiled if self._work >= _WORTH_COMPILING else self.plain

    def _run_compiled(self, *arguments: Any) -> Any:
        try:
            return self._compiled(*arguments)
        except OSError:  # the folder for compiled code is there, but full or not ours to write in
            self._compiled = _numba().njit(self.plain, nogil=True)
            return self._compiled(*arguments)


@cache
def _numba() -> Any:
    import numba.extending

    numba.extending.overload(low_product, jit_options={"forceinline": True})(_unsigned_low_product)
    return numba


def _compile_when_called(function: Callable[..., Any]) -> Any:
    numba = _numba()
    while _unregistered:
        helper, is_small = _unregistered.pop()
        options = {"forceinline": is_small, "_nrt": not is_small, "error_model": "numpy"}
        numba.extending.register_jitable(**options)(helper)
    # Numba's cache goes by name, and would miss a change in a file that the loop only imports.
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    function.__qualname__ += f"_{zlib.crc32(b''.join(sources)):x}"
    try:
        return numba.njit(function, nogil=True, cache=True)
    except RuntimeError:  # no folder to keep compiled code in, as in a read-only container
        return numba.njit(function, nogil=True)


def _is_on_disk(compiled: Any) -> bool:
    folder = compiled.stats.cache_path
    return bool(folder) and any(Path(folder).glob(f"*.{compiled.py_func.__qualname__}-*.nbc"))
