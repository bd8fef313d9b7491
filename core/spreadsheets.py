"""Rows of text that stay text in a spreadsheet."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def write_rows(file: TextIO, rows: Iterable[Iterable[object]], delimiter: str = ",") -> None:
    """A cell that would be read as a formula gets a leading apostrophe."""
    csv.writer(file, delimiter=delimiter, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows
    )


def write_csv(path: Path, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    # Without the byte-order mark, Excel garbles every accent.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        write_rows(file, [header])
        write_rows(file, rows)


def unguarded(cell: str) -> str:
    """A cell as it was before `write_rows`."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
