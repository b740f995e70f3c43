"""Moves: named rolls that the GM defines, each with a formula, a cost, ranges of results and their
effects.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple, Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option, ValueType, spellings
from ledger.engine.past import Scope
from ledger.engine.registry import game_for
from ledger.engine.values import named, read_name, read_number, read_pair, require_amount
from ledger.games.common.definitions import (
    define,
    is_nothing,
    or_none,
    require_plain_name,
    write_definition,
)
from ledger.games.common.formulas import dice_in, parse_formula, parse_sum, reads_as_dice, values_in
from ledger.games.free.bands import Band, Natural, by_priority, in_order, require_apart
from ledger.games.free.consequences import Consequence
from ledger.model import limits
from ledger.model.dice import faces_of
from ledger.model.names import find, plain
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Score, Subject

VERDICTS = {"success": "succes, reussite", "failure": "echec"}
"""What `--then` may name beside a band, if the move has something to succeed against."""
TEXTS = ("formula", "vs", "under", "takes", "no-dice")
"""The keys of a move's sheet that hold one text each."""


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
    takes: str = ""
    """The word that stands, in its formulas, for the sum of what is given at the roll."""
    no_dice: str = ""
    naturals: tuple[Natural, ...] = ()

    @classmethod
    def of(cls, definition: Subject) -> Self:
        """Build a move (a named roll) from its stored definition."""
        formula, vs, under, takes, no_dice = (str(definition.sheet.get(k, "")) for k in TEXTS)
        costs = {pool: int(cost) for pool, cost in sorted(definition.named("cost").items())}
        bands = in_order(Band.read(f"{k}={v}") for k, v in definition.named("band").items())
        naturals = by_priority(
            Natural.read(f"{faces}={label}") for faces, label in definition.named("natural").items()
        )
        consequences = tuple(
            Consequence(key.partition("=")[0], key.partition("=")[2], change)
            for key, change in sorted(definition.named("then").items())
        )
        name = definition.name
        return cls(name, formula, vs, under, costs, bands, consequences, takes, no_dice, naturals)

    @property
    def labels(self) -> list[str]:
        """The labels of its bands and its naturals."""
        return [*(band.label for band in self.bands), *(each.label for each in self.naturals)]

    def names_read(self) -> list[str]:
        """Return the names of the scores and the pools that its formulas read."""
        texts = [self.formula, self.vs, self.under, self.no_dice]
        texts += (end for band in self.bands for end in band.formulas)
        texts += (consequence.formula for consequence in self.consequences)
        return [name for name in _names_in(texts) if plain(name) != plain(self.takes)]


def _names_in(texts: Iterable[str]) -> list[str]:
    values = (value for text in texts if text for value in values_in(parse_formula(text)))
    return [value for value in values if isinstance(value, str)]


def _read_move_name(text: str, _: Scope) -> str:
    if reads_as_dice(name := read_name(text)):
        raise BadUsage("usage.name", text=name)
    return name


def _read_word(text: str, _: Scope) -> str:
    word = read_name(text)
    if not re.fullmatch(r"[^\W\d_][\w'’ -]*", word) or _names_in([word]) != [word]:
        raise BadUsage("usage.name", text=word)
    return word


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


FORMULA = ValueType("formula", _read_formula)
TARGET = ValueType("target", _read_target)
VS, UNDER = Option(TARGET, "contre, difficulte, dc, dd"), Option(TARGET, "sous")
_COST = or_none(ValueType("cost", _read_cost, spell=lambda cost, _: "{}={}".format(*cost)))
_BAND = or_none(
    ValueType("band", lambda text, _: Band.read(text), spell=lambda b, _: f"{b.totals}={b.label}")
)
_THEN = or_none(
    ValueType("consequence", lambda text, _: Consequence.read(text), spell=lambda c, _: c.spelt())
)
_NATURAL = or_none(
    ValueType("natural", lambda t, _: Natural.read(t), spell=lambda n, _: f"{n.listed}={n.label}")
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
    takes: Annotated[str, Option(ValueType("word", _read_word), "prend")] = ""
    natural: Annotated[tuple[Natural | None, ...], Option(_NATURAL, "naturel", many=True)] = ()
    no_dice: Annotated[str, Option(FORMULA, "sans-des")] = ""

    def write(self, draft: Draft, definition: Subject) -> None:
        """Store in a named roll's definition the parts that the command gives, such as its formula
        or its costs.

        Each replaces the former part whole.
        """
        require_apart(bands := tuple(filter(None, self.band)))
        limits.require_within("bands", len(self.natural), limits.BANDS)
        parts: dict[str, Score | None] = {"formula": self.formula} if self.formula else {}
        if self.vs or self.under:  # either one replaces both
            parts |= {"vs": _unless_none(self.vs), "under": _unless_none(self.under)}
        for key, text in (("takes", self.takes), ("no-dice", self.no_dice)):
            if text:
                parts[key] = _unless_none(text)
        write_definition(draft, definition, parts)
        formulas = [str(text) for text in parts.values() if text]
        formulas += (end for band in bands for end in band.formulas)
        _name_pools(draft, [*formulas, *(each.formula for each in self.then if each)])
        if self.cost:
            costs = [(_pool(draft, pool), cost) for pool, cost in filter(None, self.cost)]
            _replace(draft, definition, "cost", costs)
        if self.band:
            _replace(draft, definition, "band", [(band.totals, band.label) for band in bands])
        if self.natural:
            naturals = [(each.listed, each.label) for each in self.natural if each]
            _replace(draft, definition, "natural", naturals)
        labels = list(labels_of(Move.of(definition)))
        if self.then:
            consequences = [
                (f"{find(label, labels, 'band')}={_pool(draft, pool)}", change)
                for label, pool, change in filter(None, self.then)
            ]
            _replace(draft, definition, "then", consequences)
        _require_sound(Move.of(definition))


class AddMove(MoveDefinition):
    """The command that defines a move, which is a named roll."""

    topic = "command.free.move_add.v1"
    french = "action ajouter"

    name: Annotated[str, Argument(ValueType("label", _read_move_name))]
    formula: Annotated[str, Argument(FORMULA)]

    def decide(self, draft: Draft) -> None:
        require_plain_name(self.name)
        self.write(draft, define(draft, "move", self.name, limits.MOVES, self.game))


class SetMove(MoveDefinition):
    """The command that changes the definition of a move, which is a named roll."""

    topic = "command.free.move_set.v1"
    french = "action modifier"

    name: Annotated[str, Argument(named("move"))]
    formula: Annotated[str, Argument(FORMULA)] = ""

    def check_fields(self) -> None:
        texts = (self.formula, self.vs, self.under, self.takes, self.no_dice)
        if not any((*texts, self.cost, self.band, self.natural, self.then)):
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


def _unless_none(text: str) -> str | None:
    return text if text and not is_nothing(text) else None


def labels_of(move: Move) -> Iterator[tuple[str, str]]:
    """Yield each spelling of a result that a move's consequence may follow, with its label."""
    yield from ((label, label) for label in move.labels)
    if move.vs or move.under:
        taken = set(map(plain, move.labels))
        yield from (pair for pair in spellings(VERDICTS) if pair[0] not in taken)


def _require_sound(move: Move) -> None:
    """Refuse a move of which a part could never apply."""
    for consequence in move.consequences:
        if consequence.label not in dict(labels_of(move)).values():
            raise Refused("free.consequence", label=consequence.label)
    dice = dice_in(parse_formula(move.formula)) if move.naturals else []
    faces = {face for group in dice for face in faces_of(group.reading.sides)}
    if lacking := [face for each in move.naturals for face in each.faces if face not in faces]:
        raise Refused("free.natural", face=lacking[0], formula=move.formula)
    names = move._replace(takes="").names_read() if move.takes else []
    if move.takes and not any(_is_in(move.takes, name) for name in names):
        raise Refused("free.move", "takes", word=move.takes)


def _is_in(word: str, name: str) -> bool:
    """Return whether a word is a name, or a part of it between hyphens or spaces."""
    return f" {plain(word.replace('-', ' '))} " in f" {plain(name.replace('-', ' '))} "


def _name_pools(draft: Draft, formulas: Iterable[str]) -> None:
    """Note the pools that some formulas may read, so that a secret one keeps the entry secret."""
    names = _names_in(formulas)
    read = (pool for pool in draft.own_pools() if any(_is_in(pool.name, name) for name in names))
    draft.named.update(pool.id for pool in read)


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
