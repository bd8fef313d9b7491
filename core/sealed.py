"""Folders of model or cache files that show when they have been damaged."""

import json
import zlib
from pathlib import Path

_SEAL = "checksums.json"


def seal(folder: Path) -> None:
    (folder / _SEAL).write_text(_checksums(folder), encoding="utf-8")


def is_intact(folder: Path) -> bool:
    return (folder / _SEAL).is_file() and (folder / _SEAL).read_bytes() == _checksums(folder).encode()


def _checksums(folder: Path) -> str:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != _SEAL and path.name[0] != ".")
    return json.dumps({path.relative_to(folder).as_posix(): _crc(path) for path in files}, sort_keys=True)


def _crc(path: Path) -> int:
    value = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            value = zlib.crc32(block, value)
    return value
