"""A researcher's own heuristic: a function in a file, which is handed only what a learned player may know."""

import reprlib
import runpy
import sys
import traceback
from collections import namedtuple
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.errors import BadInput, NotReady
from core.links import Heuristic, Pages
from store.pages import read_titles
from store.predictions import KnownPage, read_known_pages
from store.wiki import Wiki

KnownGoal = namedtuple("KnownGoal", [*KnownPage._fields, "links"])  # type: ignore[misc]

_MOST_PAGES_KEPT = 20_000
_FARTHEST = 1e9


def own_heuristic(wiki: Wiki, choice: str, goal: int, goal_links: Pages) -> Heuristic:
    """`choice` is FILE.py:NAME."""
    path, function = wiki.cached(("heuristic", choice), lambda: _load(choice))
    titles = read_titles(wiki, goal_links)
    known_goal = KnownGoal._make([*_known(wiki, [goal])[0], tuple(sorted(titles.values()))])

    def estimate(pages: Pages) -> NDArray[np.float64]:
        known = _known(wiki, pages.tolist())
        with _running(path):
            answer = function(known_goal, known)
            answer = list(answer) if isinstance(answer, Iterator) else answer
        return _checked(answer, len(pages), choice)

    return estimate


def _load(choice: str) -> tuple[Path, Callable[..., Any]]:
    file, _, name = choice.rpartition(":")
    if not (file.endswith(".py") and name.isidentifier()):
        raise BadInput(f"--heuristic takes any-goal, one-goal or FILE.py:NAME, not {choice}.")
    path = Path(file).expanduser()
    if not path.is_file():
        raise BadInput(f"There is no file {path}.")
    with _running(path):
        function = runpy.run_path(str(path), run_name="wikihop_heuristic").get(name)
    if not callable(function):
        raise BadInput(f"{path} has no function {name}.")
    return path, function


@contextmanager
def _running(path: Path) -> Iterator[None]:
    """What the file prints stays out of the results, and its failures name its line."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        place = f"{path}, line {lines[-1]}" if lines else path
        raise BadInput(f"The heuristic failed in {place}: {type(error).__name__}: {error}") from error


def _known(wiki: Wiki, pages: list[int]) -> list[KnownPage]:
    kept: dict[int, KnownPage] = wiki.cached("known pages", dict)
    if len(kept) > _MOST_PAGES_KEPT:
        kept.clear()
    if missing := [page for page in pages if page not in kept]:
        kept.update(read_known_pages(wiki, missing))
    if not all(page in kept for page in missing):
        raise NotReady("A page was deleted while this command ran. Run it again.")
    return [kept[page] for page in pages]


def _checked(answer: Any, count: int, choice: str) -> NDArray[np.float64]:
    try:
        estimates = np.asarray(answer, np.float64)
    except (TypeError, ValueError):
        estimates = np.empty(0)
    if estimates.shape != (count,) or np.isnan(estimates).any():
        raise BadInput(f"{choice} must return a number for each of the {count} pages, not {reprlib.repr(answer)}.")
    return estimates.clip(-_FARTHEST, _FARTHEST)  # infinity times a weight of 0 could not be ordered
