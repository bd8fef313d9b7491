"""From dump files, or Wikispeedia, to the staged tables."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from core.errors import BadInput
from core.progress import progress
from core.site import Site
from core.tables import Staged
from core.titles import TitleRules
from core.workers import in_processes
from loader import wikispeedia
from loader.drafts import Batch, draft_batch
from loader.dump import parse_site
from loader.resolving import resolve
from loader.streams import read_xml

SMALL_BYTES = 4 << 20
"""Files this small are scanned before worker processes would have started."""


def stage(paths: Sequence[Path], folder: Path, *, partial: bool = False, namespaces: Sequence[str] = ()) -> Staged:
    """Fill the empty folder with the tables of core.tables. `namespaces` are read as articles beside the main one."""
    skipped: Counter[str] = Counter()
    with TemporaryDirectory(prefix="drafts-", dir=folder) as temporary:
        drafts = Path(temporary)
        if any(path.is_dir() for path in paths):
            if len(paths) > 1 or namespaces:
                raise BadInput("Wikispeedia is loaded by itself, with no other source and no --namespace.")
            site = wikispeedia.SITE
            wikispeedia.write_pages(paths[0], drafts)
        else:
            site = _with_namespaces(_common_site(paths), namespaces)
            skipped = _scan_dumps(paths, site, drafts, partial)
        files = sorted(drafts.iterdir())
        staged = resolve(files, folder, site) if files else None
    if not staged or not staged.articles:
        others = f" Its pages are in {', '.join(skipped)}; --namespace NAME loads those." if skipped else ""
        raise BadInput(f"{', '.join(map(str, paths))} has no articles.{others}")
    return replace(staged, skipped=dict(skipped.most_common()))


def _common_site(paths: Sequence[Path]) -> Site:
    """The wiki that all the files are from. Reading every header first finds a wrong file before the long work."""
    sites = {}
    for path in paths:
        with closing(read_xml(path)) as batches:
            sites[path] = parse_site(next(batches), path)
    # An export may have no <siteinfo>, and then says nothing against the others.
    described = {path: site for path, site in sites.items() if site.namespaces or site.article_url} or sites
    first, site = next(iter(described.items()))
    for path, other in described.items():
        if other.name != site.name:
            raise BadInput(f"{first} is from {site.name} but {path} is from {other.name}. Load one wiki at a time.")
    return site


def _with_namespaces(site: Site, names: Sequence[str]) -> Site:
    rules, numbers = TitleRules(site), {0}
    for name in names:
        number = int(name) if name.isdecimal() else rules.namespace_number(name.removesuffix(":"))
        if number is None or (name.isdecimal() and number and number not in site.namespaces.values()):
            known = ", ".join(known for known, number in site.namespaces.items() if number > 0)
            raise BadInput(f"{site.name} has no namespace {name}. It has: {known or 'only the main one'}.")
        numbers.add(number)
    return replace(site, article_namespaces=sorted(numbers))


def _scan_dumps(paths: Sequence[Path], site: Site, drafts: Path, partial: bool) -> Counter[str]:
    def batches(advance: Callable[[int], None]) -> Iterator[Batch]:
        number = 0
        for path in paths:
            with closing(read_xml(path, partial, advance)) as pieces:
                next(pieces)
                for xml in pieces:
                    # A file reaches a worker faster than a pipe does, and keeps waiting batches out of memory.
                    file = drafts / f"{number:09}"
                    file.write_bytes(xml)
                    number += 1
                    yield Batch(file, site, path)

    size = sum(path.stat().st_size for path in paths)
    with progress("Reading pages", size) as advance:
        return sum((map if size < SMALL_BYTES else in_processes)(draft_batch, batches(advance)), Counter())
