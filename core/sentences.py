"""The sentence around some words."""

import re

REACH = 240
_END = re.compile(r"\n|[。！？]|(?:(?<=\w{3})|(?<=[^\w\s]))[.!?।؟][\"”’»)]*(?= [^a-z])")


def sentence_around(text: str, start: int, end: int) -> tuple[str, int]:
    """The sentence, cut at a space if it is very long, and where `start` falls in it."""
    first, last = max(0, start - REACH), min(len(text), end + REACH)
    before = [mark.end() for mark in _END.finditer(text, first, start + 1) if mark.end() <= start]
    if before:
        first = before[-1]
    elif first:
        first = max(first, text.find(" ", first, start))
    if after := _END.search(text, end, last):
        last = after.end()
    elif last < len(text) and (space := text.rfind(" ", end, last)) >= 0:
        last = space
    lead = text[first:start].lstrip()
    return lead + text[start:end] + text[end:last].rstrip(), len(lead)
