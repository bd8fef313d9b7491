"""Marks that one step of the scanner leaves for a later one. They are control characters, which XML cannot hold."""

import re

HOLE = "\x01"
"""Something was taken out here."""
SPACED_HOLE = "\x02"
"""A hole after a space, which goes too if punctuation follows."""
NOTE, NOTE_END = "\x03", "\x04"
"""Around the number of a note: the links of something that was taken out, or the start of a section."""
ANCHOR = "\x05"
"""Before and after the words of each link."""
CLOSE, REOPEN = "\x06", "\x07"
"""Around text that takes no new link."""
HEADING = "\x08"
"""Before a heading."""

ALL = HOLE + SPACED_HOLE + NOTE + NOTE_END + ANCHOR + CLOSE + REOPEN + HEADING
NOTES = re.compile(f"{NOTE}([0-9]++){NOTE_END}")

_ESCAPES = {ord(character): f"&#{ord(character)};" for character in "[]{}<>|'=*#:!_-"} | {ord("\n"): " "}
_MARKUP = re.compile(r"(?<!&)#|[][{}<>|'=*:!_\n-]")


def closed(text: str) -> str:
    return CLOSE + text + REOPEN


def literal(text: str) -> str:
    """The text on one line, with entities in place of all that a later step could take for markup."""
    return _MARKUP.sub(lambda match: _ESCAPES[ord(match[0])], text)
