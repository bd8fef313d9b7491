"""Run wikihop as its users do, as a whole process on a terminal, and measure it."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import psutil

from benchmarks.report import gigabytes, seconds_of
from core.workspace import Workspace
from store.server.local import LocalServer

CLI = Path(__file__).resolve().parents[1] / "cli.py"
ANSWERED = (0, 1)
"""The exit codes of an answer, which may be that there is no path."""


@dataclass(frozen=True)
class Run:
    seconds: float
    python_bytes: int
    java_bytes: int
    longest_silence: float

    @property
    def note(self) -> str:
        memory = f"peak Python {gigabytes(self.python_bytes)}, Java {gigabytes(self.java_bytes)}"
        return f"{memory}; longest silence {self.longest_silence:.1f} s"


def watched(workspace: Workspace, *arguments: object, **variables: str) -> Run:
    """One run, with the most memory that its processes held at once, and the longest that its screen stood still."""
    screen, terminal = os.openpty()
    environment, began = os.environ | {"WIKIHOP_HOME": str(workspace.home), "TERM": "xterm"}, time.perf_counter()
    process = psutil.Popen(command(*arguments), env=environment | variables, stdout=terminal, stderr=terminal)
    os.close(terminal)
    python_peak = java_peak = 0
    neo4j = None
    with ThreadPoolExecutor(1) as reader:
        reading = reader.submit(_read_screen, screen)
        while process.poll() is None:
            with suppress(psutil.Error):
                neo4j = neo4j if neo4j and neo4j.is_running() else LocalServer(workspace).process()
                family = {each.pid: each for each in [process, *process.children(recursive=True), neo4j] if each}
                held = [(member.name() == "java", member.memory_info().rss) for member in family.values()]
                python_peak = max(python_peak, sum(size for is_java, size in held if not is_java))
                java_peak = max(java_peak, sum(size for is_java, size in held if is_java))
            time.sleep(min(0.25, (time.perf_counter() - began) / 50))  # looking takes time from a long job
        ended, writes = time.perf_counter(), reading.result()
    if process.returncode not in ANSWERED:
        sys.exit(f"{arguments} failed: {b''.join(writes.values())[-500:].decode(errors='replace')}")
    silence = max(later - earlier for earlier, later in pairwise([began, *writes, ended]))
    return Run(ended - began, python_peak, java_peak, silence)


def timed(arguments: Sequence[object]) -> float:
    """The seconds of a run in the current workspace, with nothing looking on."""
    return seconds_of(_run, command(*arguments))


def python_seconds(code: str) -> float:
    return seconds_of(_run, [sys.executable, "-c", code])


def command(*arguments: object) -> list[str]:
    return [sys.executable, str(CLI), *map(str, arguments)]


def _run(words: list[str]) -> None:
    if (process := subprocess.run(words, capture_output=True, text=True, check=False)).returncode not in ANSWERED:
        sys.exit(f"{words} failed: {process.stderr}")


def _read_screen(screen: int) -> dict[float, bytes]:
    """What was written, by the time that it came."""
    writes = {}
    with os.fdopen(screen, "rb", buffering=0) as stream, suppress(OSError):  # Linux ends a terminal with an error
        while written := stream.read(1 << 16):
            writes[time.perf_counter()] = written
    return writes
