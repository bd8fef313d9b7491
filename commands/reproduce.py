"""`reproduce game` and `reproduce hypertext`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from commands import output
from commands.options import Json, seed_option
from core.terminal import say

if TYPE_CHECKING:
    from reports.papers.report import Report

app = Typer(
    help="Measure a paper's tables and figures on the loaded wiki.\n\nExample: wikihop reproduce game",
    no_args_is_help=True,
)

Out = Annotated[Path, Option(metavar="DIR", help="Write the HTML report, the CSV tables and the PNG figures here.")]
Seed = Annotated[int, seed_option("Chooses the pages, and starts the models.")]
DEFAULT_OUT = Path("wikihop-papers")


@app.command()
def game(
    goals: Annotated[
        list[str] | None, Option("--goal", metavar="TITLE", help="Stanford University by default. Repeatable.")
    ] = None,
    human: Annotated[
        Path | None, Option(metavar="DIR", help="Add people's games from this Wikispeedia folder.")
    ] = None,
    out: Out = DEFAULT_OUT,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Reproduce "An AI for the Wikipedia Game" and measure its future work. It needs no training and changes no page.

    Example: wikihop reproduce game --goal "University of Cambridge" --out results
    """
    from services.reproduce import reproduce_game
    from store.wiki import open_wiki

    with open_wiki() as wiki:
        _show(*reproduce_game(wiki, out, goals or [], human, seed), json)


@app.command()
def hypertext(
    category: Annotated[
        str | None, Option(metavar="NAME", help="The single category; by default the largest, or else a cluster.")
    ] = None,
    mixture: Annotated[
        list[str] | None, Option(metavar="NAME", help="A category of the mixture; by default four. Repeatable.")
    ] = None,
    out: Out = DEFAULT_OUT,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Reproduce "Predicting and Identifying Hypertext in Wikipedia Articles". It needs no training and changes no page.

    Example: wikihop reproduce hypertext --out results
    """
    from services.reproduce import reproduce_hypertext
    from store.wiki import open_wiki

    with open_wiki() as wiki:
        _show(*reproduce_hypertext(wiki, out, category, mixture or [], seed), json)


def _show(report: "Report", page: Path, json: bool) -> None:
    from reports.papers.report import Table

    if json:
        for line in report.lines():
            output.emit(line)
    else:
        for table in report.items:
            if isinstance(table, Table) and table.name.startswith("findings"):
                output.line((table.title, "bold"))
                output.table([column.heading for column in table.columns], table.cells())
                output.line()
    say(f"Every table and figure is in {page}")
