"""Counts how often each die face came up: by kind of die, by thrower and by origin."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ledger.history.reader import Watch, unwatched
from ledger.model.events import Origin
from ledger.model.names import find, plain
from projections.dice import Dice
from projections.games.common.imported_rolls import imported_rolls
from projections.language.narrator import Narrator
from projections.reports.fairness import Sample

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
    for source, face, times in _faces(narrator, watch):
        counted[source][face] += times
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


def _faces(narrator: Narrator, watch: Watch) -> Iterator[tuple[Source, int, int]]:
    """Yield each source with a face, and how many times to count it.

    An imported roll is counted from its import, whether or not a command then used it.
    """
    view, name = narrator.view, cache(narrator.name)
    dice, superseded = view.projection(Dice), view.remarks.superseded()
    for thrown, times in dice.counts(superseded).items():
        yield Source(thrown.sides, thrown.origin, name(thrown.subject)), thrown.face, times
    uses: dict[int, list[tuple[Source, int]]] = defaultdict(list)
    for use in dice.imports_used(superseded):
        uses[use.roll].append((Source(use.sides, use.origin, name(use.subject)), use.face))
    for each in imported_rolls(view):
        watch(each.entry)
        used, speaker = uses.pop(each.number, []), each.roll.speaker
        for source, face in used:
            yield source._replace(speaker=speaker), face, 1
        for sides, face in each.roll.dice[len(used) :]:
            yield Source(sides, "imported", speaker=speaker), face, 1
    for used in uses.values():  # their import was voided, or is not for this reader
        yield from ((source, face, 1) for source, face in used)
