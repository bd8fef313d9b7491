"""The first step: whatever line ends, spaces and control characters a page has, the later steps see one kind."""

import re

from core.titles import ENTITY, decode_entity
from loader.wikitext import marks
from loader.wikitext.marks import HOLE
from loader.wikitext.tracing import sub

_REDIRECT = re.compile(r"\s*+#(?i:redirect)\s*+:?")


def prepare(text: str) -> str:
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
        text = sub(ENTITY, _blank_entity, text)
    text = "\n" + text + "\n"
    for space in "\t\xa0":
        if space in text:  # only a real space makes an indented line code
            text = text.replace("\n" + space, f"\n{HOLE} ").replace(space, " ")
    return text


def _blank_entity(match: re.Match[str]) -> str:
    character = decode_entity(match)
    return "\xa0" if character.isspace() else "" if character in "\xad\u200b\u200e\u200f" else match[0]
