"""The list of disputes, and the case file of one."""

from collections import deque
from collections.abc import Iterator
from itertools import takewhile

from ledger.engine.entry import Entry
from ledger.model.events import PoolMoved
from projections.audience.view import View
from projections.games.common.movements import Movement, movement_object, register_table
from projections.language.blocks import Block, Line, Object, Section
from projections.language.narrator import Narrator
from projections.reports.audit import Finding, message, second_decision
from projections.reports.disputes import Dispute, complaint_lines, dispute_object, disputes
from projections.reports.entries import entry_object
from projections.reports.explain import explanation, steps_before
from projections.reports.register import movements
from projections.reports.rules import rules_in_force, rules_table

_MOVEMENTS_SHOWN = 40


def case_page(entry: Entry, narrator: Narrator) -> Iterator[Block]:
    words = narrator.words
    yield Line(words("page.dispute.title", entry=entry.number), "title")
    for dispute in _about(entry, narrator):
        yield from complaint_lines(dispute, narrator)
    yield from (Line(), narrator.tell(entry)._replace(notes=()))
    yield from (section for section in explanation(entry, narrator) if section.kind != "later")
    for (key, pool), trail in _trails(entry, narrator).items():
        facts = {"name": narrator.name(key), "pool": narrator.pool(key, pool)}
        cut = (
            [Line(words("page.dispute.earlier", **facts), "quiet")] if trail[0].move.before else []
        )
        yield Section(
            "trail", words("page.dispute.trail", **facts), [*cut, register_table(trail, narrator)]
        )
    rules = rules_table(rules_in_force(narrator.view, entry.number), narrator)
    yield Section("house-rules", words("page.dispute.house-rules"), [rules])
    note = _decided_again(entry, narrator)
    # The reason for a refusal may quote an NPC's balance.
    said = (
        words("page.audit.differs")
        if note and narrator.view.players
        else note and message(note, narrator)
    )
    verdict = Line(said, "bad") if said else Line(words("page.dispute.follows"), "good")
    yield Section("again", words("page.dispute.again"), [verdict])
    later = [narrator.tell(ruling) for ruling in _rulings(entry, narrator)]
    yield Section(
        "later", words("page.dispute.later"), later or [Line(words("page.dispute.no-ruling"))]
    )


def case_object(entry: Entry, narrator: Narrator) -> Object:
    trails = _trails(entry, narrator).values()
    return entry_object(entry, narrator) | {
        "disputes": [dispute_object(dispute) for dispute in _about(entry, narrator)],
        "movements": [
            movement_object(movement, narrator) for trail in trails for movement in trail
        ],
        "rules": rules_in_force(narrator.view, entry.number),
        "follows": _decided_again(entry, narrator) is None,
        "rulings": [entry_object(ruling, narrator) for ruling in _rulings(entry, narrator)],
    }


def _about(entry: Entry, narrator: Narrator) -> list[Dispute]:
    return [dispute for dispute in disputes(narrator.view) if dispute.entry == entry.number]


def _trails(entry: Entry, narrator: Narrator) -> dict[tuple[int, str], list[Movement]]:
    """For each balance that the entry or its earlier steps moved, the movements up to it."""
    steps = (*steps_before(entry, narrator), entry)
    moved = dict.fromkeys(
        (m.subject, m.pool) for step in reversed(steps) for m in step.all(PoolMoved)
    )
    trails = {}
    for key, pool in moved:
        until = takewhile(
            lambda m: m.entry.number <= entry.number, movements(narrator.view, key, pool)
        )
        trails[key, pool] = list(deque(until, _MOVEMENTS_SHOWN))
    return trails


def _decided_again(entry: Entry, narrator: Narrator) -> Finding | None:
    history = narrator.view.history
    return second_decision(
        history, history.entry(entry.number), View(history).state(entry.number - 1)
    )


def _rulings(entry: Entry, narrator: Narrator) -> list[Entry]:
    numbers = dict.fromkeys(by for by, _ in narrator.view.remarks.on.get(entry.number, ()))
    return [narrator.view.entry(number) for number in numbers]
