"""Stores campaigns in PostgreSQL. One database can hold many, each as an event stream under its
name.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from typing import Any

import psycopg
from eventsourcing.persistence import OperationalError, PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from eventsourcing.utils import retry
from psycopg.rows import DictRow, dict_row
from psycopg.sql import SQL, Identifier
from psycopg.types.composite import register_composite

from ledger.model import limits
from ledger.model.names import plain
from ledger.model.refusals import Refused
from ledger.storage.address import Address
from ledger.storage.chain import FORMAT, Row
from ledger.storage.connecting import cause_of, failure
from ledger.storage.store import LOCK_WAIT_SECONDS, Conflict, Store, endings, row_from

SCHEMA = "greffier"
DEFAULT_NAME = "campaign"
CONNECT_SECONDS = 4

_SET_UP_LOCK = int.from_bytes(b"GREF")
# A network that falls silent must end a command, not hang it.
_DEFAULTS = {
    "application_name": "greffier",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
}
_RULES = {
    "25006": ("file.denied", "server"),
    "42501": ("file.denied", "server"),
    "42P01": ("file.damaged", ""),
    "42703": ("file.damaged", ""),
    "53100": ("file.full", ""),
    "55P03": ("file.busy", ""),
    "XX001": ("file.damaged", ""),
}


class _Database(PostgresDatastore):
    """The library's datastore, with one connection in place of a pool that would hide why it cannot
    connect.

    The library tries ten times on its `OperationalError`, so only a dropped connection is one.
    """

    def __init__(self, address: Address) -> None:
        super().__init__("", "", "", "", "", schema=SCHEMA, originator_id_type="text")
        self.address = address
        self._connection: psycopg.Connection[DictRow] | None = None
        self._in_transaction = False

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        # A new connection would commit, row by row, what was to be kept whole or not at all.
        if self._connection is None or (self._connection.closed and not self._in_transaction):
            self._connection = self._connect()
        try:
            yield self._connection
        except psycopg.Error as error:
            if self._connection.closed and not self._in_transaction:
                raise OperationalError(str(error)) from error
            raise

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Run the block in one transaction."""
        with self.get_connection() as connection, connection.transaction():
            outer, self._in_transaction = self._in_transaction, True
            try:
                yield
                connection.execute("SELECT")  # fails if an error was passed over; COMMIT would not
            finally:
                self._in_transaction = outer

    def run(self, sql: str, values: Sequence[object] = ()) -> list[DictRow]:
        """Run one statement and return its rows, trying once more if the connection was dropped."""

        @retry(OperationalError, max_attempts=2)
        def attempt() -> list[DictRow]:
            with self.cursor() as cursor:
                cursor.execute(sql, values)
                return cursor.fetchall() if cursor.description else []

        rows: list[DictRow] = attempt()
        return rows

    @contextmanager
    def guarded(self, label: str) -> Iterator[None]:
        """Turn the database's errors in the block into `Conflict` or a refusal."""
        try:
            yield
        except psycopg.errors.UniqueViolation as error:
            raise Conflict from error
        except (psycopg.Error, PersistenceError) as error:
            rule = _RULES.get(getattr(error, "sqlstate", ""), ("file.unusable", "server"))
            raise Refused(*rule, path=label, cause=cause_of(error)) from error

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def _connect(self) -> psycopg.Connection[DictRow]:
        timeout = {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", str(CONNECT_SECONDS))}
        settings = _DEFAULTS | timeout | self.address.settings | {"client_encoding": "utf8"}
        try:
            target = psycopg.conninfo.make_conninfo("", **settings)
            connection = psycopg.connect(target, autocommit=True, row_factory=dict_row)
            connection.execute(f"SET lock_timeout = {int(LOCK_WAIT_SECONDS * 1000)}")
        except (psycopg.Error, UnicodeError, TypeError) as error:
            raise failure(self.address, error) from None  # libpq quotes what it cannot read
        for composite in self.psycopg_type_adapters.values():
            register_composite(composite, connection)
        return connection


class _Recorder(PostgresAggregateRecorder):
    """Stores rows under the campaign's name, not its id, which a backup shares with it."""

    def __init__(self, database: _Database, table: str, name: str, campaign: str) -> None:
        super().__init__(database, events_table_name=table)
        self._name = name
        self.select_events_statement = SQL(
            "SELECT {} AS originator_id, originator_version, topic, coalesce(state, '') AS state "
            "FROM {} WHERE originator_id = %s"
        ).format(campaign.replace("%", "%%"), Identifier(SCHEMA, table))

    def construct_pg_stored_event(self, originator_id: Any, *columns: Any, **named: Any) -> Any:
        return super().construct_pg_stored_event(self._name, *columns, **named)

    def select_events(self, originator_id: Any, **span: Any) -> Sequence[StoredEvent]:
        found: Sequence[StoredEvent] = super().select_events(self._name, **span)
        return found


class PostgresStore(Store):
    """The store of one campaign in a PostgreSQL database."""

    def __init__(self, database: _Database, name: str, campaign: str) -> None:
        self._database = database
        self.name = name
        self._tables = [
            _Recorder(database, f"stored_{table}", name, campaign)
            for table in ("events", "snapshots")
        ]
        super().__init__(database.address.label(name), campaign, *self._tables)

    @classmethod
    def open(cls, url: str) -> "PostgresStore":
        """Connect to the campaign that a URL names."""
        database = _Database(Address.read(url))
        try:
            with database.guarded(database.address.database):
                found = _chosen(database.address, _campaigns(database))
                store = cls(database, found["name"], found["id"])
            if found["format"] > FORMAT:
                raise Refused("file.newer", path=store.label, version=found["format"], known=FORMAT)
        except Refused:
            database.close()
            raise
        return store

    @classmethod
    @contextmanager
    def create(cls, url: str, campaign: str) -> Iterator["PostgresStore"]:
        """Create a campaign for a `with` block to fill.

        That is one transaction, so nobody sees it half filled.
        """
        address = Address.read(url)
        name = address.campaign or DEFAULT_NAME
        limits.require_within("name", len(name), limits.NAME_LENGTH)
        with closing(_Database(address)) as database, database.guarded(address.label(name)):
            store = cls(database, name, campaign)
            store._create_tables()
            others = [row["name"] for row in _campaigns(database)]
            if others and not address.campaign:
                raise Refused("file.which", "new", path=address.database, choices=others)
            with database.all_or_nothing():
                if plain(name) in map(plain, others):
                    raise Refused("file.exists", path=store.label)
                inserted = database.run(
                    "INSERT INTO greffier.campaigns VALUES (%s, %s, %s) "
                    "ON CONFLICT DO NOTHING RETURNING name",
                    (name, campaign, FORMAT),
                )
                if not inserted:  # another connection has just taken the name
                    raise Refused("file.exists", path=store.label)
                yield store

    def append_parts(self, parts: Iterable[Sequence[Row]]) -> None:
        with self._database.all_or_nothing():
            for rows in parts:
                self._events.put(rows)

    def append(self, rows: Sequence[Row], preceded_by: Iterable[Sequence[Row]] = ()) -> None:
        try:
            super().append(rows, preceded_by)
        except Conflict:
            # A write whose acknowledgement was lost is sent again, and meets itself.
            if not self._holds(rows[-1]):
                raise
        except Refused as refusal:
            if refusal.rule in ("file.unreachable", "file.rejected", "file.unusable"):
                raise Refused("file.unconfirmed", path=self.label) from refusal
            raise

    def find(self, topic: str, after: int, until: int, limit: int, pair: bytes) -> Sequence[Row]:
        with self.guarded():
            found = self._database.run(
                "SELECT originator_version, state FROM greffier.stored_events "
                "WHERE originator_id = %s AND topic = %s "
                "AND originator_version > %s AND originator_version <= %s "
                "AND position(%s IN state) + position(%s IN state) > 0 "
                "ORDER BY originator_version LIMIT %s",
                (self.name, topic, after, until, *endings(pair), limit),
            )
        return [row_from(self.campaign, r["originator_version"], topic, r["state"]) for r in found]

    def drop_snapshots(self) -> None:
        with self.guarded():
            self._database.run(
                "DELETE FROM greffier.stored_snapshots WHERE originator_id = %s", [self.name]
            )

    def close(self) -> None:
        self._database.close()

    def guarded(self) -> AbstractContextManager[None]:
        return self._database.guarded(self.label)

    def _holds(self, row: Row) -> bool:
        """Return whether this very row is already stored.

        The salts make a link unique, even if another writer typed the same line.
        """
        try:
            stored = self.read(row.position - 1, row.position)
        except Refused as refusal:
            raise Refused("file.unconfirmed", path=self.label) from refusal
        return any(found.link == row.link for found in stored)

    def _create_tables(self) -> None:
        database = self._database
        with database.all_or_nothing():
            # `IF NOT EXISTS` does not hold against another connection that is creating the same.
            database.run("SELECT pg_advisory_xact_lock(%s)", [_SET_UP_LOCK])
            if not _has_tables(database):
                # An administrator may have made the schema, for a role that may not.
                if not database.run("SELECT 1 FROM pg_namespace WHERE nspname = %s", [SCHEMA]):
                    database.run("CREATE SCHEMA greffier")
                library = [sql.as_string() for t in self._tables for sql in t.sql_create_statements]
                for statement in (
                    *dict.fromkeys(library),  # both tables ask for the same row type
                    "CREATE INDEX stored_topics ON greffier.stored_events "
                    "(originator_id, topic, originator_version)",
                    "CREATE TABLE greffier.campaigns "
                    "(name text PRIMARY KEY, id text NOT NULL, format integer NOT NULL)",
                ):
                    database.run(statement)
        database.register_type_adapters()


def _has_tables(database: _Database) -> bool:
    tables = "SELECT 1 FROM pg_tables WHERE schemaname = %s AND tablename = 'campaigns'"
    return bool(database.run(tables, [SCHEMA]))


def _campaigns(database: _Database) -> list[DictRow]:
    listing = "SELECT name, id, format FROM greffier.campaigns ORDER BY name"
    return database.run(listing) if _has_tables(database) else []


def _chosen(address: Address, campaigns: list[DictRow]) -> DictRow:
    """Return the one campaign that a URL names, or refuse with the list of choices."""
    name = address.campaign
    fitting = [row for row in campaigns if row["name"] == name]
    if not fitting:
        fitting = [row for row in campaigns if not name or plain(row["name"]) == plain(name)]
    if len(fitting) == 1:
        return fitting[0]
    facts = {"path": address.database, "name": name, "choices": [row["name"] for row in campaigns]}
    if not campaigns:
        raise Refused("file.missing", "server", **facts)
    if not fitting:
        raise Refused("file.missing", "among", **facts)
    raise Refused("file.which", "server", **facts)
