"""Runs a range of entries through the rules again for `audit`, and collects the findings."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from typing import Literal, NamedTuple

from pydantic_core import to_json

from ledger.engine.audience import gives_away
from ledger.engine.entry import Entry
from ledger.history.audit import Discrepancy, second_decision, walk
from ledger.history.reader import History, Watch
from ledger.model.events import Adjusted, Event, FellShort, Hinged, Overridden, PoolMoved, Reported
from ledger.model.losses import Salvaged
from ledger.model.refusals import Refused
from ledger.model.remarks import Corrected, Inserted, Replaced, Voided
from ledger.model.state import State
from projections.games.common.losses import salvage_sentences
from projections.language.catalogue import scoped
from projections.language.narrator import Narrator
from projections.language.refusals import cause
from projections.language.teller import teller_named, teller_of
from projections.reports.rerolls import rerolls_in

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
    "reroll",
    "amendment",
    "hinge",
    "reported",
    "allowed",
]
_NOTED: dict[type[Event], FindingKind] = {
    Overridden: "override",
    FellShort: "shortfall",
    Reported: "reported",
    Voided: "amendment",
    Replaced: "amendment",
    Inserted: "amendment",
    Corrected: "amendment",
}


class Finding(NamedTuple):
    """One thing that the audit reports about an entry: its kind, its message key and its event."""

    kind: FindingKind
    key: str
    event: Event | None = None
    refusal: Refused | None = None
    text: str = ""
    """The sentence itself, for a finding that has no key."""


class Listed(NamedTuple):
    """An audit finding as a formatted message, with the numbers of all the entries that have it."""

    kind: FindingKind
    message: str
    identity: str
    """Equal for findings that are listed together."""
    entries: list[int]


class Checked(NamedTuple):
    """The result of auditing a range of entries: findings, and the state's hash at each end."""

    entries: int
    findings: list[Listed]
    start: str
    end: str


def check(
    narrator: Narrator, history: History, numbers: range, session: int | None, watch: Watch
) -> Checked:
    """Run these entries through the rules again, and return the audit's findings on them.

    With `session`, only that session's entries are checked.
    """
    found, outline = defaultdict[Finding, list[int]](list), narrator.view.outline
    state, count = history.up_to(numbers.start - 1).state(), 0
    start = _digest(state)
    for entry in walk(history, numbers, state):
        if session is None or outline.placed(entry).session == session:
            count += 1
            if not count % 500:
                watch(entry.number)
            for finding in dict.fromkeys(_findings_of(entry, state, history, narrator)):
                found[finding].append(entry.number)
    findings = [listed(finding, entries, narrator) for finding, entries in found.items()]
    return Checked(count, findings, start, _digest(state))


def listed(finding: Finding, entries: list[int], narrator: Narrator) -> Listed:
    """Return an audit finding as a formatted message, with a key that groups identical ones.

    One that comes from a refused command is never grouped with another.
    """
    identity = repr(entries if finding.refusal else (finding.key, finding.event))
    return Listed(finding.kind, message(finding, narrator), identity, entries)


def finding_of(discrepancy: Discrepancy) -> Finding:
    """Return the audit finding for an entry whose recorded result differs from today's rules."""
    older_rules, refusal, after_loss = discrepancy
    if after_loss:
        return Finding("after-loss", "page.audit.after-loss")
    if older_rules:
        return Finding("older-rules", "page.audit.older-rules")
    return Finding("fault", f"page.audit.{'refused' if refusal else 'differs'}", refusal=refusal)


def message(finding: Finding, narrator: Narrator) -> str:
    """Return the translated text of an audit finding."""
    if finding.text:
        return finding.text
    if isinstance(finding.event, Salvaged):
        return " ".join(salvage_sentences(finding.event, narrator.words))
    facts = narrator.facts(finding.event) if finding.event else {}
    if isinstance(finding.event, Overridden):
        facts["name"] = narrator.rule_name(finding.event.rule)
    if isinstance(finding.event, PoolMoved):
        facts["change"] = finding.event.change
        facts["pool"] = narrator.pool(finding.event.subject, finding.event.pool)
    if finding.refusal:
        facts["cause"] = cause(finding.refusal, narrator.words)
    return narrator.words(finding.key, **facts)


def _findings_of(
    entry: Entry, state: State, history: History, narrator: Narrator
) -> Iterator[Finding]:
    view, discrepancy = narrator.view, second_decision(history, entry, state)
    if entry.verb == "lost":  # voided or not: no amendment takes a loss off the record
        yield Finding("lost", "page.audit.lost")
    elif discrepancy:
        yield finding_of(discrepancy)
    if entry.verb == "salvage":
        yield from (Finding("salvage", "event.salvaged", each) for each in entry.all(Salvaged))
    elif entry.verb != "lost" and entry.number not in view.remarks.voided:
        # An amendment may since have explained a difference, or mended a shortfall.
        may_be_mended = entry.verb == "reconcile" or entry.all(FellShort)
        amended = view.as_amended(entry) if may_be_mended else None
        yield from _findings_in(amended or entry)
        for reroll in rerolls_in(entry, view) if entry.header.about else ():
            yield Finding("reroll", "", text=reroll.told(narrator))
        for text in teller_named(entry.header.game).departures(entry, lambda: state, narrator):
            yield Finding("allowed", "", text=text)
    if not view.is_secret(entry):
        rows = zip(entry.events, entry.audiences, strict=True)
        if any(heard == "all" and gives_away(event, history) for event, heard in rows):
            yield Finding("exposed", "story.exposed")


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


def _digest(state: State) -> str:
    return sha256(to_json(sorted(state.subjects.items()))).hexdigest()
