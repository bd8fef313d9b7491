"""Text files that users bring, and folders that they name for output."""

import os
import sys
from pathlib import Path

from core.errors import BadInput
from core.progress import paused


def read_user_text(path: Path, max_bytes: int, encoding: str = "utf-8-sig") -> str:
    """The file, or standard input for `-`, with its line endings as they are."""
    try:
        with paused(), sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from error
    if len(content) > max_bytes:
        raise BadInput(f"{path} is larger than the limit of {max_bytes:,} bytes.")
    try:
        if b"\0" not in content:
            return content.decode(encoding)
    except UnicodeDecodeError:
        pass
    raise BadInput(f"{path} is not UTF-8 text. Save it as UTF-8.")


def make_folder(path: Path) -> None:
    """Call this before the work, so that a wrong folder does not fail after minutes of it."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{path} cannot be made a folder: {error.strerror}.") from None
    if not os.access(path, os.W_OK | os.X_OK):
        raise BadInput(f"{path} cannot be written to. Choose another --out.")
