"""The last steps: from text whose links are marked to clean lines, and from marks to offsets."""

import re
from itertools import accumulate

from core.titles import ENTITY, URL_START, decode_entity
from loader.wikitext import marks
from loader.wikitext.marks import ANCHOR, CLOSE, HEADING, HOLE, REOPEN, closed
from loader.wikitext.tracing import group, join, sub

_QUOTES = re.compile(r"''(?:'''|')?")
_ELISION = re.compile(rf"'''(?<=[\w{ANCHOR}]''')[\w{ANCHOR}]")
_QUOTED_LINE = re.compile(r"''[^\n]*+")
_QUOTE_RUN = re.compile(r"''+")

_ADDRESS = rf'[^][<>"\s{marks.ALL}]++'
_EXTERNAL_LINK = re.compile(rf"\[{URL_START}{_ADDRESS}([^][\n]*+)\]")
_BARE_URL = re.compile(rf"https?://{_ADDRESS}")
_SWITCH = re.compile(r"__(?=[^\W_])[^\W\da-z]{3,40}__|__(?i:notoc|toc|forcetoc|noeditsection)__")
_VARIANTS = re.compile(rf"-\{{(?:[A-Za-z]\|)?(?:zh[a-z-]*:([^{{}};{ANCHOR}]*+)[^{{}}{ANCHOR}]*+|([^{{}}]*+))\}}-")

_ENDS = CLOSE + REOPEN
_SPACES = re.compile(r"   *+")
_GAP = re.compile(rf"(?:[ {CLOSE}{REOPEN}]|\n[*#:;]*+)++")


def strip_quotes(text: str) -> str:
    bare = sub(_QUOTES, "", text)
    if len(bare) < len(text) and _ELISION.search(text):
        return sub(_QUOTES, "", sub(_QUOTED_LINE, _keep_apostrophe, text))
    return bare


def _keep_apostrophe(match: re.Match[str]) -> str:
    """In `l'''eau''`, where neither bold nor italics would balance, one of the three quotes is an apostrophe."""
    line, runs = group(match), list(_QUOTE_RUN.finditer(match[0]))
    italics, bolds = (sum(len(run[0]) in lengths for run in runs) for lengths in ((2, 5), (3, 4, 5)))
    if italics % 2 and bolds % 2:
        for run in runs:
            if len(run[0]) == 3 and not match.string[match.start() + run.start() - 1].isspace():
                return line[: run.start()] + "&#39;" + line[run.start() + 1 :]
    return line


def strip_markup(text: str) -> str:
    """The text without its last markup and its holes. No ANCHOR is lost."""
    if "'" in text:
        text = strip_quotes(text)
    if "[" in text:
        text = sub(_EXTERNAL_LINK, _external_link, text)
    if "/" in text and "://" in text:
        text = sub(_BARE_URL, lambda match: closed(match[0]), text)
    if "_" in text:
        text = sub(_SWITCH, HOLE, text)
    if "{" in text:
        text = sub(_VARIANTS, lambda match: closed(match[1] or match[2] or ""), text)
    for stray in ("[[", "]]", "{{", "}}"):
        if stray[0] in text:
            text = text.replace(stray, HOLE)
    return _mend_holes(text) if HOLE in text else text


def lay_out(text: str) -> tuple[str, list[str]]:
    """The text in clean lines, and the origin of each anchor up to the last one in a list item.

    The text must start and end with a line break, and have none within an anchor.
    """
    if REOPEN in text:
        text = _tighten(text)
    text, origins = _join_lines(text)
    if (first := text.find("  ")) >= 0:
        last = text.rfind("  ") + 2
        text = text[:first] + sub(_SPACES, " ", text[first:last]) + text[last:]
    return (sub(ENTITY, decode_entity, text) if "&" in text else text), origins


def _external_link(match: re.Match[str]) -> str:
    return closed(match[1].strip())


def _mend_holes(text: str) -> str:
    """Close the holes, without the spaces, commas and brackets that only what was taken out needed."""
    first, *others = text.split(HOLE)
    pieces = [first]
    for after in others:
        if after and pieces[-1][-1:] in " ,;(（":
            before = pieces[-1].rstrip(" ")
            if before.endswith(("(", "（")):
                pieces[-1], after = before, after.lstrip(" ,;:、，")
                if after.startswith((")", "）")):
                    pieces[-1:] = before[:-1].rstrip(" "), after[1:]
                    continue
            elif after.startswith((",", ".", ";", ")")) and not after[1:2].isalnum():
                pieces[-1] = before.rstrip(",; ")
        if after:
            pieces.append(after)
    return join(pieces, text)


def _join_lines(text: str) -> tuple[str, list[str]]:
    """One paragraph or list item a line. A single line break within a paragraph is only a space."""
    pieces: list[str] = []
    origins: list[str] = []
    counted = 0
    separator = ""
    for written in text.split("\n"):
        if not written:
            separator = separator and "\n"
            continue
        is_item = written[0] in "*#:;"
        line = written.lstrip("*#:; ").rstrip(" ") if is_item else written.strip(" ")
        if line and line[0] in _ENDS:
            words = line.lstrip(" " + _ENDS)
            ends = line[: len(line) - len(words)].replace(" ", "")
            pieces.append("" if words else ends)
            line = words and ends + words
        if not line:
            separator = separator and "\n"
            continue
        pieces += ("\n" if is_item and separator else separator, line)
        if is_item and ANCHOR in line:
            if counted < len(pieces) - 2:
                origins += ["prose"] * ("".join(pieces[counted:-2]).count(ANCHOR) // 2)
            origins += ["list"] * (line.count(ANCHOR) // 2)
            counted = len(pieces)
        separator = "\n" if is_item else " "
    return join(pieces, text), origins


def _tighten(text: str) -> str:
    """Move the ends of closed spans out of gaps, so that they never keep apart two spaces or two line breaks."""
    loose = [place for place in _places(text, CLOSE) if text[place + 1] in f" \n{REOPEN}"]
    loose += [place for place in _places(text, REOPEN) if text[place - 1] in " \n"]
    pieces, copied = [], 0
    for place in sorted(loose):
        if place < copied:
            continue
        start = copied + len(text[copied:place].rstrip(f" \n{CLOSE}{REOPEN}"))
        if gap := _GAP.match(text, start):
            depths = list(accumulate(((mark == CLOSE) - (mark == REOPEN) for mark in gap[0]), initial=0))
            blank = gap[0].replace(CLOSE, "").replace(REOPEN, "")
            pieces += [text[copied:start], REOPEN * -min(depths) + blank + CLOSE * (depths[-1] - min(depths))]
            copied = gap.end()
    return join([*pieces, text[copied:]], text) if pieces else text


def take_boundaries(text: str) -> tuple[str, list[int], list[int]]:
    """The text with only its ANCHOR marks left, the starts of its headings, and its closed spans."""
    if REOPEN not in text and CLOSE not in text and HEADING not in text:
        return text, [], []
    pieces: list[str] = []
    headings: list[int] = []
    spans: list[int] = []
    copied = offset = depth = 0
    places = _places(text, HEADING)
    places += [text.find("\n", place) % (len(text) + 1) for place in places]
    if REOPEN in text or CLOSE in text:
        places += _places(text, CLOSE) + _places(text, REOPEN)
    for place in sorted(places):
        piece, mark = text[copied:place], text[place : place + 1]
        pieces.append(piece)
        offset += len(piece) - piece.count(ANCHOR) if ANCHOR in piece else len(piece)
        copied = place if mark == "\n" else place + 1
        if mark == HEADING:
            headings.append(offset)
        if mark in (HEADING, CLOSE):
            depth += 1
            if depth == 1:
                spans.append(offset)
        elif depth:
            depth -= 1
            if not depth and spans[-1] < offset:
                spans.append(offset)
            elif not depth:
                spans.pop()
    return join([*pieces, text[copied:]], text), headings, spans[:-1] if depth else spans


def _places(text: str, mark: str) -> list[int]:
    places, place = [], -1
    while (place := text.find(mark, place + 1)) >= 0:
        places.append(place)
    return places
