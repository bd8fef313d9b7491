"""A connection to Neo4j that runs named queries and turns the driver's failures into wikihop's errors."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, Self

import neo4j
from neo4j import exceptions

from core.errors import BadInput, NotReady
from cypher import query
from store.address import Address

logging.getLogger("neo4j").addHandler(logging.NullHandler())

Row = neo4j.Record
# It does not repeat the address, which may hold a password.
BAD_URI = (
    "NEO4J_URI must look like bolt://host:7687 or neo4j://host:7687, "
    "with the login in NEO4J_USERNAME and NEO4J_PASSWORD."
)


class Unreachable(NotReady):
    pass


class LoginRefused(NotReady):
    pass


class Database:
    def __init__(self, address: Address) -> None:
        self.address = address
        try:
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password) if address.password else None,
                connection_timeout=10,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError):
            raise BadInput(BAD_URI) from None
        # In a cluster, a read must not overtake our own writes.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager() if address.uri.startswith("neo4j") else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._driver.close()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run cypher/<name>.cypher in one round trip."""
        return self.run(query(name), parameters)

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.run(query(name), parameters, write=True)

    def run(self, text: str, parameters: dict[str, Any] | None = None, *, write: bool = False) -> list[Row]:
        """Run Cypher of any origin. Without `write`, the server refuses to change anything."""
        with self.session(write) as session:
            return list(session.run(text, parameters))

    def script(self, name: str, together: bool = False) -> None:
        """Run the statements of a file, each in a transaction of its own or all in one."""
        with (
            self.session(write=True) as session,
            session.begin_transaction() if together else nullcontext(session) as runner,
        ):
            for statement in query(name).split(";\n")[:-1]:
                runner.run(statement).consume()

    @contextmanager
    def session(self, write: bool = False) -> Iterator[neo4j.Session]:
        where = f"Neo4j at {self.address.uri}"
        try:
            with self._driver.session(
                database=self.address.database,
                default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
                bookmark_manager=self._bookmarks,
                fetch_size=-1,
            ) as session:
                yield session
        except exceptions.Neo4jError as error:
            if ".Security." in (error.code or ""):
                raise LoginRefused(
                    f"{where} refused the user {self.address.username}: {error.message} {self.address.login_remedy}"
                ) from error
            if isinstance(error, exceptions.DatabaseUnavailable):
                raise Unreachable(f"{where} is not serving its database. {self.address.remedy}") from error
            raise NotReady(f"{where} failed: {' '.join((error.message or '').split())}") from error
        except exceptions.DriverError as error:
            raise Unreachable(f"{where} does not answer. {self.address.remedy}") from error
