"""Time every feature through every interface: python -m benchmarks [PART…] [--reuse]"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks import client, command_line, endpoints, exact, learned, loading, long_jobs, serving, suggestions
from benchmarks.report import heading
from core.workspace import Workspace, cache_folder
from services.demo import SAMPLE
from store.server.local import LocalServer
from store.wiki import open_wiki

SHARED = Path(__file__).resolve().parents[2] / "shared"
REAL = {
    "sample": SAMPLE,
    "chess": SHARED / "data" / "dumps" / "chesswiki-prose.xml.bz2",
    "wikispeedia": SHARED / "data" / "wikispeedia",
    "linkgraph": SHARED / "data" / "dumps" / "enwiki-2024-linkgraph.xml.bz2",
}
WITHOUT_ANCHORS = ("wikispeedia", "linkgraph")
EXPORT = SHARED / "data" / "dumps" / "enwiki-2016-sample.xml.bz2"
SYNTHETIC = {"large": 250_000, "tenth": 25_000}
PARTS = ["loading", *SYNTHETIC, *REAL]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default")
    parser.add_argument("--reuse", action="store_true", help="time only the quick jobs, on the last run's wikis")
    options = parser.parse_args()
    if not SHARED.is_dir() or set(options.parts) - set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}, and they need the data in ../shared")
    for name in [name for name in os.environ if name.startswith("NEO4J_")]:
        del os.environ[name]  # never the developer's own database
    os.environ.setdefault("NLTK_DATA", str(SHARED / "data" / "nltk_data"))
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
    server, has_text, has_anchors = LocalServer(workspace), name != "linkgraph", name not in WITHOUT_ANCHORS
    os.environ["WIKIHOP_HOME"] = str(home)
    afresh = not (reuse and server.exists)
    try:
        if afresh:
            server.stop()
            shutil.rmtree(home, ignore_errors=True)
            long_jobs.time_job(workspace, "load", source)
        with open_wiki() as wiki:
            wiki.database.run("CALL db.awaitIndexes(3600)")  # the full-text ones would take a core meanwhile
            if afresh and has_text:
                long_jobs.time_job(workspace, "train distance")
            if afresh and has_anchors:
                long_jobs.run(wiki, EXPORT)
            wiki = wiki.current()
            exact.run(wiki)
            if has_text:
                learned.run(wiki, slow_network=name == "wikispeedia")
            with client.server() as port:
                serving.run(wiki, port)
                if has_anchors:
                    endpoints.run(wiki, port)
            if has_anchors:
                suggestions.run(wiki, source)
                command_line.run(wiki)
    finally:
        server.stop()


if __name__ == "__main__":
    main()
