"""Put staged tables into a workspace's database, never at the cost of what is stored there."""

import secrets
import shutil
from dataclasses import dataclass

from core.errors import BadInput
from core.progress import progress
from core.tables import Staged, read_table
from core.workspace import Workspace
from store.address import Address
from store.bolt_import import import_over_bolt
from store.database import Database
from store.location import choose, reach, remember
from store.locks import database_lock
from store.offline_import import build_database
from store.ownership import count_additions, holds_other_data
from store.record import Counts, Record, read_record
from store.server import java
from store.server.local import LocalServer


@dataclass(frozen=True)
class Imported:
    address: Address
    offline: bool
    replaced: Counts | None


class Destination:
    """The database that a load will write to. Hold the workspace's lock while using it."""

    def __init__(self, workspace: Workspace, *, replace: bool = False, force: bool = False) -> None:
        self.workspace, self.replace, self.force = workspace, replace, force
        self.server = LocalServer(workspace)
        self.address = choose(workspace, for_load=True)

    def check(self) -> None:
        """Refuse now what would be refused after hours of downloading and reading."""
        if database := self._connect():
            with database:
                self._replaceable(database)
        else:
            java.prepare()

    def is_free(self) -> bool:
        """Whether it holds no wiki but the sample, not even an unfinished one, and nothing that a load would refuse."""
        if not (database := self._connect()):
            return True
        with database:
            try:
                self._replaceable(database)
            except BadInput:
                return False
            record, _ = read_record(database)
            return record is None or record.sample

    def write(self, staged: Staged, source: str, sample: bool) -> Imported:
        record = Record(secrets.token_hex(8), staged.site, source, sample, False, _counts(staged), {})
        if database := self._connect():
            with database, database_lock(database):
                if self.address or holds_other_data(database):
                    replaced = self._replaceable(database)
                    remember(self.workspace, database.address, sample)
                    import_over_bolt(database, staged.folder, record)
                    self._finish(database)
                    return Imported(database.address, False, replaced)
        return self._write_offline(staged, record)

    def _write_offline(self, staged: Staged, record: Record) -> Imported:
        data = build_database(staged.folder, record, staged.folder / "import")
        replaced = None
        if database := self._connect():
            # Look again at the last moment, since the old database stayed open to its users.
            with database:
                if holds_other_data(database):
                    return self.write(staged, record.source, record.sample)
                replaced = self._replaceable(database)
        address = self.server.swap_in(data)
        remember(self.workspace, address, record.sample)
        with Database(address) as database:
            self._finish(database)
        return Imported(address, True, replaced)

    def _connect(self) -> Database | None:
        if self.address:
            return reach(self.address)
        return Database(self.server.start()) if self.server.exists else None

    def _replaceable(self, database: Database) -> Counts | None:
        """The counts of the wiki that will go, if there is one and it may."""
        record, counts = read_record(database)
        if record is None:
            if foreign := counts.articles + counts.redirects + counts.categories:
                raise BadInput(
                    f"The database at {database.address.uri} has {foreign:,} Page, Redirect or Category nodes "
                    "that wikihop did not create. Use another database."
                )
            return None
        if record.finished and not record.sample and not self.replace:
            raise BadInput(
                f"{record.site.name} ({counts.articles:,} articles) is already loaded. Use `load SOURCE --replace` "
                "to replace it, or set WIKIHOP_HOME to another folder to keep both."
            )
        if not self.force and (additions := count_additions(database, record, counts)):
            listed = ", ".join(f"{kind}: {number:,}" for kind, number in additions.items())
            raise BadInput(f"Replacing the wiki would delete what you added to it ({listed}). Add --force to go on.")
        return counts if record.finished else None

    def _finish(self, database: Database) -> None:
        with progress("Indexing"):
            database.script("create_number_indexes")
            database.script("create_title_indexes", together=True)  # they then share one scan of the store
            database.script("create_text_indexes")
        database.write("update_record", properties={"finished": True})
        shutil.rmtree(self.workspace.snapshots, ignore_errors=True)


def _counts(staged: Staged) -> Counts:
    redirections = int((read_table(staged.folder, "redirects")["target"].to_numpy() >= 0).sum())
    categories, memberships = (len(read_table(staged.folder, name)) for name in ("categories", "memberships"))
    return Counts(staged.articles, staged.redirects, categories, staged.links, redirections, memberships)
