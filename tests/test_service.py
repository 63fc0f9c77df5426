"""`romansh-id --serve`, as a running process."""

import http.client
import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
import requests

from romansh_id import Identifier, identify, identify_many
from romansh_id.service import MOST_BYTES, MOST_TEXTS

COMMAND = str(Path(sys.executable).with_name("romansh-id"))
SURSILVAN = "Jeu sun cuntents che ti eis cheu."
MIXED = "Die Dorfstrasse ist wegen Bauarbeiten gesperrt. Jeu sun cuntents che ti eis cheu."
WITH_A_STRAY = "Jeu sun fetg cuntents che ti eis cheu oz e nus mein ensemen a chasa questa sera."


@contextmanager
def running(log, *options):
    with log.open("w") as output:
        command = [COMMAND, "--serve", "--port", "0", *options]
        server = subprocess.Popen(command, stdout=output, stderr=output)
    try:
        while not (address := re.search(r"http://\S+", log.read_text())):
            with pytest.raises(subprocess.TimeoutExpired):
                server.wait(0.1)
        yield address[0], server
    finally:
        server.terminate()
        server.wait(30)


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("service") / "log"


@pytest.fixture(scope="module")
def service(log):
    with running(log) as started:
        yield started


@pytest.fixture
def ask(service):
    return lambda **body: requests.post(f"{service[0]}/identify", json=body)


def test_a_batch_gets_the_answers_of_the_library(ask):
    texts = [SURSILVAN, MIXED, WITH_A_STRAY, "", "12", None]
    results = ask(texts=texts).json()["results"]
    model = Identifier.from_pretrained()
    for text, result in zip(texts, results, strict=True):
        expected = identify(text)
        for field in result.keys() - {"parts", "strays"}:
            assert result[field] == getattr(expected, field)
        assert result["parts"] == [span._asdict() for span in model.segment(text)]
    assert [part["label"] for part in results[1]["parts"]] == ["de", "rm-sursilv"]
    [stray] = results[2]["strays"]
    assert stray["word"] == WITH_A_STRAY[stray["start"] : stray["end"]] == "chasa"
    assert ask(texts=[]).json() == {"results": []}


@pytest.mark.parametrize("labels", [["Puter", "rm-vallader"], "puter,vallader"])
def test_labels_narrow_the_choice(ask, labels):
    [result] = ask(texts=[SURSILVAN], labels=labels).json()["results"]
    assert result["probabilities"].keys() == {"rm-puter", "rm-vallader"}


@pytest.mark.parametrize("context", [True, ["a", "a", "a"], [1, 1, 1]])
def test_context_reaches_the_label_and_the_parts(ask, context):
    texts = ["Eau sun fich cuntaint cha tü est co.", "la scoula", "Hoz giains nus a chesa."]
    result = ask(texts=texts, context=context).json()["results"][1]
    assert result["confidence"] == identify_many(texts, context=context)[1].confidence
    assert result["confidence"] > identify(texts[1]).confidence
    assert result["label"] == result["parts"][0]["label"] == "rm-puter"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "texts"),
        ({"texts": "one"}, "list"),
        ({"texts": [["a"]]}, "string"),
        ({"texts": ["a"], "lables": ["de"]}, "lables"),
        ({"texts": ["a"], "labels": ["klingon"]}, "unknown label 'klingon'"),
        ({"texts": ["a"], "labels": []}, "at least one"),
        ({"texts": ["a"], "context": [1, 2]}, "one per text"),
        ({"texts": ["a"], "context": "yes"}, "context"),
        ({"texts": ["a"] * (MOST_TEXTS + 1)}, "at most 10000"),
    ],
)
def test_a_bad_request_gets_its_cause(ask, body, cause):
    reply = ask(**body)
    assert reply.status_code == 422
    assert cause in reply.text
    assert len(reply.text) < 1000


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"\xff\xfe\xfd",
        b"[" * 100_000,
        rb'{"texts": ["a"], "\ud800": 1}',
        rb'{"texts": ["a"], "labels": ["\ud800"]}',
        rb'{"texts": [NaN]}',
    ],
    ids=lambda body: repr(body[:40]),
)
def test_what_is_no_json_of_ours_is_the_callers_fault(service, body):
    reply = requests.post(
        f"{service[0]}/identify", body, headers={"Content-Type": "application/json"}
    )
    assert reply.status_code in (400, 422)


def test_half_an_emoji_does_not_cost_the_batch(ask):
    [result] = ask(texts=[SURSILVAN + " \ud83d"]).json()["results"]
    assert result["label"] == "rm-sursilv"


def test_a_missing_header_is_named(service):
    reply = requests.post(f"{service[0]}/identify", json.dumps({"texts": ["a"]}))
    assert "Content-Type: application/json" in reply.text


def test_too_much_is_refused_before_it_is_sent(service):
    connection = http.client.HTTPConnection(service[0].removeprefix("http://"), timeout=30)
    connection.request("POST", "/identify", headers={"Content-Length": str(MOST_BYTES + 1)})
    assert connection.getresponse().status == 413
    connection.close()
    in_pieces = (b" " * 100_000 for _ in range(MOST_BYTES // 100_000 + 1))
    assert requests.post(f"{service[0]}/identify", in_pieces).status_code == 413


def test_it_describes_itself(service, ask):
    assert requests.get(f"{service[0]}/health").json()["status"] == "ok"
    description = requests.get(f"{service[0]}/openapi.json").json()
    assert description["paths"].keys() == {"/health", "/identify"}
    described = description["components"]["schemas"]["FullAnswer"]["properties"]
    assert described.keys() == ask(texts=["a"]).json()["results"][0].keys()


def test_it_listens_on_this_machine_and_logs_no_text(service, ask, log):
    address, server = service
    sockets = psutil.Process(server.pid).net_connections()
    assert {found.laddr.ip for found in sockets if found.status == "LISTEN"} == {"127.0.0.1"}
    ask(texts=["secretword"])
    ask(texts="secretword")
    requests.get(f"{address}/identify?text=secretword")
    assert "secretword" not in log.read_text()


def test_it_serves_another_model(tmp_path):
    text = "Xulpa vrenga zomba."
    Identifier.from_pretrained().adapt([text], ["puter"]).save_pretrained(tmp_path / "mine")
    with running(tmp_path / "log", "--model", str(tmp_path / "mine")) as (address, _):
        reply = requests.post(f"{address}/identify", json={"texts": [text]})
    assert reply.json()["results"][0]["label"] == "rm-puter" != identify(text).label


def test_it_needs_none_of_the_training_libraries():
    code = "import sys, romansh_id.service; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sklearn", "pandas", "datasets", "gradio", "pyarrow"} & set(loaded)


@pytest.mark.parametrize(
    "options", [["--serve", "--labels", "de"], ["--serve", "a text"], ["--port", "1", "a text"]]
)
def test_options_that_would_be_ignored_are_refused(options):
    done = subprocess.run([COMMAND, *options], capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "--serve" in done.stderr.splitlines()[-1]
