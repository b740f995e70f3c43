"""The events and stored values that track time in play: sessions, scenes, combats and rounds."""

from collections.abc import Callable

from ledger.model.events import Event, Naming, Outcome
from ledger.model.marks import Mark, Span
from ledger.model.state import Subject

ROUND = Mark("round", int, lasts="combat")
ORDER = Mark("order", list[list[int]], lasts="combat")
ABSENT = Mark("absent", bool, lasts="scene")
AWAY = Mark("absent", bool, lasts="session")
"""Its player is not at the table tonight."""
ASIDE = Mark("aside", bool, lasts="scene")
SCENE = Mark("title", str, lasts="scene")


class SessionStarted(Event):
    """The event that a session of play began."""

    topic = "session-started.v1"
    number: int
    title: str = ""
    date: str = ""
    absent: tuple[int, ...] = ()


class SceneStarted(Event):
    """The event that a scene began."""

    topic = "scene-started.v1"
    title: str = ""
    absent: tuple[int, ...] = ()


class CombatStarted(Event):
    """The event that a combat began, with its first round."""

    topic = "combat-started.v1"


class RoundStarted(Event):
    """The event that a new round of a combat began."""

    topic = "round-started.v1"
    number: int


class Ended(Event):
    """The event that a span of play ended, such as a combat, a scene or a session."""

    topic = "ended.v1"
    span: Span


class Summarised(Event):
    """The event that the GM summed up a session: the one in which it lies, unless it names one."""

    topic = "summarised.v1"
    text: str
    session: int | None = None


class OrderSet(Event):
    """The event that the initiative order was set.

    Those who share a rank act together. `totals` has each rank's total, if it was rolled.
    """

    topic = "order-set.v1"
    order: tuple[tuple[int, ...], ...]
    rule: str
    totals: tuple[int, ...] = ()

    def outcome(self, name: Naming) -> Outcome:
        return {"order": [[name(key) for key in rank] for rank in self.order]}

    def subjects(self) -> list[int]:
        return [key for rank in self.order for key in rank]

    def among(self, stays: Callable[[int], bool]) -> "OrderSet":
        """Return the same order with only some characters, and no trace of the others."""
        ranks = [tuple(filter(stays, rank)) for rank in self.order]
        totals = tuple(total for total, rank in zip(self.totals, ranks, strict=False) if rank)
        return self.model_copy(update={"order": tuple(filter(None, ranks)), "totals": totals})


def order_of(table: Subject) -> list[list[int]]:
    """Return the initiative order, as a list of groups of character ids. Those in one group act at
    the same time.
    """
    return table.marked(ORDER) or []


def is_present(who: Subject) -> bool:
    """Return whether a character is absent from neither the scene nor the session."""
    return not (who.has(ABSENT) or who.has(AWAY))


def keeping(order: list[list[int]], stays: Callable[[int], bool]) -> list[list[int]]:
    """Filter an initiative order: keep the characters for which `stays` is true, and drop any group
    left empty.
    """
    return [kept for rank in order if (kept := list(filter(stays, rank)))]
