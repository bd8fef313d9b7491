"""From what a user names as a source to local paths."""

import difflib
import re
from collections.abc import Sequence
from pathlib import Path

from core.errors import BadInput
from core.prefixes import LANGUAGES
from loader.wikispeedia import is_wikispeedia

_PROJECTS = "wiki|wiktionary|wikibooks|wikinews|wikiquote|wikisource|wikiversity|wikivoyage"
_WIKI_NAME = re.compile(rf"([a-z][a-z0-9_]*?)(?:{_PROJECTS})")
_SPECIAL_WIKIS = {"commons", "meta", "species", "mediawiki", "sources", "incubator", "nostalgia", "test", "test2"}
_DUMP_NAME = re.compile(r"[^.].*\.xml(?:-p\d+p\d+[\w-]*)?(?:\.(?:bz2|gz|xz))?", re.IGNORECASE)


def locate(sources: Sequence[str]) -> list[Path]:
    """The dump files that the sources mean, or a Wikispeedia folder. Nothing is downloaded unless all are valid."""
    local = {source: _local(source) for source in sources}
    paths = [path for source, found in local.items() for path in found or _download(source)]
    return list({path.resolve(): path for path in paths}.values())


def _local(source: str) -> list[Path] | None:
    """The source's files, or None if it is to be downloaded."""
    if source.lower().startswith(("http://", "https://")):
        return None
    if "://" in source:
        raise BadInput(f"{source.partition('://')[0]} addresses cannot be downloaded. Use http or https, or a file.")
    if not source:
        raise BadInput("A source is empty. Give a file, a folder, a URL or a wiki's name.")
    try:
        path = Path(source).expanduser()
        if path.is_dir():
            return [path] if is_wikispeedia(path) else _shards(path)
        if path.is_file():
            return [path]
        if path.exists():
            raise BadInput(f"{source} is a pipe or a device. Save the dump as a file first.")
        # Beside mywiki.xml, `mywiki` is more likely a slip than the Burmese Wikipedia.
        if _is_wiki_name(source) and not any(Path().glob(f"{source}.xml*")):
            return None
        neighbours = [other.name for other in path.parent.iterdir()] if path.parent.is_dir() else []
    except (OSError, RuntimeError) as error:
        raise BadInput(f"{source} cannot be read: {getattr(error, 'strerror', error)}.") from None
    near = difflib.get_close_matches(path.name, neighbours, 1, cutoff=0.5)
    hint = f"Did you mean {path.with_name(near[0])}?" if near else "A wiki's name looks like simplewiki or dewiki."
    raise BadInput(f"{source}: no such file or folder. {hint}")


def _is_wiki_name(source: str) -> bool:
    name = _WIKI_NAME.fullmatch(source)
    return bool(name and (name[1].replace("_", "-") in LANGUAGES or name[1] in _SPECIAL_WIKIS))


def _shards(folder: Path) -> list[Path]:
    shards = [path for path in folder.iterdir() if _DUMP_NAME.fullmatch(path.name) and path.is_file()]
    if not shards:
        raise BadInput(f"{folder} holds no dump (.xml, .xml.bz2, .xml.gz or .xml.xz) and is not Wikispeedia.")
    return sorted(shards, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.name))


def _download(source: str) -> list[Path]:
    from loader import wikimedia
    from loader.download import fetch_url

    return [fetch_url(source)] if "://" in source else wikimedia.fetch_wiki(source)
