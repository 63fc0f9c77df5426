import hashlib
from http.server import BaseHTTPRequestHandler
from typing import ClassVar

import pytest
from helpers import free_port, script, serving

from romansh_id import InputError
from romansh_id.kit.benchmark import download
from romansh_id.kit.benchmark.download import Pin, Upstream

CONTENT = b"bun di\n"
PIN = Pin("test", "rm", hashlib.sha256(CONTENT).hexdigest(), "owner/repo/commit/file.txt")


class Scripted(BaseHTTPRequestHandler):
    replies: ClassVar[list[tuple[int, bytes]]] = []

    def do_GET(self):
        status, body = self.replies.pop(0) if self.path.endswith("/file.txt") else (404, b"")
        self.send_response(status)
        if status in (301, 429):  # the body stands for the header that goes with these
            self.send_header("Location" if status == 301 else "Retry-After", body.decode())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ROMANSH_ID_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(download.time, "sleep", seconds.append)
    return seconds


def test_a_download_waits_as_long_as_the_server_asks(waits, capsys):
    Scripted.replies = [(429, b"60"), (200, CONTENT)]
    with serving(Scripted) as url:
        assert Upstream(url).fetch(PIN).read_bytes() == CONTENT
    assert waits == [60]
    assert "HTTP 429" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("replies", "cause"),
    [([(429, b"3600")], "HTTP 429 .* wait 3600 s"), ([(403, b"")] * 3, "HTTP 403 Forbidden")],
)
def test_giving_up_names_the_status_and_says_that_a_rerun_resumes(waits, replies, cause):
    Scripted.replies = list(replies)
    with serving(Scripted) as url, pytest.raises(InputError, match=f"{cause}.* resumes"):
        Upstream(url).fetch(PIN)
    assert sum(waits) < 3


def test_a_renamed_repository_is_followed():
    Scripted.replies = [(301, b"/new-owner/repo/commit/file.txt"), (200, CONTENT)]
    with serving(Scripted) as url:
        assert Upstream(url).fetch(PIN).read_bytes() == CONTENT


def test_a_download_is_retried_and_then_cached():
    Scripted.replies = [(503, b""), (200, CONTENT)]
    with serving(Scripted) as url:
        assert Upstream(url).fetch(PIN).read_bytes() == CONTENT
    assert Upstream(url).fetch(PIN).read_bytes() == CONTENT


def test_other_content_is_refused(tmp_path):
    Scripted.replies = [(200, b"changed")]
    with serving(Scripted) as url, pytest.raises(InputError, match="not the pinned file"):
        Upstream(url).fetch(PIN)
    with pytest.raises(InputError, match="has no file"):
        Upstream(str(tmp_path)).fetch(PIN)
    (tmp_path / PIN.path).parent.mkdir(parents=True)
    (tmp_path / PIN.path).write_bytes(b"changed")
    with pytest.raises(InputError, match="not the pinned file"):
        Upstream(str(tmp_path)).fetch(PIN)


def test_with_no_network_the_build_names_both_ways_on(clone):
    card = (clone / "dataset" / "README.md").read_bytes()
    dead = {"ROMANSH_ID_MIRROR": f"http://127.0.0.1:{free_port()}"}
    message = script(clone, "build_dataset.py", code=1, env=dead).stderr
    assert "--mirror" in message
    assert "--edition sample" in message
    assert (clone / "dataset" / "README.md").read_bytes() == card
