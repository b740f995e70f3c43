import pytest

from ledger import Refused
from ledger.storage.address import Address


def test_a_url_gives_libpq_its_settings_and_keeps_the_campaign():
    address = Address.read(
        "postgres://g%40m:p%2Fw@db.example:6543/club?campaign=Les%20Quais&sslmode=require"
    )
    assert address.settings == {
        "user": "g@m",
        "password": "p/w",
        "host": "db.example",
        "port": "6543",
        "dbname": "club",
        "sslmode": "require",
    }
    assert address.campaign == "Les Quais"


@pytest.mark.parametrize(
    ("url", "settings"),
    [
        ("postgresql:///club", {"dbname": "club"}),
        ("postgresql://[::1]:5433", {"host": "::1", "port": "5433"}),
        ("postgresql:///?host=/some/folder", {"host": "/some/folder"}),
        (
            "POSTGRESQL://gm:a@b:c#d@db.example",
            {"user": "gm", "password": "a@b:c#d", "host": "db.example"},
        ),
    ],
)
def test_what_a_url_leaves_out_is_left_to_libpq(url, settings):
    assert Address.read(url).settings == settings


@pytest.mark.parametrize("name", ["quais", "L’Été & co", "a=b?c@d/100%"])
def test_a_label_names_the_same_campaign_without_the_password(name):
    address = Address.read(
        "postgresql://gm:sesame@db.example/club?sslpassword=sesame&sslmode=require"
    )
    assert "sesame" not in address.label(name) + repr(address)
    again = Address.read(address.label(name))
    assert (again.campaign, again.settings["sslmode"]) == (name, "require")


@pytest.mark.parametrize(
    "url",
    [
        "postgresql:gm:sesame@db.example/club",
        "postgresql:/gm:sesame@db.example/club",
        "postgresql://gm:sesame",
        "postgresql://gm:sesame/club",
        "postgresql://gm:12/sesame@db.example/club",
        "postgresql://gm:12?campaign=sesame@db.example",
        "postgresql://gm:sesame@[::1/club",
        "postgresql://gm:sesame%00@db.example/club",
        "postgresql://gm:sesame\udcff@db.example/club",
        "postgresql://db.example/club&password=sesame",
        "postgresql://db.example/club?password=open&sesame",
        "postgresql://db.example/club?password=open@sesame",
        "postgresql://db.example/club?campaign=a?password=sesame",
        "postgresql://db.example/club?sslmode=require;password=sesame",
    ],
)
def test_a_url_in_doubt_is_refused_and_not_quoted(url):
    with pytest.raises(Refused) as refused:
        Address.read(url)
    assert str(refused.value) == "file.url"


@pytest.mark.parametrize(
    ("query", "mode"),
    [("ssl=true", "require"), ("ssl=False", "disable"), ("sslmode=verify-ca&ssl=1", "verify-ca")],
)
def test_ssl_is_read_as_an_sslmode(query, mode):
    assert Address.read(f"postgresql://?{query}").settings == {"sslmode": mode}
