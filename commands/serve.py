"""`serve`."""

from contextlib import closing, suppress
from typing import Annotated

from typer import Option

from commands import output
from commands.options import Json
from core.errors import NotReady
from core.progress import paused
from core.terminal import say


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="0 for any free port.")] = 8000,
    json: Json = False,
) -> None:
    """Start the web page and the HTTP API, on 127.0.0.1.

    Example: wikihop serve --port 8080
    """
    from core.workspace import Workspace
    from services.live_wiki import LiveWiki
    from web.server import HOST, listen, server_for

    with listen(port) as listener, closing(LiveWiki(Workspace.current())) as live:
        try:
            live.prepare()
        except NotReady as error:
            say(f"{error} The page will notice.")
        server, url = server_for(live), f"http://{HOST}:{listener.getsockname()[1]}"
        if json:
            output.emit({"url": url})
        else:
            output.line("wikihop is at ", (url, "bold"), f" and its API is described at {url}/docs. Ctrl+C stops it.")
        with suppress(KeyboardInterrupt), paused():
            server.run([listener])
