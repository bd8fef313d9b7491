"""Comments, extension tags and HTML."""

import re
from collections.abc import Callable

from loader.wikitext.marks import HOLE, closed, literal
from loader.wikitext.tracing import group, sub

_LITERAL = "nowiki|pre|source|syntaxhighlight"
_FORMULA = "math|chem|ce"
_DROPPED = (
    "includeonly|timeline|score|hiero|graph|templatedata|templatestyles|mapframe|maplink|inputbox|categorytree|"
    "charinsert|dynamicpagelist|youtube|script|style"
)
_SHOWN_BESIDE = "gallery|imagemap|indicator"
_QUOTED = "code|tt|kbd|samp|q|blockquote|poem"
_BLOCKS = "p|div|center|blockquote|poem|ul|ol|dl|hr|h[1-6]|tr|caption"
_INLINE = (
    "a|abbr|b|bdi|bdo|big|cite|code|data|del|dfn|em|font|i|img|ins|kbd|link|mark|meta|q|rb|rp|rt|rtc|ruby|s|samp|"
    "small|span|strike|strong|sub|sup|time|tt|u|var|wbr|tbody|thead|tfoot|noinclude|onlyinclude|section|translate|"
    f"tvar|languages|ref|references|{_LITERAL}|{_FORMULA}|{_DROPPED}|{_SHOWN_BESIDE}"
)


def _element(names: str) -> str:
    """What follows the `<` of a whole element, with its name and content as groups 1 and 2.

    The search for the end stops at the next start of the same name, so unclosed tags cost linear time.
    """
    initials = "".join(sorted({name[0] for name in names.split("|")}))
    content = r"[^<]*+(?:<(?!/(?i:\1)\s*+>|(?i:\1)(?:\s[^<>]*+)?(?<!/)>)[^<]*+)*+"
    name = rf"(?=[{initials}{initials.upper()}])((?i:{names}))(?=[\s/>])"
    return rf"{name}[^<>]*+(?:(?<=/)>|>({content})</(?i:\1)\s*+>)"


# A comment on a line of its own takes the line with it.
_COMMENT = r"!--(?:(?<=\n<!--)()|)[^-]*+(?:-(?!->)[^-]*+)*+(?:-->(?(3)(?:[ ]*+\n)?))?"
_OPAQUE = re.compile(f"<(?![r/])(?:{_element(f'{_LITERAL}|{_FORMULA}|{_DROPPED}')}|{_COMMENT})")
_ASIDE = re.compile("<" + _element(f"ref|references|{_SHOWN_BESIDE}"))
_QUOTATION = re.compile("<" + _element(_QUOTED))
_TAG = re.compile(rf"<(/?)(?i:(br|td|th)|(table)|(li|dt|dd)|({_BLOCKS})|{_INLINE})(?=[\s/>])[^<>]*+>")
_TEX = re.compile(r"[\\{}^_]")


def strip_opaque(text: str) -> str:
    """Take out comments, and disarm the elements whose content is not wikitext."""
    return sub(_OPAQUE, _opaque, text)


def _opaque(match: re.Match[str]) -> str:
    if not match[1]:
        return ""
    name, content = match[1].lower(), match[2]
    if not content:
        return HOLE
    if name == "nowiki" or (name in _FORMULA.split("|") and not _TEX.search(content)):
        return closed(literal(content))
    if name in _LITERAL.split("|"):
        block = name == "pre" or "\n" in content
        return f"\n\n{closed(literal(content))}\n\n" if block else closed(literal(content))
    return HOLE


def replace_asides(text: str, replacement: Callable[[re.Match[str]], str]) -> str:
    """Replace references and galleries. Group 1 is the tag's name, and group 2 its content or None."""
    return sub(_ASIDE, replacement, text)


def strip_html(text: str) -> str:
    """Take out the tags that are left. An HTML table or list becomes one in wikitext."""
    return sub(_TAG, _tag, sub(_QUOTATION, _quotation, text))


def _quotation(match: re.Match[str]) -> str:
    if match[1].lower() in ("blockquote", "poem"):
        return "\n\n" + closed(group(match, 2)) + "\n\n"
    return closed(group(match, 2))


def _tag(match: re.Match[str]) -> str:
    ends, space, table, item, block = match.groups()
    if table:
        return "\n|}\n" if ends else "\n{|\n"
    if item:
        return "\n" if ends else "\n*"
    return " " if space else "\n\n" if block else HOLE
