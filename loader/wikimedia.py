"""Where Wikimedia keeps a wiki's current dump."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from core.errors import BadInput
from core.workspace import cache_folder
from loader.download import Checksum, NotFound, fetch, fetch_text

DEFAULT_URL = "https://dumps.wikimedia.org"


class _File(NamedTuple):
    urls: list[str]
    """Addresses of the same bytes, the best first."""
    name: str
    checksum: Checksum | None


def fetch_wiki(wiki: str) -> list[Path]:
    """The files of the wiki's newest complete dump. Older dumps of it leave the cache once these are whole."""
    base = (os.environ.get("WIKIHOP_DUMPS_URL") or DEFAULT_URL).rstrip("/")
    folder = cache_folder("dumps") / wiki
    for find in (_classic, _sharded, _classic_unchecked):
        if files := find(base, wiki):
            folder.mkdir(exist_ok=True)
            try:
                paths = [_fetch(file, folder) for file in files]
            except NotFound:
                continue
            _remove_older(folder, wiki, paths)
            return paths
    raise BadInput(f"{wiki} is not a file here, and the dump server has no dump of a wiki with that name.")


def _classic(base: str, wiki: str) -> list[_File]:
    """One file. Its dated address comes first, because `latest` may move on in the middle of a download."""
    sums = fetch_text(f"{base}/{wiki}/latest/{wiki}-latest-sha1sums.txt") or ""
    for ending in ("pages-articles-multistream.xml.bz2", "pages-articles.xml.bz2"):
        if line := re.search(
            rf"^(\w{{40}}) [ *]?({wiki}-(\d{{8}}|latest)-{re.escape(ending)})\s*$", sums, re.MULTILINE
        ):
            digest, name, date = line.groups()
            urls = [f"{base}/{wiki}/{date}/{name}", f"{base}/{wiki}/latest/{wiki}-latest-{ending}"]
            return [_File(urls, name, ("sha1", digest))]
    return []


def _sharded(base: str, wiki: str) -> list[_File]:
    """The shards of the newest month that has its SHA256SUMS, which is written last."""
    root = f"{base}/other/mediawiki_content_current/{wiki}"
    for month in _months(root):
        folder = f"{root}/{month}/xml/bzip2"
        sums = fetch_text(f"{folder}/SHA256SUMS") or ""
        if shards := re.findall(r"^(\w{64}) [ *]?(?:\./)?(\w[\w.-]*\.bz2)\s*$", sums, re.MULTILINE):
            return [_File([f"{folder}/{name}"], name, ("sha256", digest)) for digest, name in shards]
    return []


def _months(root: str) -> list[str]:
    """The months that the server lists, or else this one and the two before it; the newest first."""
    listed = set(re.findall(r"\b\d{4}-\d\d-01\b(?=/)", fetch_text(f"{root}/") or ""))
    now = time.gmtime()
    recent = (divmod(now.tm_year * 12 + now.tm_mon - 1 - back, 12) for back in range(3))
    return sorted(listed or (f"{year}-{month + 1:02}-01" for year, month in recent), reverse=True)


def _classic_unchecked(base: str, wiki: str) -> list[_File]:
    """A mirror may have no checksums. The bz2 format has its own, which reading checks."""
    name = f"{wiki}-latest-pages-articles-multistream.xml.bz2"
    return [_File([f"{base}/{wiki}/latest/{name}"], name, None)]


def _fetch(file: _File, folder: Path) -> Path:
    for url in file.urls[:-1]:
        with suppress(NotFound):
            return fetch(url, folder / file.name, file.checksum)
    return fetch(file.urls[-1], folder / file.name, file.checksum)


def _remove_older(folder: Path, wiki: str, current: list[Path]) -> None:
    """Only a download has a `.version` file beside it, so nothing that a user put here is touched."""
    for version in folder.glob(f"{wiki}-*.version"):
        if (old := version.with_suffix("")) not in current:
            for path in (old, Path(f"{old}.part"), Path(f"{old}.lock"), version):
                path.unlink(missing_ok=True)
