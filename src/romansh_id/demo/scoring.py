"""The form that scores a visitor's system, and shows where it would rank."""

import tempfile
from functools import partial
from pathlib import Path

import gradio as gr
import pandas as pd

from romansh_id.demo.board import table_html, tracks_html
from romansh_id.demo.figures import rows_and_rivals
from romansh_id.demo.markup import Html, joined, note, tag
from romansh_id.demo.uploads import Menus, upload_form
from romansh_id.demo.widgets import still
from romansh_id.demo.wording import listed
from romansh_id.errors import InputError
from romansh_id.formats import TABLES
from romansh_id.kit.benchmark.licences import is_restricted
from romansh_id.kit.benchmark.stored import MASKED, Benchmark
from romansh_id.kit.evaluation import report
from romansh_id.kit.evaluation.held_out import ranked_tests
from romansh_id.kit.evaluation.leaderboard import Leaderboard
from romansh_id.kit.evaluation.predictions_file import read_answers
from romansh_id.kit.evaluation.scoring import evaluate_answers
from romansh_id.kit.evaluation.workspace import SAMPLE
from romansh_id.labels import NAMES

_VISITOR = "Your system"
_FOR_MORE = "For more, run in a clone of romansh-id: python evaluate_model.py --predictions FILE"


def scoring_form(space: Path) -> None:
    try:
        benchmark, board = rows_and_rivals(space)
    except InputError as error:
        still(note(f"This demo cannot score your own system, as it has no rows: {error}."))
        return
    with gr.Accordion("Score your own system", open=False):
        _instructions(benchmark)
        _downloads(benchmark)
        score = partial(_score, benchmark, board)
        upload_form("Your predictions", TABLES, score, _FOR_MORE, "scoring")


def _score(benchmark: Benchmark, board: Leaderboard, path: Path, _menus: Menus) -> Html:
    result = evaluate_answers(benchmark, _VISITOR, "", read_answers(path, benchmark))
    content = []
    if missing := [name for name in ranked_tests(benchmark.tests) if name not in result["scores"]]:
        content.append(tag("p", f"A mean and a rank need {listed(missing, 'and')} too."))
    content.append(tracks_html(board.with_entry(result), only_with=_VISITOR))
    title = "Your scores by test set"
    content += [tag("h3", title), table_html(report.overall(result), "Test set", title)]
    return joined(content)


def _instructions(benchmark: Benchmark) -> None:
    line = tag("code", '{"id": "…", "label": "rm-puter"}')
    content = [
        tag("p", "Download the rows, and let your system label each text."),
        tag("p", "Write one ", line, " a line, as the example does, and choose that file below."),
        note(
            f"The labels are {listed(NAMES, 'and')}. If your system may answer that a text is not "
            "Romansh, add its choice among the six varieties as a third field, variety. A test set "
            "is scored if all its rows are there, and a rank needs "
            f"{listed(ranked_tests(benchmark.tests), 'and')}. The example answers rm-rumgr every "
            "time. Only you see your scores."
        ),
    ]
    if benchmark.edition == SAMPLE:
        content.append(tag("p", "Only the model-written sample is built here: no score is real."))
    still(*content)


def _downloads(benchmark: Benchmark) -> None:
    configs = [config for config in benchmark.tests if not config.endswith(MASKED)]
    rows = pd.concat(benchmark.table(config, "test").assign(config=config) for config in configs)
    # A button takes its own copy of the file.
    with tempfile.TemporaryDirectory() as folder, gr.Row():
        if any(map(is_restricted, rows.license.unique())):
            still(note("These rows hold restricted text, so they are not offered here."))
        else:
            texts = rows[["id", "config", "text", "source", "license"]]
            _button("Download the rows to predict", texts, Path(folder, "rows.jsonl"))
        example = rows[["id"]].assign(label="rm-rumgr")
        _button("Download an example file", example, Path(folder, "example-predictions.jsonl"))


def _button(label: str, rows: pd.DataFrame, path: Path) -> None:
    rows.to_json(path, orient="records", lines=True, force_ascii=False)
    gr.DownloadButton(label, str(path), size="md")
