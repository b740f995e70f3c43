"""The SQLite tables in which a projection keeps its rows."""

import sqlite3
from typing import Any, Generic, TypeVar

CAN_SAVE = hasattr(sqlite3.Connection, "serialize")
"""False for a SQLite older than 3.36, which cannot make an image of a database."""

Value = int | str | bytes | None
R = TypeVar("R", bound=tuple[Any, ...])
"""A row: a `NamedTuple` of numbers and texts, whose field `entry` is the entry that caused it."""


class _Connection(sqlite3.Connection):
    """An in-memory connection that closes itself when it is garbage-collected."""

    def __del__(self) -> None:
        self.close()


class Database:
    """An in-memory SQLite database for one read model's tables, which can be saved as bytes."""

    def __init__(self, image: bytes = b"") -> None:
        # A server's threads take turns with a view, under a lock of their own.
        self.connection = sqlite3.connect(":memory:", check_same_thread=False, factory=_Connection)
        if image:
            self.connection.deserialize(image)

    def table(self, row: type[R], index: str = "", name: str = "") -> "Table[R]":
        """Return the table for rows of the `NamedTuple` class `row`, creating it if needed.

        `index` lists the columns to index. Give a `name` if several tables have the same type of
        row.
        """
        return Table(self.connection, row, index, f"rows_{name or row.__name__}")

    def forget_after(self, entry: int) -> None:
        """Delete the rows that were caused by any entry later than `entry`."""
        listed = "SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB 'rows_*'"
        for (table,) in self.connection.execute(listed).fetchall():
            self.connection.execute(f"DELETE FROM {table} WHERE entry > ?", (entry,))

    def image(self) -> bytes:
        """Return the bytes of a SQLite file that holds every table."""
        self.connection.commit()
        return self.connection.serialize()


class Table(Generic[R]):
    """An append-only SQLite table whose rows are one type of `NamedTuple`.

    In the queries, `where` is a condition in SQL, and `values` fill its `?` marks.
    """

    def __init__(self, connection: sqlite3.Connection, row: type[R], index: str, name: str) -> None:
        self._run, self._row, self._name = connection.execute, row, name
        fields = vars(row)["_fields"]
        self._columns = ", ".join(f'"{field}"' for field in fields)
        self._insert = f"INSERT INTO {name} VALUES ({', '.join('?' for _ in fields)})"
        self._run(f"CREATE TABLE IF NOT EXISTS {name} ({self._columns})")
        if index:
            self._run(f"CREATE INDEX IF NOT EXISTS index_of_{name} ON {name} ({index})")

    def add(self, row: R) -> None:
        """Insert a row at the end of the table."""
        self._run(self._insert, row)

    def select(self, where: str = "TRUE", *values: Value) -> list[R]:
        """Return the rows that match the SQL condition `where`, oldest first."""
        return self._fetch(f"{where} ORDER BY rowid", values)

    def last(self, where: str = "TRUE", *values: Value) -> R | None:
        """Return the newest row that matches the SQL condition `where`, or `None`."""
        return next(iter(self._fetch(f"{where} ORDER BY rowid DESC LIMIT 1", values)), None)

    def last_of_each(self, columns: str, where: str = "TRUE", *values: Value) -> list[R]:
        """Group the rows that match `where` by `columns`, and return the newest of each group."""
        latest = f"SELECT max(rowid) FROM {self._name} WHERE {where} GROUP BY {columns}"
        return self.select(f"rowid IN ({latest})", *values)

    def _fetch(self, clause: str, values: tuple[Value, ...]) -> list[R]:
        found = self._run(f"SELECT {self._columns} FROM {self._name} WHERE {clause}", values)
        return [tuple.__new__(self._row, row) for row in found]
