"""Start, find and stop a workspace's own Neo4j."""

import json
import re
import secrets
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

import psutil
from filelock import FileLock

from core.errors import NotReady
from core.progress import progress
from core.terminal import say
from core.workspace import Workspace, write_private_json
from store.address import Address
from store.server import java

MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
START_SECONDS, STOP_SECONDS = 300, 120
MEGABYTE = 2**20


@dataclass
class _State:
    # Hexadecimal, so that it never looks like an option.
    password: str = field(default_factory=lambda: secrets.token_hex(16), repr=False)
    bolt_port: int = 0
    http_port: int = 0
    data: str = "data"
    """The folder in use. An import fills another, and changing this name swaps it in."""
    pid: int = 0


class LocalServer:
    def __init__(self, workspace: Workspace) -> None:
        self.home = workspace.server
        self._state_file = self.home / "server.json"
        self._log = self.home / "console.log"
        self._lock = FileLock(self.home / "lock")

    @property
    def exists(self) -> bool:
        return self._state_file.exists()

    def address(self) -> Address:
        state = self._read_state()
        uri = f"bolt://127.0.0.1:{state.bolt_port}"
        browser = f"http://127.0.0.1:{state.http_port}/browser/?dbms={uri}"
        return Address("local", uri, password=state.password, database="neo4j", browser=browser)

    def process(self) -> psutil.Process | None:
        """The running server. A process id that has passed to another program is not it."""
        # The noted id is only the first to try: a command may have been killed before it noted the right one.
        for pid in [self._read_state().pid, *psutil.pids()]:
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                if MAIN_CLASS in process.cmdline() and Path(process.cwd()) == self.home.resolve():
                    return process
        return None

    def start(self) -> Address:
        """Start the server unless it runs, and wait until it answers."""
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with progress("Waiting for Neo4j"), self._lock:
            if not self.process():
                self._launch()
            self._wait_until_started()
        return self.address()

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        if not self.exists:
            return False
        with progress("Stopping Neo4j"), self._lock:
            if not (process := self.process()):
                return False
            process.terminate()
            deadline = time.monotonic() + STOP_SECONDS
            with suppress(psutil.NoSuchProcess):
                # Its files stay locked until its last thread has ended, which is after its command line is gone.
                while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
                    if time.monotonic() > deadline:
                        raise NotReady(f"The local Neo4j (process {process.pid}) is still stopping; see {self._log}.")
                    time.sleep(0.05)
            return True

    def swap_in(self, data: Path) -> Address:
        """Restart on this data folder. The users and passwords of the old one are kept."""
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._lock:
            was_running = self.stop()
            state = self._read_state()
            old, state.data = self.home / state.data, f"data-{secrets.token_hex(4)}"
            for kept in ("databases/system", "transactions/system", "dbms"):
                if (old / kept).exists():
                    shutil.copytree(old / kept, data / kept, dirs_exist_ok=True)
            data.rename(self.home / state.data)
            self._write_state(state)
            for folder in self.home.iterdir():
                if re.fullmatch("data(-[0-9a-f]{8})?", folder.name) and folder.name != state.data:
                    shutil.rmtree(folder)
            self._launch(announce=not was_running)
            return self.start()

    def _launch(self, announce: bool = True) -> None:
        java.prepare()
        if announce:
            say("Starting a local Neo4j. It stays up for the next command; `wikihop db stop` stops it.")
        state = self._read_state()
        state.bolt_port, state.http_port = _free_ports(state.bolt_port, state.http_port)
        self._write_state(state)
        self._configure(state)
        if not (self.home / state.data / "dbms" / "auth.ini").exists():
            java.admin(self.home, ["dbms", "set-initial-password", state.password], ["-XX:TieredStopAtLevel=1"])
        program = [MAIN_CLASS, f"--home-dir={self.home}", f"--config-dir={self.home / 'conf'}", "--console-mode"]
        flags = [
            f"-Xmx{_share_of_memory(1 / 8, 512, 4096)}m",
            "-XX:+UseParallelGC",
            f"-Djava.io.tmpdir={self.home / 'tmp'}",
        ]
        detached = getattr(subprocess, "DETACHED_PROCESS", 0)
        state.pid = java.launch(
            self.home, flags, program, self._log, start_new_session=True, creationflags=detached
        ).pid
        self._write_state(state)

    def _configure(self, state: _State) -> None:
        settings = {
            "server.default_listen_address": "127.0.0.1",
            "server.default_advertised_address": "127.0.0.1",
            **{f"server.bolt.{use}_address": f"127.0.0.1:{state.bolt_port}" for use in ("listen", "advertised")},
            **{f"server.http.{use}_address": f"127.0.0.1:{state.http_port}" for use in ("listen", "advertised")},
            "server.directories.data": state.data,
            "server.directories.import": "import",  # unset, LOAD CSV reads any file
            "server.memory.pagecache.size": f"{_share_of_memory(1 / 4, 256, 65536)}m",
            "dbms.usage_report.enabled": "false",
            "client.allow_telemetry": "false",
            "db.tx_log.preallocate": "false",
            "db.tx_log.rotation.retention_policy": "keep_none",
            "db.checkpoint.iops.limit": "-1",
            "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",  # else a stop idles for 10 s
        }
        shutil.rmtree(self.home / "tmp", ignore_errors=True)  # what a killed server left
        for folder in ("conf", "import", "tmp", "web"):  # Browser is served only if web/ exists
            (self.home / folder).mkdir(exist_ok=True)
        lines = "".join(f"{name}={value}\n" for name, value in settings.items())
        (self.home / "conf" / "neo4j.conf").write_text(f"# wikihop writes this file at every start.\n{lines}")

    def _wait_until_started(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while b"Started." not in self._log.read_bytes():
            time.sleep(0.05)
            if not self.process() or time.monotonic() > deadline:
                raise NotReady(f"The local Neo4j did not start: {java.last_cause(self._log)} (see {self._log})")

    def _read_state(self) -> _State:
        return _State(**json.loads(self._state_file.read_bytes())) if self.exists else _State()

    def _write_state(self, state: _State) -> None:
        write_private_json(self._state_file, asdict(state))


def _free_ports(*preferred: int) -> list[int]:
    """The same ports as last time where they are free, so that bookmarks keep working."""
    listeners = []
    for port in preferred:
        try:
            listeners.append(socket.create_server(("127.0.0.1", port)))
        except OSError:
            listeners.append(socket.create_server(("127.0.0.1", 0)))
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def _share_of_memory(share: float, least: int, most: int) -> int:
    return max(least, min(most, int(psutil.virtual_memory().total * share) // MEGABYTE))
