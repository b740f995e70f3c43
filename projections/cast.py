"""Who is in play and how each stands, as `status`, the prompt's bar and the exports show it."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.names import find
from ledger.rules import game_named
from ledger.rules.table.spans import order_of
from ledger.state import State, Subject
from projections.blocks import Table
from projections.games import teller_named
from projections.games.teller import order_line
from projections.voice import Voice


def cast_of(state: State, name: str | None = None) -> list[Subject]:
    """PCs first; or the one that `name` fits."""
    cast = sorted(state.in_play("character"), key=lambda who: who.card.npc)
    return [find(name, ((who.name, who) for who in cast), "character")] if name else cast


def order_in(state: State) -> str:
    return order_line(order_of(state.table), lambda key: state.subjects[key].name)


def awaited_in(state: State, voice: Voice) -> list[str]:
    systems = sorted({subject.card.system for subject in state.subjects.values()})
    return [line for system in systems for line in teller_named(system).awaited(state, voice)]


def balance_tables(cast: Iterable[Subject], voice: Voice, indent: int = 0) -> Iterator[Table]:
    """One table a game, with a column for each pool that matters."""
    by_system: dict[str, list[Subject]] = {}
    for who in cast:
        by_system.setdefault(who.card.system, []).append(who)
    for system, characters in by_system.items():
        pools = shown_pools(system, characters)
        rows = [
            (
                label_of(who, voice),
                *(gauge(who, pool, voice) for pool in pools),
                ", ".join(conditions(who, voice)),
            )
            for who in characters
        ]
        head = ("", *(voice.words.pool(pool, system) for pool in pools), "")
        yield Table(rows, head, right=range(1, len(pools) + 1), indent=indent)


def shown_pools(system: str, characters: Sequence[Subject]) -> list[str]:
    game, always = game_named(system), teller_named(system).always_shown
    usual = game.opening({})
    return [
        pool
        for pool in game.pools
        if pool in always or any(who.pool(pool) not in (0, usual.get(pool)) for who in characters)
    ]


def label_of(who: Subject, voice: Voice) -> str:
    return voice.words("word.npc", name=who.name) if who.card.npc else who.name


def gauge(who: Subject, pool: str, voice: Voice) -> str:
    if not voice.view.shows_balances(who.id):
        return "?"
    most = teller_named(who.card.system).maximum(who, pool)
    return str(who.pool(pool)) if most is None else f"{who.pool(pool)}/{most}"


def conditions(who: Subject, voice: Voice) -> list[str]:
    teller = teller_named(who.card.system)
    statuses = [teller.status(who, status, voice) for status in sorted(who.statuses)]
    return [*statuses, *teller.remarks(who, voice)]
