"""Every quick command as a whole process, on a trained wiki whose server is up. Each run has another random game."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.commands import python_seconds, timed, watched
from benchmarks.report import duration, report
from benchmarks.routes import titled_routes
from core.spreadsheets import write_rows
from services.explore import entries
from services.page import page
from store.wiki import Wiki

RUNS = 5
PAIRS = 1000
SOLVING = (
    "",
    "--all --in-memory",
    "--algorithm ucs",
    "--algorithm astar",
    "--algorithm astar --batch 100 --in-memory",
    "--algorithm greedy --max-fetches 1000",
)


def run(wiki: Wiki) -> None:
    """`wiki` must be the current workspace's."""
    routes = titled_routes(wiki, PAIRS)
    with tempfile.TemporaryDirectory() as folder:
        first, *others = (_jobs(wiki, route, Path(folder, f"{at}.txt")) for at, route in enumerate(routes[: RUNS + 1]))
        for job, arguments in first.items():
            cold = watched(wiki.workspace, *arguments)
            seconds = [timed(jobs[job]) for jobs in others]
            note = f"at most {duration(max(seconds))}; {cold.note}"
            report(job, median(seconds), _floor() if job == "solve" else None, note)
        pairs = Path(folder, "pairs.csv")
        with pairs.open("w", encoding="utf-8", newline="") as file:
            write_rows(file, ((route[0], route[-1]) for route in routes))
        once = {f"solve --pairs, {PAIRS:,} games": ["solve", "--pairs", pairs], **dict(_library(routes[0]))}
        for job, arguments in once.items():
            only = watched(wiki.workspace, *arguments)
            report(job, only.seconds, note=only.note)


def _floor() -> dict[str, float]:
    return {'python -c "import neo4j"': median(python_seconds("import neo4j") for _ in range(RUNS))}


def _jobs(wiki: Wiki, route: list[str], draft: Path) -> dict[str, list[object]]:
    start, goal = route[0], route[-1]
    draft.write_text(page(wiki, start)["text"], encoding="utf-8")
    return {
        "--help": ["--help"],
        "info": ["info"],
        "page": ["page", start],
        **{f"solve {options}".strip(): ["solve", start, goal, *options.split()] for options in SOLVING},
        "solve --algorithm astar, the last three clicks": ["solve", route[-4:][0], goal, "--algorithm", "astar"],
        "challenge": ["challenge"],
        "check": ["check", *route],
        "suggest TITLE": ["suggest", start],
        "suggest --file": ["suggest", "--file", draft],
        "suggest --to": ["suggest", "--to", goal],
    }


def _library(route: list[str]) -> Iterator[tuple[str, list[object]]]:
    titles = {"start": route[0], "title": route[0], "goal": route[-1]}
    for query in entries():
        settings = [f"{name}={titles[name]}" for name in query["parameters"] if name in titles]
        yield f"explore {query['name']}", ["explore", query["name"], *settings]
