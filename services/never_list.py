"""The never-suggest list: a text file in the workspace that belongs to the user, and that no load touches."""

from core.errors import BadInput
from core.files import read_user_text
from core.titles import TitleRules, tidy_title
from ml.hypertext.rules import NeverList
from ml.hypertext.targets import Targets
from store.wiki import Wiki

_MAX_BYTES = 8 << 20


def read_never_list(wiki: Wiki, targets: Targets) -> NeverList:
    return NeverList.parse(_text(wiki).splitlines(), TitleRules(wiki.site), targets)


def never_suggest(wiki: Wiki, target: str, anchor: str | None = None) -> str:
    """Refuse a page or some words for good, or with `anchor` only that link. Gives the line that says so."""
    parts = [" ".join(tidy_title(part).split()) for part in (target, anchor) if part is not None]
    if not all(parts) or "|" in target or parts[0].startswith("#") or not all(map(str.isprintable, parts)):
        raise BadInput(f"“{'|'.join(parts)}” is no title, so it cannot go on the never-suggest list.")
    line, text = "|".join(parts), _text(wiki)
    if line not in text.splitlines():
        with wiki.workspace.file(wiki.workspace.never_suggest.name).open("a", encoding="utf-8") as file:
            file.write(("\n" if text and not text.endswith("\n") else "") + line + "\n")
    return line


def _text(wiki: Wiki) -> str:
    path = wiki.workspace.never_suggest
    return read_user_text(path, _MAX_BYTES) if path.exists() else ""
