"""`suggest`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from commands import output
from commands.options import Json
from core.errors import BadInput
from core.progress import track
from core.terminal import say

if TYPE_CHECKING:
    from services.suggest import Suggestions
    from store.wiki import Wiki

_BOM = "\ufeff"


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    WIKITEXT = "wikitext"


def suggest(
    titles: Annotated[
        list[str] | None, Argument(metavar="[TITLE]...", help="Stored pages; after --file, more files.")
    ] = None,
    files: Annotated[
        list[Path] | None,
        Option(
            "--file", metavar="PATH", help="A draft in wikitext or plain text, - for standard input, or an XML export."
        ),
    ] = None,
    title: Annotated[str | None, Option("--title", metavar="TITLE", help="The page that the draft is for.")] = None,
    to: Annotated[
        str | None, Option(metavar="TITLE", help="The reverse: pages that mention this one and should link to it.")
    ] = None,
    never: Annotated[
        list[str] | None,
        Option(metavar="TITLE[|WORDS]", help="Put a page, or one link to it, on the never-suggest list."),
    ] = None,
    threshold: Annotated[
        float | None, Option(min=0, max=1, help="The least probability; training chooses the default.")
    ] = None,
    limit: Annotated[
        int | None, Option(min=0, help="The most links a page (default 0, for all), or pages for --to (50).")
    ] = None,
    form: Annotated[Format, Option("--format", help="wikitext gives the draft with the links put in.")] = Format.TEXT,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="For an export: write a CSV and the changed pages here.")
    ] = None,
    json: Json = False,
) -> None:
    """Suggest which words to link, and to what.

    Example: wikihop suggest --file draft.txt --format wikitext
    """
    if json and form is Format.WIKITEXT:
        raise BadInput("Choose --json or --format wikitext, not both.")
    form = Format.JSON if json else form
    files, titles = ([*files, *map(Path, titles or [])], []) if files else ([], titles or [])
    _check_usage(titles, files, title, to, never, form, out)

    from services.never_list import never_suggest
    from services.suggest import MOST_MENTIONERS, suggest_page, suggest_to
    from store.wiki import open_wiki

    with open_wiki() as wiki:
        for refused in never or []:
            say(f"{never_suggest(wiki, *refused.split('|', 1))} is on {wiki.workspace.never_suggest}.")
        if to is not None:
            _show_mentioners(suggest_to(wiki, to, threshold, MOST_MENTIONERS if limit is None else limit), form)
        for typed in titles:
            view = suggest_page(wiki, typed, threshold, limit or 0)
            output.emit(view) if form is Format.JSON else show_suggestions(view, _stored_text(wiki, typed))
        if files:
            _suggest_files(wiki, files, title, threshold, limit or 0, form, out)


def show_suggestions(view: "Suggestions", text: str | None = None) -> None:
    """The text with the links marked in it, and then a table of them. Without the text, the table has sentences."""
    links, name = view["links"], view["title"] or "The draft"
    if not links:
        output.line((name, "bold"), f": no suggestion scores {view['threshold']:.2f} or more.")
        return
    output.line((name, "bold"), f": {output.counted(len(links), 'suggestion')}\n")
    if text is not None:
        parts: list[str | tuple[str, str]] = []
        copied = 0
        for number, link in enumerate(links, 1):
            before = _one_line_ending(text[copied : link["start"]])
            parts += (before, (f"⟦{link['anchor']}⟧", "green bold"), (f"{number}", "dim"))
            copied = link["end"]
        output.line(*parts, _one_line_ending(text[copied:]).rstrip(), "\n")
    columns = ["", "Words", "Link to", "Score", *(["Sentence"] if text is None else [])]
    rows = [
        (number, link["anchor"], link["target"], link["score"], link["context"]) for number, link in enumerate(links, 1)
    ]
    output.table(columns, [row[: len(columns)] for row in rows])


def _check_usage(
    titles: list[str],
    files: list[Path],
    title: str | None,
    to: str | None,
    never: list[str] | None,
    form: Format,
    out: Path | None,
) -> None:
    if not (titles or files or never or to is not None):
        raise BadInput(
            "Name a stored page, a draft with --file (- for standard input), or a page to link to with --to."
        )
    if to is not None and (titles or files):
        raise BadInput("--to looks through the whole wiki, so it takes no other title or file.")
    if form is Format.WIKITEXT and not files:
        raise BadInput(
            "A stored page is plain text, and pasting it would wipe the article's templates and references. "
            "Give its wikitext with --file."
        )
    if (title is not None or form is Format.WIKITEXT) and len(files) != 1:
        raise BadInput("--title and --format wikitext go with one draft, given with --file.")
    if out and not files:
        raise BadInput("--out goes with an XML export or dump, given with --file.")


def _suggest_files(
    wiki: "Wiki",
    files: list[Path],
    title: str | None,
    threshold: float | None,
    limit: int,
    form: Format,
    out: Path | None,
) -> None:
    from core.files import read_user_text
    from loader.streams import is_dump
    from services.suggest_draft import MAX_DRAFT_BYTES, insert_links, suggest_draft
    from services.suggest_export import suggest_export, write_review

    if any(map(is_dump, files)) and (title is not None or form is Format.WIKITEXT):
        raise BadInput(f"{files[0]} is an export: it has its own titles, and --out DIR writes its pages' wikitext.")
    if out:
        if draft := next((path for path in files if not is_dump(path)), None):
            raise BadInput(f"--out goes with an XML export or dump, and {draft} is none.")
        views = write_review(wiki, suggest_export(wiki, files, threshold, limit), out)
        for view in views if form is Format.JSON else []:
            output.emit(view)
        counts = [len(view["links"]) for view in views if view["links"]]
        changed = f"{len(counts):,} of {output.counted(len(views), 'page')}"
        say(f"{output.counted(sum(counts), 'link')} for {changed}, in {out}.")
        return
    for path in files:
        if is_dump(path):
            for _, view in track(suggest_export(wiki, [path], threshold, limit), "Suggesting links"):
                output.present(view, form is Format.JSON, show_suggestions)
            continue
        content = read_user_text(path, MAX_DRAFT_BYTES, "utf-8")
        text = content.removeprefix(_BOM)
        view = suggest_draft(wiki, text, title, threshold, limit)
        if form is Format.WIKITEXT:
            output.verbatim((content[: len(content) - len(text)] + insert_links(wiki, text, view["links"])).encode())
        elif form is Format.JSON:
            output.emit({**view, "file": str(path)})
        else:
            show_suggestions({**view, "title": view["title"] or (None if str(path) == "-" else str(path))}, text)


def _show_mentioners(views: "list[Suggestions]", form: Format) -> None:
    if not views:
        say("No page mentions it without linking to it.")
    for view in views:
        if form is Format.JSON:
            output.emit(view)
            continue
        (link,) = view["links"]
        sentence, start = link["context"], link["context_start"]
        output.line((view["title"] or "", "bold"), (f"  {link['score']:.3f}", "dim"))
        output.line(
            "  ", sentence[:start], (f"⟦{link['anchor']}⟧", "green bold"), sentence[start + len(link["anchor"]) :]
        )


def _stored_text(wiki: "Wiki", typed: str) -> str:
    from services.page import page

    return page(wiki, typed)["text"]


def _one_line_ending(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
