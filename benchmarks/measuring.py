"""Time and peak memory of a command, on Linux."""

import subprocess
import sys
from typing import NamedTuple

# A child starts with its parent's peak memory, so a small process has to be the parent.
_PARENT = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6)
"""


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(command: list[str]) -> Usage:
    done = subprocess.run([sys.executable, "-c", _PARENT, *command], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return Usage(*map(float, done.stdout.split()))
