"""Our own HTML and scripts as Gradio components.

Gradio's events show whichever answer arrives last, and a refusal only for some seconds. Our
scripts drop an answer whose input has changed, and the static page uses the same ones.
"""

from collections.abc import Callable
from typing import Any

import gradio as gr

from romansh_id.demo.markup import Html, tag
from romansh_id.demo.text_box import STATIC


def widget(html: Html, script: str, call: str, *functions: Callable[..., Any]) -> None:
    """Show `html`, load `script` and run `call`, which finds the `functions` in `server`."""
    gr.HTML(
        html,
        js_on_load=(STATIC / script).read_text("utf-8") + call,
        server_functions=list(functions),
        apply_default_css=False,
    )


def still(*content: Html) -> None:
    gr.HTML(tag("div", *content, class_="romansh"), js_on_load=None, apply_default_css=False)
