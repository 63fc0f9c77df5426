"""The progress bar, on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from romansh_id.pipeline import Answered, Watcher


@contextmanager
def progress_bar(noun: str, is_wanted: bool) -> Iterator[Watcher]:
    if not is_wanted or not sys.stderr.isatty():
        yield lambda answered: None
        return
    from tqdm import tqdm

    count = 0

    def update(answered: Answered) -> None:
        nonlocal count
        count += len(answered.texts)
        if answered.progress:
            bar.bar_format = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
        bar.set_postfix_str(f"{count:,} {noun}", refresh=False)
        bar.update(answered.progress - bar.n)

    with tqdm(total=1, delay=1, leave=False, miniters=0, bar_format="{elapsed}{postfix}") as bar:
        yield update
