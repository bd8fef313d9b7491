"""The scanner. It takes constructs out in MediaWiki's own order: comments, tags, templates, tables, lines, links.

Each step is one pass of a pattern that starts with a fixed character, which `re` finds several times faster than any
of a set. No pattern reads a character more than a fixed number of times, so the whole takes linear time.
"""

import re
from collections.abc import Callable, Iterable
from itertools import accumulate

from core.titles import Meaning, TitleRules, nfc
from loader.wikitext import marks, prose, tags, templates
from loader.wikitext.links import LABEL, LINK, mark_links
from loader.wikitext.marks import ANCHOR, HEADING, HOLE, NOTE, NOTE_END, NOTES, closed
from loader.wikitext.prepare import prepare
from loader.wikitext.result import Note, NotedLink, Scan, merge_notes
from loader.wikitext.tracing import NOWHERE, compose, group, join, places_of, split, sub

SourceSpan = Callable[[int, int], tuple[int, int] | None]
# A link with a prefix, and so perhaps a file, whose caption may hold links.
_FILE = re.compile(
    r"\[\[([^][|\n:]*+:[^][|\n]*+)([^][]*+(?:(?:\[\[" + LABEL + r"\]\]|\[[^][]*+\]|\[(?!\[)|\](?!\]))[^][]*+)*+)\]\]"
)
_LINK_OPTION = re.compile(r"\|\s*+link=([^][|\n]++)")
_TABLE_EDGE = re.compile(rf"\n[ :{HOLE}]*+(?:(\{{\|)|\|\}})")
_PLAIN_WORDS = r"([\w(),.?/–-]++(?: [\w(),.?/–-]++)*+)(?<!_)"
# A heading of plain words, another line that starts with =, a table's row, an indented line, or a rule.
_LINE = re.compile(
    rf"\n(?=[= |!{{-])(?:(==+) ?{_PLAIN_WORDS} ?\1(?=\n)|(=[^\n]++)"
    r"|([ ]*+(?:[|!]|\{\|)[^\n]*+)|[ ]++([^\n]*+)|-{4,})"
)
_HEADING_END = re.compile(rf"=(?:[ {HOLE}]|{NOTE}[0-9]++{NOTE_END})*+\Z")
_MARKUP = re.compile(rf"[]['&<{{}}_\n{marks.ALL}]|  ")


def scan(wikitext: str, rules: TitleRules) -> Scan:
    return scan_all([wikitext], rules)[0]


def scan_all(wikitexts: Iterable[str], rules: TitleRules) -> list[Scan]:
    return _scan_together(list(map(nfc, wikitexts)), rules)


def scan_mapped(wikitext: str, rules: TitleRules) -> tuple[Scan, SourceSpan]:
    """The same scan, and a function from a span of its text to the span of the wikitext that says just that.

    The function gives None where markup, an entity, a comment or a line break lies within, or a template wrote it.
    """
    composed, bounds = compose(wikitext)
    [scanned] = _scan_together([composed], rules)
    places, text = places_of(scanned.text), "".join(scanned.text)
    scanned.text = text
    for column in (scanned.targets, scanned.anchors, scanned.sections, scanned.categories):
        column[:] = map("".join, column)

    def source_span(start: int, end: int) -> tuple[int, int] | None:
        if not 0 <= start < end <= len(text) or NOWHERE in (places[start], places[end - 1]):
            return None
        first, last = bounds[places[start]], bounds[places[end - 1] + 1]
        return (first, last) if nfc(wikitext[first:last]) == text[start:end] else None

    return scanned, source_span


def _scan_together(texts: list[str], rules: TitleRules) -> list[Scan]:
    """Each step goes through all the pages before the next begins, which keeps its code in the processor's caches."""
    scanners = [_Scanner(text, rules) for text in texts]
    for step in _STEPS:
        for scanner in scanners:
            step(scanner)
    return [scanner.result() for scanner in scanners]


class _Scanner:
    """One page on its way through _STEPS."""

    def __init__(self, text: str, rules: TitleRules) -> None:
        self.text, self.rules = prepare(text), rules
        self.notes: list[Note] = []
        self.categories: list[str] = []
        self.templates: set[str] = set()

    def take_asides(self) -> None:
        if "<" in self.text:
            self.text = tags.replace_asides(tags.strip_opaque(self.text), self._aside)

    def take_templates(self) -> None:
        self.text = self._expand(self.text)

    def take_html(self) -> None:
        if "<" in self.text:
            self.text = tags.strip_html(self.text)

    def take_files(self) -> None:
        self.text = sub(_FILE, self._file, self.text)

    def take_lines(self) -> None:
        self.text = sub(_LINE, self._line, self._strip_tables(self.text) if "{" in self.text else self.text)

    def take_links(self) -> None:
        self.text, self.targets = mark_links(self.text, self.rules)

    def take_notes(self) -> None:
        """Keep each note with the number of anchors before it."""
        pieces = split(NOTES, self.text) if NOTE in self.text else [self.text]
        marks_before = accumulate([piece.count(ANCHOR) if ANCHOR in piece else 0 for piece in pieces[:-1:2]])
        self.placed_notes = [(at // 2, self.notes[int(n)]) for at, n in zip(marks_before, pieces[1::2], strict=True)]
        pieces[1::2] = [HOLE] * len(self.placed_notes)
        self.text = join(pieces, self.text)

    def take_markup(self) -> None:
        self.text = prose.strip_markup(self.text)

    def lay_out(self) -> None:
        self.text, self.origins = prose.lay_out(self.text)

    def take_boundaries(self) -> None:
        self.text, self.heading_starts, self.closed_spans = prose.take_boundaries(self.text)

    def result(self) -> Scan:
        pieces = self.text.split(ANCHOR)
        anchors, starts = pieces[1::2], list(accumulate(map(len, pieces)))[:-1:2]
        origins = self.origins + ["prose"] * (len(anchors) - len(self.origins))
        columns = merge_notes(self.placed_notes, self.targets, anchors, starts, origins)
        text, categories = join(pieces, self.text), list(dict.fromkeys(self.categories))
        return Scan(text, *columns, categories, self.heading_starts, self.closed_spans, self.templates)

    def _note(self, note: Note) -> str:
        if not note:
            return HOLE
        self.notes.append(note)
        return f"{NOTE}{len(self.notes) - 1}{NOTE_END}"

    def _noted(self, text: str) -> list[NotedLink]:
        links: list[NotedLink] = []
        for number in NOTES.findall(text):
            if not isinstance(note := self.notes[int(number)], str):
                links += note
        return links

    def _hide(self, text: str, origin: str) -> str:
        """What stands in place of text that is left out: a note of its links, or a hole."""
        if "[" not in text:
            return self._note(self._noted(text)) if NOTE in text else HOLE
        if "!" in text:
            text = text.replace("{{!}}", "|")
        if "=" in text and "link=" in text and origin != "caption":
            text = _FILE.sub(self._file, text)
        links, has_notes = [], NOTE in text
        *pieces, tail = LINK.split(text)
        each = iter(pieces)
        for before, written, label in zip(each, each, each, strict=True):
            if has_notes and (NOTE in before or NOTE in label):
                links += self._noted(before + label)
            if title := self.rules.article(written):
                links.append((title, self._plain(label or written.lstrip(":")) or title, origin))
            elif ":" in written:
                self._categorise(written)
        return self._note(links + self._noted(tail) if has_notes else links)

    def _plain(self, text: str) -> str:
        """A short text that is kept beside the page's own, such as a section's name."""
        if text.isalpha() or not _MARKUP.search(text):
            return text.strip()
        text = LINK.sub(lambda link: link[2] or link[1], tags.strip_html(self._expand(text)))
        # The mark keeps a first # from starting a list.
        text, _ = prose.lay_out(prose.strip_markup(f"\n{HEADING}{NOTES.sub(HOLE, text)}\n"))
        return " ".join(marks.ANY.sub("", text).split())

    def _categorise(self, written: str) -> Meaning:
        meaning, name = self.rules.target(written)
        if meaning is Meaning.CATEGORY:
            self.categories.append(name)
        return meaning

    def _aside(self, match: re.Match[str]) -> str:
        content = match[2]
        if not content or "[" not in content or "[[" not in content:
            return HOLE
        return self._hide(content, "reference" if match[1][0] in "rR" else "caption")

    def _expand(self, text: str) -> str:
        return sub(templates.TEMPLATE, self._template, text) if "{" in text else text

    def _template(self, match: re.Match[str]) -> str:
        written, rest = match.groups()
        if written is None:
            return HOLE
        name = written.strip().lower().replace("_", " ")
        if ":" in name:
            name, is_function, _ = name.removeprefix("template:").partition(":")
            if is_function:
                rest = "|" + written.rpartition(":")[2] + rest
        self.templates.add(name)
        if name not in templates.KNOWN and not name.startswith("lang-"):
            if "[" not in rest and NOTE not in rest and "[" not in written:
                return HOLE
            return self._hide(match[0], "reference" if name in templates.FOOTNOTES else "template")
        if name in templates.CHARACTERS:
            return templates.CHARACTERS[name]
        given = templates.arguments(self._expand(rest.replace("{{!}}", marks.PIPE)) if "{" in rest else rest)
        if name in templates.HATNOTES:
            return self._hide(" ".join(templates.hatnote_links(name, given)), "hatnote")
        shown = closed(templates.RENDERERS.get(name, templates.first_argument)(given))
        return shown + self._hide(" ".join(given.values()), "template") if given else shown

    def _file(self, match: re.Match[str]) -> str:
        meaning, options = self._categorise(match[1]), match[2]
        if meaning is Meaning.FILE:
            if "link=" in options and (option := _LINK_OPTION.search(options)):
                options = f"[[{option[1]}]]{options}"
            return self._hide(options, "caption")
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
        _, name, heading, row, indented = match.groups()
        if name:
            return self._heading(group(match, 2), name)
        if heading:
            return self._odd_heading(group(match, 3))
        if indented:
            return "\n" + closed(group(match, 5))
        return "\n" + self._hide(row or "", "table")

    def _heading(self, words: str, name: str) -> str:
        return f"\n\n{self._note(name)}{HEADING}" + words + "\n"

    def _odd_heading(self, text: str) -> str:
        """A line that starts with `=`, and is a heading with markup in or after it, or else no heading."""
        end = _HEADING_END.search(text)
        if not end:
            return "\n" + text
        line = text[: end.start() + 1]
        level = min(len(line) - len(line.lstrip("=")), len(line) - len(line.rstrip("=")), 6)
        words, after = line[level:-level], text[end.start() + 1 :]
        name = self._plain(words)
        if not name:
            return f"\n\n{self._hide(words + after, 'prose')}\n"
        words = words.strip(f" {HOLE}")
        return self._heading(words, name) + after + "\n"


_STEPS = (
    _Scanner.take_asides,
    _Scanner.take_templates,
    _Scanner.take_html,
    _Scanner.take_files,
    _Scanner.take_lines,
    _Scanner.take_links,
    _Scanner.take_notes,
    _Scanner.take_markup,
    _Scanner.lay_out,
    _Scanner.take_boundaries,
)
