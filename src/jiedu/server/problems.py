"""Every refusal has one shape: a stable code, and a message with the cause and the remedy."""

import json
from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from jiedu.errors import JieduError, LimitError, OptionError

_CODES = {401: "needs-token", 403: "forbidden", 404: "not-found", 413: LimitError.code, 429: "busy"}


class Problem(BaseModel):
    code: str
    detail: str


def refusal(error: HTTPException) -> Response:
    return _response(
        error.status_code, _CODES.get(error.status_code, "bad-request"), error.detail, error.headers
    )


def _response(status: int, code: str, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    content = json.dumps({"code": code, "detail": detail}, ensure_ascii=False).encode(errors="replace")
    return Response(content, status, headers, "application/json")


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        return refusal(error)

    @app.exception_handler(JieduError)
    async def bad_input(request: Request, error: JieduError) -> Response:
        return _response(413 if isinstance(error, LimitError) else 422, error.code, str(error))

    @app.exception_handler(RequestValidationError)
    async def bad_field(request: Request, error: RequestValidationError) -> Response:
        faults = (
            f"{'.'.join(map(str, fault['loc'][1:])) or 'form'}: {fault['msg']}." for fault in error.errors()
        )
        return _response(422, OptionError.code, f"{' '.join(faults)} The fields are listed at /openapi.json.")
