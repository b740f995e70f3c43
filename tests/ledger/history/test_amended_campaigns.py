"""After any series of amendments, a campaign is as if it had been typed right the first time."""

from dataclasses import dataclass, field

import pytest

from ledger import Campaign, Refused
from ledger.engine.draft import decide
from ledger.engine.past import Scope
from ledger.engine.registry import GAMES
from ledger.model.dice import Recorded, throws_in
from ledger.notation.parser import parse
from projections import api
from tests.random_play import Player
from tests.support import ask, seeds


@dataclass
class Notes:
    """The evening's lines on paper, struck out and rewritten by hand."""

    history: object
    lines: list = field(default_factory=list)
    throws: dict = field(default_factory=dict)

    def place_of(self, number):
        return [each for each, _ in self.lines].index(number)

    def typed_afresh(self):
        """The state that the lines give. Those that are refused are struck out for good."""
        state = self.history.until(1).state()
        for number, line in list(self.lines):
            try:
                command = parse(line, Scope(state, self.history))
                dice = Recorded(self.throws.get(number, {}))
                state.fold(decide(state, command, dice, number).events)
            except Refused:
                self.lines.remove((number, line))
        return state


def amend_at_random(player, campaign, notes):
    number, _ = player.random.choice(notes.lines[2:])
    verb, line = player.random.choice(("void", "amend", "insert", "undo")), player.line()
    words = {"void": [number], "undo": []}.get(verb, [number, line])
    if not (entry := player.enter(campaign, [verb, *map(str, words), "--accept"])):
        return False
    if verb == "insert":
        notes.lines.insert(notes.place_of(number), (entry.number, line))
    elif verb == "amend":
        notes.lines[notes.place_of(number)] = number, line
    else:
        del notes.lines[notes.place_of(entry.header.about[0])]
    return True


@pytest.mark.parametrize("seed", seeds(5, usual=2))
@pytest.mark.parametrize("game", GAMES)
def test_an_amended_campaign_equals_one_typed_correctly(game, seed, tmp_path):
    player = Player(game, seed)
    with Campaign.create(tmp_path / "amended.greffier", game) as campaign:
        notes, amendments = Notes(campaign.history()), 0
        for line in (*player.cast(), *(player.line() for _ in range(130))):
            if entry := player.enter(campaign, line):
                notes.lines.append((entry.number, line))
                notes.throws[entry.number] = throws_in(entry.events)
            if len(notes.lines) > 15 and player.random.random() < 0.25:
                amendments += amend_at_random(player, campaign, notes)
                assert campaign.scope().state == notes.typed_afresh()
        assert amendments > 5
        assert ask(campaign).audit().ok

        with Campaign.create(tmp_path / "fresh.greffier", game) as fresh:
            for number, line in notes.lines:
                dice = Recorded(notes.throws.get(number, {}))
                fresh.write(lambda b, line=line, dice=dice: b.enter(parse(line, b.scope), dice))
            for key in ("characters", "contexts", "order", "round"):
                assert api.status(campaign)[key] == api.status(fresh)[key]
