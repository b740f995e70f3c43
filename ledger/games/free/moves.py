"""Moves: named rolls that the GM defines, each with a formula, a cost, ranges of results and their
effects.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple, Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option, ValueType, spellings
from ledger.engine.past import Scope
from ledger.engine.registry import game_for
from ledger.engine.values import LABEL, named, read_name, read_number, read_pair, require_amount
from ledger.games.common.definitions import (
    define,
    is_nothing,
    or_none,
    require_plain_name,
    write_definition,
)
from ledger.games.common.formulas import has_dice, parse_formula, parse_sum
from ledger.games.free.bands import Band, require_apart
from ledger.model import limits
from ledger.model.names import find, plain
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Score, Subject

VERDICTS = {"success": "succes, reussite", "failure": "echec"}
"""What `--then` may name beside a band, if the move has something to succeed against."""


class Consequence(NamedTuple):
    """A change to a resource pool that is applied when a named roll gives the result `label`."""

    label: str
    pool: str
    change: int


class Move(NamedTuple):
    """A named roll that the GM defined: its formula, target number, costs, ranges of results and
    their effects.
    """

    name: str = ""
    formula: str = ""
    vs: str = ""
    under: str = ""
    costs: Mapping[str, int] = {}
    bands: tuple[Band, ...] = ()
    consequences: tuple[Consequence, ...] = ()

    @classmethod
    def of(cls, definition: Subject) -> Self:
        """Build a move (a named roll) from its stored definition."""
        formula, vs, under = (str(definition.sheet.get(k, "")) for k in ("formula", "vs", "under"))
        costs = {pool: int(cost) for pool, cost in sorted(definition.named("cost").items())}
        bands = (
            Band.read(f"{totals}={label}") for totals, label in definition.named("band").items()
        )
        consequences = (
            Consequence(key.partition("=")[0], key.partition("=")[2], int(change))
            for key, change in sorted(definition.named("then").items())
        )
        ranked = tuple(sorted(bands, key=lambda band: band.ends))
        return cls(definition.name, formula, vs, under, costs, ranked, tuple(consequences))


def _read_formula(text: str, _: Scope) -> str:
    parse_formula(text)
    return " ".join(text.split())


def _read_target(text: str, _: Scope) -> str:
    parse_sum(text)
    return " ".join(text.split())


def _read_cost(text: str, _: Scope) -> tuple[str, int]:
    pool, cost = read_pair(text)
    require_amount(read_number(cost))
    return pool, read_number(cost)


def _read_consequence(text: str, _: Scope) -> Consequence:
    if not (found := re.fullmatch(r"([^=]+)=([^=]+)([-+−–][0-9]+)", text)):
        raise BadUsage("usage.consequence", text=text)
    require_amount(abs(change := read_number(found[3])))
    return Consequence(read_name(found[1]), read_name(found[2]), change)


FORMULA = ValueType("formula", _read_formula)
TARGET = ValueType("target", _read_target)
VS, UNDER = Option(TARGET, "contre, difficulte, dc, dd"), Option(TARGET, "sous")
_COST = or_none(ValueType("cost", _read_cost, spell=lambda cost, _: "{}={}".format(*cost)))
_BAND = or_none(
    ValueType("band", lambda text, _: Band.read(text), spell=lambda b, _: f"{b.totals}={b.label}")
)
_THEN = or_none(
    ValueType("consequence", _read_consequence, spell=lambda then, _: "{}={}{:+}".format(*then))
)


class Targeted(Command):
    """The base class of commands that take a target number, with `--vs` or `--under`."""

    vs: Annotated[str, VS] = ""
    under: Annotated[str, UNDER] = ""

    def check_fields(self) -> None:
        if self.vs and self.under:
            raise BadUsage("usage.either", one="vs", other="under")


class MoveDefinition(Targeted):
    """The base class of `move add` and `move set`, which define and change a named roll."""

    name: str
    formula: str
    cost: Annotated[tuple[tuple[str, int] | None, ...], Option(_COST, "cout", many=True)] = ()
    band: Annotated[tuple[Band | None, ...], Option(_BAND, "palier, tranche", many=True)] = ()
    then: Annotated[tuple[Consequence | None, ...], Option(_THEN, "alors", many=True)] = ()

    def write(self, draft: Draft, definition: Subject) -> None:
        """Store in a named roll's definition the parts that the command gives, such as its formula
        or its costs.

        Each replaces the former part whole.
        """
        require_apart(bands := tuple(filter(None, self.band)))
        parts: dict[str, Score | None] = {"formula": self.formula} if self.formula else {}
        if self.vs or self.under:
            targets = {"vs": self.vs, "under": self.under}
            parts |= {key: x if x and not is_nothing(x) else None for key, x in targets.items()}
        write_definition(draft, definition, parts)
        words = f" {plain(re.sub(r'[-+−()]', ' ', ' '.join(map(str, parts.values()))))} "
        draft.named.update(
            pool.id
            for pool in draft.own_pools()
            if f" {plain(pool.name.replace('-', ' '))} " in words
        )
        if self.cost:
            costs = [(_pool(draft, pool), cost) for pool, cost in filter(None, self.cost)]
            _replace(draft, definition, "cost", costs)
        if self.band:
            _replace(draft, definition, "band", [(band.totals, band.label) for band in bands])
        labels = list(labels_of(Move.of(definition)))
        if self.then:
            consequences = [
                (f"{find(label, labels, 'band')}={_pool(draft, pool)}", change)
                for label, pool, change in filter(None, self.then)
            ]
            _replace(draft, definition, "then", consequences)
        for consequence in Move.of(definition).consequences:
            if consequence.label not in dict(labels).values():
                raise Refused("free.consequence", label=consequence.label)


class AddMove(MoveDefinition):
    """The command that defines a move, which is a named roll."""

    topic = "command.free.move_add.v1"
    french = "action ajouter"

    name: Annotated[str, Argument(LABEL)]
    formula: Annotated[str, Argument(FORMULA)]

    def decide(self, draft: Draft) -> None:
        require_plain_name(self.name)
        if _reads_as_dice(self.name):
            raise BadUsage("usage.name", text=self.name)
        self.write(draft, define(draft, "move", self.name, limits.MOVES, self.game))


class SetMove(MoveDefinition):
    """The command that changes the definition of a move, which is a named roll."""

    topic = "command.free.move_set.v1"
    french = "action modifier"

    name: Annotated[str, Argument(named("move"))]
    formula: Annotated[str, Argument(FORMULA)] = ""

    def check_fields(self) -> None:
        if not any((self.formula, self.vs, self.under, self.cost, self.band, self.then)):
            raise BadUsage("usage.unchanged")
        super().check_fields()

    def decide(self, draft: Draft) -> None:
        self.write(draft, move_named(draft, self.name))


def move_named(draft: Draft, typed: str) -> Subject:
    """Look up the definition of a move (a named roll) by its typed name, or refuse."""
    definition = find(typed, {move.name: move for move in draft.in_play("move")}, "move")
    draft.named.add(definition.id)
    return definition


def is_a_move(draft: Draft, typed: str) -> bool:
    """Return whether a text is the full name of a move, a named roll that the GM defined."""
    return any(plain(move.name) == plain(typed) for move in draft.in_play("move"))


def _reads_as_dice(name: str) -> bool:
    try:
        return has_dice(parse_formula(name))
    except Refused:
        return False


def labels_of(move: Move) -> Iterator[tuple[str, str]]:
    """Yield each spelling of a result that a move's consequence may follow, with its label."""
    yield from ((band.label, band.label) for band in move.bands)
    if move.vs or move.under:
        taken = {plain(band.label) for band in move.bands}
        yield from (pair for pair in spellings(VERDICTS) if pair[0] not in taken)


def _pool(draft: Draft, typed: str) -> str:
    own = {pool.name: pool.id for pool in draft.own_pools()}
    name = game_for(draft, AddMove.game).pool_named(typed, list(own))
    draft.named.add(own[name])
    return name


def _replace(
    draft: Draft,
    definition: Subject,
    family: str,
    given: Sequence[tuple[str, Score]],
) -> None:
    values: dict[str, Score | None] = dict.fromkeys(sorted(definition.named(family)))
    for key, value in given:
        if values.get(key) is not None:
            raise BadUsage("usage.twice", "key", text=key)
        values[key] = value
    write_definition(draft, definition, {f"{family}:{key}": v for key, v in values.items()})
