"""`explore`."""

from typing import Annotated, Any

from typer import Argument, Option

from commands import output
from commands.options import Json


def explore(
    name: Annotated[
        str | None, Argument(help="A query, or `style` for Browser's style sheet. None lists them.")
    ] = None,
    settings: Annotated[list[str] | None, Argument(metavar="[PARAMETER=VALUE]...")] = None,
    browser: Annotated[bool, Option("--browser", help="Print the query, and the Browser link that opens it.")] = False,
    json: Json = False,
) -> None:
    """List the Cypher library, run one of its queries read-only, or open it in Neo4j Browser.

    Example: wikihop explore shortest-path start=Zebra goal=Pizza
    """
    from core.progress import progress
    from services import explore as service
    from store.wiki import open_wiki

    if name is None:
        output.present(service.entries(), json, _show)
        return
    with open_wiki() as wiki:
        if not browser and name != service.STYLE:
            with progress(f"Running {name}"):
                rows = service.run(wiki, name, settings or [])
            output.present(rows, json, _show)
        elif json:
            output.emit(service.opening(wiki, name, settings or []))
        else:
            opening = service.opening(wiki, name, settings or [])
            output.line((opening["cypher"], "dim"), "\n\n", opening["browser"])


def _show(rows: list[dict[str, Any]]) -> None:
    if rows:
        output.table(list(rows[0]), [[_flat(column, value) for column, value in row.items()] for row in rows])
    else:
        output.line("No rows.")


def _flat(column: str, value: Any) -> object:
    if isinstance(value, dict):
        return " ".join(value)
    return (" → " if column == "path" else "; ").join(value) if isinstance(value, list) else value
