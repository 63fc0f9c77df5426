"""The tabs for a typed text, and the API endpoint."""

from html import escape
from typing import Any

import gradio as gr

from romansh_id.corpus.sources import sample
from romansh_id.explanation import Explanation
from romansh_id.identifier import embedded
from romansh_id.labels import NAMES, OTHER, UNDETERMINED, VARIETIES

LONGEST_TEXT = 20_000  # characters

_WHERE = {
    "rm-sursilv": "Written in the Surselva, the valley of the Anterior Rhine.",
    "rm-sutsilv": "Written in the valleys of the Posterior Rhine: Schams, Domleschg, Heinzenberg.",
    "rm-surmiran": "Written in the Surses and the Albula valley.",
    "rm-puter": "Written in the Upper Engadine and Bergün.",
    "rm-vallader": "Written in the Lower Engadine and the Val Müstair.",
    "rm-rumgr": "The common standard, written across the Grisons and by the Confederation.",
}
_COLOURS = dict(
    zip(
        NAMES.values(),
        [
            "blue",
            "green",
            "orange",
            "pink",
            "purple",
            "red",
            "yellow",
            "teal",
            "lime",
            "cyan",
            "gray",
            "gray",
        ],
        strict=True,
    )
)
_FEW_WORDS = 3
_SURE = 0.8
_CLOSE = 0.2  # a second label this probable is worth naming


def _checked(text: Any) -> str:
    if text is not None and not isinstance(text, str):
        raise gr.Error("Send the text as a string.", print_exception=False)
    if len(text or "") > LONGEST_TEXT:
        raise gr.Error(
            f"The demo takes up to {LONGEST_TEXT:,} characters. Use the package for more.",
            print_exception=False,
        )
    return text or ""


def verdict(explanation: Explanation) -> tuple[str, str]:
    """A headline and a sentence that claim no more than the probabilities allow."""
    prediction = explanation.prediction
    if prediction.label == UNDETERMINED:
        return "Nothing to go on", "Type some words. Numbers, links and emoji do not count."
    probabilities = prediction.probabilities
    (first, best), (second, next_best) = list(probabilities.items())[:2]
    if (
        first in VARIETIES
        and second in VARIETIES
        and next_best >= _CLOSE
        and best + next_best >= _SURE
    ):
        return (
            f"{NAMES[first]} or {NAMES[second]}",
            "This text fits both. More of it may settle the matter.",
        )
    if best < _SURE and len(explanation) <= _FEW_WORDS:
        return "Too short to tell", f"The best guess is {NAMES[first]}. Try a whole sentence."
    hedge = "" if best >= _SURE else "Probably "
    if first in VARIETIES:
        return hedge + NAMES[first], _WHERE[first]
    looks = (
        "It is another language, or none." if first == OTHER else f"It looks like {NAMES[first]}."
    )
    return f"{hedge}not Romansh" if hedge else "Not Romansh", looks


def _show(text: str | None) -> tuple[str, Any, Any]:
    text = _checked(text)
    explanation = embedded().explain(text)
    headline, sentence = map(escape, verdict(explanation))
    pieces: list[tuple[str, str | None]] = []
    done = 0
    decisive = explanation.decisive()
    for word in sorted(decisive, key=lambda word: word.start):
        pieces += [(text[done : word.start], None), (word.word, f"+{word.weight:.1f}")]
        done = word.end
    bars = {NAMES[label]: p for label, p in explanation.prediction.probabilities.items()}
    return (
        f'<div class="verdict"><h2>{headline}</h2><p>{sentence}</p></div>',
        gr.Label(bars or None, visible=bool(bars)),
        gr.HighlightedText(
            [*pieces, (text[done:], None)],
            visible=bool(decisive),
            color_map={mark: "blue" for _, mark in pieces if mark},
        ),
    )


def _spans(text: str | None) -> Any:
    text = _checked(text)
    spans = [(text[span.start : span.end], NAMES[span.label]) for span in embedded().segment(text)]
    return gr.HighlightedText(spans, visible=bool(spans))


def identify(text: str) -> dict[str, Any]:
    """Which variety of Romansh, or which other language, a text is in."""
    prediction = embedded().identify(_checked(text))
    fields = ("label", "confidence", "is_romansh", "probabilities")
    return {field: getattr(prediction, field) for field in fields}


def _samples(number: int) -> dict[str, str]:
    return {r.language: r.text for r in sample.read() if r.document == f"sample-{number}"}


def identify_tab() -> None:
    examples = {language: _samples(n)[language] for n, language in enumerate([*VARIETIES, "it"])}
    with gr.Row():
        with gr.Column():
            text = gr.Textbox(label="Text", lines=4, placeholder="A sentence or more works best.")
            button = gr.Button("Identify", variant="primary")
            picked = gr.Examples(
                list(examples.values()),
                text,
                label="Examples (model-written)",
                example_labels=[NAMES[k] for k in examples],
                cache_examples=False,
            )
        with gr.Column():
            outputs = [
                gr.HTML(padding=False),
                gr.Label(label="Probability", num_top_classes=4, show_heading=False, visible=False),
                gr.HighlightedText(label="The words that decided", visible=False),
            ]
    button.click(_show, text, outputs, api_visibility="private")
    picked.load_input_event.then(_show, text, outputs, api_visibility="private")
    gr.api(identify, api_name="identify", concurrency_limit=8)


def mixed_tab() -> None:
    example = " ".join(_samples(n)[k] for k in ("rm-sursilv", "de", "rm-vallader") for n in (0, 1))
    text = gr.Textbox(example, label="Mixed text (this example is model-written)", lines=5)
    button = gr.Button("Find the spans", variant="primary")
    spans = gr.HighlightedText(label="Spans", color_map=_COLOURS, visible=False)
    button.click(_spans, text, spans, api_visibility="private")
