"""The leaderboard tab."""

from collections.abc import Callable
from typing import Any

import gradio as gr
import pandas as pd

from romansh_id.corpus.benchmark import Benchmark
from romansh_id.demo.uploads import uploaded
from romansh_id.errors import InputError
from romansh_id.evaluation import report, results, scoring
from romansh_id.evaluation.leaderboard import Leaderboard
from romansh_id.evaluation.predictions_file import read_answers


def _html(table: pd.DataFrame) -> str:
    """pandas escapes every cell."""
    return f'<div class="figures">{table.to_html(index=False, border=0)}</div>'


def leaderboard_tab(board: Leaderboard, benchmark: Callable[[], Benchmark]) -> None:
    def confusion(system: str, config: str) -> str:
        if config not in board.entries[system]["scores"]:
            return "This system was not scored on that set."
        return _html(results.confusion(board.entries[system], config).reset_index(names="Truth"))

    def score(name: str | None) -> Any:
        with uploaded(name) as path:
            try:
                data = benchmark()
            except InputError as error:
                raise InputError("The benchmark's rows are not available to this demo.") from error
            result = scoring.evaluate_answers(data, "yours", "", read_answers(path, data))
        return _html(report.overall(result))

    if board.entries:
        gr.Markdown(
            "Accuracy in percent on news (test-a), speech (b), schoolbooks (c) and social media "
            "(d), with 95% intervals. *p* is a paired test of the mean against the leader's."
        )
        gr.HTML(_html(board.accuracy()), padding=False, elem_id="ranking")
        with gr.Accordion("What each system was trained on", open=False):
            gr.HTML(_html(board.training_data().replace("`", "", regex=True)), padding=False)
        gr.Markdown("### Confusion matrix")
        with gr.Row():
            system = gr.Dropdown(list(board.entries), label="System")
            config = gr.Dropdown(board.configs, label="Test set")
        matrix = gr.HTML(confusion(system.value, config.value), padding=False, elem_id="matrix")
        gr.on(
            [system.change, config.change],
            confusion,
            [system, config],
            matrix,
            api_visibility="private",
        )
    gr.Markdown(
        "### Score your own system\n"
        'One `{"id": ..., "label": ...}` a line, for every row of one test set or more.'
    )
    upload = gr.File(label="Predictions", file_types=[".jsonl"], height=150, elem_id="predictions")
    upload.upload(score, upload, gr.HTML(padding=False, elem_id="scored"), api_visibility="private")
