"""The `romansh-id` command. `options` reads the arguments, and each mode has a `run`."""

import atexit
import gc
import signal
import sys
from collections.abc import Sequence

from romansh_id.cli import documents, expecting, rows
from romansh_id.cli.options import parse
from romansh_id.errors import reported


def main(argv: Sequence[str] | None = None) -> None:
    args = parse(argv)
    _end_on_signals_as_on_ctrl_c()
    if not args.sort_into and not args.document:
        _collect_garbage_seldom()
    with reported():
        try:
            if args.sort_into:
                from romansh_id.cli import sorting  # the other modes start sooner without it

                sorting.run(args)
            elif args.document and not args.text:
                documents.run(args)
            elif args.expect:
                expecting.run(args)
            else:
                rows.run(args)
        except KeyboardInterrupt:
            print("interrupted", file=sys.stderr)
            raise


def _collect_garbage_seldom() -> None:
    """Rows leave no cycles behind, and searching for some can take a fifth of a run."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _end_on_signals_as_on_ctrl_c() -> None:
    """So that workers and drafts are cleared away. Under nohup, a hang-up stays ignored."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
