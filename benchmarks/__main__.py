"""Time every feature through every interface: python -m benchmarks [PART…] [--reuse]"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks import command_line, exact, learned, loading, serving, suggestions
from benchmarks.commands import watched
from benchmarks.report import heading, report
from core.workspace import Workspace, cache_folder
from services.demo import SAMPLE
from store.server.local import LocalServer
from store.wiki import open_wiki

SHARED = Path(__file__).resolve().parents[2] / "shared"
REAL = {
    "sample": SAMPLE,
    "wikispeedia": SHARED / "data" / "wikispeedia",
    "linkgraph": SHARED / "data" / "dumps" / "enwiki-2024-linkgraph.xml.bz2",
}
SYNTHETIC = {"tenth": 25_000, "large": 250_000}
PARTS = ["loading", *REAL, *SYNTHETIC]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default")
    parser.add_argument("--reuse", action="store_true", help="keep the wikis and models of the last run")
    options = parser.parse_args()
    if not SHARED.is_dir() or set(options.parts) - set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}, and they need the data in ../shared")
    for name in [name for name in os.environ if name.startswith("NEO4J_")]:
        del os.environ[name]  # never the developer's own database
    folder = cache_folder("benchmarks")
    print(f"Dumps and workspaces are kept in {folder}.", file=sys.stderr)
    for part in options.parts or PARTS:
        heading(part)
        if part == "loading":
            dumps = (_synthetic(folder / name) for name in ("large.xml", "large.xml.bz2", "tenth.xml"))
            loading.run(*dumps, folder)
        else:
            _time_wiki(part, REAL.get(part) or _synthetic(folder / f"{part}.xml"), folder / part, options.reuse)


def _synthetic(path: Path) -> Path:
    if not path.exists():
        draft, articles = path.with_name(f"draft-{path.name}"), SYNTHETIC[path.name.partition(".")[0]]
        maker = SHARED / "tools" / "make_large_dump.py"
        subprocess.run([sys.executable, maker, draft, "--articles", str(articles)], check=True)
        draft.rename(path)
    return path


def _time_wiki(name: str, source: Path, home: Path, reuse: bool) -> None:
    workspace = Workspace(home)
    server, has_text = LocalServer(workspace), name != "linkgraph"
    os.environ["WIKIHOP_HOME"] = str(home)
    try:
        if not (reuse and server.exists):
            server.stop()
            shutil.rmtree(home, ignore_errors=True)
            _time_long(workspace, ["load", source], "load")
        with open_wiki() as wiki:
            wiki.database.run("CALL db.awaitIndexes(3600)")  # the full-text ones would take a core meanwhile
            for model, command in {"any-goal": "distance", "hypertext": "hypertext"}.items():
                if has_text and model not in wiki.record.models:
                    _time_long(workspace, ["train", command], f"train {command}")
            wiki = wiki.current()
            exact.run(wiki)
            serving.run(wiki)
            if has_text:
                learned.run(wiki, slow_network=name == "wikispeedia")
                if source.is_file():
                    suggestions.run(wiki, source)
                command_line.run(wiki)
    finally:
        server.stop()


def _time_long(workspace: Workspace, arguments: list[object], job: str) -> None:
    run = watched(workspace, *arguments)
    report(job, run.seconds, note=run.memory)


if __name__ == "__main__":
    main()
