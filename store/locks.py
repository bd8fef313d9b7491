"""Only one load or training writes to a wiki at a time. Both locks end with the process that holds them."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout
from neo4j.exceptions import DriverError, Neo4jError

from core.errors import NotReady
from core.workspace import Workspace
from cypher import query
from store.database import Database

_BUSY = "Another `load` or `train` is running on this wiki. Wait for it to end."


@contextmanager
def workspace_lock(workspace: Workspace) -> Iterator[None]:
    lock = FileLock(workspace.file("wikihop.lock"), blocking=False, is_singleton=True)
    try:
        lock.acquire()
    except Timeout:
        raise NotReady(_BUSY) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def database_lock(database: Database) -> Iterator[None]:
    """For writers from other workspaces: an open, labelled transaction that each of them looks for."""
    label = {"wikihop_writer": (own := secrets.token_hex(8))}
    with database.session(write=True) as session, session.begin_transaction(metadata=label) as held:
        databases = dict(held.run(query("list_writers")).values())
        if list(databases.values()).count(databases[own]) > 1:
            raise NotReady(_BUSY)
        try:
            yield
        finally:
            with suppress(DriverError, Neo4jError):  # a server may have timed it out, which must not fail finished work
                held.close()
