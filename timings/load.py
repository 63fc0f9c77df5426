"""Twenty clients call the demo's /identify at once; every answer is checked against the library."""

import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from gradio_client import Client

from romansh_id import identify
from romansh_id.kit.benchmark.sources import sample
from romansh_id.kit.release import markdown

PROJECT = Path(__file__).resolve().parents[1]
CLIENTS, CALLS = 20, 25


def visit(client: Client, texts: list[str]) -> list[tuple[bool, float]]:
    """Whether each answer was right, and how long it took. An error ends the benchmark."""
    calls = []
    for text in texts:
        start = time.perf_counter()
        answer = client.predict(text, api_name="/identify")
        seconds = time.perf_counter() - start
        calls.append((answer["probabilities"] == identify(text).probabilities, seconds))
    return calls


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    os.environ |= {"GRADIO_SERVER_PORT": str(port), "GRADIO_ANALYTICS_ENABLED": "False"}
    texts = [row.text for row in sample.read()] * 2
    identify(texts[0])
    with subprocess.Popen(
        [sys.executable, "-u", PROJECT / "space" / "app.py"], stdout=subprocess.PIPE
    ) as server:
        try:
            next(line for line in server.stdout or [] if b"http://" in line)
            url = f"http://127.0.0.1:{port}"
            clients = [Client(url, verbose=False, analytics_enabled=False) for _ in range(CLIENTS)]
            shares = [texts[number::CLIENTS][:CALLS] for number in range(CLIENTS)]
            start = time.perf_counter()
            with ThreadPoolExecutor(CLIENTS) as pool:
                calls = [call for found in pool.map(visit, clients, shares) for call in found]
            elapsed = time.perf_counter() - start
            for client in clients:
                client.close()
        finally:
            server.terminate()
            server.communicate()
    right, seconds = zip(*calls, strict=True)
    median, slow = np.quantile(seconds, [0.5, 0.95]) * 1000
    line = (
        f"{CLIENTS} clients made {len(calls)} calls with no error, and {sum(right)} answers "
        f"equalled the library's: {len(calls) / elapsed:.0f} calls a second, a median of "
        f"{median:.0f} ms, and 95% within {slow:.0f} ms."
    )
    print(line)
    markdown.fill(PROJECT, {"load": line})


if __name__ == "__main__":
    main()
