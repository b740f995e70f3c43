"""`dispute show`: gathers all the evidence on one entry, to settle a dispute about it."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.events import Hinged, PoolMoved
from ledger.model.remarks import DisputeOpened, DisputeSettled
from projections.games.common.movements import Movement, movement_object, register_table
from projections.language.blocks import Block, Line, Object, Section, Table
from projections.language.narrator import Narrator
from projections.reports.disputes import Dispute, complaint_lines, dispute_object, disputes
from projections.reports.entries import entry_object
from projections.reports.explain import amended_explanation, explanation, rules_of, steps_before
from projections.reports.findings import finding_of, message
from projections.reports.register import last_movements
from projections.reports.rules import HouseRules
from projections.reports.verdict import Balance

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
        if not narrator.view.as_amended(entry):
            yield from (Line(), narrator.tell(entry)._replace(notes=()))
        yield from self.sections()
        fault = self.fault()
        verdict = Line(fault, "bad") if fault else Line(words("page.dispute.follows"), "good")
        yield Section("again", words("page.dispute.again"), [verdict])

    def claims(self) -> list[Dispute]:
        """Return the complaints about the entry, with their verdicts."""
        return _about(self.entry, self.narrator)

    def notes(self) -> list[str]:
        """Return the entry's notes, less those that only repeat its claims and their verdicts."""
        narrator, entry = self
        remarks = narrator.view.remarks.on.get(entry.number, ())
        claims = ((by, r) for by, r in remarks if isinstance(r, DisputeOpened | DisputeSettled))
        repeated = {narrator.remark(by, remark) for by, remark in claims}
        return [note for note in narrator.notes(entry) if note not in repeated]

    def fault(self) -> str:
        """Return how the entry departs from the rules, or `""` if it follows from them."""
        found = self.narrator.view.discrepancy(self.entry.number)
        return message(finding_of(found), self.narrator) if found else ""

    def rule_names(self) -> list[str]:
        """Return the names of the rules that the entry applied."""
        standing = self.narrator.view.as_amended(self.entry) or self.entry
        return list(dict.fromkeys(map(self.narrator.rule_name, rules_of([standing]))))

    def balances(self, entry: Entry) -> list[Balance]:
        """Return each balance before and after the entry, which may be given as amended."""
        narrator, found = self.narrator, dict[tuple[int, str], Balance]()
        for move in entry.all(PoolMoved):
            key, pool = place = move.subject, move.pool
            before = found[place].before if place in found else move.before
            label = narrator.pool(key, pool)
            found[place] = Balance(key, narrator.name(key), pool, label, before, move.after)
        return list(found.values())

    def sections(self) -> Iterator[Section]:
        """Yield the working, the rules that decided it, each balance's history, and later changes.

        An amended entry is explained as it now stands. What differed at first is in one section.
        """
        narrator, entry = self
        words = narrator.words
        first = [s for s in explanation(entry, narrator) if s.kind not in ("later", "amended")]
        if standing := amended_explanation(entry, narrator):
            yield from standing
            differing = [s for s in first if s not in standing and s.kind != "rules"]
            former = [narrator.tell(entry)._replace(notes=())]
            parts = [part for section in differing for part in section.blocks]
            yield Section("first", words("page.explain.first"), [*former, *parts])
            first = [section for section in first if section.kind == "rules"]
        yield from first
        if rules := self._deciding_house_rules().blocks():
            yield Section("house-rules", words("page.dispute.house-rules"), rules)
        for (key, pool), trail in _trails(entry, narrator).items():
            facts = {"name": narrator.name(key), "pool": narrator.pool(key, pool)}
            table: list[Line | Table] = [register_table(trail, narrator)]
            if trail[0].move.before:
                table.insert(0, Line(words("page.dispute.earlier", **facts), "quiet"))
            yield Section("trail", words("page.dispute.trail", **facts), table)
        rulings = (r for r in _rulings(entry, narrator) if not r.verb.startswith("dispute"))
        if later := [narrator.tell(ruling) for ruling in rulings]:
            yield Section("later", words("page.dispute.later"), later)

    def _deciding_house_rules(self) -> HouseRules:
        """Return the definitions that the entry used, and the house rules that it hung on."""
        rules = HouseRules(self.narrator, self.entry)
        steps = (*steps_before(self.entry, self.narrator), self.entry)
        points = {hinged.point.partition(".")[2] for step in steps for hinged in step.all(Hinged)}
        rules.settings = {key: each for key, each in rules.settings.items() if key in points}
        return rules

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
