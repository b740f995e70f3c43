"""The three projections that the README names: the pools, hors-jeu and the debts."""

import pytest

from ledger import Campaign
from projections.debts import Debts
from projections.hors_jeu import HorsJeu
from projections.pools import Pools
from tests.support import ask


def projected(table, kind, players=False):
    return ask(table.campaign, players).narrator.view.projection(kind)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("players", [False, True])
def test_the_pools_rebuild_each_balance_that_the_reader_knows(examples, players):
    for path in examples.values():
        with Campaign.open(path) as campaign:
            view = ask(campaign, players).narrator.view
            pools, cast = view.projection(Pools), list(view.state().in_play("character"))
            rebuilt = [{p: n for p, n in pools.balances(who.id).items() if n} for who in cast]
            assert rebuilt == [who.pools for who in cast] and any(rebuilt)


def test_a_debt_runs_from_its_first_point_to_its_last_repayment(given):
    table = given("drama", "character add Ana", "die Ana", "revive Ana now")
    [debt] = projected(table, Debts).all()
    assert (debt.since, debt.owed, debt.cleared) == (4, 10, None)
    [debt] = projected(table.play("gain Ana drama 12"), Debts).all()
    assert (debt.owed, debt.cleared) == (0, 5)
    [debt] = projected(table.play("undo"), Debts).all()
    assert (debt.since, debt.owed) == (4, 10)


def test_a_spell_that_an_amendment_annulled_resumes_when_that_is_taken_back(given):
    table = given("ardeur", "character add Ana theme:Combat=9", "character add Ben theme:Combat=1")
    table.play("act Ana Combat --against Ben", "react Ben Combat", "take drain")
    spells = [projected(table, HorsJeu).spells()]
    spells += [projected(table.play(line), HorsJeu).spells() for line in ("void 6", "undo")]
    told = [[(each.began, each.ended, bool(each.annulled)) for each in s] for s in spells]
    assert told == [[(6, None, False)], [(6, 7, True)], [(6, None, False)]]
