"""A signal, a dead worker or a full disk ends the command with a message, and leaves nothing."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import COMMAND, PUTER, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes in /proc")


@pytest.fixture(scope="module")
def big_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("big") / "in.txt"
    path.write_text(f"{PUTER}\n" * 2_000_000, "utf-8")
    yield path
    path.unlink()


def workers_of(process):
    """The children that run the same command; a pool may have a helper beside them."""
    tasks = Path(f"/proc/{process.pid}/task").glob("*/children")
    children = [int(child) for task in tasks for child in task.read_text().split()]
    return [pid for pid in children if b"--output" in Path(f"/proc/{pid}/cmdline").read_bytes()]


@pytest.mark.parametrize(
    ("target", "name", "code", "message"),
    [
        ("group", "SIGTERM", 130, "interrupted"),
        ("group", "SIGINT", 130, "interrupted"),
        ("parent", "SIGHUP", 130, "interrupted"),
        ("worker", "SIGKILL", 1, "a worker process died"),
    ],
)
def test_a_signal_ends_the_run(big_file, tmp_path, target, name, code, message):
    def as_in_a_terminal():
        os.setsid()
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    with subprocess.Popen(
        [COMMAND, "--input", big_file, "--output", tmp_path / "out.txt"],
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=as_in_a_terminal,
    ) as process:
        while not any(draft.stat().st_size for draft in tmp_path.glob(".*out.txt")):
            assert process.poll() is None
            time.sleep(0.01)
        workers = workers_of(process)
        pids = {"group": -process.pid, "parent": process.pid, "worker": workers[0]}
        os.kill(pids[target], getattr(signal, name))
        said = process.communicate(timeout=30)[1]
    assert (process.returncode, len(said.splitlines())) == (code, 1), said
    assert message in said
    assert not list(tmp_path.iterdir())
    assert not [pid for pid in workers if Path(f"/proc/{pid}").exists()]


@pytest.mark.parametrize("suffix", [".txt", ".csv.gz", ".jsonl", ".parquet", ".xlsx"])
def test_a_full_disk_is_named(tmp_path, suffix):
    (tmp_path / f"out{suffix}").symlink_to("/dev/full")
    said = run(COMMAND, PUTER, "-o", tmp_path / f"out{suffix}", code=1).stderr
    assert "No space left" in said
    assert len(said.splitlines()) == 1


def test_no_room_for_a_workbooks_temporary_file(tmp_path):
    (tmp_path / "in.txt").write_text("1\n" * 2000)
    line = f"ulimit -f 20; {COMMAND} -i in.txt -o out.xlsx"
    said = run("sh", "-c", line, cwd=tmp_path, code=1).stderr
    assert said.startswith("error: cannot write")
    assert [path.name for path in tmp_path.iterdir()] == ["in.txt"]
