"""Decides every entry again, and gathers whatever deserves a look."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from ledger.engine.command import Rewrite
from ledger.engine.draft import decide, decide_next
from ledger.engine.entry import Entry, FileRecorded
from ledger.engine.registry import TABLE_RULES_VERSION, game_named
from ledger.history.reader import History, Watch, unwatched
from ledger.model.dice import Recorded, throws_in
from ledger.model.events import Adjusted, Event, FellShort, Hinged, Overridden, PoolMoved, Reported
from ledger.model.refusals import Damaged, Refused
from ledger.model.remarks import Corrected, DisputeOpened, Inserted, Replaced, Voided
from ledger.model.state import State
from projections.audience.view import View
from projections.language.blocks import Block, Line, Object
from projections.language.catalogue import scoped
from projections.language.narrator import Narrator
from projections.language.refusals import cause
from projections.language.teller import teller_of
from projections.reports.disputes import disputes
from projections.reports.sessions import span_of, walk

FindingKind = Literal[
    "fault",
    "older-rules",
    "dispute",
    "override",
    "shortfall",
    "difference",
    "amendment",
    "hinge",
    "reported",
    "allowed",
]


class Finding(NamedTuple):
    """What to say of an entry: a key of the catalogue, and the event that has its facts."""

    kind: FindingKind
    key: str
    event: Event | None = None
    refusal: Refused | None = None


@dataclass
class Audit:
    checked: int = 0
    findings: dict[Finding, "array[int]"] = field(
        default_factory=lambda: defaultdict(lambda: array("q"))
    )
    """The entries of each note: a long campaign has the same one thousands of times."""

    @property
    def ok(self) -> bool:
        return all(note.kind != "fault" for note in self.findings)


def audit(view: View, session: int | None, watch: Watch = unwatched) -> Audit:
    found = Audit()
    voided = view.remarks.voided
    for entry, state in walk(view, session):
        found.checked += 1
        if not found.checked % 500:
            watch(entry.number)
        if note := second_decision(view.history, entry, state):
            found.findings[note].append(entry.number)
        if entry.number not in voided:
            for note in _notes(entry):
                numbers = found.findings[note]
                if not numbers or numbers[-1] != entry.number:
                    numbers.append(entry.number)
    span = span_of(view.history, session)
    for dispute in disputes(view):
        if dispute.is_open and (dispute.entry in span or dispute.opened.number in span):
            complaint = DisputeOpened(entry=dispute.entry, text=dispute.text)
            found.findings[Finding("dispute", "page.audit.dispute", complaint)].append(
                dispute.entry
            )
    return found


def second_decision(history: History, entry: Entry, state: State) -> Finding | None:
    """`None` if the entry's command, with its dice, gives its events again from `state`."""
    command = entry.command
    if command is None:
        raise ValueError("only the GM's view has the commands")
    dice, refusal = Recorded(throws_in(entry.events)), None
    recorded = entry.events
    if recorded and type(recorded[-1]) is FileRecorded:  # added by `record`, not by a rule
        recorded = recorded[:-1]
    try:
        if isinstance(command, Rewrite):
            draft = decide_next(history.until(entry.number - 1), state, command, dice)
        else:
            draft = decide(state, command, dice, entry.number)
        if _facts(draft.events) == _facts(recorded):
            return None
    except Damaged:
        raise
    except Refused as refused:
        refusal = refused
    if any(version != _version_of(rules) for rules, version in entry.header.rules.items()):
        return Finding("older-rules", "page.audit.older-rules")
    return Finding(
        "fault", "page.audit.refused" if refusal else "page.audit.differs", refusal=refusal
    )


def _facts(events: Iterable[Event]) -> list[object]:
    """Equal when the events are, without the cost of pydantic's own comparison."""
    return [(type(event), event.__dict__) for event in events]


def _version_of(rule_set: str) -> int:
    return TABLE_RULES_VERSION if rule_set == "table" else game_named(rule_set).version


_NOTED: dict[type[Event], FindingKind] = {
    Overridden: "override",
    FellShort: "shortfall",
    Reported: "reported",
    Voided: "amendment",
    Replaced: "amendment",
    Inserted: "amendment",
    Corrected: "amendment",
}


def _notes(entry: Entry) -> Iterator[Finding]:
    for event in entry.events:
        if kind := _NOTED.get(type(event)):
            yield Finding(kind, f"page.audit.{event.topic.partition('.')[0]}", event)
        elif type(event) is Hinged:
            yield Finding("hinge", scoped("hinge", event.point))
        elif type(event) is Adjusted and event.rule == "pool.reconcile":
            yield Finding("difference", "page.audit.difference", event)
        elif key := teller_of(event).concern(event):
            yield Finding("allowed", key, event)


_NUMBERS_A_LINE = 12


def audit_page(audit: Audit, narrator: Narrator) -> Iterator[Block]:
    verdict = "page.audit.sound" if audit.ok else "page.audit.unsound"
    yield Line(narrator.words(verdict, count=audit.checked), "good" if audit.ok else "bad")
    for kind in get_args(FindingKind):
        notes = [(note, numbers) for note, numbers in audit.findings.items() if note.kind == kind]
        if notes:
            title = narrator.words(f"page.audit.kind.{kind}")
            yield Line()
            yield Line(f"{title} ({sum(len(numbers) for _, numbers in notes)})", "heading")
        for note, numbers in notes:
            if len(numbers) == 1 or kind == "amendment":
                yield from (Line(f"#{n} {message(note, narrator)}", indent=2) for n in numbers)
                continue
            yield Line(message(note, narrator), indent=2)
            for start in range(0, len(numbers), _NUMBERS_A_LINE):
                some = numbers[start : start + _NUMBERS_A_LINE]
                yield Line(" ".join(f"#{number}" for number in some), indent=4)


def finding_objects(audit: Audit, narrator: Narrator) -> Iterator[Object]:
    for kind in get_args(FindingKind):
        for note, numbers in audit.findings.items():
            if note.kind == kind:
                said = message(note, narrator)
                yield from ({"kind": kind, "entry": number, "message": said} for number in numbers)


def message(note: Finding, narrator: Narrator) -> str:
    facts = narrator.facts(note.event) if note.event else {}
    if isinstance(note.event, Overridden):
        facts["name"] = narrator.rule_name(note.event.rule)
    if isinstance(note.event, PoolMoved):
        facts["change"] = note.event.change
    if note.refusal:
        facts["cause"] = cause(note.refusal, narrator.words)
    return narrator.words(note.key, **facts)
