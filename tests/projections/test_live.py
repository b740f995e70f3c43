"""A follower gives the answers of a fresh reading, and reads only what is new."""

import pytest

from ledger import Campaign
from ledger.engine.registry import GAMES
from ledger.model.events import Renamed
from projections.audience import Reader
from projections.live import Live
from tests.random_play import Player
from tests.support import ask


@pytest.mark.parametrize("audience", ["gm", "players"])
@pytest.mark.parametrize(
    ("game", "turns"),
    [("orpheus", 10), *(pytest.param(game, 70, marks=pytest.mark.long) for game in GAMES)],
)
def test_it_answers_as_a_fresh_reading_does(given, game, turns, audience):
    table, player = given(game), Player(game, 1)
    table.campaign.record(player.cast())
    with Campaign.open(table.path) as followed:
        live = Live(followed, Reader(audience, "en"))
        for turn in range(turns):
            past, line = player.random.randint(2, table.campaign.history().last), player.line()
            slips = "undo", f"hide {past}", f"reveal {past}", f"character rename Dux D{turn}"
            player.enter(
                table.campaign, player.random.choice([line, line, f"{line} --secret", *slips])
            )
            with Campaign.open(table.path) as reopened:
                kept, fresh = live.queries(), ask(reopened, audience == "players")
                assert kept.status().data() == fresh.status().data()
                assert list(kept.log(last=5).data()) == list(fresh.log(last=5).data())


def test_players_get_no_news_of_a_secret(given):
    table = given("ardeur")
    with Campaign.open(table.path) as followed:
        live = Live(followed, Reader("players", "en"))
        table.play("note plot --secret")
        assert live.news() == []
        table.play("note plot --secret", "note rain")
        assert [block[:2] for block in live.news()] == [
            ("Recorded meanwhile:", "warning"),
            (4, "rain"),
        ]
        assert live.news() == []


def test_the_gms_questions_are_refused_to_players(given):
    players = ask(given("ardeur").campaign, players=True)
    with pytest.raises(PermissionError):
        players.audit()


def test_a_search_by_field_finds_one_that_comes_last_or_has_an_accent(given):
    history = given("ardeur", "character add Zoé", "character rename Zoé Éloïse").campaign.history()
    assert [entry for entry, _, _ in history.events(Renamed, where=("name", "Éloïse"))] == [3]
    assert list(history.events(Renamed, where=("name", "Élo"))) == []
