"""Start the service."""

import socket
import sys
from collections.abc import Sequence
from os import PathLike

from jiedu import limits
from jiedu.errors import OptionError, needs_extra

_SHORTEST_TOKEN = 16


def serve(
    host: str = "127.0.0.1",
    port: int = 8000,
    *,
    model: str | PathLike[str] | None = None,
    topics: str | PathLike[str] | None = None,
    settings: str | PathLike[str] | None = None,
    token: str | None = None,
    allow_host: str | Sequence[str] = (),
    max_upload: float = limits.UPLOAD_BYTES / 1e6,
) -> None:
    """Serve the web page and the HTTP routes until interrupted.

    `model`, `topics` and `settings` are loaded once, here. Any `host` but loopback, and any `allow_host`,
    needs a `token`. `max_upload` is in megabytes. Port 0 takes any free port.
    """
    with needs_extra("serve"):
        import uvicorn

        from jiedu.server.app import create_app
        from jiedu.server.guards import is_loopback
        from jiedu.server.work import Loaded

    names = [allow_host] if isinstance(allow_host, str) else list(allow_host)
    _check_token(token, is_needed=bool(names) or not is_loopback(host))
    if not 0 < max_upload < float("inf"):
        raise OptionError("The upload limit must be above zero.", "Give --max-upload in megabytes.")
    loaded = Loaded.from_paths(model, topics, settings)
    app = create_app(loaded, host=host, allow_hosts=names, token=token, upload_bytes=int(max_upload * 1e6))
    with _listen(host, port) as listener:
        address = f"[{host}]" if ":" in host else host
        print(
            f"Open http://{address}:{listener.getsockname()[1]}/ (Ctrl-C stops)", file=sys.stderr, flush=True
        )
        config = uvicorn.Config(app, log_level="warning", ws="none", server_header=False, proxy_headers=False)
        uvicorn.Server(config).run([listener])


def _check_token(token: str | None, *, is_needed: bool) -> None:
    remedy = f"Set JIEDU_TOKEN, or pass --token, with {_SHORTEST_TOKEN} or more random letters and digits."
    if token is None and is_needed:
        raise OptionError("Other machines could reach this address, so it needs a token.", remedy)
    if token is not None and not (len(token) >= _SHORTEST_TOKEN and all("!" <= c <= "~" for c in token)):
        raise OptionError("The token is too short, or has characters that a header cannot carry.", remedy)


def _listen(host: str, port: int) -> socket.socket:
    """Bound here rather than by uvicorn, so that a port in use is an ordinary error."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError, TypeError) as error:
        reason = getattr(error, "strerror", None) or "there is no such address"
        raise OptionError(
            f"Cannot listen on {host}:{port}: {reason}.", "Choose another --port or --host."
        ) from error
    # Connections inherit this. Without it, each small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
