"""The routes."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, FastAPI, File, Response
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer

import jiedu
from jiedu import examples, limits, report
from jiedu.report.templating import ASSETS
from jiedu.server import schemas, work
from jiedu.server.guards import Guards
from jiedu.server.lanes import Lanes
from jiedu.server.problems import Problem, handle_errors

_STATIC = Path(__file__).parent / "static"
# Stated here because Windows' registry can give scripts a type that browsers refuse to run.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".csv": "text/csv",
}
_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": description}
    for status, description in {
        400: "The request is malformed.",
        401: "The token is missing or wrong.",
        403: "The Host or Origin header is foreign.",
        413: "The upload is past a limit.",
        422: "A file or a field is bad. `detail` gives the cause and the remedy.",
        429: "Too many requests are waiting.",
    }.items()
}

Form = TypeVar("Form", bound=schemas.Form)


def create_app(
    loaded: work.Loaded | None = None,
    *,
    host: str = "127.0.0.1",
    allow_hosts: Iterable[str] = (),
    token: str | None = None,
    upload_bytes: int = limits.UPLOAD_BYTES,
) -> FastAPI:
    app = FastAPI(
        title="jiedu",
        version=jiedu.__version__,
        docs_url=None,  # FastAPI's own documentation pages load their scripts from a CDN.
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.add_middleware(Guards, host=host, allow_hosts=allow_hosts, token=token, upload_bytes=upload_bytes)
    handle_errors(app)
    # The guards enforce the token before any upload is read. This only puts it in the schema.
    described = [Depends(HTTPBearer(auto_error=False))] if token else []
    app.include_router(
        _api(loaded or work.Loaded()), prefix="/v1", responses=_REFUSALS, dependencies=described
    )
    app.include_router(_pages(), include_in_schema=False)

    @app.get("/healthz")
    async def healthz() -> dict[str, str]:
        return {"status": "ok", "version": jiedu.__version__}

    return app


def _downloads(*formats: str) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {report.FORMATS[name].media_type: {} for name in formats if name != "json"}}}


def _api(loaded: work.Loaded) -> APIRouter:
    router, lanes = APIRouter(), Lanes()

    async def run(job: Callable[[Form, work.Loaded], Response], form: Form) -> Response:
        return await lanes.run(form.size, lambda: job(form, loaded))

    @router.post("/write", response_model=list[schemas.Written], responses=_downloads(*report.FORMATS))
    async def write(form: Annotated[schemas.WriteForm, File()]) -> Response:
        """Commentary on each entity of a table, as `jiedu write` gives it."""
        return await run(work.write, form)

    @router.post("/check", response_model=schemas.Audit, responses=_downloads("text", "html"))
    async def check(form: Annotated[schemas.CheckForm, File()]) -> Response:
        """Test each claim of a text against a table."""
        return await run(work.check, form)

    @router.post(
        "/assign", response_model=list[schemas.Assigned], responses={200: {"content": {"text/csv": {}}}}
    )
    async def assign(form: Annotated[schemas.AssignForm, File()]) -> Response:
        """File documents in the tree that the server was started with."""
        return await run(work.assign, form)

    @router.post("/inspect", response_model=schemas.Reading)
    async def inspect(form: Annotated[schemas.TableForm, File()]) -> Response:
        """How a table is read."""
        return await run(work.inspect, form)

    @router.post("/preview", response_model=schemas.Preview)
    async def preview(form: Annotated[schemas.PreviewForm, File()]) -> Response:
        """The first entity's report as the web page shows it, with each edited sentence checked."""
        return await run(work.preview, form)

    return router


def _pages() -> APIRouter:
    """A route for each file of the web page. No part of a request's path reaches the file system."""
    router = APIRouter()
    router.add_api_route("/", _sender(_STATIC / "index.html"))
    for prefix, folder in {"static": _STATIC, "assets": ASSETS, "examples": examples.FOLDER}.items():
        for file in folder.iterdir():
            if file.suffix in _MEDIA_TYPES:
                router.add_api_route(f"/{prefix}/{file.name}", _sender(file))
    return router


def _sender(file: Path) -> Callable[[], FileResponse]:
    return lambda: FileResponse(file, media_type=_MEDIA_TYPES[file.suffix])
