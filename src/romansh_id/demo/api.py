"""The endpoint `/identify`. The Space's card documents its fields."""

from typing import Any

import gradio as gr

from romansh_id.demo.answer import LONGEST_ON_A_SERVER, checked, strays_in
from romansh_id.demo.markup import note, tag
from romansh_id.errors import InputError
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
        return _fields(model, text)

    gr.api(identify, api_name="identify", concurrency_limit=8)


def _fields(model: Identifier, text: str) -> dict[str, Any]:
    try:
        text = checked(text, LONGEST_ON_A_SERVER)
    except InputError as error:
        raise gr.Error(str(error), print_exception=False) from None
    prediction, parts = model.identify(text), model.segment(text)
    return {
        "label": prediction.label,
        "confidence": prediction.confidence,
        "is_romansh": prediction.is_romansh,
        "probabilities": prediction.probabilities,
        "romansh_probability": prediction.romansh_probability,
        "shares": prediction.shares,
        "candidates": prediction.candidates,
        "parts": [part._asdict() for part in parts],
        "strays": [stray._asdict() for stray in strays_in(model, text, parts)],
    }


def instructions() -> None:
    fields = (
        "The answer, in data[0], has label, confidence, is_romansh, probabilities, "
        "romansh_probability, shares, candidates, parts and strays."
    )
    content = [tag("summary", "Call it from a program"), tag("pre", _CURL), note(fields)]
    html = tag("details", *content, class_="romansh", id="api")
    gr.HTML(html, js_on_load=_FILL_IN_ADDRESS, apply_default_css=False)
