"""The scanner. It takes constructs out in MediaWiki's own order: comments, tags, templates, tables, lines, links.

Each step is one pass of a pattern that starts with a fixed character, which `re` finds several times faster than any
of a set. No pattern reads a character more than a fixed number of times, so the whole takes linear time.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from core.pages import NOT_IN_TEXT, Occurrence
from core.titles import Meaning, TitleRules
from loader.wikitext import marks, prose, tags, templates
from loader.wikitext.marks import ANCHOR, HEADING, HOLE, NOTE, NOTE_END, NOTES, closed
from loader.wikitext.tracing import NOWHERE, compose, group, join, places_of, split, sub

SourceSpan = Callable[[int, int], tuple[int, int] | None]
_Link = tuple[str, str, str]
"""The target, anchor and origin of a link that is not in the text."""

_LABEL = r"[^][]*+(?:(?:\[[^][]*+\]|\[(?!\[)|\](?!\]))[^][]*+)*"
_LINK = rf"\[\[(?<!\[\[\[)([^][|]*+(?:\|(?=\]\]))?+)\|?+({_LABEL}+)\]\]"
_HIDDEN_LINK = re.compile(_LINK.replace(r"(?<!\[\[\[)", ""))
_FILE = re.compile(
    r"\[\[([^][|\n:]*+:[^][|\n]*+)([^][]*+(?:(?:\[\[" + _LABEL + r"+\]\]|\[[^][]*+\]|\[(?!\[)|\](?!\]))[^][]*+)*+)\]\]"
)
_LINK_OPTION = re.compile(r"\|\s*+link=([^][|\n]++)")
_TABLE_EDGE = re.compile(rf"\n[ :{HOLE}]*+(?:(\{{\|)|\|\}})")
_LINE = re.compile(rf"\n(?:(=[^\n]++)|([ ]*+(?:[|!]|\{{\|)[^\n]*+)|[ ]([^\n]++)|-{{4,}})")
_HEADING_END = re.compile(rf"=(?:[ {HOLE}]|{NOTE}[0-9]++{NOTE_END})*+\Z")
_REDIRECT = re.compile(r"\s*+#(?i:redirect)\s*+:?")
_SPACE_ENTITY = re.compile(r"&(?:nbsp|thinsp|ensp|emsp|#32|#160|#x[aA]0);")
_MARKS = re.compile(f"[{marks.ALL}]")
_MARKUP = re.compile(rf"['&<{{\[\n{marks.ALL}]|  ")
_LOOSE = f" \n'{marks.ALL}"
_BLANK = f" \n{HOLE}"

# Lower-case letters of the alphabets, and all letters of Hebrew, Arabic, the Indic scripts and Georgian.
_TRAIL = "".join(letter for letter in map(chr, range(0x590)) if letter.islower() and letter not in "ªº")
_TRAIL += "\u05d0-\u05ea\u0621-\u0652\u0671-\u06d3\u0900-\u0963\u0971-\u0d7f\u10d0-\u10ff"


@dataclass(slots=True)
class Scan:
    """A page's text, and a column for each field of its links, in the order of the wikitext."""

    text: str
    targets: list[str]
    """Titles of articles, before redirects. They need not exist."""
    anchors: list[str]
    starts: list[int]
    sections: list[str]
    origins: list[str]
    categories: list[str]
    heading_starts: list[int]
    closed_spans: list[int]
    templates: set[str]
    """The names, in lower case, of the templates outside references."""

    @property
    def occurrences(self) -> list[Occurrence]:
        return list(map(Occurrence, self.targets, self.anchors, self.starts, self.sections, self.origins))


def scan(wikitext: str, rules: TitleRules) -> Scan:
    return _Scanner(rules).scan(unicodedata.normalize("NFC", wikitext))


def scan_mapped(wikitext: str, rules: TitleRules) -> tuple[Scan, SourceSpan]:
    """The same scan, and a function from a span of its text to the span of the wikitext that says just that.

    The function gives None where markup, an entity, a comment or a line break lies within, or a template wrote it.
    """
    composed, bounds = compose(wikitext)
    scanned = _Scanner(rules).scan(composed)
    places, text = places_of(scanned.text), "".join(scanned.text)
    scanned.text = text
    for column in (scanned.targets, scanned.anchors, scanned.sections, scanned.categories):
        column[:] = map("".join, column)

    def source_span(start: int, end: int) -> tuple[int, int] | None:
        if not 0 <= start < end <= len(text) or NOWHERE in (places[start], places[end - 1]):
            return None
        first, last = bounds[places[start]], bounds[places[end - 1] + 1]
        return (first, last) if unicodedata.normalize("NFC", wikitext[first:last]) == text[start:end] else None

    return scanned, source_span


@cache
def _link_pattern(language: str) -> re.Pattern[str]:
    """A link, with the letters after it that join its anchor, as in `[[bus]]es`."""
    if language.partition("-")[0] in ("zh", "yue", "gan", "wuu", "lzh"):
        return re.compile(_LINK + "()")
    return re.compile(f"{_LINK}([{'a-z' if language in ('en', 'simple', 'ja', 'ko') else _TRAIL}]*+)")


class _Scanner:
    def __init__(self, rules: TitleRules) -> None:
        self.rules = rules
        self.notes: list[list[_Link] | str] = []
        self.categories: list[str] = []
        self.templates: set[str] = set()

    def scan(self, text: str) -> Scan:
        text = _prepare(text)
        if "<" in text:
            text = tags.replace_asides(tags.strip_opaque(text), self._aside)
        if "{" in text:
            text = sub(templates.TEMPLATE, self._template, text)
        if "<" in text:
            text = tags.strip_html(text)
        text = sub(_FILE, self._file, text)
        if "{" in text:
            text = self._strip_tables(text)
        return self._read_links(sub(_LINE, self._line, text))

    def _note(self, note: list[_Link] | str) -> str:
        if not note:
            return HOLE
        self.notes.append(note)
        return f"{NOTE}{len(self.notes) - 1}{NOTE_END}"

    def _noted(self, text: str) -> list[_Link]:
        notes = (self.notes[int(number)] for number in NOTES.findall(text))
        return [link for note in notes if not isinstance(note, str) for link in note]

    def _hide(self, text: str, origin: str) -> str:
        """What stands in place of text that is left out: a note of its links, or a hole."""
        if "[[" not in text:
            return self._note(self._noted(text)) if NOTE in text else HOLE
        if "{{!}}" in text:
            text = text.replace("{{!}}", "|")
        if "link=" in text:
            text = _FILE.sub(self._file, text)
        links, has_notes = [], NOTE in text
        pieces = iter(_HIDDEN_LINK.split(text))
        for before in pieces:
            written, label = next(pieces, ""), next(pieces, "")
            if has_notes:
                links += self._noted(before + label)
            if title := self.rules.article(written):
                links.append((title, self._plain(label or written.lstrip(":")) or title, origin))
            elif ":" in written:
                self._categorise(written)
        return self._note(links)

    def _plain(self, text: str) -> str:
        """A short text that is kept beside the page's own, such as a section's name."""
        if not _MARKUP.search(text):
            return text.strip()
        if "{" in text:
            text = templates.TEMPLATE.sub(self._template, text)
        text = _HIDDEN_LINK.sub(lambda link: link[2] or link[1], tags.strip_html(text))
        return " ".join(_MARKS.sub("", prose.clean(f"\n{marks.CLOSE}{text}\n")).split())

    def _categorise(self, written: str) -> Meaning:
        meaning, name = self.rules.target(written)
        if meaning is Meaning.CATEGORY:
            self.categories.append(name)
        return meaning

    def _aside(self, match: re.Match[str]) -> str:
        content = match[2]
        if not content or "[[" not in content:
            return HOLE
        return self._hide(content, "reference" if match[1][0] in "rR" else "caption")

    def _template(self, match: re.Match[str]) -> str:
        written, rest = match.groups()
        if written is None:
            return HOLE
        name = written.strip().lower().replace("_", " ")
        if ":" in name:
            name, _, argument = name.removeprefix("template:").partition(":")
            if argument or _:
                rest = "|" + written.rpartition(":")[2] + rest
        self.templates.add(name)
        if name in templates.CHARACTERS:
            return templates.CHARACTERS[name]
        render = templates.renderer(name)
        if not render and name not in templates.HATNOTES:
            return self._hide(match[0], "reference" if name in templates.FOOTNOTES else "template")
        given = templates.arguments(templates.TEMPLATE.sub(self._template, rest) if "{" in rest else rest)
        if not render:
            return self._hide(" ".join(templates.hatnote_links(name, given)), "hatnote")
        return closed(render(given)) + self._hide(" ".join(given.values()), "template")

    def _file(self, match: re.Match[str]) -> str:
        meaning, options = self._categorise(match[1]), match[2]
        if meaning is Meaning.FILE:
            if "link=" in options and (option := _LINK_OPTION.search(options)):
                options = f"[[{option[1]}]]{options}"
            return self._hide(options.replace("link=", ""), "caption")
        return HOLE if meaning in (Meaning.CATEGORY, Meaning.TRANSLATION) else group(match)

    def _strip_tables(self, text: str) -> str:
        """Take out the tables that are closed. Rows of the others go line by line, and the text after them stays."""
        opened: list[int] = []
        tables: list[tuple[int, int]] = []
        for edge in _TABLE_EDGE.finditer(text):
            if edge[1]:
                opened.append(edge.start())
            elif opened:
                start = opened.pop()
                while tables and tables[-1][0] > start:
                    tables.pop()
                tables.append((start, edge.end()))
        pieces, copied = [], 0
        for start, end in tables:
            pieces += [text[copied:start], f"\n\n{self._hide(text[start:end], 'table')}\n\n"]
            copied = end
        return join([*pieces, text[copied:]], text)

    def _line(self, match: re.Match[str]) -> str:
        heading, row, indented = match.groups()
        if heading:
            return self._heading(match)
        if indented:
            return "\n" + closed(group(match, 3))
        return "\n" + self._hide(row or "", "table")

    def _heading(self, match: re.Match[str]) -> str:
        end = _HEADING_END.search(match[1])
        if not end:
            return group(match)
        line = group(match, 1)[: end.start() + 1]
        level = min(len(line) - len(line.lstrip("=")), len(line) - len(line.rstrip("=")), 6)
        words, after = line[level:-level], match[1][end.start() + 1 :]
        name = self._plain(words)
        if not name:
            return f"\n\n{self._hide(words + after, 'prose')}\n"
        words = words[len(words) - len(words.lstrip(_BLANK)) : len(words.rstrip(_BLANK))]
        return f"\n\n{self._note(name)}{marks.CLOSE}{HEADING}" + words + f"{marks.REOPEN}{after}\n"

    def _read_links(self, text: str) -> Scan:
        """Mark the anchors, clean the text around them, and read their offsets."""
        article = self.rules.article
        targets: list[str] = []
        sections: list[str] = []
        origins: list[str] = []
        hidden: dict[int, str] = {}
        section, origin = "", "prose"

        def read_notes(piece: str) -> None:
            nonlocal section
            for number in NOTES.findall(piece):
                note = self.notes[int(number)]
                if isinstance(note, str):
                    section = note
                    continue
                for target, anchor, source in note:
                    hidden[len(targets)] = anchor
                    targets.append(target)
                    sections.append(section)
                    origins.append(source)

        *parts, tail = split(_link_pattern(self.rules.site.language), text)
        pieces: list[str] = []
        each = iter(parts)
        for before, written, label, trail in zip(each, each, each, each, strict=True):
            if NOTE in before:
                read_notes(before)
            if "\n" in before:
                origin = "list" if before.startswith(("*", "#", ":", ";"), before.rfind("\n") + 1) else "prose"
            title = article(written)
            if not label:
                label = written[1:] if written.startswith(":") else written
            if not title:
                pieces += (before, closed(label + trail))
                read_notes(label)
                continue
            if label[0] in _LOOSE or label[-1] in _LOOSE or "\n" in label or NOTE in label:
                read_notes(label)
                left, label, right = _tighten(label + trail, title)
                pieces += (before + left, ANCHOR, label, ANCHOR, right)
            else:
                pieces += (before, ANCHOR, label, trail, ANCHOR)
            targets.append(title)
            sections.append(section)
            origins.append(origin)
        pieces.append(tail)
        read_notes(tail)

        text = prose.clean(join(pieces, text))
        text, heading_starts, closed_spans = prose.take_boundaries(text[1:-1])
        pieces = text.split(ANCHOR)
        anchors, starts = pieces[1::2], list(accumulate(map(len, pieces)))[:-1:2]
        if hidden:
            shown, places = iter(anchors), iter(starts)
            anchors = [hidden[n] if n in hidden else next(shown) for n in range(len(targets))]
            starts = [NOT_IN_TEXT if n in hidden else next(places) for n in range(len(targets))]
        text = "".join(pieces) if type(text) is str else text.replace(ANCHOR, "")
        categories = list(dict.fromkeys(self.categories))
        return Scan(
            text, targets, anchors, starts, sections, origins, categories, heading_starts, closed_spans, self.templates
        )


def _prepare(text: str) -> str:
    """The text between line breaks, with one kind of space and one kind of line end, and none of our marks."""
    if text[:1] == "\ufeff":
        text = text[1:]
    if redirect := _REDIRECT.match(text):
        text = text[redirect.end() :]
    for mark in marks.ALL:
        if mark in text:
            text = text.replace(mark, "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "&" in text:
        text = sub(_SPACE_ENTITY, " ", text)
    return "\n" + text.replace("\t", " ").replace("\xa0", " ") + "\n"


def _tighten(label: str, title: str) -> tuple[str, str, str]:
    """A label's words, and the space before and after them."""
    label = prose.strip_quotes(NOTES.sub("", label)).replace("\n", " ")
    bare = _MARKS.sub("", label)
    return " " * bare.startswith(" "), bare.strip(" ") or marks.literal(title), " " * bare.endswith(" ")
