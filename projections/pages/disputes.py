"""The list of disputes, and the case file of one."""

from collections import deque
from collections.abc import Iterator
from itertools import takewhile

from ledger.entries import Entry
from ledger.events import PoolMoved
from projections.audience import View
from projections.audit import Note, second_decision
from projections.blocks import Block, Line, Section
from projections.disputes import Dispute, disputes
from projections.explanation import explanation, steps_before
from projections.house_rules import rules_in_force
from projections.objects import Object, entry_object, movement_object
from projections.pages.audit import message
from projections.pages.books import register_table, rules_table
from projections.pools import Movement, movements
from projections.voice import Voice

_MOVEMENTS_SHOWN = 40


def list_page(found: list[Dispute], voice: Voice) -> Iterator[Block]:
    if not found:
        yield Line(voice.words("page.dispute.none"))
    for dispute in found:
        yield from _complaint(dispute, voice)


def dispute_object(dispute: Dispute) -> Object:
    settled = dispute.settled
    return {
        "entry": dispute.entry,
        "text": dispute.text,
        "opened": dispute.opened.number,
        "settled": settled.number if settled else None,
        "verdict": dispute.verdict,
        "why": settled.header.why if settled else None,
    }


def case_page(entry: Entry, voice: Voice) -> Iterator[Block]:
    words = voice.words
    yield Line(words("page.dispute.title", entry=entry.number), "title")
    for dispute in _about(entry, voice):
        yield from _complaint(dispute, voice)
    yield from (Line(), voice.tell(entry)._replace(notes=()))
    yield from (section for section in explanation(entry, voice) if section.kind != "later")
    for (key, pool), trail in _trails(entry, voice).items():
        facts = {"name": voice.name(key), "pool": voice.pool(key, pool)}
        cut = (
            [Line(words("page.dispute.earlier", **facts), "quiet")] if trail[0].move.before else []
        )
        yield Section(
            "trail", words("page.dispute.trail", **facts), [*cut, register_table(trail, voice)]
        )
    rules = rules_table(rules_in_force(voice.view, entry.number), voice)
    yield Section("house-rules", words("page.dispute.house-rules"), [rules])
    note = _decided_again(entry, voice)
    # The reason for a refusal may quote an NPC's balance.
    said = (
        words("page.audit.differs")
        if note and voice.view.players
        else note and message(note, voice)
    )
    verdict = Line(said, "bad") if said else Line(words("page.dispute.follows"), "good")
    yield Section("again", words("page.dispute.again"), [verdict])
    later = [voice.tell(ruling) for ruling in _rulings(entry, voice)]
    yield Section(
        "later", words("page.dispute.later"), later or [Line(words("page.dispute.no-ruling"))]
    )


def case_object(entry: Entry, voice: Voice) -> Object:
    trails = _trails(entry, voice).values()
    return entry_object(entry, voice) | {
        "disputes": [dispute_object(dispute) for dispute in _about(entry, voice)],
        "movements": [movement_object(movement, voice) for trail in trails for movement in trail],
        "rules": rules_in_force(voice.view, entry.number),
        "follows": _decided_again(entry, voice) is None,
        "rulings": [entry_object(ruling, voice) for ruling in _rulings(entry, voice)],
    }


def _about(entry: Entry, voice: Voice) -> list[Dispute]:
    return [dispute for dispute in disputes(voice.view) if dispute.entry == entry.number]


def _complaint(dispute: Dispute, voice: Voice) -> Iterator[Line]:
    words, opened, settled = voice.words, dispute.opened, dispute.settled
    facts = {"entry": dispute.entry, "text": dispute.text, "by": opened.number}
    yield Line(words("page.dispute.complaint", recorder=voice.recorder(opened), **facts))
    if settled:
        facts = {"verdict": dispute.verdict, "by": settled.number, "why": settled.header.why}
        yield Line(words("page.dispute.settled", **facts), "good", indent=2)
    else:
        yield Line(words("page.dispute.open"), "warning", indent=2)


def _trails(entry: Entry, voice: Voice) -> dict[tuple[int, str], list[Movement]]:
    """For each balance that the entry or its earlier steps moved, the movements up to it."""
    steps = (*steps_before(entry, voice), entry)
    moved = dict.fromkeys(
        (m.subject, m.pool) for step in reversed(steps) for m in step.all(PoolMoved)
    )
    trails = {}
    for key, pool in moved:
        until = takewhile(
            lambda m: m.entry.number <= entry.number, movements(voice.view, key, pool)
        )
        trails[key, pool] = list(deque(until, _MOVEMENTS_SHOWN))
    return trails


def _decided_again(entry: Entry, voice: Voice) -> Note | None:
    history = voice.view.history
    return second_decision(
        history, history.entry(entry.number), View(history).state(entry.number - 1)
    )


def _rulings(entry: Entry, voice: Voice) -> list[Entry]:
    numbers = dict.fromkeys(by for by, _ in voice.view.margins.on.get(entry.number, ()))
    return [voice.view.entry(number) for number in numbers]
