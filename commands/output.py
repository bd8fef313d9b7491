"""Results, on standard output. Nothing from a wiki is ever read as markup or as a control sequence."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import typer

from core.progress import paused
from core.spreadsheets import write_rows
from core.terminal import printable

if TYPE_CHECKING:
    from rich.console import RenderableType


def present(result: Any, as_json: bool, show: Callable[[Any], None]) -> None:
    """An object or a list of them, as JSON or as `show` writes it for people."""
    if not as_json:
        show(result)
        return
    for value in result if isinstance(result, list) else [result]:
        emit(value)


def emit(value: Mapping[str, Any]) -> None:
    """One JSON object on one line."""
    _write(json.dumps(value, ensure_ascii=False).translate(_JSON_ESCAPES) + "\n")


def line(*parts: str | tuple[str, str]) -> None:
    """Plain parts, and (text, style) parts, where a style is a colour or `bold`, `dim` or `underline`."""
    _write("".join(printable(part) if isinstance(part, str) else _styled(*part) for part in parts) + "\n")


def facts(rows: Mapping[str, object]) -> None:
    """Names and values in two columns. A value of None is left out."""
    width = max(map(len, rows)) + 2
    for name, value in rows.items():
        if value is not None:
            line((name.ljust(width), "dim"), _cell(value))


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Numbers are right-aligned, with three decimals unless they are integers."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    rows = list(rows)
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for at, name in enumerate(columns):
        numeric = any(isinstance(row[at], int | float) for row in rows)
        grid.add_column(Text(printable(name)), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        grid.add_row(*(Text(printable(_cell(value))) for value in row))
    show(grid)


def tab_separated(rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    write_rows(text, rows, "\t")
    _write(printable(text.getvalue()))


def show(renderable: "RenderableType") -> None:
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 200)
    with console.capture() as captured:
        console.print(renderable)
    _write("".join(row.rstrip() + "\n" for row in captured.get().splitlines()))


def verbatim(content: bytes) -> None:
    """A file's bytes, for a pipe or a redirection."""
    _write(content)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


# JSON may hold these as they are, but terminals obey them and str.splitlines breaks at them.
_JSON_ESCAPES = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), *range(0x2028, 0x202F))}


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:,.3f}"
    return "" if value is None else str(value)


def _styled(text: str, style: str) -> str:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return printable(text)
    effects: dict[str, Any] = {}
    for word in style.split():
        effects |= {word: True} if word in ("bold", "dim", "underline") else {"fg": word}
    return typer.style(printable(text), **effects)


def _write(content: str | bytes) -> None:
    try:
        # Results that go to a file are no sign of life, so progress goes on beside them.
        with paused() if sys.stdout.isatty() or not sys.stdout.seekable() else nullcontext():
            sys.stdout.buffer.write(content.encode(errors="replace") if isinstance(content, str) else content)
            sys.stdout.buffer.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has what it wanted. Python would flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(0) from None
