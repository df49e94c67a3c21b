"""Who may call the service, and how much they may send. Every request passes here first."""

import hmac
import ipaddress
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jiedu.server.problems import refusal

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_SAFETY_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guards:
    def __init__(
        self, app: ASGIApp, *, host: str, allow_hosts: Iterable[str], token: str | None, upload_bytes: int
    ) -> None:
        self.app = app
        self.token = token
        self.upload_bytes = upload_bytes
        self.public_names = {_name_in(f"//{name}") for name in allow_hosts} - {""}
        own = [] if is_loopback(host) else [socket.gethostname()]
        self.names = {name.lower() for name in (*_LOOPBACK_NAMES, host, *own) if name} | self.public_names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SAFETY_HEADERS)
            await send(message)

        try:
            self._admit(scope)
        except HTTPException as error:
            return await refusal(error)(scope, receive, send_safely)
        await self.app(scope, self._counted(receive), send_safely)

    def _admit(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        # A page elsewhere can point its own name at this machine, but the browser still sends that name.
        local_address = (scope.get("server") or [""])[0]
        name = _name_in(f"//{host}")
        if name not in self.names and not (name == local_address and _is_address(name)):
            raise HTTPException(403, "The Host header is not one of this server's names. See --allow-host.")
        is_own = origin is None or origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}")
        if not is_own and _name_in(origin or "") not in self.public_names:
            raise HTTPException(403, "Requests from other web pages are refused. Use jiedu's own page.")
        if self.token and scope["path"].startswith("/v1/") and not self._has_token(headers, self.token):
            challenge = {"WWW-Authenticate": "Bearer"}
            raise HTTPException(
                401, "The token is missing or wrong. Send Authorization: Bearer TOKEN.", challenge
            )
        if (length := headers.get("content-length", "")).isdecimal():
            self._check_size(float(length))
        if scope["method"] == "POST" and scope["query_string"]:
            raise HTTPException(400, "Options in the address would be ignored. Send them as form fields.")

    @staticmethod
    def _has_token(headers: Headers, token: str) -> bool:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        return scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), token.encode())

    def _check_size(self, size: float) -> None:
        if size > self.upload_bytes:
            limit = f"{self.upload_bytes / 1e6:g} MB"
            raise HTTPException(413, f"The upload is larger than {limit}. Split it, or raise --max-upload.")

    def _counted(self, receive: Receive) -> Receive:
        """A request need not declare its length."""
        size = 0

        async def counting() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            self._check_size(size)
            return message

        return counting


def _name_in(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    return "" if "@" in parts.netloc else parts.hostname or ""


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
