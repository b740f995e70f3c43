import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from ledger import Campaign
from tests.faults import EVENING

PASSWORD = "hunter2-sesame"
_NUMBERS = count()


class Server:
    """A throwaway PostgreSQL on loopback. Only the role `guarded` needs a password."""

    password = PASSWORD

    def __init__(self, programs, folder):
        self._programs, self._folder = programs, folder
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._run("initdb", "--username=postgres", "--no-sync", "--encoding=UTF8", "--no-locale")
        (folder / "data/pg_hba.conf").write_text(
            "host all guarded 127.0.0.1/32 scram-sha-256\nhost all all 127.0.0.1/32 trust\n"
        )
        with (folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\n")
            settings.write("unix_socket_directories = ''\nfsync = off\n")

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, database, user="gm"):
        return f"postgresql://{user}@127.0.0.1:{self.port}/{database}"

    def connect(self, database="postgres"):
        import psycopg

        return psycopg.connect(self.url(database, "postgres"), autocommit=True)

    def sql(self, statement, *values, database="postgres"):
        with self.connect(database) as connection:
            cursor = connection.execute(statement, values)
            return cursor.fetchall() if cursor.description else []

    def empty_database(self, owner="gm"):
        self.sql("DROP SCHEMA IF EXISTS greffier CASCADE", database="spare")
        self.sql(f"ALTER DATABASE spare OWNER TO {owner}")
        return "spare"

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata=data", *arguments]
        environment = {key: value for key, value in os.environ.items() if key[:2] != "PG"}
        subprocess.run(command, cwd=self._folder, user=self._user, env=environment, check=True)


@pytest.fixture(scope="session")
def server():
    with running_server() as running:
        yield running


@contextmanager
def running_server():
    pytest.importorskip("psycopg", reason="the postgres extra is not installed")
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not installed:
        pytest.skip("Debian's postgresql package is not installed")
    # Not under pytest's own folder, which the user postgres may not enter.
    with tempfile.TemporaryDirectory(prefix="greffier-postgres-") as folder:
        server = Server(installed[-1].parent, Path(folder))
        server.start()
        try:
            server.sql("CREATE ROLE gm LOGIN; CREATE ROLE guest LOGIN")
            server.sql(f"CREATE ROLE guarded LOGIN PASSWORD '{PASSWORD}'")
            # Each database is hundreds of files to write and remove, so the tests share these.
            server.sql("CREATE DATABASE spare")
            server.sql("ALTER DATABASE postgres OWNER TO gm")
            yield server
        finally:
            server.stop()


@pytest.fixture(autouse=True)
def no_libpq_settings(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PGPASSFILE", str(tmp_path / "pgpass"))


@pytest.fixture(params=["sqlite", "postgres"])
def new_place(request, tmp_path):
    """Gives a place that holds no campaign yet, in each store in turn."""
    if request.param == "sqlite":
        return lambda: str(tmp_path / f"game{next(_NUMBERS)}.greffier")
    url = request.getfixturevalue("server").url("postgres")
    return lambda: f"{url}?campaign=game{next(_NUMBERS)}"


@pytest.fixture
def place(new_place):
    """A campaign of seven entries, in which Zoé has 6 ardeur."""
    with Campaign.create(place := new_place(), "ardeur") as campaign:
        campaign.record(EVENING)
    return place
