"""What the tabs that take a file have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path

import gradio as gr

from romansh_id.errors import InputError

LARGEST_MB = 10
KEPT_SECONDS = 600


@contextmanager
def uploaded(name: str | None) -> Iterator[Path]:
    """The upload's path. Faults are shown without the server's folders, and are not logged."""
    try:
        if not name or not Path(name).is_file():
            raise InputError("Upload a file first.")
        yield Path(name)
    except InputError as error:
        message = str(error).replace(f"{Path(name or '.').parent}/", "") if name else str(error)
        raise gr.Error(escape(message, quote=False), print_exception=False) from None
