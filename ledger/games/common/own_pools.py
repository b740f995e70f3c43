"""The commands that define, change and retire the GM's own pools, such as hit points."""

import re
from typing import Annotated

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option, ValueType, spellings
from ledger.engine.game import Game
from ledger.engine.past import Scope
from ledger.engine.registry import games_for
from ledger.engine.values import (
    LABEL,
    NUMBER,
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
from ledger.games.common.own_balances import bring_to, follow_maxima, maxima_of, open_pools, settle
from ledger.games.common.sheets import meanings_in
from ledger.model import limits
from ledger.model.events import Adjusted, Retired
from ledger.model.names import find, is_gm, plain
from ledger.model.own_pools import MAX, POOL_KINDS, TABLE_POOL, OwnPool, is_table_pool
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import SQUAD, Score, Subject
from ledger.notation.groups import EVERYONE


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
    return read_number(text)


_MAXIMUM = ValueType("maximum", _read_maximum, spell=lambda most, _: str(most) or "none")
_MINIMUM = or_none(NUMBER, "")
SETTINGS = ("max", "min", "start", "reset", "empty", "full")
RESETS = {"scene": "", "session": "seance"}
_RESET = or_none(choice(RESETS), "")
_STATUS = or_none(named("status"), "")


class PoolDefinition(Command):
    """The base class of `pool add` and `pool set`, with a custom pool's settings as options.

    An option that is `None` was not given. One that is empty was given as `none`.
    """

    name: str
    max: Annotated[Score | None, Option(_MAXIMUM, "max, maximum")] = None
    min: Annotated[Score | None, Option(_MINIMUM, "min, minimum")] = None
    start: Annotated[Score | None, Option(ValueType("start", _read_start), "depart, debut")] = None
    reset: Annotated[str | None, Option(_RESET, "retour, recharge")] = None
    empty: Annotated[str | None, Option(_STATUS, "vide")] = None
    full: Annotated[str | None, Option(_STATUS, "plein, pleine")] = None

    def settings(self) -> dict[str, Score | None]:
        """Return the pool settings that the command gives, with `None` for each that it removes."""
        given = {key: vars(self)[key] for key in SETTINGS}
        return {key: None if v == "" else v for key, v in given.items() if v is not None}

    def write(self, draft: Draft, definition: Subject) -> OwnPool:
        """Store the command's settings in a custom pool's definition, check that they agree, and
        return the pool.
        """
        write_definition(draft, definition, self.settings())
        pool = OwnPool.of(definition)
        if is_table_pool(definition.card) and isinstance(pool.max, str):
            raise BadUsage("usage.maximum", "table", text=pool.max)
        if isinstance(pool.max, int) and pool.min >= pool.max:
            raise Refused("pool.floor", least=pool.min, most=pool.max)
        if isinstance(self.start, int) and self.start < pool.min:
            if not pool.min:
                require_amount(self.start, least=0)
            raise Refused("pool.start", "low", start=self.start, least=pool.min)
        if pool.max is None and (pool.full or pool.start == MAX):
            raise BadUsage("usage.needs", one="full" if pool.full else "start max", other="max")
        if isinstance(pool.max, int) and isinstance(pool.start, int) and pool.start > pool.max:
            raise Refused("pool.start", start=pool.start, most=pool.max)
        for game in games_for(draft):
            require_no_clash(pool, game)
        return pool


class AddPool(PoolDefinition):
    """The command that defines a pool of the GM's own, for every character or for the table."""

    topic = "command.table.pool_add.v1"
    french = "reserve ajouter, jauge ajouter"

    name: Annotated[str, Argument(LABEL)]
    table: Annotated[bool, Flag("commune")] = False

    def decide(self, draft: Draft) -> None:
        require_plain_name(self.name)
        if self.table:
            _require_nobody_named(draft, self.name)
        definition = define(draft, TABLE_POOL if self.table else "pool", self.name, limits.POOLS)
        pool = self.write(draft, definition)
        for who in _holders_of(draft, definition):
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
        definition = _definition_named(draft, self.name)
        cast = [(who, maxima_of(draft, who)) for who in _holders_of(draft, definition)]
        pool = self.write(draft, definition)
        for who, former in cast:
            if who.pool(pool.name) < pool.min:
                bring_to(draft, who, pool.name, pool.min, "pool.minimum")
            follow_maxima(draft, who, former)


class RetirePool(Command):
    """The command that takes one of the GM's own pools out of play, and frees its name.

    Its balances are closed at 0, so that a later pool of that name starts afresh.
    """

    topic = "command.table.pool_retire.v1"
    french = "reserve retirer, jauge retirer"

    name: Annotated[str, Argument(named("own-pool"))]

    def decide(self, draft: Draft) -> None:
        definition = _definition_named(draft, self.name)
        pool = definition.name
        for move in () if is_table_pool(definition.card) else draft.in_play("move"):
            if _mentions(move, pool):
                raise Refused("pool.used", own=pool, move=move.name)
        for who in (holders := _holders_of(draft, definition)):
            if balance := who.pool(pool):
                rule = "pool.retire"
                draft.emit(Adjusted(subject=who.id, pool=pool, before=balance, after=0, rule=rule))
        draft.emit(Retired(subject=definition.id))
        for who in holders:
            settle(draft, who)


def _definition_named(draft: Draft, typed: str) -> Subject:
    pools = {each.name: each.id for kind in POOL_KINDS for each in draft.in_play(kind)}
    draft.named.add(key := find(typed, pools, "own-pool"))
    return draft.subject(key)


def _holders_of(draft: Draft, definition: Subject) -> list[Subject]:
    """Return those who have a balance in a pool: every character, or the pool itself."""
    return [definition] if is_table_pool(definition.card) else list(draft.in_play())


def _mentions(move: Subject, pool: str) -> bool:
    """Return whether a move's formula, costs or consequences name a pool."""
    parts = (
        f"{key.partition(':')[2]} {value}"
        for key, value in move.sheet.items()
        if not key.startswith(("band:", "natural:"))
    )
    return any(re.search(rf"(?<!\w){re.escape(plain(pool))}(?!\w)", plain(p)) for p in parts)


def _require_nobody_named(draft: Draft, name: str) -> None:
    """Refuse, for a pool of the table, a name that stands for a character or a group."""
    taken = {plain(n) for who in draft.in_play() for n in (*who.names(), who.marked(SQUAD) or "")}
    if is_gm(name) or plain(name) in (*taken, *EVERYONE):
        raise Refused("name.taken", name=name, what="character")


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
