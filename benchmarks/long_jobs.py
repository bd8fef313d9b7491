"""The commands that work on a whole wiki, each run once."""

import tempfile
from pathlib import Path

from benchmarks.commands import watched
from benchmarks.report import report
from core.workspace import Workspace
from store.pages import most_linked_title
from store.wiki import Wiki


def time_job(workspace: Workspace, job: str, *values: object) -> None:
    """`job` is the command's fixed words, and `values` follow them."""
    run = watched(workspace, *job.split(), *values)
    report(job, run.seconds, note=run.note)


def run(wiki: Wiki, export: Path) -> None:
    """All but `train distance`, which has come before."""
    workspace, goal = wiki.workspace, most_linked_title(wiki)
    time_job(workspace, "train hypertext")
    time_job(workspace, "train distance --goal", goal)
    time_job(workspace, "train clusters")
    time_job(workspace, "evaluate search --games 5")
    time_job(workspace, "evaluate suggestions")
    with tempfile.TemporaryDirectory() as out:
        time_job(workspace, "suggest --out", Path(out, "export"), "--file", export)
        time_job(workspace, "reproduce game", "--goal", goal, "--out", out)
        time_job(workspace, "reproduce hypertext", "--out", out)
