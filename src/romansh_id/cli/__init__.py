"""The `romansh-id` command. `options` reads the arguments, and `modes` turns them into a run."""

import atexit
import gc
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence

from romansh_id.cli import learning, modes
from romansh_id.cli.options import parse
from romansh_id.errors import InputError, reported
from romansh_id.formats.input_file import Remarks
from romansh_id.identifier import Identifier

SOME_UNREAD = 3  # the exit code


def main(argv: Sequence[str] | None = None) -> None:
    args, remarks = parse(argv), Remarks()
    if args.serve:
        return _serve(args)
    # So that workers and drafts are cleared away. Under nohup, a hang-up stays ignored.
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    gc.set_threshold(100_000)  # searching for cycles more often can take a fifth of a run
    atexit.register(gc.freeze)
    with reported():
        try:
            mode = modes.sort if args.sort_into else modes.label
            summary = learning.learn(args) if args.learn_into else mode(args, remarks)
        except KeyboardInterrupt:
            print("interrupted", file=sys.stderr)
            raise
        except InputError as error:
            raise InputError("\nerror: ".join([*remarks.problems.values(), str(error)])) from error
    for line in [] if args.quiet else [*remarks.about_encodings(), *summary]:
        print(line, file=sys.stderr)
    if problems := remarks.problems.values():
        count = f"Files and lines that could not be read: {len(problems):,}"
        print(*(f"error: {problem}" for problem in problems), count, sep="\n", file=sys.stderr)
        sys.exit(SOME_UNREAD)


def _serve(args: Namespace) -> None:
    with reported():
        from romansh_id.service import serve  # it needs an extra

        model = Identifier.from_pretrained(args.model, args.revision)
        serve(model, args.host, args.port, args.quiet)
