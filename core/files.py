"""Text files that users bring."""

import sys
from pathlib import Path

from core.errors import BadInput


def read_user_text(path: Path, max_bytes: int, encoding: str = "utf-8-sig") -> str:
    """The file, or standard input for `-`, with its line endings as they are."""
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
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
