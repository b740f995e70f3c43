"""`dispute show`: gathers all the evidence on one entry, to settle a dispute about it."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.events import PoolMoved
from projections.games.common.movements import Movement, movement_object, register_table
from projections.language.blocks import Block, Line, Object, Section, Table
from projections.language.narrator import Narrator
from projections.reports.disputes import Dispute, complaint_lines, dispute_object, disputes
from projections.reports.entries import entry_object
from projections.reports.explain import amended_explanation, explanation, steps_before
from projections.reports.findings import finding_of, message
from projections.reports.register import last_movements
from projections.reports.rules import HouseRules

_MOVEMENTS_SHOWN = 40


class CaseFile(NamedTuple):
    """The report that gathers all that is needed to settle a dispute about one entry.

    It has the complaints, the explanation, each balance's history, a new check of the rules, and
    the rulings.
    """

    narrator: Narrator
    entry: Entry

    def blocks(self) -> Iterator[Block]:
        narrator, entry = self
        words = narrator.words
        yield Line(words("page.dispute.title", entry=entry.number), "title")
        for dispute in _about(entry, narrator):
            yield from complaint_lines(dispute, narrator)
        if standing := amended_explanation(entry, narrator):
            yield from standing
            yield from (Line(), Line(words("page.explain.first"), "title"))
        yield from (Line(), narrator.tell(entry)._replace(notes=()))
        yield from (s for s in explanation(entry, narrator) if s.kind not in ("later", "amended"))
        for (key, pool), trail in _trails(entry, narrator).items():
            facts = {"name": narrator.name(key), "pool": narrator.pool(key, pool)}
            parts: list[Line | Table] = [register_table(trail, narrator)]
            if trail[0].move.before:
                parts.insert(0, Line(words("page.dispute.earlier", **facts), "quiet"))
            yield Section("trail", words("page.dispute.trail", **facts), parts)
        if rules := HouseRules(narrator, entry).blocks():
            yield Section("house-rules", words("page.dispute.house-rules"), rules)
        found = narrator.view.discrepancy(entry.number)
        said = found and message(finding_of(found), narrator)
        verdict = Line(said, "bad") if said else Line(words("page.dispute.follows"), "good")
        yield Section("again", words("page.dispute.again"), [verdict])
        later = [narrator.tell(ruling) for ruling in _rulings(entry, narrator)]
        no_ruling = Line(words("page.dispute.no-ruling"))
        yield Section("later", words("page.dispute.later"), later or [no_ruling])

    def data(self) -> Object:
        narrator, entry = self
        movements = chain.from_iterable(_trails(entry, narrator).values())
        return entry_object(entry, narrator) | {
            "disputes": [dispute_object(dispute) for dispute in _about(entry, narrator)],
            "movements": [movement_object(movement, narrator) for movement in movements],
            **HouseRules(narrator, entry).data(),
            "follows": narrator.view.discrepancy(entry.number) is None,
            "rulings": [entry_object(ruling, narrator) for ruling in _rulings(entry, narrator)],
        }


def _about(entry: Entry, narrator: Narrator) -> list[Dispute]:
    return disputes(narrator.view, [entry.number])


def _trails(entry: Entry, narrator: Narrator) -> dict[tuple[int, str], list[Movement]]:
    """Return the movements up to an entry, of each balance that it or its earlier steps moved."""
    steps = (*steps_before(entry, narrator), entry)
    moved = dict.fromkeys(
        (m.subject, m.pool) for step in reversed(steps) for m in step.all(PoolMoved)
    )
    return {
        (key, pool): last_movements(narrator, key, pool, _MOVEMENTS_SHOWN, entry.number)
        for key, pool in moved
    }


def _rulings(entry: Entry, narrator: Narrator) -> list[Entry]:
    numbers = dict.fromkeys(by for by, _ in narrator.view.remarks.on.get(entry.number, ()))
    return [narrator.view.entry(number) for number in numbers]
