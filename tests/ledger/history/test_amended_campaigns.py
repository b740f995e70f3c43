"""After any series of amendments, a campaign is as if it had been typed right the first time."""

import re
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice

import pytest

from ledger import Campaign, Refused
from ledger.engine.deciding import decide
from ledger.engine.past import Scope
from ledger.model.clock import ASIDE
from ledger.model.dice import Recorded, throws_in
from ledger.model.readers import common_readers
from ledger.model.remarks import Affected, Replaced, Voided
from ledger.notation.parser import parse
from projections import api
from projections.audience import Reader, player_of
from projections.queries import Queries
from tests.random_play import CAST, Player, main_pool
from tests.support import ask, games, seeds


@dataclass
class Notes:
    """The evening's lines on paper, struck out and rewritten by hand."""

    history: object
    lines: list = field(default_factory=list)
    throws: dict = field(default_factory=dict)
    earlier: list = field(default_factory=list)
    """The lines as they were before each thing that was done."""

    def place_of(self, number):
        return [each for each, _ in self.lines].index(number)

    def rewritten(self):
        self.earlier.append(list(self.lines))
        return self.lines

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


def any_line(player):
    chance, pool = player.random, main_pool(player.game)
    title = f"T{chance.randrange(1000)}"
    others = (
        f"session start {title} --date 2026-03-{chance.randint(13, 28)}",
        f"scene start {title}",
        chance.choice((f"cut {title}", "cut")),
        f"reconcile {chance.choice(CAST)} {pool} {chance.randint(0, 6)}",
        f"{player.line()} --secret",
    )
    return chance.choice(others) if chance.random() < 0.25 else player.line()


def secretive_line(player):
    chance = player.random
    name = f"T{chance.randrange(1000)}x"
    others = (
        f"scene start {name} --aside",
        f"scene start {name}",
        f"scene start {name} --aside --whisper {CAST[0]}",
        "scene end",
        f"cut {name} --aside --whisper {chance.choice(CAST[:2])}",
        "cut",
        f"{player.line()} --whisper {chance.choice(CAST[:2])}",
        f"note {name} --whisper {CAST[0]},{CAST[1]}",
        f"character add {name} --npc --known-as M{name}",
        f"character add {name} --npc --secret",
    )
    return chance.choice(others) if chance.random() < 0.25 else any_line(player)


def amend_at_random(player, campaign, notes, secrets, make_line=any_line, first=4):
    number, old = player.random.choice(notes.lines[first:])
    verb = player.random.choice(("void", "amend", "insert", "undo", "redo"))
    line = make_line(player)
    if verb in ("undo", "redo"):
        undone, undo = notes.lines, campaign.submit("undo")
        notes.lines = notes.earlier.pop()
        if verb == "redo":
            campaign.submit(f"void {undo.number} --accept")
            notes.rewritten()[:] = undone
        return True
    if not secrets and "--secret" in line + old:
        return False
    words = [number] if verb == "void" else [number, line]
    if not (entry := player.enter(campaign, [verb, *map(str, words), "--accept"])):
        return False
    lines, place = notes.rewritten(), notes.place_of(number)
    if verb == "insert":
        lines.insert(place, (entry.number, line))
    else:
        lines[place : place + 1] = [(number, line)] if verb == "amend" else []
    return True


def story_of(campaign, players, pc=None):
    """But for entry numbers, marks and the receipt."""
    history, out = campaign.history(), BytesIO()
    reader = player_of(pc, "en", history) if pc else Reader("players" if players else "gm", "en")
    Queries(history, reader).export("md").write(out)
    text = out.getvalue().decode()
    return re.sub(r" ✎.*|#[0-9]+|  - \*secret\*\n|`[0-9a-f-]{90,}`|> .*\n+", "", text)


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds(6, usual=2))
@pytest.mark.parametrize("game", games("ardeur"))
def test_an_amended_campaign_equals_one_typed_correctly(game, seed, tmp_path):
    # An amendment that is secret leaves the players' story as it was, so half the runs have none.
    player, secrets = Player(game, seed), seed % 2
    with Campaign.create(tmp_path / "amended.greffier", game, "Title") as campaign:
        notes, amendments = Notes(campaign.history()), 0
        for line in (
            *player.definitions(),
            *player.cast(),
            *(any_line(player) for _ in range(130)),
        ):
            if entry := player.enter(campaign, line):
                notes.rewritten().append((entry.number, line))
                notes.throws[entry.number] = throws_in(entry.events)
            if len(notes.lines) > 15 and player.random.random() < 0.25:
                amendments += amend_at_random(player, campaign, notes, secrets)
                assert campaign.scope().state == notes.typed_afresh()
        assert amendments > 5
        assert ask(campaign).audit().ok

        with Campaign.create(tmp_path / "fresh.greffier", game, "Title") as fresh:
            for number, line in notes.lines:
                fresh.submit(line, dice=Recorded(notes.throws.get(number, {})))
            for key in ("characters", "table", "contexts", "order", "round", "session"):
                assert api.status(campaign)[key] == api.status(fresh)[key]
            for players in (False,) if secrets else (False, True):
                assert story_of(campaign, players) == story_of(fresh, players)


def leaves_players_their_former_view(history):
    """Whether a secret amendment bears on an entry that has other readers, or on a heading."""
    remarks = history.remarks
    for by, remark in remarks.all:
        # What an amendment made impossible stays void, even once it is impossible itself.
        stands = by not in remarks.voided or remarks.voided.get(remark.entry) == by
        if by in remarks.amendments and stands and history.is_secret(by):
            lines = [history.entry(n).command.line for n in (by, remark.entry)]
            changes_it = isinstance(remark, Replaced | Affected | Voided)
            readers = history.readers(remark.entry)
            if changes_it and common_readers(readers, history.readers(by)) != readers:
                return True
            if any(re.search("scene|session|cut", line) for line in lines):
                return True
    return False


def compare_for_players(game, seed, folder):
    """Return whether the players' stories could be compared. Fail if they differ."""
    player = Player(game, seed)
    setup = [*player.definitions(), *player.cast()]
    with (
        Campaign.create(folder / f"amended-{seed}.greffier", game, "Title") as campaign,
        Campaign.create(folder / f"fresh-{seed}.greffier", game, "Title") as fresh,
    ):
        notes = Notes(campaign.history())
        for line in (*setup, *(secretive_line(player) for _ in range(45))):
            if entry := player.enter(campaign, line):
                notes.rewritten().append((entry.number, line))
                notes.throws[entry.number] = throws_in(entry.events)
            # An amendment made in an aside is secret, and often keeps the stories from comparison.
            often = 0.04 if campaign.scope().state.table.has(ASIDE) else 0.16
            if len(notes.lines) > 15 and player.random.random() < often:
                amend_at_random(player, campaign, notes, True, secretive_line, len(setup))
                notes.typed_afresh()
        history = campaign.history()
        for number, line in notes.lines:
            readers = history.readers(history.remarks.versions(number)[-1])
            typed = fresh.submit(line, dice=Recorded(notes.throws.get(number, {}))).number
            rightful = fresh.history().readers(typed)
            assert common_readers(readers, rightful) == readers, f"#{number} has too many readers"
            if readers != rightful:  # secrecy never lifts by itself
                fresh.submit(f"hide {typed}")
                for key in readers:
                    fresh.submit(f"reveal {typed} --to {campaign.scope().state.subjects[key].name}")
        if leaves_players_their_former_view(history):
            return False
        for pc in (None, CAST[0]):
            assert story_of(campaign, True, pc) == story_of(fresh, True, pc)
        return True


@pytest.mark.long
@pytest.mark.parametrize("batch", seeds(4))
@pytest.mark.parametrize("game", games("ardeur"))
def test_players_read_an_amended_campaign_with_secrets_as_one_typed_correctly(
    game, batch, tmp_path
):
    compared = (n for n in range(30) if compare_for_players(game, 30 * batch + n, tmp_path))
    assert len(list(islice(compared, 2))) == 2


def test_an_amendment_nearby_does_not_tell_players_how_an_aside_ended(given):
    aside = "scene start Cellar --aside", "combat start", "scene start Street"
    table = given("drama", "character add Ana drama=3", "gain Ana drama 1", *aside)
    table.play('amend 3 "gain Ana drama 2"')
    told = story_of(table.campaign, players=True)
    assert "A scene begins: “Street”" in told and "ends" not in told
