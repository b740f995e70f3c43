"""The events and stored values that track time in play: sessions, scenes, combats and rounds."""

from collections.abc import Callable, Iterable

from ledger.model.events import Event, Marked, Naming, Outcome
from ledger.model.marks import Mark, Span
from ledger.model.readers import EVERYONE, Readers
from ledger.model.records import Model
from ledger.model.state import Subject

ROUND = Mark("round", int, lasts="combat")
ORDER = Mark("order", list[list[int]], lasts="combat")
ABSENT = Mark("absent", bool, lasts="scene")
AWAY = Mark("absent", bool, lasts="session")
"""Marks a character whose player is absent from this session."""
ASIDE = Mark("aside", bool, lasts="scene")
SCENE = Mark("title", str, lasts="scene")
"""The present heading: the title of the scene, or of the latest cut in it."""
WHISPER = Mark("whisper", list[int], lasts="scene")
"""The PCs whose players may read the present aside."""


class Heading(Model):
    """A scene or a cut, with all that is needed to go back to it. A scene's `entry` is 0."""

    entry: int = 0
    title: str = ""
    aside: bool = False
    whisper: tuple[int, ...] = ()


class Cuts(Model):
    """The headings of a scene that has had a cut: its own, the present one and the one before."""

    scene: Heading
    present: Heading
    former: Heading


CUTS = Mark("cuts", Cuts, lasts="scene")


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


class StoryCut(Event):
    """The event that the story moved to another part of the party, under a new heading or an old.

    An old one is given by its entry, or by 0 for the scene's own, since its title may be a secret.
    """

    topic = "story-cut.v1"
    title: str = ""
    aside: bool = False
    back_to: int | None = None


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


def is_boundary(event: Event) -> bool:
    """Return whether an event may end an aside in public: a new heading, or a session's end."""
    is_heading = isinstance(event, SceneStarted | SessionStarted | StoryCut)
    return is_heading or event == Ended(span="session")


def ends_a_public_scene(events: Iterable[Event]) -> bool:
    """Return whether some events end a scene that had cuts, and was no aside itself."""
    wiped = (e.before for e in events if type(e) is Marked and (e.key, e.after) == (CUTS.key, None))
    return any(cuts and not cuts.scene.aside for cuts in map(CUTS.read, wiped))


def aside_readers(table: Subject) -> Readers:
    """Return who may read what is played now, which is everyone outside an aside."""
    return frozenset(table.marked(WHISPER) or ()) if table.has(ASIDE) else EVERYONE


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
