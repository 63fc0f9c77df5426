"""The HTTP service behind `romansh-id --serve`."""

from dataclasses import dataclass

from romansh_id import __version__
from romansh_id.errors import InputError, needs_extra
from romansh_id.full_answer import FullAnswer, full_answers
from romansh_id.identifier import Identifier

with needs_extra("serve"):
    import uvicorn
    from fastapi import FastAPI, Request, Response
    from fastapi.exceptions import RequestValidationError
    from pydantic import BaseModel, Field, StrictBool
    from pydantic_core import to_json

MOST_BYTES, MOST_TEXTS = 2_000_000, 10_000  # in one request


class Question(BaseModel, extra="forbid"):
    texts: list[str | None] = Field(max_length=MOST_TEXTS)
    labels: list[str] | str | None = Field(None, description="Choose among these alone.")
    context: StrictBool | list[str | int | None] | None = Field(
        False, description="True if the texts follow one another, or one document id per text."
    )


@dataclass
class Reply:
    results: list[FullAnswer]


def application(model: Identifier) -> FastAPI:
    app = FastAPI(
        title="romansh-id",
        version=__version__,
        summary=f"A request may have {MOST_TEXTS:,} texts and {MOST_BYTES:,} bytes.",
        max_body_size=MOST_BYTES,
        docs_url=None,  # these two pages would load scripts from other hosts
        redoc_url=None,
        telemetry={"logs": False},  # they would hold the texts of refused requests
        exception_handlers={RequestValidationError: _refuse},
    )

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "ok", "version": __version__}

    @app.post("/identify", response_model=Reply)
    async def identify(question: Question) -> Response:
        """Which variety of Romansh, or which other language, each text is in."""
        # Requests are answered in turn. Threads would cost more than a short request does.
        texts = [text or "" for text in question.texts]
        try:
            results = full_answers(model, texts, question.labels, question.context)
        except InputError as error:
            cause = {"loc": ["body"], "msg": str(error), "type": "value_error"}
            raise RequestValidationError([cause]) from None
        return Response(to_json(Reply(results)), media_type="application/json")

    return app


async def _refuse(request: Request, error: RequestValidationError) -> Response:
    """The framework's own form, without its copy of the request."""
    causes = [{key: cause[key] for key in ("loc", "msg", "type")} for cause in error.errors()[:10]]
    if "json" not in request.headers.get("content-type", ""):
        causes[0]["msg"] = "Send a JSON object, with the header Content-Type: application/json"
    return Response(to_json({"detail": causes}), 422, media_type="application/json")


def serve(model: Identifier, host: str, port: int, quiet: bool) -> None:
    full_answers(model, ["Bun di. " * 10_000])  # so much text that the loops are compiled now
    level = "warning" if quiet else "info"
    uvicorn.run(application(model), host=host, port=port, access_log=False, log_level=level)
