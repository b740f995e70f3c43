"""Dice are handed to a decision, which has no randomness of its own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ledger.model.events import Event, Origin, Rolled
from ledger.model.records import Model
from ledger.model.refusals import Refused


class Throw(Model):
    """The faces given for one dice option. `sides` is 0 until a rule says which die it was."""

    faces: tuple[int, ...]
    origin: Origin = "typed"
    sides: int = 0
    source: int | None = None
    secret: bool = False
    sources: tuple[int, ...] = ()
    """Each face's, if they come from several imported rolls."""


class Dice(Protocol):
    @property
    def exact(self) -> bool:
        """Whether a surplus face is a mistake. A rerun drops it instead."""

    def throw(self, slot: str, sides: int, count: int) -> Throw:
        """Faces for a dice option that the command left out."""


def draw_face(sides: int) -> int:
    from secrets import randbelow  # most commands draw nothing

    return randbelow(sides) + 1


@dataclass
class Drawn:
    """Remembers what it drew, so that a decision retried after a race has the same faces."""

    draw: Callable[[int], int] = draw_face
    drawn: dict[tuple[str, int], list[int]] = field(default_factory=dict)
    exact = True

    def throw(self, slot: str, sides: int, count: int) -> Throw:
        faces = self.drawn.setdefault((slot, sides), [])
        faces.extend(self.draw(sides) for _ in range(count - len(faces)))
        return Throw(faces=tuple(faces[:count]), origin="drawn")


class TypedOnly:
    exact = True

    def throw(self, slot: str, sides: int, count: int) -> Throw:
        raise Refused("dice.missing", option=slot, count=count, sides=sides)


@dataclass(slots=True)
class Recorded:
    """The faces that an entry had. It never draws."""

    throws: Mapping[str, Throw]
    exact = False

    def throw(self, slot: str, sides: int, count: int) -> Throw:
        if slot not in self.throws:
            raise Refused("dice.missing", "rerun", option=slot, count=count, sides=sides)
        return self.throws[slot]


def throws_in(events: Iterable[Event]) -> dict[str, Throw]:
    throws: dict[str, Throw] = {}
    for event in events:
        if isinstance(event, Rolled):
            earlier = throws[event.slot].faces if event.slot in throws else ()
            throws[event.slot] = Throw(
                faces=earlier + event.faces, origin=event.origin, source=event.source
            )
    return throws


def checked_faces(throw: Throw, slot: str, sides: int, count: int, exact: bool) -> list[int]:
    given = len(throw.faces)
    if given < count or (exact and given > count):
        raise Refused("dice.count", option=slot, count=count, sides=sides, given=given)
    if throw.sides not in (0, sides):
        raise Refused("dice.face", "die", given=throw.sides, sides=sides)
    faces = [10 if (face, sides) == (0, 10) else face for face in throw.faces[:count]]
    for face in faces:
        if not 1 <= face <= sides:
            raise Refused("dice.face", face=face, sides=sides)
    return faces


def imports_of(dice: Throw | Rolled) -> list[int]:
    """The imported rolls that gave the faces."""
    return list(dict.fromkeys(dice.sources or filter(None, [dice.source])))


def joined(throws: Sequence[Throw]) -> Throw:
    """Several imported rolls of one kind of die, as one."""
    first, *others = throws
    for place, throw in enumerate(others, 1):
        if throw.sides != first.sides:
            raise Refused("dice.face", "die", given=throw.sides, sides=first.sides)
        if any(earlier.source == throw.source for earlier in throws[:place]):
            raise Refused("dice.used", "twice", roll=throw.source)
    sources = tuple(throw.source for throw in throws for _ in throw.faces) if others else ()
    faces = tuple(face for throw in throws for face in throw.faces)
    secret = any(throw.secret for throw in throws)
    return first.model_copy(update={"faces": faces, "sources": sources, "secret": secret})
