"""Find a Java that Neo4j runs on, and run one of Neo4j's programs on it."""

import errno
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

from core.errors import NotReady
from store.server.jars import class_path

VERSIONS = (17, 21)
USUAL_PLACES = {"/usr/lib/jvm": "*/bin/java", "/Library/Java/JavaVirtualMachines": "*/Contents/Home/bin/java"}
FLAGS = [
    "-Dfile.encoding=UTF-8",
    "-XX:+ExitOnOutOfMemoryError",
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
]


@cache
def find_java() -> str:
    candidates = [
        shutil.which("java", path=Path(home, "bin")) if (home := os.environ.get("JAVA_HOME")) else None,
        shutil.which("java"),
        *(str(java) for folder, pattern in USUAL_PLACES.items() for java in sorted(Path(folder).glob(pattern))),
    ]
    found = set()
    for java in filter(None, candidates):
        banner = subprocess.run([java, "-version"], capture_output=True, text=True, errors="replace").stderr
        if match := re.search(r'version "(?:1\.)?(\d+)', banner):
            if int(match[1]) in VERSIONS:
                return java
            found.add(match[1])
    has = f"has Java {', '.join(sorted(found))}" if found else "has no Java"
    raise NotReady(
        f"The local Neo4j needs Java 17 or 21, and this machine {has}. Install one (`apt install "
        "openjdk-17-jre-headless`, `brew install --cask temurin@21`), set JAVA_HOME, or use `docker compose up`."
    )


def prepare() -> None:
    """Fail early without Java, and fetch the jars while no other progress hides that it is happening."""
    find_java()
    class_path()


def launch(home: Path, flags: list[str], program: list[str], log: Path, **options: Any) -> "subprocess.Popen[bytes]":
    """Start a main class with `home` as its Neo4j home and working folder."""
    command = [find_java(), *FLAGS, *flags, *program]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    environment |= {"CLASSPATH": os.pathsep.join(map(str, class_path())), "NEO4J_HOME": str(home)}
    if sys.platform == "linux":
        environment["LC_ALL"] = "C.UTF-8"  # Java decodes file names by the locale
    with log.open("wb") as output:
        return subprocess.Popen(
            command, cwd=home, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options
        )


def admin(home: Path, arguments: list[str], flags: list[str]) -> None:
    """Run neo4j-admin. Its arguments go through a file, where no other user can see a password."""
    listed, log = home / "admin.arguments", home / "admin.log"
    listed.write_text("\n".join(arguments), encoding="utf-8")
    process = launch(home, flags, ["org.neo4j.cli.AdminTool", f"@{listed.name}"], log)
    try:
        failed = process.wait()
    finally:
        process.kill()
        listed.unlink()
    if failed:
        raise NotReady(f"neo4j-admin failed: {last_cause(log)}")


def last_cause(log: Path) -> str:
    text = log.read_text(encoding="utf-8", errors="replace")
    if "No space left on device" in text:
        raise OSError(errno.ENOSPC, "No space left on device")
    lines = [line for line in text.splitlines() if line.strip()]
    causes = [line for line in lines if re.match(r"Caused by:|\S+ \S+ ERROR ", line)]
    cause = (causes or lines or ["it ended without a word"])[-1]
    return re.sub(r"Caused by: |[\w.$]+Exception: ", "", cause).strip()[:300]
