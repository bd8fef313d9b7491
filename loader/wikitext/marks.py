"""Marks that one step of the scanner leaves for a later one. They are control characters, which XML cannot hold."""

import re

PIPE = "\x08"
"""A `|` that does not end a template's argument."""
HOLE = "\x01"
"""Something was taken out here."""
NOTE, NOTE_END = "\x02", "\x03"
"""Around the number of a note: the links of something that was taken out, or the start of a section."""
ANCHOR = "\x04"
"""Before and after the words of each link."""
CLOSE, REOPEN = "\x05", "\x06"
"""Around text that takes no new link."""
HEADING = "\x07"
"""Before a heading, which is closed to the end of its line."""

ALL = PIPE + HOLE + NOTE + NOTE_END + ANCHOR + CLOSE + REOPEN + HEADING
ANY = re.compile(f"[{ALL}]")
NOTES = re.compile(f"{NOTE}([0-9]++){NOTE_END}")

_MARKUP = re.compile(r"(?<!&)#|^;|[][{}<>|'=*:!_-]")


def closed(text: str) -> str:
    return CLOSE + text + REOPEN if text else HOLE


def literal(text: str) -> str:
    """The text on one line, with entities in place of all that a later step could take for markup."""
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", " ".join(re.split(r"\s+", text)))
