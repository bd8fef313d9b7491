"""`load`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from commands import output
from commands.options import Json
from core.workspace import Workspace

if TYPE_CHECKING:
    from services.load import Loaded


def load(
    sources: Annotated[
        list[str] | None,
        Argument(metavar="[SOURCE]...", help="Dump files, a folder, a URL or a wiki's name; simplewiki by default."),
    ] = None,
    replace: Annotated[bool, Option("--replace", help="Replace the wiki that is loaded.")] = False,
    force: Annotated[bool, Option("--force", help="Even if your own additions to its nodes go with it.")] = False,
    partial: Annotated[bool, Option("--partial", help="Keep the whole pages of a file that is cut off.")] = False,
    namespace: Annotated[
        list[str] | None, Option(metavar="NAME", help="Count this namespace as articles too. Repeatable.")
    ] = None,
    json: Json = False,
) -> None:
    """Load a MediaWiki dump or Wikispeedia into Neo4j.

    Example: wikihop load furwiki-pages-articles.xml.gz
    """
    from services.load import load

    loaded = load(
        Workspace.current(), sources or [], replace=replace, force=force, partial=partial, namespaces=namespace or []
    )
    output.present(loaded, json, show_loaded)


def show_loaded(loaded: "Loaded") -> None:
    def counts(articles: int, redirects: int, links: int) -> str:
        return ", ".join(map(output.counted, (articles, redirects, links), ("article", "redirect", "link")))

    new = counts(loaded["articles"], loaded["redirects"], loaded["links"])
    skipped = sorted(loaded["skipped"].items(), key=lambda item: -item[1])
    output.facts(
        {
            "Loaded": f"{loaded['wiki']}: {new} in {loaded['seconds']:.1f} s",
            "Replaced": loaded["replaced"] and counts(**loaded["replaced"]) + "; its models no longer apply",
            "Skipped": ", ".join(f"{name} {number:,}" for name, number in skipped) or None,
            "Database": loaded["database"],
            "Browser": loaded["browser"],
        }
    )
