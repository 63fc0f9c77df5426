"""The Gradio demo as a whole."""

import os
from pathlib import Path

import gradio as gr

from romansh_id.demo import api
from romansh_id.demo.answer import LONGEST_ON_A_SERVER, answer
from romansh_id.demo.board import board_html
from romansh_id.demo.figures import leaderboard_of
from romansh_id.demo.file_tab import file_tab
from romansh_id.demo.markup import tag
from romansh_id.demo.scoring import scoring_form
from romansh_id.demo.text_box import INTRODUCTION, STATIC, TITLE, examples, text_box
from romansh_id.demo.widgets import still, widget
from romansh_id.identifier import Identifier

_FONT = gr.themes.LocalFont("IBM Plex Sans", weights=(400, 700))  # its 600 lacks letters
_PRIVACY = "This server neither logs nor keeps your text."


def launch(space: Path, model_name: str | None = None) -> None:
    """Serve the demo of the Space in this folder until interrupted."""
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
    model = Identifier.from_pretrained(model_name)
    answer(model, examples()["Mixed"], LONGEST_ON_A_SERVER)  # so that no visitor has to wait
    styles = "".join((STATIC / name).read_text("utf-8") for name in ("shared.css", "gradio.css"))
    _blocks(space, model).launch(
        theme=gr.themes.Default(primary_hue="blue", font=[_FONT, "system-ui", "sans-serif"]),
        head=f"<style>{styles}</style>",
        max_file_size=1,  # bytes. Our forms send their files another way, which stores nothing
        footer_links=[],  # Gradio's page about the API has a curl line that fails
        state_session_capacity=1,  # a session remembers its last text, and the page needs none
        run_history=False,
        enable_monitoring=False,
        ssr_mode=False,
    )


def _blocks(space: Path, model: Identifier) -> gr.Blocks:
    def _answer(text: object) -> dict[str, str]:
        return answer(model, text, LONGEST_ON_A_SERVER)

    with gr.Blocks(title=TITLE, analytics_enabled=False) as blocks:
        still(tag("h1", TITLE), tag("p", f"{INTRODUCTION} {_PRIVACY}"))
        with gr.Tab("Identify"):
            widget(text_box(), "text-box.js", "wireTextBox(element, server._answer);", _answer)
            api.instructions()
        with gr.Tab("File"):
            file_tab(model)
        with gr.Tab("Leaderboard"):
            scoring_form(space)
            widget(board_html(leaderboard_of(space)), "board.js", "wireBoard(element);")
        api.endpoint(model)
    return blocks
