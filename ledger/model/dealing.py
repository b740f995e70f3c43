"""Hands out the faces of one option, such as `--dice`, to the dice that the rules ask for."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ledger.model import limits
from ledger.model.dice import FATE, Dice, Throw, dice_names, die_name, faces_of
from ledger.model.refusals import Refused


class Wanted(NamedTuple):
    """One face that a rule asks for: whose die it is, of how many sides, and under which rule."""

    subject: int
    sides: int
    rule: str
    place: int
    """The die's place among those of its group, from 1."""
    throws_again: Callable[[Sequence[int]], bool] | None = None
    """Tells, from the faces that the die has shown, whether it is thrown once more."""
    is_extra: bool = False
    """Whether the die has shown a face already."""


class Dealt(NamedTuple):
    """A face, and its place in the throw that it came from."""

    face: int
    place: int


class Dealer:
    """Hands out faces in order, each once. It refuses too few, too many, or one that a die lacks.

    How many are needed may depend on the faces, as when a die explodes.
    """

    def __init__(self, source: Dice, slot: str, typed: Throw | None) -> None:
        self._source, self._slot, self._typed = source, slot, typed
        self.throw = Throw(faces=())
        self.opening: Sequence[Wanted] = ()
        """The dice that are needed whatever the faces."""
        self.served: list[Wanted] = []
        self.is_open_ended = False
        """Whether a face may call for more dice."""
        self._waiting: deque[Wanted] = deque()
        self._used: list[int] = []
        self._goes_by_kind = False

    def deal(self, dice: Sequence[Wanted], is_last: bool) -> list[list[Dealt]]:
        """Return the faces of each die. Unless this `is_last`, some may be left for a later call.

        No die is thrown again once that would make more than `limits.DICE` faces.
        """
        self._waiting.extend(dice)
        if not self.opening:
            self._open(dice, is_last)
        room, runs = limits.DICE - len(dice), []
        for die in dice:
            run = [self._next()]
            while room and die.throws_again and die.throws_again([each.face for each in run]):
                self._waiting.appendleft(die._replace(is_extra=True))
                run.append(self._next())
                room -= 1
            runs.append(run)
        if is_last:
            self._require_count()
        return runs

    def _kinds(self) -> list[int]:
        return [die.sides for die in (*self.served, *self._waiting)]

    def _open(self, dice: Sequence[Wanted], is_last: bool) -> None:
        self.opening, kinds = dice, self._kinds()
        self.is_open_ended = not is_last or any(die.throws_again for die in dice)
        throw = self.throw = self._source.throw(self._slot, kinds, self._typed, self.is_open_ended)
        # A throw may lack these kinds because the definition of its day had other dice.
        self._goes_by_kind = bool(throw.mixed) and Counter(kinds) <= Counter(throw.mixed)
        if throw.mixed and throw.origin == "imported" and not self._goes_by_kind:
            raise self._wrong_kinds()
        if not self.is_open_ended:
            self._require_count()

    def _next(self) -> Dealt:
        """Hand out a face to the next die that needs one, and return it."""
        die = self._waiting[0]
        sides = die.sides
        if len(self.throw.faces) < len(self.served) + len(self._waiting):  # it may draw more
            self.throw = self._source.throw(self._slot, self._kinds(), self._typed, True)
        throw, place = self.throw, self._place_of(die)
        if throw.sides not in (0, sides):
            case = "die" if throw.origin == "imported" else "signs"
            dice = dice_names(self._kinds())
            raise Refused("dice.face", case, given=die_name(throw.sides), dice=dice)
        self._used.append(place)
        self.served.append(self._waiting.popleft())
        return Dealt(_checked(throw.faces[place], sides), place)

    def _place_of(self, die: Wanted) -> int:
        """Return the index of the face that a die takes: the next of its kind, or the next."""
        if self._goes_by_kind:
            places = (place for place, kind in enumerate(self.throw.mixed) if kind == die.sides)
            if (found := next((p for p in places if p not in self._used), None)) is not None:
                return found
            if self.throw.origin == "imported":
                raise self._wrong_kinds()
            if die.is_extra or die in self.opening:  # the faces left are those of other dice
                raise Refused(
                    "dice.missing", "rerun", option=self._slot, dice=dice_names([die.sides])
                )
        place = max(self._used, default=-1) + 1
        if place >= len(self.throw.faces):
            raise self._wrong_count()
        return place

    def _require_count(self) -> None:
        spare = len(self.throw.faces) - len(self.served) - len(self._waiting)
        if spare < 0 or (spare and self._source.exact):
            raise self._wrong_count()

    def _wrong_count(self) -> Refused:
        is_short = len(self.throw.faces) < len(self._kinds())
        case = "again" if is_short and len(self._kinds()) > len(self.opening) else ""
        return Refused(
            "dice.count",
            "imported" if self.throw.origin == "imported" else case,
            option=self._slot,
            dice=dice_names(self._kinds()),
            given=len(self.throw.faces),
            wanted=(*self.served, *self._waiting),
        )

    def _wrong_kinds(self) -> Refused:
        return Refused("dice.face", "mixed", roll=self.throw.source, dice=dice_names(self._kinds()))


def _checked(face: int, sides: int) -> int:
    if face == 0 and sides in (10, 100):  # as printed on the die
        return sides
    if face not in faces_of(sides):
        raise Refused("dice.face", "fate" if sides == FATE else "", face=face, sides=sides)
    return face
