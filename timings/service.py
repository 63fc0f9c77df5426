"""Twenty clients call `romansh-id --serve`, with single sentences and with batches."""

import http.client
import json
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from measuring import COMMAND, publish, wikipedia_sentences

from romansh_id import identify_many

CLIENTS = 20
SENTENCES = {1: 10_000, 100: 60_000, 1000: 60_000}  # in all, by how many a request has


def visit(address: str, bodies: list[bytes]) -> list[tuple[bytes, float]]:
    """Each reply, and how long it took."""
    connection, replies = http.client.HTTPConnection(address), []
    for body in bodies:
        start = time.perf_counter()
        connection.request("POST", "/identify", body, {"Content-Type": "application/json"})
        replies.append((connection.getresponse().read(), time.perf_counter() - start))
    connection.close()
    return replies


def load(address: str, texts: list[str], size: int) -> dict[str, str]:
    starts = range(0, len(texts), size)
    bodies = [json.dumps({"texts": texts[start : start + size]}).encode() for start in starts]
    each = len(bodies) // CLIENTS
    shares = [bodies[number * each : (number + 1) * each] for number in range(CLIENTS)]
    start = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        calls = [call for found in pool.map(partial(visit, address), shares) for call in found]
    elapsed = time.perf_counter() - start
    labels = [result["label"] for reply, _ in calls for result in json.loads(reply)["results"]]
    assert labels == identify_many(texts).labels
    return {
        "Sentences in a request": f"{size:,}",
        "Requests a second": f"{len(calls) / elapsed:,.0f}",
        "Sentences a second": f"{len(texts) / elapsed:,.0f}",
        "95% within, ms": f"{1000 * np.quantile([seconds for _, seconds in calls], 0.95):,.0f}",
    }


def peak_megabytes(pid: int) -> float:
    [kilobytes] = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kilobytes) * 1024 / 1e6


def main() -> None:
    texts = wikipedia_sentences()
    texts *= 1 + max(SENTENCES.values()) // len(texts)
    identify_many(texts)  # the loops are compiled once after installing, and then kept on disk
    command = [COMMAND, "--serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            line = next(line for line in server.stderr or [] if "http://" in line)
            [address] = re.findall(r"http://(\S+)", line)
            rows = []
            for size, count in SENTENCES.items():
                row = load(address, texts[:count], size)
                rows.append(row | {"Peak memory, MB": f"{peak_megabytes(server.pid):.0f}"})
        finally:
            server.terminate()
            server.communicate()
    publish({"service": rows})


if __name__ == "__main__":
    main()
