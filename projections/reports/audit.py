"""`audit`: decides every entry again, and gathers whatever deserves a look."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from ledger.engine.audience import gives_away
from ledger.engine.entry import Entry
from ledger.history.audit import Discrepancy, second_decision, walk
from ledger.history.reader import History, Watch
from ledger.model.events import Adjusted, Event, FellShort, Hinged, Overridden, PoolMoved, Reported
from ledger.model.losses import Salvaged
from ledger.model.refusals import Refused
from ledger.model.remarks import Corrected, DisputeOpened, Inserted, Replaced, Voided
from ledger.model.state import State
from projections.games.common.losses import salvage_sentences
from projections.language.blocks import Block, Line, Object
from projections.language.catalogue import scoped
from projections.language.narrator import Narrator
from projections.language.refusals import cause
from projections.language.teller import teller_named, teller_of
from projections.reports.disputes import disputes

FindingKind = Literal[
    "fault",
    "salvage",
    "lost",
    "after-loss",
    "older-rules",
    "exposed",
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
    text: str = ""
    """The sentence itself, for a finding that has no key."""


_NUMBERS_A_LINE = 12


class Audit:
    def __init__(
        self, narrator: Narrator, history: History, session: int | None, watch: Watch
    ) -> None:
        self._narrator, view = narrator, narrator.view
        self.checked = 0
        self.findings: dict[Finding, array[int]] = defaultdict(lambda: array("q"))
        """The entries of each finding: a long campaign has the same one thousands of times."""
        span = view.span(session)
        for entry, state in walk(history, span):
            if session is None or view.outline.placed(entry, view.rank(entry)).session == session:
                self._check(entry, state, history, watch)
        for dispute in disputes(view):
            if dispute.is_open and (dispute.entry in span or dispute.opened.number in span):
                complaint = DisputeOpened(entry=dispute.entry, text=dispute.text)
                self.findings[Finding("dispute", "page.audit.dispute", complaint)].append(
                    dispute.entry
                )

    @property
    def ok(self) -> bool:
        return all(finding.kind != "fault" for finding in self.findings)

    def blocks(self) -> Iterator[Block]:
        narrator = self._narrator
        verdict = "page.audit.sound" if self.ok else "page.audit.unsound"
        yield Line(narrator.words(verdict, count=self.checked), "good" if self.ok else "bad")
        for kind in get_args(FindingKind):
            found = [
                (finding, numbers)
                for finding, numbers in self.findings.items()
                if finding.kind == kind
            ]
            if found:
                title = narrator.words(f"page.audit.kind.{kind}")
                yield Line()
                yield Line(f"{title} ({sum(len(numbers) for _, numbers in found)})", "heading")
            for finding, numbers in found:
                if len(numbers) == 1 or kind == "amendment":
                    yield from (
                        Line(f"#{n} {message(finding, narrator)}", indent=2) for n in numbers
                    )
                    continue
                yield Line(message(finding, narrator), indent=2)
                for start in range(0, len(numbers), _NUMBERS_A_LINE):
                    some = numbers[start : start + _NUMBERS_A_LINE]
                    yield Line(" ".join(f"#{number}" for number in some), indent=4)

    def data(self) -> Object:
        """`findings` may be too long to hold, so it is an iterator."""
        return {"ok": self.ok, "entries": self.checked, "findings": self._objects()}

    def _check(self, entry: Entry, state: State, history: History, watch: Watch) -> None:
        view, number = self._narrator.view, entry.number
        self.checked += 1
        if not self.checked % 500:
            watch(number)
        found = [finding_of(each) for each in [second_decision(history, entry, state)] if each]
        if entry.verb == "lost":  # voided or not: no amendment takes a loss off the record
            found = [Finding("lost", "page.audit.lost")]
        elif entry.verb == "salvage":
            found += [Finding("salvage", "event.salvaged", each) for each in entry.all(Salvaged)]
        elif number not in view.remarks.voided:
            # A missed line, once inserted, may have explained the difference.
            amended = view.as_amended(entry) if entry.verb == "reconcile" else None
            found += _findings_in(amended or entry)
            teller = teller_named(entry.header.game)
            departures = teller.departures(entry, lambda: state, self._narrator)
            found += [Finding("allowed", "", text=text) for text in departures]
        if not view.is_secret(entry):
            rows = zip(entry.events, entry.audiences, strict=True)
            if any(heard == "all" and gives_away(event, history) for event, heard in rows):
                found.append(Finding("exposed", "story.exposed"))
        for finding in dict.fromkeys(found):
            self.findings[finding].append(number)

    def _objects(self) -> Iterator[Object]:
        for kind in get_args(FindingKind):
            for finding, numbers in self.findings.items():
                if finding.kind == kind:
                    said = message(finding, self._narrator)
                    yield from ({"kind": kind, "entry": n, "message": said} for n in numbers)


def finding_of(discrepancy: Discrepancy) -> Finding:
    older_rules, refusal, after_loss = discrepancy
    if after_loss:
        return Finding("after-loss", "page.audit.after-loss")
    if older_rules:
        return Finding("older-rules", "page.audit.older-rules")
    return Finding("fault", f"page.audit.{'refused' if refusal else 'differs'}", refusal=refusal)


_NOTED: dict[type[Event], FindingKind] = {
    Overridden: "override",
    FellShort: "shortfall",
    Reported: "reported",
    Voided: "amendment",
    Replaced: "amendment",
    Inserted: "amendment",
    Corrected: "amendment",
}


def _findings_in(entry: Entry) -> Iterator[Finding]:
    for event in entry.events:
        if kind := _NOTED.get(type(event)):
            yield Finding(kind, f"page.audit.{event.topic.partition('.')[0]}", event)
        elif type(event) is Hinged:
            yield Finding("hinge", scoped("hinge", event.point))
        elif type(event) is Adjusted and event.rule == "pool.reconcile":
            yield Finding("difference", "page.audit.difference", event)
        elif key := teller_of(event).concern(event):
            yield Finding("allowed", key, event)


def message(finding: Finding, narrator: Narrator) -> str:
    if finding.text:
        return finding.text
    if isinstance(finding.event, Salvaged):
        return " ".join(salvage_sentences(finding.event, narrator.words))
    facts = narrator.facts(finding.event) if finding.event else {}
    if isinstance(finding.event, Overridden):
        facts["name"] = narrator.rule_name(finding.event.rule)
    if isinstance(finding.event, PoolMoved):
        facts["change"] = finding.event.change
    if finding.refusal:
        facts["cause"] = cause(finding.refusal, narrator.words)
    return narrator.words(finding.key, **facts)
