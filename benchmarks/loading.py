"""The whole `load`, into an empty workspace, beside parsers that only read the same dump."""

import shutil
import tempfile
import time
from pathlib import Path

from benchmarks.commands import Run, watched
from benchmarks.parsers import peer_seconds
from benchmarks.report import report
from core.workspace import Workspace
from loader.staging import stage
from store.server.local import LocalServer


def run(large: Path, compressed: Path, tenth: Path, folder: Path) -> None:
    peers = peer_seconds(large)
    with tempfile.TemporaryDirectory(dir=folder) as tables:
        began = time.perf_counter()
        staged = stage([large], Path(tables))
        report("dump to staged tables", time.perf_counter() - began, peers, f"{staged.links:,} links")
    plain = _load(large, folder)
    report("load, local server", plain.seconds, peers, plain.note)
    for job, dump in {"load from bz2": compressed, "load of a tenth of the articles": tenth}.items():
        other = _load(dump, folder)
        report(job, other.seconds, note=f"{other.seconds / plain.seconds:.2f} of the time; {other.note}")
    over_bolt = _load(large, folder, over_bolt=True)
    report("load over Bolt", over_bolt.seconds, peers, over_bolt.note)


def _load(dump: Path, folder: Path, over_bolt: bool = False) -> Run:
    workspace = Workspace(folder / "loading")
    server = LocalServer(workspace)
    try:
        if not over_bolt:
            return watched(workspace, "load", dump)
        address = server.start()
        return watched(workspace, "load", dump, NEO4J_URI=address.uri, NEO4J_PASSWORD=address.password)
    finally:
        if process := server.process():
            process.kill()  # its data is about to go
        shutil.rmtree(workspace.home)
