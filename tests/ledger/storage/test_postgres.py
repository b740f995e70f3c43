import socket
import subprocess
from functools import partial

import pytest

from ledger import Campaign, Refused
from tests.faults import EVENING, FORK, Child, verified
from tests.support import GREFFIER, ROOT

psycopg = pytest.importorskip("psycopg", reason="the postgres extra is not installed")


@pytest.fixture
def database(server):
    return server.empty_database()


@pytest.fixture
def url(server, database):
    return server.url(database)


@pytest.fixture
def campaign(url):
    with Campaign.create(url, "ardeur") as campaign:
        campaign.record(EVENING)
        yield campaign


@pytest.fixture
def closed_port():
    """Ours for the length of the test, and nobody listens on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def refusal(shell, line, *more):
    """Its rule and its message, which must be worded in French too."""
    assert shell(line, *more, "--lang", "fr", code=1).err.startswith(("Erreur", "Refus"))
    found = shell(line, *more, "--json", code=1).json
    return found["refused"], found["message"]


def test_one_database_keeps_many_campaigns_apart(shell, url):
    for name, system in (("Été", "ardeur"), ("Night%20Shift", "drama")):
        shell("init --system", system, f"{url}?campaign={name}")
    shell("character add Zoé ardeur=3 -f", f"{url}?campaign=ete")
    assert shell("status --json -f", f"{url}?campaign=night shift").json["characters"] == {}
    assert shell("status -f", f"{url}?campaign=Été").out.startswith("Été")
    assert refusal(shell, "init --system drama", f"{url}?campaign=ETE")[0] == "file.exists"
    for line, place, rule in (
        ("status -f", url, "file.which"),
        ("init --system drama", url, "file.which"),
        ("status -f", f"{url}?campaign=winter", "file.missing"),
    ):
        found, message = refusal(shell, line, place)
        assert found == rule and "Été" in message and "Night Shift" in message


def test_the_only_campaign_needs_no_name(shell, url, monkeypatch):
    assert f'-f "{url}?campaign=campaign" ' in shell("init --system ardeur", url).out
    monkeypatch.setenv("GREFFIER_FILE", url)
    shell("note hello")
    assert shell("verify --json").json == shell("verify --json", url).json


def test_only_a_command_that_creates_a_campaign_creates_tables(shell, server, database, url):
    for line in ("status -f", "note hello -f", "verify", "rebuild -f"):
        assert refusal(shell, line, url)[0] == "file.missing"
    assert not server.sql("SELECT 1 FROM pg_namespace WHERE nspname='greffier'", database=database)


@pytest.mark.long
def test_campaigns_started_at_once_in_an_empty_database_all_succeed(url):
    start = FORK.Barrier(6)

    def create(number):
        start.wait()
        with Campaign.create(f"{url}?campaign={number}", "ardeur") as campaign:
            return campaign.verify().ok

    children = [Child(partial(create, number)) for number in range(6)]
    assert [child.result() for child in children] == [True] * 6


def test_topics_are_indexed_by_campaign_and_position(server, database, campaign):
    indexes = server.sql("SELECT indexdef FROM pg_indexes", database=database)
    assert any("(originator_id, topic, originator_version)" in index for (index,) in indexes)


def test_a_newer_format_is_refused(shell, server, database, url, campaign):
    server.sql("UPDATE greffier.campaigns SET format = 2", database=database)
    assert refusal(shell, "note hello -f", url)[0] == "file.newer"
    assert campaign.history().last == 7


@pytest.mark.parametrize(
    "change",
    [
        "topic = 'lost.v1'",
        "topic = NULL",
        "state = NULL",
        "state = state || ' '",
        "originator_version = 999",
        "originator_id = 'other'",
    ],
)
def test_a_row_changed_on_the_server_fails_verify(server, database, campaign, change):
    update = f"UPDATE greffier.stored_events SET {change} WHERE topic = 'spent.v1'"
    server.sql(update, database=database)
    assert campaign.verify().damaged == 4


def test_a_role_that_may_only_read_is_told_so(shell, server, database, campaign):
    guest = server.url(database, "guest")
    assert refusal(shell, "status -f", guest)[0] == "file.denied"
    server.sql("GRANT USAGE ON SCHEMA greffier TO guest", database=database)
    server.sql("GRANT SELECT ON ALL TABLES IN SCHEMA greffier TO guest", database=database)
    shell("verify -f", guest)
    assert refusal(shell, "note hello -f", guest)[0] == "file.denied"
    assert refusal(shell, "init --system drama", f"{guest}?campaign=mine")[0] == "file.denied"


def test_the_grants_in_the_docs_let_another_gm_play(shell, server, database, campaign):
    grants = (ROOT / "docs/postgresql.md").read_text("utf-8").split("```sql")[1].split("```")[0]
    server.sql(grants.replace("second_gm", "guest"), database=database)
    theirs = f"{server.url(database, 'guest')}?campaign=theirs"
    for line in ("init --system drama", "note hello -f", "rebuild -f"):
        shell(line, theirs)
    assert verified(theirs).entries == 2


def test_a_lock_is_not_waited_for_without_end(shell, server, database, url, campaign, monkeypatch):
    monkeypatch.setattr("ledger.storage.postgres.LOCK_WAIT_SECONDS", 0.05)
    with server.connect(database) as other, other.transaction():
        other.execute("LOCK greffier.stored_events IN EXCLUSIVE MODE")
        assert refusal(shell, "note hello -f", url)[0] == "file.busy"
    assert campaign.history().last == 7


def lose_acknowledgement(monkeypatch, meanwhile=lambda: None):
    """The next insert is committed, and its connection drops before the client hears so."""
    execute = psycopg.Cursor.execute

    def unheard(cursor, query, *values, **options):
        answer = execute(cursor, query, *values, **options)
        if "INSERT" not in str(query):
            return answer
        monkeypatch.setattr(psycopg.Cursor, "execute", execute)
        cursor.connection.close()
        meanwhile()
        raise psycopg.OperationalError("server closed the connection unexpectedly")

    monkeypatch.setattr(psycopg.Cursor, "execute", unheard)


def test_a_lost_acknowledgement_does_not_record_twice(campaign, url, monkeypatch):
    def another_writes():
        with Campaign.open(url) as other:
            other.execute("note theirs")

    lose_acknowledgement(monkeypatch, another_writes)
    assert campaign.execute("spend Zoé ardeur 1").number == 8
    assert [entry.verb for entry in campaign.history().entries(8)] == ["spend", "note"]


@pytest.mark.long
def test_a_write_of_unknown_fate_is_not_reported_as_unwritten(
    shell, server, url, campaign, monkeypatch
):
    lose_acknowledgement(monkeypatch, server.stop)
    try:
        said = shell("spend Zoé ardeur 1 -f", url, code=1).err
    finally:
        server.start()
    assert "file.unconfirmed" in said and "Nothing was recorded" not in said
    assert verified(url).entries == 8


def test_an_open_campaign_outlives_a_restart_of_the_server(server, campaign):
    server.stop()
    try:
        with pytest.raises(Refused, match=r"file\.unreachable"):
            campaign.execute("note lost")
    finally:
        server.start()
    assert campaign.execute("note kept").number == 8


def test_the_password_comes_from_the_url_the_environment_or_pgpass(
    shell, server, monkeypatch, tmp_path
):
    database = server.empty_database("guarded")
    bare, full = (server.url(database, user) for user in ("guarded", f"guarded:{server.password}"))
    shell("init --system ardeur", full)
    shell("status -f", f"{bare}?password={server.password}")
    assert refusal(shell, "status -f", bare)[0] == "file.rejected"
    with monkeypatch.context() as patch:
        patch.setenv("PGPASSWORD", server.password)
        shell("status -f", bare)
    (tmp_path / "pgpass").touch(0o600)
    (tmp_path / "pgpass").write_text(f"127.0.0.1:{server.port}:*:guarded:{server.password}\n")
    shell("status -f", bare)


def test_sslmode_reaches_libpq(shell, url, campaign):
    shell("status -f", f"{url}?sslmode=disable")
    for option in ("sslmode=require", "ssl=true"):
        rule, message = refusal(shell, "status -f", f"{url}?{option}")
        assert rule == "file.unreachable" and "offers no encryption" in message


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("ssl_mode=require", "no option “ssl_mode”\nDid you mean sslmode?"),
        ("campagne=quais", "no option “campagne”"),
        ("currentSchema=club", "no option “currentSchema”\nTake it out"),
        ("sslmode=yes", "“sslmode” cannot have that value"),
        ("ssl=maybe", "“ssl” cannot have that value"),
        ("connect_timeout=soon", "“connect_timeout” cannot have that value"),
        ("keepalives_idle=soon", "“keepalives_idle” cannot have that value"),
        ("password=open&sesame=1", "pgpass.conf"),
    ],
)
def test_a_wrong_option_is_named_unless_it_may_be_part_of_a_password(
    shell, closed_port, query, said
):
    rule, message = refusal(
        shell, "status -f", f"postgresql://127.0.0.1:{closed_port}/club?{query}"
    )
    assert rule == "file.url" and said in message and "sesame" not in message


@pytest.mark.parametrize(
    ("mode", "libpq", "rule", "advice"),
    [
        ("verify-ca", 'root certificate file "root.crt" does not exist', "unreachable", "sslroot"),
        ("verify-ca", "SSL error: certificate verify failed", "unreachable", "sslroot"),
        ("verify-full", 'server certificate for "a" does not match', "unreachable", "sslroot"),
        ("require", "failed to resolve host 'certificate.example'", "unreachable", "the port"),
        ("disable", "FATAL:  no pg_hba.conf entry, no encryption", "rejected", "sslmode=require"),
        ("prefer", "FATAL:  no pg_hba.conf entry, no encryption", "rejected", "pgpass.conf"),
        ("require", "FATAL:  connection requires a valid client certificate", "rejected", "sslkey"),
    ],
)
def test_each_failure_of_tls_has_its_own_advice(shell, monkeypatch, mode, libpq, rule, advice):
    def connect(*_, **__):
        raise psycopg.OperationalError(f"connection failed: {libpq}")

    monkeypatch.setattr(psycopg, "connect", connect)
    found, message = refusal(shell, "status -f", f"postgresql://127.0.0.1/club?sslmode={mode}")
    assert found == f"file.{rule}" and advice in message.partition("\n")[2]


@pytest.mark.long
def test_a_password_is_never_printed(shell, server, closed_port):
    word, database = server.password, server.empty_database("guarded")
    good = server.url(database, f"guarded:{word}")
    urls = [
        f"{good}?campaign=one",
        f"{server.url(database, 'guarded')}?password={word}&campaign=two",
        f"{good}?colour=blue",
        f"{good}?sslmode=often",
        good.replace(database, "nowhere"),
        good.replace(word, f"wrong@{word}"),
        good.replace(word, f"12/{word}"),
        good.replace(word, word + "x" * 200),
        good.replace(f":{server.port}", f":{closed_port}"),
        good.replace("postgresql:", "postgresq:"),
        good.replace("postgresql:", "postgresql"),
        good.replace("//", "/"),
    ]
    shell.campaign("ardeur")
    shell("export jsonl -o all.jsonl")
    lines = (
        *("init --system ardeur", "status -f", "note hello -f", "verify", "backup"),
        *("restore all.jsonl", "", "status", "log", "record", "export md -o", "verify --receipt"),
    )
    for url in urls:
        for line in lines:
            for more in ((), ("--json",)):
                run = shell(line, url, *more, code=None)
                assert word not in run.out + run.err, (line, url)


@pytest.mark.parametrize("silent", [False, True])
@pytest.mark.long
def test_an_unreachable_server_is_one_clear_message(silent):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if silent:
            held.listen()
        url = f"postgresql://gm@127.0.0.1:{held.getsockname()[1]}/club"
        run = subprocess.run(
            [*GREFFIER, "-f", url, "status"], cwd=ROOT, capture_output=True, text=True, timeout=60
        )
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (1, "", 2)
    assert "file.unreachable" in run.stderr
