"""No command is silent for long, and progress never gets in the way of results."""

import io
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import redirect_stderr, suppress

import pytest

from core import progress
from tests.harness import ROOT


@pytest.fixture
def log(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0.05)
    monkeypatch.setattr(progress, "SILENT_SECONDS", 0.2)
    return io.StringIO()


def wait_until_written(log):
    deadline = time.monotonic() + 30
    while not log.getvalue():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_work_without_a_task_shows_that_it_is_working(log):
    with redirect_stderr(log), progress.shown():
        wait_until_written(log)
    assert log.getvalue() == "Working…\n"


def test_a_log_gets_a_task_once_and_no_control_character(log):
    with redirect_stderr(log), progress.shown(), progress.progress("Reading \x1b[2J", total=10):
        wait_until_written(log)
        time.sleep(0.4)
    assert log.getvalue() == "Reading \ufffd[2J…\n"


def test_waiting_for_the_user_shows_nothing(log):
    with redirect_stderr(log), progress.shown(), progress.paused():
        time.sleep(0.5)
    assert not log.getvalue()


def test_a_pause_does_not_hold_up_another_thread():
    def read_a_file():
        with progress.paused():
            pass

    request = threading.Thread(target=read_a_file, daemon=True)
    with progress.shown(), progress.paused():
        request.start()
        request.join(30)
        assert not request.is_alive()


ON_A_TERMINAL = """
from commands import output
from core import progress

with progress.shown(), progress.progress("Reading [bold]", total=4) as advance:
    advance()
    input()
    output.line("The result")
"""


def test_a_terminal_gets_a_bar_that_makes_way_for_the_result():
    screen, terminal = os.openpty()
    streams = {"stdin": subprocess.PIPE, "stdout": terminal, "stderr": terminal}
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen([sys.executable, "-c", ON_A_TERMINAL], cwd=ROOT, env=environment, **streams) as process:
        os.close(terminal)
        seen = b""
        with os.fdopen(screen, "rb", buffering=0) as stream, suppress(OSError):
            while written := stream.read(4096):
                seen += written
                if b"25%" in seen and not process.stdin.closed:
                    process.stdin.write(b"\n")
                    process.stdin.close()
    assert process.returncode == 0
    assert seen.startswith("Reading [bold]…\r".encode())
    assert seen.count(b"Reading [bold]") > 1
    cursor_shown, line_erased = rb"\x1b\[\?25h", rb"\x1b\[2K"
    assert re.search(cursor_shown + rb"[^%]*" + line_erased + rb"The result\r\n$", seen)
