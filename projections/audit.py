"""Decides every entry again, and gathers whatever deserves a look."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ledger.commands import Rewrite
from ledger.dice import Recorded, throws_in
from ledger.draft import decide, decide_next
from ledger.entries import Entry, FileRecorded
from ledger.events import Adjusted, Event, FellShort, Hinged, Overridden, Reported
from ledger.history import History, Watch, unwatched
from ledger.margins import Corrected, DisputeOpened, Inserted, Replaced, Voided
from ledger.refusals import Damaged, Refused
from ledger.rules import TABLE_RULES_VERSION, game_named
from ledger.state import State
from projections.audience import View
from projections.disputes import disputes
from projections.games import teller_of
from projections.sessions import span_of, walk
from projections.wording import scoped

Kind = Literal[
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


class Note(NamedTuple):
    """What to say of an entry: a key of the catalogue, and the event that has its facts."""

    kind: Kind
    key: str
    event: Event | None = None
    refusal: Refused | None = None


@dataclass
class Audit:
    checked: int = 0
    findings: dict[Note, "array[int]"] = field(
        default_factory=lambda: defaultdict(lambda: array("q"))
    )
    """The entries of each note: a long campaign has the same one thousands of times."""

    @property
    def ok(self) -> bool:
        return all(note.kind != "fault" for note in self.findings)


def audit(view: View, session: int | None, watch: Watch = unwatched) -> Audit:
    found = Audit()
    voided = view.margins.voided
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
            found.findings[Note("dispute", "page.audit.dispute", complaint)].append(dispute.entry)
    return found


def second_decision(history: History, entry: Entry, state: State) -> Note | None:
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
        return Note("older-rules", "page.audit.older-rules")
    return Note("fault", "page.audit.refused" if refusal else "page.audit.differs", refusal=refusal)


def _facts(events: Iterable[Event]) -> list[object]:
    """Equal when the events are, without the cost of pydantic's own comparison."""
    return [(type(event), event.__dict__) for event in events]


def _version_of(rule_set: str) -> int:
    return TABLE_RULES_VERSION if rule_set == "table" else game_named(rule_set).version


_NOTED: dict[type[Event], Kind] = {
    Overridden: "override",
    FellShort: "shortfall",
    Reported: "reported",
    Voided: "amendment",
    Replaced: "amendment",
    Inserted: "amendment",
    Corrected: "amendment",
}


def _notes(entry: Entry) -> Iterator[Note]:
    for event in entry.events:
        if kind := _NOTED.get(type(event)):
            yield Note(kind, f"page.audit.{event.topic.partition('.')[0]}", event)
        elif type(event) is Hinged:
            yield Note("hinge", scoped("hinge", event.point))
        elif type(event) is Adjusted and event.rule == "pool.reconcile":
            yield Note("difference", "page.audit.difference", event)
        elif key := teller_of(event).concern(event):
            yield Note("allowed", key, event)
