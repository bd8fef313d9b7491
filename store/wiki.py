"""A loaded wiki, open for use."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

from core.errors import NotReady
from core.pages import title_key
from core.site import Site
from core.workspace import Workspace
from store.database import Database
from store.location import NO_WIKI, connect
from store.publishing import publish
from store.record import Counts, Record, read_record

T = TypeVar("T")


class Wiki:
    """One state of the stored wiki, with what has been read from it. Threads may share it."""

    def __init__(self, workspace: Workspace, database: Database, record: Record, counts: Counts) -> None:
        self.workspace, self.database, self.record, self.counts = workspace, database, record, counts
        self._cache: dict[Hashable, Any] = {}
        self._filling = threading.RLock()
        if counts != record.loaded:
            self.number_new_pages()

    @classmethod
    def open(cls, workspace: Workspace, database: Database) -> "Wiki":
        return cls(workspace, database, *_usable_record(database))

    @property
    def site(self) -> Site:
        return self.record.site

    @cached_property
    def size(self) -> int:
        """One more than the highest page number."""
        return max(self.record.loaded.articles, self.database.read("size")[0][0])

    def current(self) -> "Wiki":
        """This object, or a fresh one if the wiki has been reloaded, retrained or edited since."""
        state = _usable_record(self.database)
        return self if state == (self.record, self.counts) else Wiki(self.workspace, self.database, *state)

    def confirm_load(self) -> None:
        """Fail if a load has begun since the wiki was opened, as what was read may then be of neither wiki."""
        if _usable_record(self.database)[0].load_id != self.record.load_id:
            raise NotReady("The wiki was replaced while this command ran. Run it again.")

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        """Keep a snapshot or a model for as long as this state of the wiki lasts."""
        if key not in self._cache:
            with self._filling:
                if key not in self._cache:
                    self._cache[key] = make()
        return self._cache[key]

    def forget(self) -> None:
        self._cache = {}
        vars(self).pop("size", None)

    def number_new_pages(self) -> None:
        """Give the pages that were added by hand what a search needs."""
        if new := self.database.read("unnumbered_pages"):
            self.forget()
            rows = [
                {"id": id, "number": number, "key": title_key(title)}
                for number, (id, title) in enumerate(new, self.size)
            ]
            self.database.write("number_pages", rows=rows)
            self.forget()


@contextmanager
def open_wiki(workspace: Workspace | None = None) -> Iterator[Wiki]:
    workspace = workspace or Workspace.current()
    with connect(workspace) as database:
        yield Wiki.open(workspace, database)


def _usable_record(database: Database) -> tuple[Record, Counts]:
    record, counts = read_record(database)
    if record is None:
        raise NotReady(NO_WIKI)
    if not record.finished:
        raise NotReady(f"The load of {record.source} has not finished. Wait for it, or run the same `load` again.")
    if record.publishing:
        publish(database, record.publishing)
        return _usable_record(database)
    return record, counts
