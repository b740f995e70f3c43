from pathlib import Path

import pytest

from ledger import Refused
from projections.exports.volumes import Volume
from projections.language.catalogue import Words
from projections.language.refusals import describe
from tests.projections.exports.samples import request_for


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr("projections.exports.volumes.MOST_ENTRIES", 10)
    monkeypatch.setattr("projections.exports.volumes.MOST_ENTRIES_IF_BRIEF", 20)


def sessions_of(given, *sizes, note="note Rain"):
    """The campaign's opening is one more entry, in session 0."""
    return given("ardeur", *(line for n in sizes for line in ("session start", *[note] * (n - 1))))


def refusal_of(table, **how):
    with pytest.raises(Refused, match=r"export\.long") as raised:
        request_for(table, "pdf", players=True, **how)
    return raised.value


def test_a_book_may_reach_the_limit_and_not_pass_it(given):
    table = sessions_of(given, 4, 5)
    request_for(table, "pdf")
    table.play("note Rain")
    assert (refusal_of(table).facts["most"], refusal_of(table).facts["count"]) == (10, 11)
    request_for(table, "pdf", brief=True)
    request_for(table, "md")


def test_each_volume_that_is_offered_fits(given):
    table = sessions_of(given, 4, 5, 3, 11, 21, 2, 8)
    refusal = refusal_of(table)
    volumes = [(0, 2, False), (3, 3, False), (4, 4, True), (6, 7, False)]
    assert refusal.facts["volumes"] == [Volume(*each) for each in volumes]
    for first, last, brief in volumes:
        request_for(table, "pdf", session=range(first, last + 1), brief=brief)
    assert "--session 0..2, --session 3, --session 4 --brief, " in describe(refusal, Words("en"))
    assert "--seance 4 --bref" in describe(refusal, Words("fr"))
    assert refusal_of(table, session=range(1, 4)).facts["volumes"] == [(1, 2, False), (3, 3, False)]


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(("size", "offers_brief"), [(11, True), (21, False)])
def test_one_session_past_the_limit_has_a_way_out(given, lang, size, offers_brief):
    said = describe(refusal_of(sessions_of(given, size), session=1), Words(lang))
    assert ("--br" in said, " md" in said) == (offers_brief, True)


def test_the_refusal_tells_players_nothing_of_which_entries_are_secret(given):
    public, secret = (sessions_of(given, 6, 6, note=f"note Rain{s}") for s in ("", " --secret"))
    assert refusal_of(public).facts == refusal_of(secret).facts


def test_a_forgotten_session_counts_where_it_belongs(shell):
    shell("init game.greffier --system ardeur")
    shell("session start")

    Path("forgotten.txt").write_text("session start\n" + "note Rain\n" * 10)
    shell("record forgotten.txt --before 2")
    assert "this session alone has 11" in shell("export pdf --session 1 -o a.pdf", code=1).err
    shell("export pdf --session 2 -o a.pdf")
