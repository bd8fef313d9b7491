"""Folders that users name for output."""

from pathlib import Path

from core.errors import BadInput


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{path} cannot be made a folder: {error.strerror}.") from None
