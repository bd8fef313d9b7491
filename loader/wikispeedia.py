"""SNAP's Wikispeedia data set, from its two archives or their unpacked contents."""

import re
import tarfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from core.errors import BadInput
from core.pages import NOT_IN_TEXT
from core.progress import track
from core.site import Site
from core.titles import tidy_title
from loader.drafts import Draft, write_drafts
from loader.kinds import kind_of
from loader.wikitext import Scan

SITE = Site("wikispeedia", article_url="https://en.wikipedia.org/wiki/$1", has_anchors=False)
BACK = "<"
PAGES_A_PART = 500

_GRAPH, _TEXTS = "wikispeedia_paths-and-graph", "wikispeedia_articles_plaintext"
_BANNER = re.compile(r"\A.*?Schools Wikipedia Selection\..*?\n\n", re.DOTALL)
_BULLET = re.compile(r"\n    +(?:[*+o#]|\d+\.) ")


class Game(NamedTuple):
    start: str
    goal: str
    moves: list[str]
    """The start, then each click: a title, or BACK. A few games use a hop or a goal that the graph lacks."""
    won: bool
    seconds: int

    @property
    def clicks(self) -> int:
        return len(self.moves) - 1


def is_wikispeedia(folder: Path) -> bool:
    return any(_places(folder, _GRAPH, "links.tsv")) or any(folder.glob(f"{_TEXTS}.tar*"))


def read_games(folder: Path) -> list[Game]:
    """The games that people played: the finished ones, then those given up."""
    tables, games = _tables(folder), []
    for name, won in (("paths_finished.tsv", True), ("paths_unfinished.tsv", False)):
        for _, _, seconds, path, goal in _rows(tables, name, 5, folder):
            if not seconds.isdecimal():
                raise BadInput(f"{name} in {folder} is corrupt: {seconds} is not a number of seconds.")
            moves = [_title(move) for move in path.split(";")]
            games.append(Game(moves[0], moves[-1] if won else _title(goal), moves, won, int(seconds)))
    return games


def write_pages(folder: Path, drafts: Path) -> None:
    tables = _tables(folder)
    links, categories = defaultdict(list), defaultdict(list)
    for source, target in _rows(tables, "links.tsv", 2, folder):
        links[source].append(_title(target))
    for page, category in _rows(tables, "categories.tsv", 2, folder):
        categories[page].append(_title(category).removeprefix("subject."))
    names = [name for (name,) in _rows(tables, "articles.tsv", 1, folder)]
    files = track(_files(folder, _TEXTS, "plaintext_articles", ".txt"), "Reading pages", len(names))
    texts = {_title(name.removesuffix(".txt")): _unwrap(text) for name, text in files}
    if lacking := [name for name in names if _title(name) not in texts]:
        raise BadInput(f"{folder} lacks the text of {len(lacking):,} articles. It needs {_TEXTS}.tar.gz, whole.")

    def draft(name: str) -> Draft:
        title, targets = _title(name), links[name]
        (text, headings), blank = texts[title], [""] * len(targets)
        starts, spans = [start for start, _ in headings], [offset for span in headings for offset in span]
        groups = list(dict.fromkeys(categories[name]))
        scanned = Scan(text, targets, blank, [NOT_IN_TEXT] * len(targets), blank, blank, groups, starts, spans, set())
        return Draft(title, kind=kind_of(title).value, scan=scanned)

    for start in range(0, len(names), PAGES_A_PART):
        write_drafts(drafts / f"{start:09}", [draft(name) for name in names[start : start + PAGES_A_PART]])


def _title(name: str) -> str:
    return tidy_title(unquote(name))


def _unwrap(page: str) -> tuple[str, list[tuple[int, int]]]:
    """The text with one paragraph, list item or heading a line, and the spans of its headings."""
    page = _BANNER.sub("", page, count=1)
    page = page.rpartition("Retrieved from")[0] or page
    lines, headings, offset = [], [], 0
    for block in _BULLET.sub("\n\n ", _without_pictures(page)).split("\n\n"):
        if line := " ".join(block.split()).replace("( ", "("):
            if not block.lstrip("\n")[0].isspace():
                headings.append((offset, offset + len(line)))
            lines.append(line)
            offset += len(line) + 1
    return "\n".join(lines), headings


def _without_pictures(page: str) -> str:
    """A picture was printed as its caption, the word Enlarge, and its caption again."""
    pieces = page.split("Enlarge\n")
    for number in range(len(pieces) - 1):
        before, after = pieces[number].rstrip(" "), pieces[number + 1]
        pieces[number] = before + "\n"
        for line_end in re.finditer("\n", after[:2000]):
            if before.endswith(caption := after[: line_end.end()]) and caption.strip():
                pieces[number : number + 2] = before.removesuffix(caption) + "\n", after[len(caption) :]
                break
    return "".join(pieces)


def _places(folder: Path, archive: str, unpacked: str) -> Iterator[Path]:
    candidates = (
        folder / unpacked,
        folder / archive / unpacked,
        folder / f"{archive}.tar.gz",
        folder / f"{archive}.tar",
    )
    return (path for path in candidates if path.exists())


def _files(folder: Path, archive: str, unpacked: str, suffix: str) -> Iterator[tuple[str, str]]:
    """The name and text of each file of one archive. Nothing is unpacked to disk."""
    place = next(_places(folder, archive, unpacked), None)
    if not place:
        raise BadInput(f"{folder} lacks {archive}.tar.gz, one of Wikispeedia's two archives.")
    try:
        if place.name == unpacked:
            for path in (place if place.is_dir() else place.parent).glob(f"[!.]*{suffix}"):
                yield path.name, _decode(path.read_bytes())
            return
        with tarfile.open(place) as members:
            for member in members:
                name = member.name.rpartition("/")[2]
                if name.endswith(suffix) and name[0] != "." and (file := members.extractfile(member)):
                    yield name, _decode(file.read())
    except (tarfile.TarError, EOFError, OSError, zlib.error, UnicodeDecodeError) as error:
        raise BadInput(f"{place} is cut off or corrupt ({str(error).splitlines()[0]}). Fetch it again.") from None


def _decode(content: bytes) -> str:
    return content.decode("utf-8-sig").replace("\r\n", "\n")


def _tables(folder: Path) -> dict[str, str]:
    return dict(_files(folder, _GRAPH, "links.tsv", ".tsv"))


def _rows(tables: dict[str, str], name: str, columns: int, folder: Path) -> Iterator[list[str]]:
    if name not in tables:
        raise BadInput(f"{folder} lacks Wikispeedia's {name}.")
    for number, line in enumerate(tables[name].split("\n"), 1):
        if line.strip() and not line.startswith("#"):
            row = line.split("\t")
            if len(row) < columns:
                raise BadInput(f"{name} in {folder} is corrupt: line {number} has fewer than {columns} columns.")
            yield row[:columns]
