"""What holds of any campaign, shown on seeded random ones."""

from collections import Counter

import pytest

from ledger import Campaign
from ledger.games.orpheus.sheet import maximum, wounds
from ledger.model.events import FellShort, Gained, Lost, PoolMoved, Spent
from ledger.model.own_pools import own_pools
from ledger.storage import snapshots
from ledger.storage.archive import archive_lines
from tests.random_play import Player
from tests.support import ask, games, seeds


@pytest.fixture(scope="module", params=seeds(4))
def seed(request):
    return request.param


@pytest.fixture(scope="module", params=games("orpheus"))
def played(request, seed, tmp_path_factory):
    """A campaign, and its live state just after each entry."""
    game = request.param
    player = Player(game, seed)
    with (
        pytest.MonkeyPatch.context() as patch,
        Campaign.create(tmp_path_factory.mktemp("random") / "game.greffier", game) as campaign,
    ):
        patch.setattr(snapshots, "is_due", lambda state, rows: rows > 150)
        campaign.record([*player.definitions(), *player.cast()])
        states = {}
        for turn in range(300):
            before = campaign.receipt(), campaign.scope().state.copy()
            line = (
                "session start" if turn % 90 == 5 else "undo" if turn % 40 == 9 else player.line()
            )
            if entry := player.enter(campaign, line):
                states[entry.number] = campaign.scope().state.copy()
            else:
                assert (campaign.receipt(), campaign.scope().state) == before, line
        assert len(states) > 100
        yield campaign, states


def test_the_live_reopened_and_restored_states_are_equal(played, tmp_path):
    campaign, states = played
    history = campaign.history()
    archive = tmp_path / "archive.jsonl"
    lines = archive_lines(campaign.store.campaign, history.tip, history.rows())
    archive.write_text("\n".join(lines), "utf-8")
    with (
        Campaign.open(campaign.store.label) as reopened,
        Campaign.restore(archive, tmp_path / "restored.greffier") as restored,
    ):
        assert reopened.scope().state == restored.scope().state == states[history.last]
        assert restored.receipt() == campaign.receipt()


@pytest.mark.long
def test_the_state_at_an_entry_never_changes(played):
    campaign, states = played
    for number, state in states.items():
        assert campaign.history().until(number).state() == state


def test_every_entry_follows_from_the_rules_and_the_snapshots_from_the_entries(played):
    campaign, _ = played
    checked = campaign.verify(campaign.receipt())
    assert checked.ok and checked.snapshots > 2
    assert ask(campaign).audit().ok


def test_each_movement_starts_where_the_last_one_ended(played):
    balances = Counter()
    for entry in played[0].entries():
        for move in entry.all(PoolMoved):
            assert move.before == balances[move.subject, move.pool]
            balances[move.subject, move.pool] = move.after


def test_pools_stay_in_their_bounds(played):
    for state in played[1].values():
        floors = {pool.name: pool.min for pool in own_pools(state)}
        for pool in state.in_play("table-pool"):
            balance = pool.pool(pool.name)
            assert pool.number("min") <= balance <= pool.number("max", default=balance)
        for who in state.in_play("character"):
            assert all(who.pool(pool) >= floors.get(pool, 0) for pool in {*who.pools, *floors})
            assert not (who.pool("debt") and who.pool("drama"))
            assert wounds(who) <= 7
            assert all(n <= (maximum(who, pool) or n) for pool, n in who.pools.items())


def test_transfers_add_up(played):
    """What leaves one side reaches the other at the rule's rate, or is lost over a maximum."""
    for entry in played[0].entries():
        unpaid = sum(short.missing for short in entry.all(FellShort))
        falls = (*entry.all(Spent), *entry.all(Lost))
        taken = [m for m in falls if m.other and (m.change or m.rule == "pool.pay")]
        received = [gain for gain in entry.all(Gained) if gain.other]
        assert [(m.subject, m.other) for m in taken] == [(g.other, g.subject) for g in received]
        for move, gain in zip(taken, received, strict=True):
            paid, arrived = -move.change, gain.change + gain.excess
            if move.rule == "orpheus.give":
                assert paid in (arrived, 2 * arrived)
            elif move.rule == "orpheus.siphon":
                assert (paid, arrived) == (1, {"volonte": 1, "vitalite": 2}[gain.pool])
            elif move.rule == "pool.pay":
                assert (paid + unpaid, gain.excess) == (arrived, 0)
            else:
                assert paid == arrived
