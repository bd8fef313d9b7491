"""What a person may mean by the title that they typed or pasted."""

import re
import unicodedata
from urllib.parse import parse_qs, unquote, urlsplit

from core.errors import BadInput

MAX_LENGTH = 2_000
_INVISIBLE = re.compile("[\u200e\u200f\u202a-\u202e\ufeff\ud800-\udfff]")


def tidy(typed: str) -> str:
    spaced = _INVISIBLE.sub("", typed).replace("_", " ")
    return unicodedata.normalize("NFC", " ".join(spaced.split()))


def readings(typed: str, article_url: str | None = None) -> list[str]:
    """The titles that this could stand for, the most literal first."""
    if len(typed) > MAX_LENGTH:
        raise BadInput(f"A title of {len(typed):,} characters is too long; the limit is {MAX_LENGTH:,}.")
    plain = typed.strip().removeprefix("[[").removesuffix("]]").partition("#")[0]
    forms = [typed, plain, unquote(plain), *_titles_in_url(plain, article_url)]
    return list(dict.fromkeys(filter(None, map(tidy, forms))))


def _titles_in_url(typed: str, article_url: str | None) -> list[str]:
    if not re.match(r"https?://[\w.:-]+/|[\w.-]+\.[a-z]+/(wiki|w)/", typed, re.IGNORECASE):
        return []
    url = urlsplit(typed if "://" in typed else f"//{typed}")
    if titles := parse_qs(url.query).get("title"):
        return titles
    own_prefix = urlsplit(article_url or "").path.partition("$1")[0]
    prefix = next(filter(url.path.startswith, ["/wiki/", "/index.php/", own_prefix, "/"]))
    return [unquote(url.path.removeprefix(prefix).removeprefix("/"))]
