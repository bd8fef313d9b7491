"""`page`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument

from commands import output
from commands.options import Json

if TYPE_CHECKING:
    from services.page import PageView


def page(titles: Annotated[list[str], Argument(metavar="TITLE...")], json: Json = False) -> None:
    """Show pages as they are stored: their text and their links.

    Example: wikihop page "Palo Alto"
    """
    from services.page import page
    from store.wiki import open_wiki

    with open_wiki() as wiki:
        for title in titles:
            output.present(page(wiki, title), json, _show)


def _show(view: "PageView") -> None:
    output.line((view["title"], "bold"), (f"  {view['url']}" if view["url"] else "", "dim"))
    output.line("\n", view["text"], "\n")
    if view["categories"]:
        output.line(("Categories: ", "dim"), "; ".join(view["categories"]), "\n")
    rows = [
        (link["target"] + ("" if link["exists"] else " (missing)"), link["anchor"], link["section"], link["origin"])
        for link in view["links"]
    ]
    output.table(["Links to", "Anchor", "Section", "Origin"], rows)
