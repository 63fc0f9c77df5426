"""The endpoint `/identify`. The Space's card documents its fields."""

import json
from dataclasses import asdict
from typing import Any

import gradio as gr
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import BaseRoute, Mount, Route

from romansh_id import service
from romansh_id.demo.answer import LONGEST_ON_A_SERVER, checked
from romansh_id.demo.language import LANGUAGES
from romansh_id.errors import InputError
from romansh_id.full_answer import full_answers
from romansh_id.identifier import Identifier

_ENGLISH = LANGUAGES["en"]


def endpoint(model: Identifier) -> None:
    """For Gradio's clients, which wait in its queue."""

    def identify(text: str) -> dict[str, Any]:
        """Which variety of Romansh, or which other language, a text is in."""
        try:
            return _answer(model, text)
        except InputError as error:
            raise gr.Error(str(error), print_exception=False) from None

    gr.api(identify, api_name="identify", concurrency_limit=8)


def routes(model: Identifier) -> list[BaseRoute]:
    """For plain HTTP. Ours take the place of Gradio's own, which refuse with a 500."""

    async def identify(request: Request) -> JSONResponse:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > service.MOST_BYTES:
                cause = _ENGLISH.say("request_too_large", most=service.MOST_BYTES)
                return JSONResponse({"error": cause}, 413)
        try:
            match json.loads(body):
                case {"data": [text]}:
                    return JSONResponse({"data": [await run_in_threadpool(_answer, model, text)]})
            cause = _ENGLISH.say("bad_request")
        except InputError as error:
            cause = str(error)
        except ValueError, RecursionError:  # no JSON
            cause = _ENGLISH.say("bad_request")
        return JSONResponse({"error": cause}, 422)

    paths = [f"/gradio_api/{verb}/identify{end}" for verb in ("run", "api") for end in ("", "/")]
    return [
        *(Route(path, identify, methods=["POST"]) for path in paths),
        Mount("/service", service.application(model)),
    ]


def _answer(model: Identifier, text: object) -> dict[str, Any]:
    return asdict(full_answers(model, [checked(text, LONGEST_ON_A_SERVER, _ENGLISH)])[0])
