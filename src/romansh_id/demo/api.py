"""The endpoint `/identify`. The Space's card documents its fields."""

from dataclasses import asdict
from typing import Any

import gradio as gr

from romansh_id.demo.answer import LONGEST_ON_A_SERVER, checked
from romansh_id.demo.markup import note, tag
from romansh_id.errors import InputError
from romansh_id.full_answer import full_answers
from romansh_id.identifier import Identifier

_CURL = """curl -s ADDRESS/gradio_api/run/identify -H 'Content-Type: application/json' \\
  -d '{"data": ["Jeu sun cuntents che ti eis cheu."]}'"""
# Only the browser knows at which address the demo was reached.
_FILL_IN_ADDRESS = """
const line = element.querySelector("pre");
line.textContent = line.textContent.replace("ADDRESS", window.gradio_config.root);
"""


def endpoint(model: Identifier) -> None:
    def identify(text: str) -> dict[str, Any]:
        """Which variety of Romansh, or which other language, a text is in."""
        try:
            text = checked(text, LONGEST_ON_A_SERVER)
        except InputError as error:
            raise gr.Error(str(error), print_exception=False) from None
        return asdict(full_answers(model, [text])[0])

    gr.api(identify, api_name="identify", concurrency_limit=8)


def instructions() -> None:
    fields = (
        "The answer, in data[0], has label, confidence, is_romansh, probabilities, "
        "romansh_probability, shares, candidates, parts and strays."
    )
    content = [tag("summary", "Call it from a program"), tag("pre", _CURL), note(fields)]
    html = tag("details", *content, class_="romansh", id="api")
    gr.HTML(html, js_on_load=_FILL_IN_ADDRESS, apply_default_css=False)
