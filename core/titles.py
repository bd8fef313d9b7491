"""MediaWiki's title rules: from what is written between `[[` and `]]` to the page that is meant."""

import html
import re
import unicodedata
from enum import Enum, auto
from html.entities import html5
from typing import NamedTuple
from urllib.parse import unquote

from core import prefixes
from core.site import Site

MAX_TITLE_BYTES = 255
ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,8}|#[xX][0-9A-Fa-f]{1,6});")
URL_START = r"(?:(?i:https?|ftps?|ircs?|gopher|telnet|nntp|git|svn|sftp|ssh)://|//|mailto:|news:|urn:)"

_URL = re.compile(URL_START)
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_SPACES = re.compile("[ _\xa0\u1680\u180e\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
_ILLEGAL = re.compile(r"[\x00-\x1f\x7f<>\[\]{}|\ufffd\ud800-\udfff]|~~~|%[0-9A-Fa-f]{2}|(?:^|/)\.\.?(?:/|$)")
_MEDIA_FILE = re.compile(r"\.(?:jpe?g|png|gif|svg|tiff?|webp|og[gva]|webm|wav|flac|mid|djvu)$", re.IGNORECASE)
_LONG_RUN = re.compile(r"([^\w\x00-\x7f]{64})")
_GEORGIAN = range(0x10D0, 0x1100)

ORDINARY_REST = r"[A-Za-z0-9 (),.'!\xc0-\u02af\u0400-\u0481–-]{0,80}+(?<! )"
"""After its first letter, most titles are like this. Unless it has two spaces in a row, no rule changes it."""
_is_ordinary = re.compile(f"[A-Za-z0-9]{ORDINARY_REST}").fullmatch


class Meaning(Enum):
    ARTICLE = auto()
    CATEGORY = auto()
    """The link puts the page in a category, and shows nothing."""
    FILE = auto()
    """The link shows a picture or another file."""
    TRANSLATION = auto()
    """The same page in another language, listed beside the text."""
    ELSEWHERE = auto()
    """A visible link to another namespace, another wiki or a section of the same page."""
    INVALID = auto()


class Target(NamedTuple):
    meaning: Meaning
    title: str = ""
    """An article's full title, or a category's name without its prefix."""


_SHOWN_FILE = Target(Meaning.FILE)


def decode_entity(match: re.Match[str]) -> str:
    """The character that a match of ENTITY names. Unlike a browser, MediaWiki does not read `&notit;` as `¬it;`."""
    entity = match[0]
    return html.unescape(entity) if entity[1] == "#" else html5.get(entity[1:], entity)


def nfc(text: str) -> str:
    """The text in NFC. Sorting a run of accents takes quadratic time, so absurdly long runs are done in pieces."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return "".join(unicodedata.normalize("NFC", piece) for piece in _LONG_RUN.split(text))


def tidy_title(text: str) -> str:
    """The text in NFC, without direction marks, with underscores and runs of spaces as one space."""
    return _SPACES.sub(" ", _DIRECTION_MARKS.sub("", nfc(text))).strip(" ")


class TitleRules:
    def __init__(self, site: Site) -> None:
        self.site = site
        self._capitalises = site.capitalises
        self._dots_i = site.language in ("tr", "az", "kk", "kaa")
        on_wikipedia = ".wikipedia.org/" in (site.article_url or "")
        aliases = prefixes.ALIASES | prefixes.LANGUAGE_ALIASES.get(site.base_language, {})
        aliases |= prefixes.WIKIPEDIA_ALIASES if on_wikipedia else {}
        names = prefixes.ENGLISH_NAMESPACES | site.namespaces
        self._numbers = {name.lower(): number for name, number in (aliases | names).items() if name}
        self._names = {number: name for name, number in names.items()}
        # On the French Wikipedia, [[fr:Paris]] is the article Paris.
        self._own_prefix = site.name.removesuffix("wiki").replace("_", "-") if on_wikipedia else None

    def namespace_number(self, name: str) -> int | None:
        return self._numbers.get(tidy_title(name).lower())

    def namespace_name(self, number: int) -> str:
        return self._names.get(number, str(number))

    def namespace_of(self, title: str) -> int:
        prefix, colon, _ = title.partition(":")
        return (colon and self.namespace_number(prefix)) or 0

    def article(self, written: str, escaped: bool = False) -> str | None:
        """The title of the article that `[[written]]`, or if escaped `[[:written]]`, links to. It need not exist."""
        if _is_ordinary(written) and "  " not in written:
            return written if written[0] <= "Z" else self.capitalise(written)
        meaning, title = self.target(":" * escaped + written)
        return title if meaning is Meaning.ARTICLE else None

    def target(self, written: str) -> Target:
        prefix, _, rest = written.partition(":")
        number = self._numbers.get(prefix.lower())
        if number == prefixes.FILE and rest:
            return _SHOWN_FILE
        if number and _is_ordinary(rest) and "  " not in rest:
            return self._in_namespace(number, rest, escaped=False)
        if _URL.match(written.lstrip(" ")):
            return Target(Meaning.INVALID)
        name, hash_sign, _ = ENTITY.sub(decode_entity, unquote(written)).partition("#")
        name = tidy_title(name)
        if not name:
            return Target(Meaning.ELSEWHERE if hash_sign else Meaning.INVALID)
        escaped = name.startswith(":")
        name = name.removeprefix(":").lstrip(" ")
        prefix, rest = _split_prefix(name)
        if prefix and prefix == self._own_prefix and prefix in prefixes.LANGUAGES:
            name, escaped = rest, True
            prefix, rest = _split_prefix(name)
        if _ILLEGAL.search(name):
            return Target(Meaning.INVALID)
        if prefix in self._numbers:
            return self._in_namespace(self._numbers[prefix], rest, escaped)
        if prefix in prefixes.LANGUAGES:
            return Target(Meaning.ELSEWHERE if escaped else Meaning.TRANSLATION)
        if prefix in prefixes.INTERWIKIS:
            return Target(Meaning.ELSEWHERE)
        if prefix and _MEDIA_FILE.search(rest):  # an older name of the File namespace, which dumps do not list
            return self._in_namespace(prefixes.FILE, rest, escaped)
        return self._in_namespace(0, name, escaped)

    def capitalise(self, name: str) -> str:
        if not self._capitalises or not name:
            return name
        first = name[0]
        upper = "İ" if first == "i" and self._dots_i else first.upper()
        # Wikimedia leaves ß, ligatures and Georgian letters as they are.
        return name if len(upper) > 1 or ord(first) in _GEORGIAN else upper + name[1:]

    def _in_namespace(self, number: int, name: str, escaped: bool) -> Target:
        if not name or name[0] == ":" or len(name.encode()) > MAX_TITLE_BYTES:
            return Target(Meaning.INVALID)
        name = self.capitalise(name)
        if number == prefixes.CATEGORY and not escaped:
            return Target(Meaning.CATEGORY, name)
        if number == prefixes.FILE and not escaped:
            return _SHOWN_FILE
        if number not in self.site.article_namespaces:
            return Target(Meaning.ELSEWHERE)
        return Target(Meaning.ARTICLE, f"{self.namespace_name(number)}:{name}" if number else name)


def _split_prefix(name: str) -> tuple[str, str]:
    prefix, colon, rest = name.partition(":")
    return (prefix.rstrip(" ").lower(), rest.lstrip(" ")) if colon else ("", name)
