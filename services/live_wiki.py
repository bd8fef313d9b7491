"""The workspace's wiki for a process that outlives loads, trainings and restarts of the database."""

import threading

from core.errors import NotReady
from core.workspace import Workspace
from store.database import Database
from store.location import NO_WIKI, choose, connect
from store.server.local import LocalServer
from store.snapshot import snapshot
from store.wiki import Wiki


class LiveWiki:
    """Threads may share it."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._local = workspace, LocalServer(workspace)
        self._database: Database | None = None
        self._wiki: Wiki | None = None
        self._changing = threading.Lock()

    def prepare(self) -> Wiki:
        """Start the local server, as any command does, and have the snapshot ready for the first request."""
        connect(self._workspace).close()
        wiki = self.current()
        snapshot(wiki)
        return wiki

    def current(self) -> Wiki:
        """The same object, with its snapshot and models, until the stored wiki changes."""
        database, known = self._connection(), self._wiki
        wiki = known.current() if known and known.database is database else Wiki.open(self._workspace, database)
        with self._changing:
            # Requests that notice the same change at once must share one object, or each would load the models.
            if not (self._wiki and _state(self._wiki) == _state(wiki)):
                self._wiki = wiki
            return self._wiki

    def close(self) -> None:
        if self._database:
            self._database.close()

    def _connection(self) -> Database:
        """A load may choose another database. A local server that the user has stopped stays stopped."""
        address = choose(self._workspace) or (self._local.address() if self._local.exists else None)
        if address is None:
            raise NotReady(NO_WIKI)
        with self._changing:
            if self._database is None or self._database.address != address:
                self.close()
                self._database = Database(address)
            return self._database


def _state(wiki: Wiki) -> tuple[object, ...]:
    return wiki.database, wiki.record, wiki.counts
