"""The engine's loops are plain Python, in the subset that Numba compiles.

They run unchanged without Numba, which suits a process with one short text to look at, and a
browser. They index arrays with `unsigned` numbers where it counts, which saves a test per access.
"""

import zlib
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

unsigned = np.uint64
_unregistered: list[Callable[..., Any]] = []


def inlined(function: Function) -> Function:
    """Mark a function that a compiled loop calls."""
    _unregistered.append(function)
    return function


def low_product(a: int, b: int, mask: int) -> int:
    """The bits of `a * b` that `mask` has."""
    return a * b & mask


def _unsigned_low_product(a, b, mask):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202
    """Compiled, a signed product that overflows is undefined. Numba wants no annotations here."""
    return lambda a, b, mask: np.int64(unsigned(a) * unsigned(b) & unsigned(mask))


def compiler_is_loaded() -> bool:
    return _numba.cache_info().currsize > 0


def loop(function: Function, compiled: bool) -> Function:
    """The function itself, or its compiled form, which releases the GIL and is cached on disk."""
    return _compiled(function) if compiled else function


@cache
def _numba() -> Any:
    import numba.extending

    numba.extending.overload(low_product, jit_options={"forceinline": True})(_unsigned_low_product)
    return numba


@cache
def _engine_version() -> str:
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    return f"_{zlib.crc32(b''.join(sources)):x}"


@cache
def _compiled(function: Callable[..., Any]) -> Any:
    if find_spec("numba") is None:
        return function
    numba = _numba()
    while _unregistered:
        numba.extending.register_jitable(forceinline=True)(_unregistered.pop())
    # Numba's cache goes by name, and would miss a change in a file that the loop only imports.
    function.__qualname__ += _engine_version()
    uncached = numba.njit(function, nogil=True)
    try:
        chosen = numba.njit(function, nogil=True, cache=True)
    except RuntimeError:  # no folder to keep compiled code in, as in a read-only container
        return uncached

    def call(*arguments: Any) -> Any:
        nonlocal chosen
        try:
            return chosen(*arguments)
        except OSError:  # the folder is there, but full or not ours to write in
            chosen = uncached
            return chosen(*arguments)

    return call
