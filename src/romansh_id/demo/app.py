"""The Gradio demo as a whole.

The site is one component with our own HTML and scripts, which the static page uses too. Gradio's
events would show whichever answer arrives last, and a refusal only for some seconds.
"""

import asyncio
import os
from functools import partial
from pathlib import Path
from typing import Any

import gradio as gr

from romansh_id.demo import api, labelling, scoring, uploads
from romansh_id.demo.answer import LONGEST_ON_A_SERVER, answer
from romansh_id.demo.figures import leaderboard_of, links_of, rows_and_rivals
from romansh_id.demo.site import SCRIPTS, STATIC, TITLE, examples, site_html
from romansh_id.formats import TABLES
from romansh_id.identifier import Identifier

_FONT = gr.themes.LocalFont("IBM Plex Sans", weights=(400, 700))  # its 600 lacks letters


def launch(space: Path, model_name: str | None = None) -> None:
    """Serve the demo of the Space in this folder until interrupted."""
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
    model = Identifier.from_pretrained(model_name)
    answer(model, examples()["mixed"], "en", LONGEST_ON_A_SERVER)  # so that no visitor has to wait
    forms = {"labelling": uploads.Form(labelling.SUFFIXES, partial(labelling.label, model))}
    benchmark, downloads = None, {}
    if found := rows_and_rivals(space):
        benchmark, rivals = found
        forms["scoring"] = uploads.Form(TABLES, partial(scoring.score, benchmark, rivals))
        downloads = scoring.downloads(benchmark)
    html = site_html(
        "demo.html",
        leaderboard_of(space),
        links_of(space),
        forms=forms,
        downloads=list(downloads),
        scoring=benchmark and scoring.instructions(benchmark),
        largest_mb=uploads.LARGEST_MB,
        most_rows=labelling.MOST_ROWS,
    )
    _blocks(model, html, forms, downloads).launch(
        theme=gr.themes.Default(primary_hue="blue", font=[_FONT, "system-ui", "sans-serif"]),
        head=f"<style>{_static('shared.css', 'gradio.css')}</style>",
        app_kwargs={"routes": api.routes(model)},
        max_file_size=1,  # bytes. Our forms send their files another way, which stores nothing
        footer_links=[],  # Gradio's page about the API has a curl line that fails
        state_session_capacity=1,  # a session remembers its last text, and the page needs none
        run_history=False,
        enable_monitoring=False,
        ssr_mode=False,
    )


def _blocks(
    model: Identifier, html: str, forms: dict[str, uploads.Form], downloads: dict[str, str]
) -> gr.Blocks:
    """`static/demo.js` calls the three functions."""
    one_at_a_time = asyncio.Lock()

    def read_text(question: dict[str, str]) -> dict[str, str]:
        return answer(model, question["text"], question["language"], LONGEST_ON_A_SERVER)

    async def read_file(question: dict[str, Any]) -> dict[str, str]:
        async with one_at_a_time:
            return await asyncio.to_thread(uploads.reply, forms[question["form"]], question)

    def download(name: str) -> dict[str, str]:
        return {"content": downloads[name]}

    with gr.Blocks(title=TITLE, analytics_enabled=False) as blocks:
        gr.HTML(
            html,
            js_on_load=_static(*SCRIPTS, "upload.js", "demo.js"),
            server_functions=[read_text, read_file, download],
            apply_default_css=False,
        )
        api.endpoint(model)
    return blocks


def _static(*names: str) -> str:
    return "".join((STATIC / name).read_text("utf-8") for name in names)
