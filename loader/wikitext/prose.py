"""The last steps: from text whose links are marked to clean lines, and from marks to offsets."""

import re
from itertools import accumulate

from core.titles import ENTITY, URL_START, decode_entity
from loader.wikitext import marks
from loader.wikitext.marks import ANCHOR, CLOSE, HEADING, HOLE, REOPEN, SPACED_HOLE, closed
from loader.wikitext.tracing import group, join, split, sub

QUOTES = re.compile(r"''(?:'''|'(?!'(?!'))|(?!'(?!')))")
_ELISION = re.compile(rf"'''(?<=[\w{ANCHOR}]''')[\w{ANCHOR}]")
_QUOTED_LINE = re.compile(r"''[^\n]*+")
_QUOTE_RUN = re.compile(r"''+")

_ADDRESS = rf'[^][<>"\s{marks.ALL}]++'
_EXTERNAL_LINK = re.compile(rf"\[{URL_START}{_ADDRESS}([^][\n]*+)\]")
_BARE_URL = re.compile(rf"https?://{_ADDRESS}")
_SWITCH = re.compile(r"__(?=[^\W_])[^\W\da-z]{3,40}__|__(?i:notoc|toc|forcetoc|noeditsection)__")
_VARIANTS = re.compile(rf"-\{{(?:[A-Za-z]\|)?(?:zh[a-z-]*:([^{{}};{ANCHOR}]*+)[^{{}}{ANCHOR}]*+|([^{{}}]*+))\}}-")
_STRAY = re.compile(r"\[\[|\]\]|\{\{|\}\}")

_EMPTIED = f"[ ,;:{HOLE}]*+"
_OPENING_HOLE = re.compile(rf"\((?:(?<= \()()|)[ ]*+{HOLE}{_EMPTIED}(\))?")
_NEEDLESS_SPACE = re.compile(rf"{SPACED_HOLE}[{HOLE}{SPACED_HOLE}]*+(?:()(?=[ ,.;:)\n]))?")
_WRAPPED = re.compile(r"\n[^\n*#:;][^\n]*+(?:\n[^\n*#:;][^\n]*+)++")
_LINE_BREAK = re.compile(r"\n(?:[*#:;]++[ ]*+|[ ]++)(?:\n[*#:;]*+[ ]*+)*+|\n(?:\n[*#:;]*+[ ]*+)++")
_SPACES = re.compile(r"   *")
_LOOSE_START = re.compile(rf"{CLOSE}[ \n{REOPEN}]")
_LOOSE_END = re.compile(rf"{REOPEN}(?<=[ \n]{REOPEN})")
_GAP = re.compile(rf"(?:[ {CLOSE}{REOPEN}]|\n[*#:;]*+){{2,}}+")
_BOUNDARY = re.compile(f"([{CLOSE}{REOPEN}{HEADING}])")


def strip_quotes(text: str) -> str:
    if _ELISION.search(text):
        text = sub(_QUOTED_LINE, _keep_apostrophe, text)
    return sub(QUOTES, "", text)


def _keep_apostrophe(match: re.Match[str]) -> str:
    """In `l'''eau''`, where neither bold nor italics would balance, one of the three quotes is an apostrophe."""
    line, runs = group(match), list(_QUOTE_RUN.finditer(match[0]))
    italics, bolds = (sum(len(run[0]) in lengths for run in runs) for lengths in ((2, 5), (3, 4, 5)))
    if italics % 2 and bolds % 2:
        for run in runs:
            if len(run[0]) == 3 and not match.string[match.start() + run.start() - 1].isspace():
                return line[: run.start()] + "&#39;" + line[run.start() + 1 :]
    return line


def clean(text: str) -> str:
    """Take the last markup out of text that starts and ends with a line break. No ANCHOR is lost."""
    if marks.NOTE in text:
        text = sub(marks.NOTES, HOLE, text)
    if "'" in text:
        text = strip_quotes(text)
    if "[" in text:
        text = sub(_EXTERNAL_LINK, _external_link, text)
    if "/" in text:
        text = sub(_BARE_URL, lambda match: closed(match[0]), text)
    if "_" in text:
        text = sub(_SWITCH, HOLE, text)
    if "{" in text:
        text = sub(_VARIANTS, lambda match: closed(match[1] or match[2] or ""), text)
    if "[" in text or "]" in text or "{" in text or "}" in text:
        text = sub(_STRAY, HOLE, text)
    if HOLE in text:
        text = _mend_holes(text)
    if REOPEN in text and (_LOOSE_START.search(text) or _LOOSE_END.search(text)):
        text = sub(_GAP, _tighten, text)
    text = sub(_LINE_BREAK, "\n", sub(_WRAPPED, _unwrap, text))
    if "&" in text:
        text = sub(ENTITY, _character, text)
    return sub(_SPACES, " ", text).replace(" \n", "\n")


def _external_link(match: re.Match[str]) -> str:
    label = match[1].strip()
    return closed(label) if label else HOLE


def _mend_holes(text: str) -> str:
    text = sub(_OPENING_HOLE, lambda match: HOLE if match[2] else "(", text).replace(" " + HOLE, SPACED_HOLE)
    if SPACED_HOLE in text:
        text = sub(_NEEDLESS_SPACE, lambda match: " " if match[1] is None else "", text)
    return text.replace(HOLE, "")


def _unwrap(match: re.Match[str]) -> str:
    return "\n" + group(match)[1:].replace("\n", " ")


def _character(match: re.Match[str]) -> str:
    character = decode_entity(match)
    return " " if character.isspace() else "" if character in "\xad\u200b\u200e\u200f" else character


def _tighten(match: re.Match[str]) -> str:
    """Move marks out of a gap, so that they never keep apart two spaces or two line breaks."""
    gap = match[0]
    if CLOSE not in gap and REOPEN not in gap:
        return group(match)
    depths = list(accumulate(((mark == CLOSE) - (mark == REOPEN) for mark in gap), initial=0))
    return REOPEN * -min(depths) + _BOUNDARY.sub("", gap) + CLOSE * (depths[-1] - min(depths))


def take_boundaries(text: str) -> tuple[str, list[int], list[int]]:
    """The text with only its ANCHOR marks left, the starts of its headings, and its closed spans."""
    if REOPEN not in text and CLOSE not in text and HEADING not in text:
        return text, [], []
    pieces = split(_BOUNDARY, text)
    headings: list[int] = []
    spans: list[int] = []
    offset = depth = 0
    for piece, mark in zip(pieces[::2], pieces[1::2], strict=False):
        offset += len(piece) - piece.count(ANCHOR)
        if mark == HEADING:
            headings.append(offset)
        elif mark == CLOSE:
            depth += 1
            if depth == 1:
                spans.append(offset)
        elif depth:
            depth -= 1
            if not depth and spans[-1] < offset:
                spans.append(offset)
            elif not depth:
                spans.pop()
    return join(pieces[::2], text), headings, spans[:-1] if depth else spans
