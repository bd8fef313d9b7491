"""`db start`, `db stop` and `db status`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from commands import output
from commands.options import Json
from core.workspace import Workspace

if TYPE_CHECKING:
    from services.server import ServerStatus

app = Typer(help="Manage this workspace's local Neo4j.\n\nExample: wikihop db status", no_args_is_help=True)
ShowPassword = Annotated[bool, Option("--show-password", help="Print the password, for Browser's login.")]


@app.command()
def start(show_password: ShowPassword = False, json: Json = False) -> None:
    """Start the local server, fetching it if need be.

    Example: wikihop db start
    """
    from services import server

    _show(server.start(Workspace.current(), show_password), json)


@app.command()
def stop(json: Json = False) -> None:
    """Stop the local server. Its data stays.

    Example: wikihop db stop
    """
    from services import server

    _show(server.stop(Workspace.current()), json)


@app.command()
def status(show_password: ShowPassword = False, json: Json = False) -> None:
    """Say whether the local server runs, and where.

    Example: wikihop db status --show-password
    """
    from services import server

    _show(server.status(Workspace.current(), show_password), json)


def _show(state: "ServerStatus", json: bool) -> None:
    if json:
        output.emit(state)
    elif state["running"]:
        password = state.get("password", "see `wikihop db status --show-password`")
        login = {"User": state["username"], "Password": password}
        output.facts({"Local Neo4j": "running", "Bolt": state["uri"], "Browser": state["browser"], **login})
    else:
        output.facts({"Local Neo4j": "not running", "Password": state.get("password")})
