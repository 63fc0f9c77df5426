"""The progress bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(shown: bool) -> Iterator[Callable[[float, str], None]]:
    """A function that takes the share done, 0 if that is unknown, and a note."""
    if not shown:
        yield lambda share, note: None
        return
    from tqdm import tqdm

    def update(share: float, note: str) -> None:
        if share:
            bar.bar_format = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
        bar.set_postfix_str(note, refresh=False)
        bar.update(share - bar.n)

    with tqdm(total=1, delay=1, leave=False, miniters=0, bar_format="{elapsed}{postfix}") as bar:
        yield update
