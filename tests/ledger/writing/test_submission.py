"""The door for writing checks a command however it was built."""

import pytest

from ledger import Campaign, Refused
from ledger.engine.registry import GAMES
from ledger.games.ardeur.contexts import AddContext
from ledger.games.ardeur.opposition import Act, Take
from ledger.games.common.amendments import Undo, Void
from ledger.games.common.characters import AddCharacter, RenameCharacter, SetCharacter
from ledger.games.common.clock import EndEpisode, Note, StartSession
from ledger.games.common.house_rules import Init, SetRule
from ledger.games.common.imports import Import
from ledger.games.common.pools import Gain, Reconcile
from ledger.games.common.remarking import Correct
from ledger.games.common.rewordings import Amend
from ledger.games.common.secrecy import Hide
from ledger.games.drama.rolls import Roll
from ledger.model.dice import Throw
from ledger.notation.parser import parse, words_of
from tests.random_play import Player
from tests.support import ask

ZOE, GONE, ALEX = 2, 3, 4
CAST = (
    "character add Zoé ardeur=3",
    "character add Gone",
    "character add Alex --system drama",
    "character retire Gone",
)
BAD = [
    (Gain(who=ZOE, pool="ardeur", amount=10**15), "limit.amount"),
    (Gain(who=ZOE, pool="ardeur", amount=-1), "pool.amount"),
    (Gain(who=ZOE, pool="", amount=1), "usage.empty"),
    (Gain(who=99, pool="ardeur", amount=1), "name.unknown"),
    (Gain(who=1, pool="ardeur", amount=1), "name.unknown"),
    (Gain(who=GONE, pool="ardeur", amount=1), "name.unknown"),
    (Gain.model_construct(who=ZOE, pool="ardeur", amount=1.5), "usage.number"),
    (Gain.model_construct(who=ZOE, pool="ardeur"), "usage.missing"),
    (AddCharacter(name=""), "usage.empty"),
    (AddCharacter(name="x" * 101), "limit.name"),
    (AddCharacter(name="Bo", system="chess"), "usage.choice"),
    (AddCharacter(name="Bo", values=(("", "1"),)), "usage.empty"),
    (AddCharacter.model_construct(name="Bo", values=7), "usage.line"),
    (RenameCharacter(who=ZOE, name=" "), "usage.empty"),
    (SetCharacter(who=ZOE, values=()), "usage.missing"),
    (Note(text=""), "usage.empty"),
    (Note(text="x" * 10_001), "limit.line"),
    (Note.model_construct(text="\ud800é"), "usage.encoding"),
    (Note(text="x", by="x" * 101), "limit.name"),
    (StartSession(date="2026-13-45"), "usage.date"),
    (StartSession(number=-1), "clock.session"),
    (EndEpisode(award=((ALEX, 10**15),)), "limit.amount"),
    (SetRule(key="nothing", value="1"), "name.unknown"),
    (Void(entries=(99,)), "entry.unknown"),
    (Void(entries=()), "usage.missing"),
    (Amend(entry=2, text="undo"), "void.line"),
    (Hide(entry=0), "entry.unknown"),
    (Correct(entry=2, who=ZOE, change=1, why="x"), "usage.empty"),
    (Correct(entry=2, who=ZOE, pool="ardeur", change=1), "usage.why"),
    (Act(who=ZOE), "usage.either"),
    (Act(who=ALEX, vs=1), "game.wrong"),
    (Take(advantage="boost"), "usage.context"),
    (AddContext(name="Fog", contributors=(99,)), "name.unknown"),
    (Roll(who=ALEX, first="1", dice=Throw(faces=(11,))), "dice.face"),
    (Roll(who=ALEX, first="1", dice=Throw(faces=())), "usage.faces"),
    (Roll(who=ALEX, first="1", dice=Throw(faces=(9,), source=5)), "dice.unknown"),
    (Init(system="drama", title="Again", rules={}), "usage.command"),
    (Import(rolls=()), "usage.command"),
]


@pytest.mark.parametrize(("command", "rule"), BAD, ids=[f"{c.verb}-{rule}" for c, rule in BAD])
def test_a_command_built_with_a_bad_value_is_refused(given, command, rule):
    campaign = given("ardeur", *CAST).campaign
    with pytest.raises(Refused) as refused:
        campaign.submit(command)
    assert (refused.value.rule, campaign.history().last) == (rule, 5)


def test_a_built_command_is_recorded_with_its_line(given):
    campaign = given("ardeur", *CAST).campaign
    entry = campaign.submit(Roll(who=ALEX, first="-1", dice=Throw(faces=(9,)), why="--secret"))
    assert entry.command.line == 'drama roll Alex -1 --why "--secret" --dice 9'
    assert (entry.secret, entry.header.why) == (False, "--secret")


def test_what_the_ledger_works_out_cannot_be_forged(given):
    table = given("ardeur", *CAST)
    table.campaign.submit(Reconcile(who=ZOE, pool="ardeur", amount=5, difference=900))
    assert table.pools("Zoé", "ardeur") == 5
    assert table.campaign.submit(Undo(entry=2)).header.about == (6,)
    drawn = Throw(faces=(10,), origin="drawn")
    table.campaign.submit(Roll(who=ALEX, first="1", dice=drawn))
    assert table.facts("rolled", "origin") == ["typed"]


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_any_command_reads_back_from_its_words(given, game):
    player, campaign = Player(game, 0), given(game).campaign
    campaign.record([*player.definitions(), *player.cast()])
    verbs = set()
    for _ in range(200):
        scope = campaign.scope()
        if entry := player.enter(campaign, player.line()):
            again = parse(words_of(entry.command, scope), scope)
            assert again.model_copy(update={"line": entry.command.line}) == entry.command
            verbs.add(entry.verb)
    assert len(verbs) > 12


@pytest.mark.parametrize("key", ["a1", 'é"}', "1"])
def test_a_repeated_key_records_once_whoever_sends_it(given, key):
    table = given("ardeur", *CAST)
    table.campaign.submit("note other", key=f"{key}0")
    first = table.campaign.submit("spend Zoé ardeur 2", key=key)
    with Campaign.open(table.path) as other:
        assert other.submit("spend Zoé ardeur 2", key=key) == first
    assert (first.number, table.status["entry"], table.pools("Zoé", "ardeur")) == (7, 7, 1)
    assert ask(table.campaign).audit().ok


def test_an_undo_is_refused_if_its_author_has_not_seen_the_last_entry(given):
    campaign = given("ardeur", *CAST).campaign
    assert campaign.submit("note rain", seen=3).number == 6
    with pytest.raises(Refused, match=r"void\.unseen"):
        campaign.submit("undo", seen=5)
    assert campaign.submit("undo", seen=6).header.about == (6,)
