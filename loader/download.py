"""Downloads into the cache, which go on from where they stopped."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from time import sleep
from typing import TypeVar
from urllib.parse import unquote, urlsplit

import requests
from filelock import FileLock

from core.errors import BadInput, NotReady
from core.progress import progress
from core.terminal import say
from core.workspace import cache_folder

T = TypeVar("T")
Checksum = tuple[str, str]
"""The name of a hash function, and the digest in hexadecimal."""

USER_AGENT = f"wikihop/0.1 (loads a wiki's dump into Neo4j; one connection) python-requests/{requests.__version__}"
PAUSES = (2, 5, 15, 30, 60)
"""Seconds before each new try, unless the server asks for longer."""
LONGEST_PAUSE = 300
_BUSY = {408, 429, 500, 502, 503, 504}


class NotFound(BadInput):
    pass


def fetch_text(url: str) -> str | None:
    """A short text, such as a list of checksums, or None if the server has no such file."""
    try:
        return _retrying(url, lambda: _get(url, {}).text)
    except NotFound:
        return None


def fetch_url(url: str) -> Path:
    """The file at any address. A cached copy is used only if the server says that it has not changed."""
    try:
        name = unquote(urlsplit(url).path).rpartition("/")[2]
    except ValueError:
        raise BadInput(f"{shown(url)} is not a valid URL.") from None
    safe_name = "".join(letter for letter in name if letter.isascii() and (letter.isalnum() or letter in "._-"))
    return fetch(url, cache_folder("dumps") / f"{hashlib.sha256(url.encode()).hexdigest()[:12]}-{safe_name[-100:]}")


def fetch(url: str, path: Path, checksum: Checksum | None = None) -> Path:
    """Make `path` the file at `url`. It appears only when it is whole and matches the checksum."""
    download = _Download(url, path, checksum)
    lock = FileLock(f"{path}.lock")
    with progress(f"Waiting for another download of {path.name}"):
        held = lock.acquire()
    with held:
        if not (checksum and path.exists() and _matches(path, checksum)):
            _retrying(url, download.run, download.size)
    return path


class _Download:
    def __init__(self, url: str, path: Path, checksum: Checksum | None) -> None:
        self.url, self.path, self.checksum = url, path, checksum
        self.part = Path(f"{path}.part")
        # The server's name for the version of the file that the part, or else the whole file, is from.
        self.version = Path(f"{path}.version")

    def size(self) -> int:
        return self.part.stat().st_size if self.part.exists() else 0

    def run(self) -> None:
        resumed = self.size() > 0
        self._transfer()
        if self.checksum and not _matches(self.part, self.checksum):
            self.part.unlink()
            if resumed:
                return self.run()
            raise BadInput(f"{shown(self.url)} does not match its published checksum. Try again later.")
        if self.part.exists():
            self.part.replace(self.path)
        return None

    def _transfer(self) -> None:
        known, have = self.version.read_text() if self.version.exists() else "", self.size()
        headers = {}
        if have and (known or self.checksum):
            headers = {"Range": f"bytes={have}-"} | ({"If-Range": known} if known else {})
        elif known and self.path.exists() and not self.checksum:
            headers = {"If-None-Match" if known.startswith('"') else "If-Modified-Since": known}
        with _get(self.url, headers) as response:
            if response.status_code == 304 and headers and not have:
                return None
            if response.status_code == 416 and self.checksum and have:
                return None  # the part may be whole, and its checksum will tell
            version = _version(response)
            continues = response.headers.get("Content-Range", "").startswith(f"bytes {have}-")
            if response.status_code == 200:
                have = 0
                self.path.unlink(missing_ok=True)
                self.part.write_bytes(b"")
                self.version.write_text(version)
            elif "Range" not in headers:
                raise BadInput(f"{shown(self.url)} answered {response.status_code} {response.reason}.")
            elif response.status_code != 206 or not continues or version != known:
                # Not every server obeys If-Range, and the ends of two versions must never be joined.
                response.close()
                self.part.unlink()
                return self._transfer()
            length = response.headers.get("Content-Length", "")
            total = have + int(length) if length.isdecimal() else None
            with self.part.open("ab") as file, progress(f"Downloading {shown(self.url)}", total) as advance:
                advance(have)
                for block in response.iter_content(1 << 16):
                    advance(file.write(block))
        return None


def _version(response: requests.Response) -> str:
    tag = response.headers.get("ETag", "")
    return tag if tag.startswith('"') else response.headers.get("Last-Modified", "")


def _matches(path: Path, checksum: Checksum) -> bool:
    with progress(f"Checking {path.name}"), path.open("rb") as file:
        return hashlib.file_digest(file, checksum[0]).hexdigest() == checksum[1].lower()


def _get(url: str, headers: dict[str, str]) -> requests.Response:
    headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "identity"} | headers
    response = requests.get(url, headers=headers, stream=True, timeout=(10, 60))
    if response.status_code < 400 or response.status_code == 416:
        return response
    response.close()
    if response.status_code in _BUSY:
        response.raise_for_status()
    error = NotFound if response.status_code == 404 else BadInput
    raise error(f"{shown(url)} answered {response.status_code} {response.reason}.")


def _retrying(url: str, attempt: Callable[[], T], gained: Callable[[], int] = lambda: 0) -> T:
    """Try until it works, or has failed after every pause. A try that got further starts the count again."""
    failures, furthest = 0, gained()
    while True:
        try:
            return attempt()
        except (ValueError, requests.TooManyRedirects, requests.exceptions.SSLError) as error:
            raise BadInput(f"{shown(url)} cannot be fetched ({type(error).__name__}).") from None
        except requests.RequestException as error:
            if gained() > furthest:
                failures, furthest = 0, gained()
            response = error.response
            cause = "the connection failed" if response is None else f"{response.status_code} {response.reason}"
            asked = "" if response is None else response.headers.get("Retry-After", "")
            wanted = int(asked) if asked.isdecimal() else 0
            # With no network at all, say so soon.
            tries = 1 if response is None and not furthest else len(PAUSES)
            if failures >= tries or wanted > LONGEST_PAUSE:
                raise NotReady(
                    f"{shown(url)} cannot be fetched: {cause}. Run the same command later to go on, or load a file."
                ) from None
            pause = max(PAUSES[failures], wanted)
            say(f"{shown(url)}: {cause}. Trying again in {pause} s.")
            sleep(pause)
            failures += 1


def shown(url: str) -> str:
    """The address without a password or a query, which may hold a secret."""
    scheme, separator, rest = url.partition("://")
    login, _, place = rest.rpartition("@")
    return scheme + separator + ("…" if "?" in login else place.partition("?")[0])
