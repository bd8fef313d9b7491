"""Read a file of games: a start and a goal on each row."""

import csv
import json
from pathlib import Path
from typing import NamedTuple

from core.errors import BadInput
from core.files import read_user_text
from core.spreadsheets import unguarded

MAX_BYTES = 50_000_000
_SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons"}
_START_NAMES, _GOAL_NAMES = {"start", "from", "source"}, {"goal", "to", "target", "end"}
_HEADER_WITHIN = 5

_Rows = dict[int, list[str]]


class Pair(NamedTuple):
    line: int
    start: str
    goal: str
    error: str | None = None


def read_pairs(path: Path) -> list[Pair]:
    """Rows split by tabs, commas or semicolons, with or without a header; or the JSON lines of `challenge`."""
    numbered = enumerate(read_user_text(path, MAX_BYTES).splitlines(), 1)
    # No title starts with # or {.
    lines = {number: line for number, line in numbered if line.strip('\t ,;"') and not line.startswith(("#", "sep="))}
    if lines and all(line.startswith("{") for line in lines.values()):
        return [_from_json(number, line) for number, line in lines.items()]
    readings = {name: _pairs(_split(lines, mark), mark) for mark, name in _SEPARATORS.items()}
    good = {name: [pair for pair in pairs if not pair.error] for name, pairs in readings.items()}
    best = max(good, key=lambda name: len(good[name]))
    if not good[best]:
        raise BadInput(f"{path} has no row with a start and a goal, split by a tab, a comma or a semicolon.")
    # No title has a tab, so tabs are never in doubt.
    if best != "tabs" and len(good["commas"]) == len(good["semicolons"]):
        raise BadInput(
            f"{path}, line {good[best][0].line}: both a comma and a semicolon could split the start from the goal. "
            "Use tabs, quote the titles, or add a header row such as start;goal."
        )
    return readings[best]


def _split(lines: dict[int, str], mark: str) -> _Rows:
    def cells(line: str) -> list[str]:
        try:
            return next(csv.reader([line.strip(" ")], delimiter=mark, skipinitialspace=True, strict=True))
        except csv.Error:  # a title such as "Heroes" (song), whose quotes are its own
            return line.split(mark) if mark == "\t" or line.count(mark) == 1 else [line]

    return {number: [unguarded(cell.strip()) for cell in cells(line)] for number, line in lines.items()}


def _pairs(rows: _Rows, mark: str) -> list[Pair]:
    for number, cells in list(rows.items())[:_HEADER_WITHIN]:
        names = [cell.lower().replace("_", " ").removesuffix(" page").removesuffix(" title") for cell in cells]
        columns = [[at for at, name in enumerate(names) if name in known] for known in (_START_NAMES, _GOAL_NAMES)]
        if all(columns):
            below = {line: row for line, row in rows.items() if line > number and row != cells}
            return [_pair(line, row, columns[0][0], columns[1][0], len(cells), mark) for line, row in below.items()]
    return [_pair(line, row, 0, 1, 2, mark) for line, row in rows.items()]


def _pair(line: int, cells: list[str], start: int, goal: int, width: int, mark: str) -> Pair:
    if len(cells) <= max(start, goal) or not (cells[start] and cells[goal]):
        return Pair(line, cells[0], "", f"Line {line} needs a start and a goal.")
    if mark != "\t" and any(cells[width:]):
        problem = f"Line {line} has {len(cells)} cells, not {width}. Put a title that holds “{mark}” in double quotes."
        return Pair(line, cells[start], cells[goal], problem)
    return Pair(line, cells[start], cells[goal])


def _from_json(number: int, line: str) -> Pair:
    try:
        game = json.loads(line)
        return Pair(number, str(game["start"]), str(game["goal"]))
    except (ValueError, KeyError):
        return Pair(number, "", "", f"Line {number} is not a JSON object with a start and a goal.")
