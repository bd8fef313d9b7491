"""Run wikihop as its users do, as a whole process, and measure it."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from benchmarks.report import seconds_of
from core.workspace import Workspace
from store.server.local import LocalServer

CLI = Path(__file__).resolve().parents[1] / "cli.py"


@dataclass(frozen=True)
class Run:
    seconds: float
    python_bytes: int
    java_bytes: int
    rows: list[dict[str, Any]]

    @property
    def memory(self) -> str:
        return f"peak Python {self.python_bytes / 1e9:.2f} GB, Java {self.java_bytes / 1e9:.2f} GB"


def watched(workspace: Workspace, *arguments: object, **variables: str) -> Run:
    """One run of a long command, with the most memory that its Python processes, and Java's, held at once."""
    command, began = _command(*arguments, "--json"), time.perf_counter()
    process = psutil.Popen(command, env=_environment(workspace) | variables, stdout=subprocess.PIPE)
    python_peak = java_peak = 0
    neo4j = None
    while True:
        with suppress(subprocess.TimeoutExpired):
            out, _ = process.communicate(timeout=0.25)
            break
        with suppress(psutil.Error):
            neo4j = neo4j if neo4j and neo4j.is_running() else LocalServer(workspace).process()
            family = {member.pid: member for member in [process, *process.children(recursive=True), neo4j] if member}
            held = [(member.name() == "java", member.memory_info().rss) for member in family.values()]
            python_peak = max(python_peak, sum(size for is_java, size in held if not is_java))
            java_peak = max(java_peak, sum(size for is_java, size in held if is_java))
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Run(time.perf_counter() - began, python_peak, java_peak, [json.loads(line) for line in out.splitlines()])


def quick(workspace: Workspace, *arguments: object) -> float:
    return median_seconds(_command(*arguments), _environment(workspace))


def median_seconds(command: list[str], environment: dict[str, str] | None = None) -> float:
    """The median of three runs, after one that fills the caches."""
    runs = [seconds_of(subprocess.run, command, env=environment, capture_output=True, check=True) for _ in range(4)]
    return median(runs[1:])


def _command(*arguments: object) -> list[str]:
    return [sys.executable, str(CLI), *map(str, arguments)]


def _environment(workspace: Workspace) -> dict[str, str]:
    return os.environ | {"WIKIHOP_HOME": str(workspace.home)}
