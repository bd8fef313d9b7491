"""`check`."""

from typing import Annotated

from typer import Argument, Exit

from commands import output
from commands.options import Avoid, Json, NoDates, NoLists, Origins
from core.rules import HouseRules


def check(
    titles: Annotated[list[str], Argument(metavar="TITLE...", help="The route, from start to goal.")],
    avoid: Avoid = None,
    no_dates: NoDates = False,
    no_lists: NoLists = False,
    origins: Origins = None,
    json: Json = False,
) -> None:
    """Say whether a route is legal, and how far from shortest. An illegal one is exit code 1.

    Example: wikihop check "Palo Alto" California "Stanford University"
    """
    from services.check import check
    from store.wiki import open_wiki

    rules = HouseRules.of(avoid, no_dates, no_lists, origins)
    with open_wiki() as wiki:
        verdict = check(wiki, titles, rules)
    if json:
        output.emit(verdict)
    else:
        if illegal := verdict["illegal_step"]:
            output.line((f"Step {illegal['step']} is illegal. ", "red bold"), illegal["reason"])
        else:
            rating = f"{verdict['excess']} more than needed" if verdict["excess"] else "as short as can be"
            output.line(("Legal: ", "green bold"), f"{output.counted(verdict['clicks'], 'click')}, {rating}.")
        if verdict["shortest_path"] and verdict["excess"] != 0:
            output.line(("Shortest: ", "dim"), " → ".join(verdict["shortest_path"]))
    raise Exit(0 if verdict["legal"] else 1)
