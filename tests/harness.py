"""Run wikihop's commands against one workspace."""

import io
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import cli
from core.workspace import Workspace
from store.location import connect
from store.wiki import open_wiki
from tests.dumps import write_dump

ROOT = Path(__file__).resolve().parents[1]
SAMPLE = ROOT / "loader" / "sample" / "stanford.xml"


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def error(self):
        """The message, which must be one line and the last."""
        assert "Traceback" not in self.err
        assert self.err.splitlines()[-1].startswith("Error: "), self.err
        return self.err.splitlines()[-1]


class Wikihop:
    def __init__(self, home, **variables):
        self.workspace = Workspace(home)
        self.variables = {"WIKIHOP_HOME": str(home), **variables}
        self._unchanged = None

    def environment(self):
        return patch.dict(os.environ, self.variables)

    def run(self, *arguments, code=0, stdin=b""):
        """Run a command in this process, and check its exit code unless that is None."""
        out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), io.StringIO()
        status = 0
        with (
            self.environment(),
            patch.object(sys, "argv", ["wikihop", *map(str, arguments)]),
            patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin))),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            try:
                cli.main()
            except SystemExit as stop:
                status = stop.code or 0
        out.flush()
        result = Result(status, out.buffer.getvalue().decode(), err.getvalue())
        assert code in (None, status), result.err + result.out
        return result

    def json(self, *arguments, **options):
        """The one object that a command writes with --json."""
        [row] = self.run(*arguments, "--json", **options).rows
        return row

    def start(self, *arguments, **options):
        """Start a command as a process of its own."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
        command = [sys.executable, ROOT / "cli.py", *map(str, arguments)]
        return subprocess.Popen(command, env=os.environ | self.variables, **pipes)

    def use(self, source, **dump_options):
        """Have this wiki loaded: a path, or a dict of title to wikitext. If it already is, its models stay."""
        if not self._unchanged or self._unchanged != (source, dump_options, self._load_id()):
            path = source
            if isinstance(source, dict):
                path = write_dump(self.workspace.file("test.xml"), source, **dump_options)
            self.run("load", path, "--replace", "--force")
            self._unchanged = (source, dump_options, self._load_id())
        return self

    def cypher(self, text, **parameters):
        with self.environment(), connect(self.workspace) as database:
            return [row.values() for row in database.run(text, parameters, write=False)]

    def edit(self, text, **parameters):
        """Change the database as a user would in Browser. The next `use` loads afresh."""
        self._unchanged = None
        with self.environment(), connect(self.workspace) as database:
            database.run(text, parameters, write=True)

    @contextmanager
    def wiki(self):
        with self.environment(), open_wiki() as wiki:
            yield wiki

    def _load_id(self):
        return self.cypher("MATCH (record:Wikihop {finished: true}) RETURN record.load_id")


def wait_for(condition, process, seconds=240):
    """Return as soon as the condition holds, with the process still running."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert process.poll() is None, f"it ended first: {process.communicate()}"
        assert time.monotonic() < deadline
        time.sleep(0.02)


def finish(process):
    out, err = process.communicate(timeout=240)
    return Result(process.returncode, out, err)
