"""A campaign that a later release wrote to, with a house rule or a mark that this one lacks."""

import pytest

from ledger import Campaign
from ledger.engine.house_rule import HouseRule
from ledger.games.ardeur import GAME
from ledger.games.common.clock import Note
from ledger.model.events import Marked
from tests.support import ask

READINGS = ("log", "explain 1", "explain 3", "rules", "status", "dispute show 3", "replay 0")
EXPORTS = ("export md", "export html", "export csv", "export journal", "export discord")


@pytest.fixture
def later(shell, monkeypatch):
    def mark_oddly(note, draft):
        for key in ("scene/exchange", "combat/order", "combat/round", "scene/moon"):
            draft.emit(Marked(subject=1, key=key, before=None, after={"phase": "full"}))

    with monkeypatch.context() as patch:
        moon = HouseRule("moon", "lune", "new", {"new": "", "full": ""})
        patch.setattr(type(GAME), "house_rules", (*GAME.house_rules, moon))
        patch.setattr(Note, "decide", mark_oddly)
        with Campaign.create("game.greffier", "ardeur") as campaign:
            campaign.record(["character add Zoé ardeur=2", "rule moon full", "note x"])


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("style", ["", "--players --lang fr"])
def test_it_is_read_in_every_way(shell, later, style):
    assert all(shell(f"{line} {style}").out for line in (*READINGS, *EXPORTS))


def test_the_rule_is_shown_as_it_is(shell, later):
    assert "moon is now full" in shell("log").out
    moon = shell("rules --json").json["rules"]["moon"]
    assert moon == {"game": None, "value": "full", "default": None, "since": 3}


def test_play_goes_on_and_the_marks_end_with_their_span(shell, later):
    shell("scene end")
    with Campaign.open("game.greffier") as campaign:
        assert not campaign.scope().state.table.marks


def test_a_value_that_a_known_rule_never_had_is_not_played(given, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(type(GAME), "house_rules", (HouseRule("die", "", 6, {"fate": ""}),))
        table = given("ardeur", "character add Zoé")
        table.campaign.execute("rule die fate")
    assert table.refusal("act Zoé 1 --vs 1") == "file.newer"


def test_a_games_house_rules_are_stored_when_it_is_first_used(given):
    table = given("ardeur")
    assert table.facts("house-rule-set", "key") == ["die"]
    table.play("rule once-per-round on", "character add Alex --system drama")
    assert table.facts("house-rule-set", "key") == [
        "success-from",
        "heroic-timing",
        "heroic-defence",
        "heroic-doubled",
        "defence-floor",
    ]
    assert table.last["text"] == "Alex joins the campaign."
    assert table.play("character add Bo --system drama").facts("house-rule-set", "key") == []
    assert ask(table.campaign).audit().ok
