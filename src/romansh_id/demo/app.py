"""The page as a whole."""

import json
import os
import signal
from collections.abc import Callable
from pathlib import Path

import gradio as gr

from romansh_id.corpus.benchmark import BUILD, Benchmark
from romansh_id.demo import files, scores, texts
from romansh_id.demo.uploads import KEPT_SECONDS, LARGEST_MB
from romansh_id.evaluation.leaderboard import Leaderboard
from romansh_id.evaluation.workspace import Workspace
from romansh_id.identifier import identify
from romansh_id.storage.hub import locate


def _figures(folder: Path) -> tuple[Leaderboard, Callable[[], Benchmark]]:
    """On the Hub, results lie beside `app.py` and the rows in the dataset's own repository."""
    if (folder / "links.json").is_file():
        name = json.loads((folder / "links.json").read_bytes())["dataset"]
        board = Leaderboard.read(folder.glob("leaderboard/*.json"))
        needed = [BUILD, "data/*/test-*.parquet", "data/reading-order-*"]
        return board, lambda: Benchmark(locate(name, None, needed, "dataset"))
    project = folder.parent
    board = Workspace.for_edition(project, "open").leaderboard()
    return board, lambda: Workspace.find(project).benchmark()


def launch(folder: Path) -> None:
    """Serve the demo of the Space in `folder` until interrupted."""
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
    # Gradio deletes the last uploads when it is interrupted, but not when it is terminated.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    identify("Allegra")  # so that no visitor waits for the model to load
    with gr.Blocks(
        title="Which Romansh is it?", analytics_enabled=False, delete_cache=(30, KEPT_SECONDS)
    ) as page:
        gr.Markdown(
            "# Which Romansh is it?\nRomansh is written in five regional idioms and one common "
            "standard. Find out which a text is in. What you type is neither logged nor kept."
        )
        with gr.Tab("Identify"):
            texts.identify_tab()
        with gr.Tab("Mixed"):
            texts.mixed_tab()
        with gr.Tab("File"):
            files.file_tab()
        with gr.Tab("Leaderboard"):
            scores.leaderboard_tab(*_figures(folder))
    page.launch(
        theme=gr.themes.Default(primary_hue="blue"),
        css_paths=Path(__file__).with_name("style.css"),
        max_file_size=f"{LARGEST_MB}mb",
        footer_links=["api"],
        state_session_capacity=1,  # a session remembers its last text, and the page needs none
        run_history=False,
        enable_monitoring=False,
        ssr_mode=False,
    )
