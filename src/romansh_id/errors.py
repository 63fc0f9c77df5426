"""The one error that users are meant to see, and how commands report it."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A file, option or model cannot be used. The message says why and what to do."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import inside the block into an error that names the extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error.name} is not installed. It comes with the '{extra}' extra: "
            f'run pip install ".[{extra}]" in the romansh-id folder.',
            name=error.name,
        ) from error


@contextmanager
def faults_named(name: str) -> Iterator[None]:
    """For reading a file: parsers fail on damaged ones in more ways than can be listed."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause = getattr(error, "strerror", None) or str(error) or repr(error)
        raise InputError(f"{name} cannot be read: {cause}") from error


@contextmanager
def reported() -> Iterator[None]:
    """End a command with one line and an exit code when the fault is not a bug."""
    try:
        yield
    except (InputError, ModuleNotFoundError, OSError) as error:
        if _is_closed_pipe(error):
            # Python flushes once more on its way out, and would complain then.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(141)
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument, and unlike a bad file name, names no file."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)
