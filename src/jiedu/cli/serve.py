from pathlib import Path
from typing import Annotated

from typer import Option

import jiedu
from jiedu import limits


def serve(
    host: Annotated[
        str, Option(help="The address to listen on. Any but loopback needs a token.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(help="0 takes any free port.")] = 8000,
    model: Annotated[Path | None, Option(help="A house-style model from `jiedu train`.")] = None,
    topics: Annotated[Path | None, Option(help="A tree from `jiedu mine`, for write and assign.")] = None,
    settings: Annotated[Path | None, Option(help="Your own indicators, bands and phrases (YAML).")] = None,
    token: Annotated[str | None, Option(envvar="JIEDU_TOKEN", help="What callers must present.")] = None,
    allow_host: Annotated[
        list[str] | None, Option(help="Another name that people reach this server by. Repeat for more.")
    ] = None,
    max_upload: Annotated[float, Option(help="The largest request, in megabytes.")] = limits.UPLOAD_BYTES
    / 1e6,
) -> None:
    """Serve the web page and the HTTP routes."""
    jiedu.serve(
        host,
        port,
        model=model,
        topics=topics,
        settings=settings,
        token=token,
        allow_host=allow_host or (),
        max_upload=max_upload,
    )
