"""Options that several commands share."""

from typing import Annotated, Any

from typer import Option

from core.rules import ORIGIN_NAMES

Json = Annotated[bool, Option("--json", help="Write one JSON object a line.")]
Avoid = Annotated[list[str] | None, Option(metavar="TITLE", help="House rule: never pass this page. Repeatable.")]
NoDates = Annotated[bool, Option("--no-dates", help="House rule: no pages about a day, year, decade or century.")]
NoLists = Annotated[bool, Option("--no-lists", help="House rule: no list pages.")]
Origins = Annotated[
    list[str] | None,
    Option("--origin", metavar="NAME", help=f"House rule: only links from {', '.join(ORIGIN_NAMES)}. Repeatable."),
]


def seed_option(effect: str) -> Any:
    return Option(min=0, max=2**32 - 1, help=effect)
