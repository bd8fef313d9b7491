"""Every quick command as a whole process, on a trained wiki whose server is up."""

import sys
import tempfile
from pathlib import Path

from benchmarks.commands import median_seconds, quick
from benchmarks.report import report
from core.rules import HouseRules
from services.challenge import challenges
from services.page import page
from store.wiki import Wiki


def run(wiki: Wiki) -> None:
    [game] = challenges(wiki, HouseRules(), clicks=3, among=0, seed=20270103)
    start, goal = game["start"], game["goal"]
    driver = {'python -c "import neo4j"': median_seconds([sys.executable, "-c", "import neo4j"])}
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "draft.txt")
        draft.write_text(page(wiki, start)["text"], encoding="utf-8")
        jobs = {
            "--help": ["--help"],
            "info": ["info"],
            "page": ["page", start],
            "solve": ["solve", start, goal],
            "solve --all --in-memory": ["solve", start, goal, "--all", "--in-memory"],
            "solve --algorithm astar": ["solve", start, goal, "--algorithm", "astar"],
            "challenge": ["challenge"],
            "suggest TITLE": ["suggest", start],
            "suggest --file": ["suggest", "--file", draft],
            "suggest --to": ["suggest", "--to", goal],
            "explore hubs": ["explore", "hubs"],
        }
        for job, arguments in jobs.items():
            report(job, quick(wiki.workspace, *arguments), driver if job == "solve" else None)
