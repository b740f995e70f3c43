"""Our stores subclass eventsourcing's, and lean on these internals. An upgrade may move them."""

import inspect

import pytest
from eventsourcing import postgres, sqlite


def test_sqlites_recorder_has_the_statements_that_we_replace_or_run():
    recorder = sqlite.SQLiteAggregateRecorder(sqlite.SQLiteDatastore(":memory:"), "rows")
    assert recorder.select_events_statement.endswith("FROM rows WHERE originator_id=? ")
    assert "WITHOUT ROWID" in recorder.create_table_statements[0]


@pytest.mark.parametrize(("flagged", "mode"), [(False, "wal"), (True, "delete")])
def test_sqlites_pool_leaves_the_journal_alone_once_it_believes_it_is_wal(tmp_path, flagged, mode):
    datastore = sqlite.SQLiteDatastore(str(tmp_path / "file"))
    datastore.pool.is_journal_mode_wal = flagged
    with datastore.transaction(commit=False) as cursor:
        cursor.execute("PRAGMA journal_mode")
        assert cursor.fetchall()[0][0] == mode
    datastore.close()


@pytest.mark.parametrize(
    ("user", "internal"),
    [
        (sqlite.SQLiteDatastore.transaction, "self.get_connection(commit=commit)"),
        (postgres.PostgresDatastore.cursor, "self.get_connection()"),
        (postgres.PostgresDatastore.register_type_adapters, "self.psycopg_type_adapters"),
        (postgres.PostgresAggregateRecorder.select_events, "self.select_events_statement"),
        (
            postgres.PostgresAggregateRecorder._insert_stored_events,
            "self.construct_pg_stored_event(",
        ),
        (postgres.PostgresAggregateRecorder.__init__, "self.sql_create_statements"),
    ],
    ids=lambda each: getattr(each, "__qualname__", ""),
)
def test_the_library_still_goes_through_what_we_override(user, internal):
    assert internal in inspect.getsource(user)
