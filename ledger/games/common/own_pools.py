"""Custom resource pools, such as hit points, that the GM defines with `pool add` and `pool set`."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option, ValueType, spellings
from ledger.engine.game import Game
from ledger.engine.past import Scope
from ledger.engine.registry import game_for, games_for
from ledger.engine.values import (
    LABEL,
    choice,
    is_number,
    named,
    read_name,
    read_number,
    require_amount,
)
from ledger.games.common.definitions import (
    define,
    is_nothing,
    or_none,
    require_plain_name,
    write_definition,
)
from ledger.games.common.sheets import meanings_in
from ledger.model import limits
from ledger.model.marks import Mark, Span
from ledger.model.names import find, plain
from ledger.model.own_pools import HELD, MAX, OwnPool
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Score, Subject

_HELD = Mark("held", list[str])
"""The statuses that a character's pools hold, as against those given by hand."""


def _read_maximum(text: str, _: Scope) -> Score:
    if is_number(text):
        require_amount(most := read_number(text))
        return most
    if not read_name(text)[0].isalpha() or set(text) & set("+*/=:"):
        raise BadUsage("usage.maximum", text=text)
    return "" if is_nothing(text) else read_name(text)


def _read_start(text: str, _: Scope) -> Score:
    if plain(text) in (MAX, "maximum", "full", "plein", "pleine"):
        return MAX
    if not is_number(text):
        raise BadUsage("usage.start", text=text)
    require_amount(start := read_number(text), least=0)
    return start


_MAXIMUM = ValueType("maximum", _read_maximum, spell=lambda most, _: str(most) or "none")
RESETS = {"scene": "", "session": "seance"}
_RESET = or_none(choice(RESETS), "")
_STATUS = or_none(named("status"), "")


class PoolDefinition(Command):
    """The base class of `pool add` and `pool set`, with a custom pool's settings as options.

    An option that is `None` was not given. One that is empty was given as `none`.
    """

    name: str
    max: Annotated[Score | None, Option(_MAXIMUM, "max, maximum")] = None
    start: Annotated[Score | None, Option(ValueType("start", _read_start), "depart, debut")] = None
    reset: Annotated[str | None, Option(_RESET, "retour, recharge")] = None
    empty: Annotated[str | None, Option(_STATUS, "vide")] = None
    full: Annotated[str | None, Option(_STATUS, "plein, pleine")] = None

    def settings(self) -> dict[str, Score | None]:
        """Return the pool settings that the command gives, with `None` for each that it removes."""
        given = {key: vars(self)[key] for key in ("max", "start", "reset", "empty", "full")}
        return {key: None if v == "" else v for key, v in given.items() if v is not None}

    def write(self, draft: Draft, definition: Subject) -> OwnPool:
        """Store the command's settings in a custom pool's definition, check that they agree, and
        return the pool.
        """
        write_definition(draft, definition, self.settings())
        pool = OwnPool.of(definition)
        if pool.max is None and (pool.full or pool.start == MAX):
            raise BadUsage("usage.needs", one="full" if pool.full else "start max", other="max")
        if isinstance(pool.max, int) and isinstance(pool.start, int) and pool.start > pool.max:
            raise Refused("pool.start", start=pool.start, most=pool.max)
        for game in games_for(draft):
            require_no_clash(pool, game)
        return pool


class AddPool(PoolDefinition):
    """The command that defines a pool of the GM's own, and opens it for every character."""

    topic = "command.table.pool_add.v1"
    french = "reserve ajouter, jauge ajouter"

    name: Annotated[str, Argument(LABEL)]

    def decide(self, draft: Draft) -> None:
        require_plain_name(self.name)
        pool = self.write(draft, define(draft, "pool", self.name, limits.POOLS))
        for who in draft.in_play():
            open_pools(draft, who, [pool], {})


class SetPool(PoolDefinition):
    """The command that changes the definition of one of the GM's own pools."""

    topic = "command.table.pool_set.v1"
    french = "reserve modifier, jauge modifier"

    name: Annotated[str, Argument(named("own-pool"))]

    def check_fields(self) -> None:
        if not self.settings():
            raise BadUsage("usage.unchanged")

    def decide(self, draft: Draft) -> None:
        known = find(self.name, {pool.name: pool for pool in draft.own_pools()}, "own-pool")
        draft.named.add(known.id)
        cast = [(who, maxima_of(draft, who)) for who in draft.in_play()]
        self.write(draft, draft.subject(known.id))
        for who, former in cast:
            follow_maxima(draft, who, former)


def require_no_clash(pool: OwnPool, game: Game) -> None:
    """Refuse a pool whose name or statuses are already words of the game's rules."""
    if plain(pool.name) in meanings_in(game):
        raise Refused("name.taken", "rules", name=pool.name, game=game.name)
    for status in filter(None, (pool.empty, pool.full)):
        if is_status_of(game, status):
            raise Refused("name.taken", "rules", name=status, game=game.name)


def is_status_of(game: Game, status: str) -> bool:
    """Return whether a status is one that the game's rules define."""
    typed = plain("".join(status.partition(":")[:2])).replace(" ", "-")
    return typed in dict(spellings(game.statuses))


def pool_meant(draft: Draft, who: Subject, typed: str) -> tuple[str, OwnPool | None]:
    """Look up a pool by its typed name. Return its full name, and its definition if the GM defined
    it.
    """
    own = {pool.name: pool for pool in draft.own_pools()}
    name = game_for(draft, who.card.system).pool_named(typed, list(own))
    if name in own:
        draft.named.add(own[name].id)
    return name, own.get(name)


def open_pools(
    draft: Draft, who: Subject, pools: Iterable[OwnPool], given: Mapping[str, int]
) -> None:
    """Give a character an opening balance in each of these pools: the one `given`, or the pool's
    default.
    """
    for pool in pools:
        balance, most = given.get(pool.name, pool.opening(who) or 0), pool.maximum(who)
        if most is not None and balance > most:
            raise Refused(
                "sheet.maximum", name=who.name, pool=pool.name, balance=balance, most=most
            )
        draft.gain(who, pool.name, balance, "pool.opening")
    settle(draft, who)


def maxima_of(draft: Draft, who: Subject) -> dict[str, int | None]:
    """Return the character's maximum in each of the GM's own pools, or `None` if it has none."""
    return {pool.name: pool.maximum(who) for pool in draft.own_pools()}


def follow_maxima(draft: Draft, who: Subject, former: Mapping[str, int | None]) -> None:
    """Adjust a character's balances in custom pools whose maximum has changed. `former` has the old
    maxima.

    A balance comes down to a maximum that was lowered. An empty pool that starts full is filled
    when it first gets a maximum.
    """
    for pool in draft.own_pools():
        was, most, balance = former[pool.name], pool.maximum(who), who.pool(pool.name)
        if most is None:
            continue
        if was is None and pool.start == MAX and not balance:
            draft.gain(who, pool.name, most, "pool.opening")
        elif balance > most and (was is None or most < was):
            draft.lose(who, pool.name, balance - most, "pool.maximum")
    settle(draft, who)


def settle(draft: Draft, who: Subject) -> None:
    """Update the statuses that a character gets automatically when a custom pool is empty
    or full.
    """
    pools = draft.own_pools()
    held = sorted({status for pool in pools for status in pool.statuses(who)})
    for status in who.marked(_HELD) or ():
        if status not in held:
            draft.lift_status(who, status, HELD)
    for status in held:
        draft.set_status(who, status, HELD)
    draft.mark(who, _HELD, held or None)


def reset_pools(draft: Draft, span: Span) -> None:
    """Restore the starting balance of each custom pool that is set to reset at a new scene or
    session.
    """
    pools = [pool for pool in draft.own_pools() if pool.reset == span]
    for who in draft.in_play() if pools else ():
        for pool in pools:
            if (start := pool.opening(who)) is not None:
                move = draft.gain if start > who.pool(pool.name) else draft.lose
                move(who, pool.name, abs(start - who.pool(pool.name)), "pool.reset")
        settle(draft, who)
