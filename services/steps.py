"""Where on each page to click."""

from collections.abc import Iterable
from urllib.parse import quote

from typing_extensions import TypedDict

from core.pages import NOT_IN_TEXT, Occurrence
from core.rules import HouseRules
from core.sentences import sentence_around
from core.site import Site
from store.pages import StoredStep, read_steps
from store.wiki import Wiki

Step = TypedDict(
    "Step",
    {
        "from": str,
        "to": str,
        "anchor": str | None,
        "section": str | None,
        "origin": str | None,
        "context": str | None,
        "anchor_start": int | None,  # in the context, in code points
        "url": str | None,
    },
)


def describe_steps(wiki: Wiki, steps: Iterable[tuple[int, int]], rules: HouseRules) -> list[Step]:
    """A step that is no link in Neo4j is left out."""
    return [_step(wiki.site, page, rules) for page in read_steps(wiki, list(steps))]


def _step(site: Site, page: StoredStep, rules: HouseRules) -> Step:
    target, legal = page.target, (link for link in page.links if rules.allows(link.origin))
    # The first that stands in a sentence is the easiest to find.
    link = min(legal, key=lambda link: link.start == NOT_IN_TEXT, default=Occurrence.bare(target))
    context, anchor_start = None, None
    if link.start != NOT_IN_TEXT and page.text.startswith(link.anchor, link.start):
        context, anchor_start = sentence_around(page.text, link.start, link.start + len(link.anchor))
    url = site.url_of(page.title)
    return {
        "from": page.title,
        "to": target,
        "anchor": link.anchor or None,
        "section": link.section or None,
        "origin": link.origin or None,
        "context": context,
        "anchor_start": anchor_start,
        "url": f"{url}#{quote(link.section.replace(' ', '_'))}" if url and link.section else url,
    }
