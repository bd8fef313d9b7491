"""A running `wikihop serve`, and a client that times its answers."""

import json
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

import numpy as np
import psutil

from benchmarks.commands import command
from benchmarks.report import duration, gigabytes, report


class Question(NamedTuple):
    url: str
    is_right: Callable[[Any], bool] = lambda _: True
    body: object = None


@dataclass
class Tally:
    seconds: list[float]
    errors: int = 0
    wrong: int = 0


def url(endpoint: str, **parameters: object) -> str:
    return f"/api/{endpoint}?{urlencode(parameters, doseq=True)}"


@contextmanager
def server() -> Iterator[int]:
    """The port of a server for the current workspace."""
    began = time.perf_counter()
    with psutil.Popen(command("serve", "--port", 0, "--json"), stdout=subprocess.PIPE) as process:
        try:
            port = urlsplit(json.loads(process.stdout.readline())["url"]).port
            starting = time.perf_counter() - began
            yield port
            held = gigabytes(process.memory_info().rss)
            report("serve, until it listens", starting, note=f"Python at the end {held}")
        finally:
            process.terminate()


def ask(port: int, questions: Iterable[Question]) -> Tally:
    tally = Tally([])
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        for address, is_right, body in questions:
            began = time.perf_counter()
            try:
                if body:
                    connection.request("POST", address, json.dumps(body).encode(), {"Content-Type": "application/json"})
                else:
                    connection.request("GET", address)
                response = connection.getresponse()
                answer, failed = response.read(), response.status != 200
            except (OSError, HTTPException):
                connection.close()
                failed = True
            tally.seconds.append(time.perf_counter() - began)
            tally.errors += failed
            tally.wrong += not failed and not is_right(json.loads(answer))
    return tally


def report_answers(job: str, *tallies: Tally) -> None:
    seconds = np.concatenate([tally.seconds for tally in tallies])
    errors, wrong = sum(tally.errors for tally in tallies), sum(tally.wrong for tally in tallies)
    note = f"p95 {duration(np.percentile(seconds, 95))}; {len(seconds):,} answers"
    report(f"{job}, median", np.median(seconds), note=note)
    assert not errors and not wrong, f"{errors} errors and {wrong} wrong answers"
