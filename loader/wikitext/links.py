"""The links that stand in the text."""

import re
from functools import cache

from core.titles import ORDINARY_REST, TitleRules
from loader.wikitext import marks
from loader.wikitext.marks import ANCHOR, NOTES, closed
from loader.wikitext.prose import strip_quotes
from loader.wikitext.tracing import join, split

LABEL = r"[^][]*+(?:(?:\[[^][]*+\]|\[(?!\[)|\](?!\]))[^][]*+)*+"
_ANY = rf"([^][|]*+(?:\|(?=\]\]))?+)\|?+({LABEL})"
LINK = re.compile(rf"\[\[{_ANY}\]\]")
"""An innermost link: its target as written, and its label or nothing."""

# Most links need no rule and no cleaning, and are dealt with all at once.
_ORDINARY = rf"([A-Za-z0-9]{ORDINARY_REST})(?:\|(?![ '])([^][\n{marks.ALL}]++)(?<![ ']))?+"

# Lower-case letters of the alphabets, and all letters of Hebrew, Arabic, the Indic scripts and Georgian.
_LETTERS = "".join(letter for letter in map(chr, range(0x590)) if letter.islower() and letter not in "ªº")
_LETTERS += "\u05d0-\u05ea\u0621-\u0652\u0671-\u06d3\u0900-\u0963\u0971-\u0d7f\u10d0-\u10ff"


@cache
def _pattern(language: str) -> re.Pattern[str]:
    """A link, with the letters after it that join its anchor, as in `[[bus]]es`."""
    letters = "a-z" if language in ("en", "ja", "ko") else _LETTERS
    trail = "" if language in ("zh", "yue", "gan", "wuu", "lzh") else f"[{letters}]*+"
    return re.compile(rf"\[\[(?<!\[\[\[)(?:{_ORDINARY}|{_ANY})\]\]({trail})")


def mark_links(text: str, rules: TitleRules) -> tuple[str, list[str]]:
    """The text with each link to an article as its words between ANCHOR marks, and those links' targets."""
    # Six items a link: the text before it, an ordinary title and label, any other title and label, and the trail.
    parts = split(_pattern(rules.site.base_language), text)
    titles, trails = parts[1::6], parts[5::6]
    labels = [label or title for title, label in zip(titles, parts[2::6], strict=True)]
    opening, closing = [ANCHOR] * len(titles), [ANCHOR] * len(titles)
    for n in [n for n, title in enumerate(titles) if not title or title >= "a" or "  " in title]:
        written = titles[n] or parts[6 * n + 3] or ""
        title, label = rules.article(written), labels[n] or parts[6 * n + 4] or written[written.startswith(":") :]
        if not title:
            opening[n], label, trails[n], closing[n] = "", closed(label + trails[n]), "", ""
        elif not titles[n]:
            opening[n], label, closing[n] = _anchor(label + trails[n], title)
            trails[n] = ""
        titles[n], labels[n] = title or "", label
    parts[1::6], parts[2::6], parts[3::6], parts[4::6], parts[5::6] = (
        opening,
        labels,
        trails,
        closing,
        [""] * len(titles),
    )
    return join(parts, text), list(filter(None, titles))


def _anchor(label: str, title: str) -> tuple[str, str, str]:
    """A label's bare words, and what goes before and after them: ANCHOR, and its outer spaces and notes."""
    notes = "".join(note[0] for note in NOTES.finditer(label))
    bare = marks.ANY.sub("", NOTES.sub("", label)) if not label.isprintable() else label
    bare = (strip_quotes(bare) if "'" in bare else bare).replace("\n", " ")
    words = bare.strip(" ") or marks.literal(title)
    return " " * bare.startswith(" ") + ANCHOR, words, ANCHOR + notes + " " * bare.endswith(" ")
