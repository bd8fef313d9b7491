"""Fetch the server's jars into the user's cache, and hold them to their committed SHA-256 sums."""

import hashlib
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from core.errors import NotReady
from core.progress import progress
from core.terminal import say
from core.workspace import cache_folder

VERSION = "5.26.30"
SUMS = Path(__file__).with_name("jars.sha256")


class Jar(NamedTuple):
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def name(self) -> str:
        return "-".join(filter(None, [self.artifact, self.version, self.classifier])) + ".jar"

    def is_in(self, folder: Path) -> bool:
        path = folder / self.name
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def listed_jars() -> list[Jar]:
    rows = (line.split() for line in SUMS.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    return [Jar(digest, *coordinates.split(":")) for digest, coordinates in rows]


@cache
def class_path() -> list[Path]:
    """Every jar, checked. One that is missing or damaged is fetched."""
    folder, jars = cache_folder(f"neo4j-{VERSION}"), listed_jars()
    with FileLock(folder / "lock"):
        if wanted := [jar for jar in jars if not jar.is_in(folder)]:
            say(f"Fetching {len(wanted)} of Neo4j {VERSION}'s {len(jars)} files (140 MB in all) into {folder}.")
            with progress("Fetching Neo4j"):
                fetch(wanted, folder)
    return [folder / jar.name for jar in jars]


def fetch(jars: list[Jar], folder: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as name:
        incoming = Path(name)
        # mvn knows the user's mirrors and proxies.
        if mvn := shutil.which("mvn"):
            _fetch_with_maven(mvn, jars, incoming)
        else:
            _fetch_directly(jars, incoming)
        for jar in jars:
            if not jar.is_in(incoming):
                raise NotReady(
                    f"{jar.name} does not match its SHA-256 sum, so it was not used. "
                    "Delete any copy of it under ~/.m2/repository and run the command again."
                )
            (incoming / jar.name).replace(folder / jar.name)


def _fetch_with_maven(mvn: str, jars: list[Jar], folder: Path) -> None:
    dependencies = "".join(
        f"<dependency><groupId>{jar.group}</groupId><artifactId>{jar.artifact}</artifactId>"
        f"<version>{jar.version}</version><classifier>{jar.classifier}</classifier><exclusions><exclusion>"
        "<groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>"
        for jar in jars
    )
    (folder / "pom.xml").write_text(
        "<project><modelVersion>4.0.0</modelVersion><groupId>wikihop</groupId><artifactId>server</artifactId>"
        f"<version>1</version><dependencies>{dependencies}</dependencies></project>"
    )
    command = [mvn, "--batch-mode", "--quiet", "dependency:copy-dependencies", "-DoutputDirectory=."]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if result.returncode:
        lines = (result.stdout + result.stderr).splitlines()
        cause = next((line for line in lines if "ERROR" in line), " ".join(lines))
        raise NotReady(f"mvn could not fetch Neo4j {VERSION}: {cause[:400]}")


def _fetch_directly(jars: list[Jar], folder: Path) -> None:
    from jgo.maven import MavenContext

    maven = MavenContext(repo_cache=folder / "repository", local_repos=[], timeout=60)

    def download(jar: Jar) -> None:
        artifact = maven.project(jar.group, jar.artifact).at_version(jar.version).artifact(classifier=jar.classifier)
        try:
            artifact.resolve().replace(folder / jar.name)
        except (OSError, RuntimeError) as error:
            raise NotReady(f"Could not fetch {jar.name} for the local Neo4j: {error}") from error

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(download, jars))
