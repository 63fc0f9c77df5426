import json
import os
import re
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[1]
COMMAND = str(Path(sys.executable).with_name("romansh-id"))

# All Romansh in these tests is model-written.
SURSILVAN = "Jeu sun cuntents che ti eis cheu."
PUTER = "Eau sun cuntaint cha tü est cò."
VALLADER = "Eu nu n'ha temp quista saira."
SURMIRAN = "Oz è l'ora fitg bela e nous giagn a spass."
GERMAN = "Ich bin froh, dass du heute hier bist."


def run(*command, code=0, env=None, **options):
    done = subprocess.run(
        list(map(str, command)),
        capture_output=True,
        encoding="utf-8",
        env=os.environ | (env or {}),
        **options,
    )
    assert done.returncode == code, done.stdout[-2000:] + done.stderr[-4000:]
    assert "Traceback" not in done.stderr, done.stderr
    return done


def script(folder, *arguments, **options):
    return run(sys.executable, *arguments, cwd=folder, **options)


def code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def run_python_blocks(page, folder, replace=("", ""), **options):
    """Run a page's Python. A comment after a print is what it must print.

    The blocks are one program, except that each with a main guard is its own: workers import it.
    """
    blocks = [block.replace(*replace) for block in code_blocks(page, "python")]
    assert blocks
    guarded = [block for block in blocks if "__main__" in block]
    printed = ""
    for program in ["\n".join(block for block in blocks if block not in guarded), *guarded]:
        (folder / "snippet.py").write_text(program, "utf-8")
        printed += script(folder, "snippet.py", **options).stdout
    for expected in re.findall(r"print\(.*\)  # (.*)", "".join(blocks)):
        assert expected in printed.splitlines()
    return printed


def objects(printed):
    return [json.loads(line) for line in printed.splitlines()]


def open_file(path, *columns, **reading):
    from romansh_id.formats import open_table
    from romansh_id.formats.input_file import InputFile, Reading

    return open_table(InputFile(Path(path), Reading(columns, **reading)))


def paragraphs(path, encoding=None):
    from romansh_id.formats.input_file import InputFile, Reading
    from romansh_id.pipeline.excerpts import text_of

    return text_of(InputFile(Path(path), Reading(encoding=encoding))).splitlines()


def write_jsonl(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def running_demo(app, scratch, python=sys.executable, env=None, options=()):
    """Start a Space as its host would. Its `log` and its `files` are in `scratch`."""
    port = free_port()
    settings = {"GRADIO_SERVER_PORT": str(port), "GRADIO_TEMP_DIR": str(scratch / "files")}
    with (
        (scratch / "log").open("w") as log,
        subprocess.Popen(
            [python, "-u", app, *options],
            cwd=app.parent,
            env=os.environ | settings | (env or {}),
            stdout=log,
            stderr=log,
        ) as server,
    ):
        try:
            while "Running on" not in (logged := (scratch / "log").read_text()):
                assert server.poll() is None, logged
                threading.Event().wait(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def build_as_open(workspace, **options):
    """The sample's rows under the name of the edition that is released."""
    from romansh_id.kit.benchmark import editions
    from romansh_id.kit.workflows.building import build_dataset

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(editions.EDITIONS, "open", editions.EDITIONS["sample"])
        return build_dataset(workspace, editions.Request(**options))


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def offline(empty_folder):
    """Settings for a process that has no Hub, no npm, and nothing downloaded earlier."""
    return {"HF_HUB_OFFLINE": "1", "PATH": str(empty_folder), "ROMANSH_ID_CACHE": str(empty_folder)}
