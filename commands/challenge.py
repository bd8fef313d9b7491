"""`challenge`."""

from typing import Annotated

from typer import Option

from commands import output
from commands.options import Avoid, Json, NoDates, NoLists, Origins
from core.rules import HouseRules


def challenge(
    count: Annotated[int, Option("--count", "-n", min=1, max=100_000, help="How many games.")] = 1,
    clicks: Annotated[int, Option(min=1, help="The length of each game's shortest path.")] = 3,
    among: Annotated[
        int | None,
        Option(min=0, help="Take both ends from this many most linked articles (up to 1,000 by default); 0 for any."),
    ] = None,
    seed: Annotated[int | None, Option(min=0, help="Repeat the same games.")] = None,
    avoid: Avoid = None,
    no_dates: NoDates = False,
    no_lists: NoLists = False,
    origins: Origins = None,
    json: Json = False,
) -> None:
    """Draw random games that can be won. `solve --pairs` reads the output.

    Example: wikihop challenge --count 5 --clicks 3 --no-dates --seed 1
    """
    from services.challenge import challenges
    from store.wiki import open_wiki

    rules = HouseRules.of(avoid, no_dates, no_lists, origins)
    with open_wiki() as wiki:
        games = challenges(wiki, rules, count, clicks, among, seed)
    output.present(games, json, _show)


def _show(games: list[dict[str, object]]) -> None:
    output.tab_separated([("start", "goal", "clicks"), *(game.values() for game in games)])
