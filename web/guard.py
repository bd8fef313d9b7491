"""Keep other web sites out of a server that has no login, and oversized requests out of its memory."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from web import limits
from web.problems import answer

# Any port, so that an SSH tunnel works. Another name would be a site that has pointed its DNS at this machine.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(scope["method"], Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_headers)


def _refusal(method: str, headers: Headers) -> Response | None:
    host = headers.get("host", "")
    if not _OWN_HOST.fullmatch(host):
        return answer(400, "refused", "The Host header must be 127.0.0.1 or localhost.")
    # A script such as curl sends neither header. Another site may link to the page, and no more.
    foreign = headers.get("origin", f"http://{host}") != f"http://{host}"
    elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if foreign or (elsewhere and (method, headers.get("sec-fetch-dest")) != ("GET", "document")):
        return answer(403, "refused", "Requests from another origin are refused.")
    if "transfer-encoding" in headers:
        return answer(411, "refused", "A request with a body needs a Content-Length.")
    if int(headers.get("content-length", 0)) > limits.BODY_BYTES:
        return answer(413, "bad_input", f"The request is larger than the limit of {limits.BODY_BYTES:,} bytes.")
    return None
