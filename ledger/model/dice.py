"""The sources of dice results: typed by the GM, drawn at random, or taken from the record.

The rules are handed one, and have no randomness of their own.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Protocol

from ledger.model.events import Event, Origin, Rolled
from ledger.model.records import Model
from ledger.model.refusals import Refused

FATE = -3
"""Stands for a Fate die wherever a die is given by its number of sides."""


def faces_of(sides: int) -> range:
    """Return the faces that a die can show."""
    return range(-1, 2) if sides == FATE else range(1, sides + 1)


def die_name(sides: int) -> str:
    """Return a die's name, such as `d6` or `dF`."""
    return "dF" if sides == FATE else f"d{sides}"


def dice_names(dice: Iterable[int]) -> str:
    """Return a description of some dice, such as `2 d6 + 1 d4`."""
    return " + ".join(f"{len(list(run))} {die_name(sides)}" for sides, run in groupby(dice))


class Throw(Model):
    """The dice results for one option such as `--dice`, and where they came from. `sides` is 0 if
    the kind of die is not known yet.
    """

    faces: tuple[int, ...]
    origin: Origin = "typed"
    sides: int = 0
    source: int | None = None
    secret: bool = False
    sources: tuple[int, ...] = ()
    """The imported roll that each face came from, if there are several."""
    mixed: tuple[int, ...] = ()
    """The number of sides behind each face, if the dice are not all of one kind."""

    def dice(self) -> tuple[int, ...]:
        """Return the number of sides of the die behind each face."""
        return self.mixed or (self.sides,) * len(self.faces)


class Dice(Protocol):
    """The interface of a source of dice results, which the rules call whenever they roll."""

    @property
    def exact(self) -> bool:
        """Whether giving more dice results than are needed is an error. When rerunning, the extra
        ones are ignored.
        """

    def throw(self, slot: str, dice: Sequence[int], typed: Throw | None, may_grow: bool) -> Throw:
        """Return a result for each die in `dice`, which lists their numbers of sides.

        `slot` names the option, such as `--dice`, and `typed` has any results that the GM typed in
        it. If the roll `may_grow`, its faces may call for more dice than these.
        """


def draw_face(sides: int) -> int:
    """Return a random number from 1 to `sides`."""
    from secrets import randbelow  # most commands draw nothing

    return randbelow(sides) + 1


@dataclass
class Drawn:
    """A source of dice that draws at random whatever was not typed.

    It remembers what it drew, so that a decision retried after a race has the same faces, in the
    same order.
    """

    draw: Callable[[int], int] = draw_face
    drawn: dict[tuple[str, int], list[int]] = field(default_factory=dict)
    exact = True

    def throw(self, slot: str, dice: Sequence[int], typed: Throw | None, may_grow: bool) -> Throw:
        if typed:
            return typed
        for sides, count in Counter(dice).items():
            faces, known = faces_of(sides), self.drawn.setdefault((slot, sides), [])
            known.extend(faces[self.draw(len(faces)) - 1] for _ in range(count - len(known)))
        left = {sides: iter(self.drawn[slot, sides]) for sides in dice}
        return Throw(faces=tuple(next(left[sides]) for sides in dice), origin="drawn")


class TypedOnly:
    """A source of dice that refuses any roll whose faces were not typed."""

    exact = True

    def throw(self, slot: str, dice: Sequence[int], typed: Throw | None, may_grow: bool) -> Throw:
        if not typed:
            raise Refused("dice.missing", option=slot, dice=dice_names(dice))
        return typed


@dataclass(slots=True)
class Recorded:
    """A source of dice that repeats an entry's recorded results when its command is rerun. It
    never draws at random.
    """

    throws: Mapping[str, Throw]
    exact = False

    def throw(self, slot: str, dice: Sequence[int], typed: Throw | None, may_grow: bool) -> Throw:
        known = self.throws.get(slot)
        has_spare = typed and known and len(known.mixed) == len(typed.faces) > len(dice)
        if typed and known and has_spare and (typed.faces == known.faces or not may_grow):
            # A die fewer must not hand its face to a die of another kind. Other faces of a roll
            # that may grow can have exploded elsewhere, so the recorded kinds are not theirs.
            return typed.model_copy(update={"mixed": typed.mixed or known.mixed})
        if not (throw := typed or known):
            raise Refused("dice.missing", "rerun", option=slot, dice=dice_names(dice))
        return throw


def throws_in(events: Iterable[Event]) -> dict[str, Throw]:
    """Collect the dice results from some events, keyed by the name of their option, such
    as `dice`.
    """
    throws: dict[str, Throw] = {}
    kinds: dict[str, tuple[int, ...]] = {}
    for event in events:
        if isinstance(event, Rolled):
            earlier = throws[event.slot].faces if event.slot in throws else ()
            dice = kinds[event.slot] = kinds.get(event.slot, ()) + (event.sides,) * len(event.faces)
            throws[event.slot] = Throw(
                faces=earlier + event.faces,
                origin=event.origin,
                source=event.source,
                mixed=dice if len(set(dice)) > 1 else (),
            )
    return throws


def imports_of(dice: Throw | Rolled) -> list[int]:
    """Return the numbers of the rolls, imported from a chat log, that these dice results
    came from.
    """
    return list(dict.fromkeys(dice.sources or filter(None, [dice.source])))


def of_kinds(dice: Sequence[int]) -> dict[str, object]:
    """Return the values of `Throw.sides` and `Throw.mixed` that describe these dice."""
    return {"sides": 0, "mixed": tuple(dice)} if len(set(dice)) > 1 else {"sides": dice[0]}


def joined(throws: Sequence[Throw]) -> Throw:
    """Merge several rolls imported from a chat log into one set of dice results. Refuse a roll that
    is given twice.
    """
    first, *others = throws
    for place, throw in enumerate(others, 1):
        if any(earlier.source == throw.source for earlier in throws[:place]):
            raise Refused("dice.used", "twice", roll=throw.source)
    sources = tuple(throw.source for throw in throws for _ in throw.faces) if others else ()
    faces = tuple(face for throw in throws for face in throw.faces)
    secret = any(throw.secret for throw in throws)
    kinds = of_kinds([sides for throw in throws for sides in throw.dice()])
    return first.model_copy(update={"faces": faces, "sources": sources, "secret": secret, **kinds})
