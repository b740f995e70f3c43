"""Counts how often each die face came up: by kind of die, by thrower and by origin."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import NamedTuple

from ledger.history.reader import Watch, unwatched
from ledger.model.dice import imports_of
from ledger.model.events import Origin
from ledger.model.names import find, plain
from projections.games.common.imported_rolls import imported_rolls
from projections.language.narrator import Narrator
from projections.reports.fairness import Sample
from projections.reports.rolls import standing_throws

ORIGINS: tuple[Origin, ...] = ("typed", "drawn", "imported")


class Source(NamedTuple):
    """Where some dice came from: their kind, their origin, and who threw them.

    An imported roll has a `speaker`, and a `character` too once a command has used it.
    """

    sides: int
    origin: Origin
    character: str = ""
    speaker: str = ""


@dataclass
class Tally:
    """The counts of faces for one kind of die: in all, by thrower and by origin."""

    all: Sample
    by_who: dict[str, Sample] = field(default_factory=dict)
    by_origin: dict[str, Sample] = field(default_factory=dict)

    def add(self, who: str, origin: Origin, faces: Counter[int]) -> None:
        """Count these faces in the total, for their thrower and for their origin."""
        self.all.faces += faces
        self.by_who.setdefault(who, Sample(self.all.sides)).faces += faces
        self.by_origin.setdefault(origin, Sample(self.all.sides)).faces += faces


class Census(NamedTuple):
    """The counts of faces for every kind of die thrown in a campaign."""

    name: str | None
    """The character or the speaker asked for, as first spelt."""
    tallies: list[Tally]
    """The most thrown die first."""


def census(
    narrator: Narrator,
    name: str | None = None,
    sides: int | None = None,
    origin: str | None = None,
    watch: Watch = unwatched,
) -> Census:
    """Count the faces thrown in the campaign, optionally for one thrower, die or origin."""
    counted: dict[Source, Counter[int]] = defaultdict(Counter)
    for source, faces in _throws(narrator, watch):
        seen = counted[source]
        for face in faces:
            seen[face] += 1
    # A speaker who has a character's name is that character.
    cast = [card.name for card in narrator.view.cards.values() if card.kind == "character"]
    names = [*cast, *(each for source in counted for each in (source.character, source.speaker))]
    spelt = {plain(each): each for each in reversed(names)}
    if name is not None:
        name = find(name, {each: each for each in sorted(spelt.values()) if each}, "thrower")
    tallies: dict[int, Tally] = {}
    for source, seen in counted.items():
        owners = spelt[plain(source.character)], spelt[plain(source.speaker)]
        wanted = sides in (None, source.sides) and origin in (None, source.origin)
        if wanted and name in (None, *owners):
            tally = tallies.setdefault(source.sides, Tally(Sample(source.sides)))
            tally.add(owners[0] or owners[1], source.origin, seen)
    return Census(name, sorted(tallies.values(), key=lambda t: (-t.all.count, t.all.sides)))


def _throws(narrator: Narrator, watch: Watch) -> Iterator[tuple[Source, Sequence[int]]]:
    """Yield each roll's source and faces, once.

    An imported roll is counted from its import, whether or not a command then used it.
    """
    uses: dict[int, list[tuple[Source, tuple[int, ...]]]] = defaultdict(list)
    for done, (entry, rolled) in enumerate(standing_throws(narrator.view)):
        if not done % 2000:
            watch(entry)
        source = Source(rolled.sides, rolled.origin, narrator.name(rolled.subject))
        if rolled.source is None:
            yield source, rolled.faces
        for roll in imports_of(rolled):
            faces = zip(rolled.faces, rolled.sources or repeat(roll), strict=False)
            uses[roll].append((source, tuple(face for face, of in faces if of == roll)))
    for each in imported_rolls(narrator.view):
        taken = 0
        for source, used in uses.pop(each.number, ()):
            taken += len(used)
            yield source._replace(speaker=each.roll.speaker), used
        for sides, face in each.roll.dice[taken:]:
            yield Source(sides, "imported", speaker=each.roll.speaker), (face,)
    for shares in uses.values():  # their import was voided, or is not for this reader
        yield from shares
