"""Load a wiki."""

import shutil
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from typing_extensions import TypedDict

from core.errors import BadInput
from core.workspace import Workspace
from loader.sources import locate
from loader.staging import stage
from store.importing import Destination
from store.locks import workspace_lock

DEFAULT_SOURCE = "simplewiki"


class Loaded(TypedDict):
    wiki: str
    date: str | None
    articles: int
    redirects: int
    links: int
    skipped: dict[str, int]
    replaced: dict[str, int] | None
    database: str
    browser: str
    importer: str
    seconds: float


def load(
    workspace: Workspace,
    sources: Sequence[str],
    *,
    replace: bool = False,
    force: bool = False,
    partial: bool = False,
    namespaces: Sequence[str] = (),
    sample: bool = False,
) -> Loaded:
    if replace and not sources:
        raise BadInput(f"--replace needs a source, such as `load {DEFAULT_SOURCE} --replace`.")
    began, sources = time.perf_counter(), sources or [DEFAULT_SOURCE]
    with workspace_lock(workspace):
        destination = Destination(workspace, replace=replace, force=force)
        destination.check()
        paths = locate(sources)
        shutil.rmtree(workspace.staging, ignore_errors=True)  # what a killed load left
        workspace.staging.mkdir(exist_ok=True)
        try:
            staged = stage(paths, Path(tempfile.mkdtemp(dir=workspace.staging)), partial=partial, namespaces=namespaces)
            imported = destination.write(staged, ", ".join(map(_public_name, sources)), sample)
        finally:
            shutil.rmtree(workspace.staging, ignore_errors=True)
    old = imported.replaced
    return Loaded(
        wiki=staged.site.name,
        date=staged.site.date,
        articles=staged.articles,
        redirects=staged.redirects,
        links=staged.links,
        skipped=staged.skipped,
        replaced=old and {"articles": old.articles, "redirects": old.redirects, "links": old.links},
        database=imported.address.uri,
        browser=imported.address.browser,
        importer="offline" if imported.offline else "bolt",
        seconds=round(time.perf_counter() - began, 2),
    )


def _public_name(source: str) -> str:
    """The last part alone: others read the record, and a URL may hold a login or a token."""
    path = urlsplit(source).path if "://" in source else Path(source).resolve().name
    return Path(path).name
