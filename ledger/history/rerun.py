"""A rerun decides the recorded commands again with the recorded dice. A what-if compares two."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.engine.audience import Setting, conceals, settings_in
from ledger.engine.command import Command, Rewrite
from ledger.engine.draft import Draft, decide
from ledger.engine.entry import Entry, outcome_of
from ledger.engine.past import Past
from ledger.history.older_rules import as_recorded, under_older_rules
from ledger.model.dice import Recorded, Throw, throws_in
from ledger.model.events import Event, PoolMoved, StatusSet
from ledger.model.refusals import Damaged, Refused
from ledger.model.remarks import Amending, Inserted, Remark, Remarks, Replaced
from ledger.model.state import State


class Step(NamedTuple):
    """A command in the history as amended. An inserted line has its amendment's number."""

    number: int
    command: Command
    throws: Mapping[str, Throw]
    older: Entry | None = None
    """Its entry, if older rules decided it and no amendment has changed it."""

    def decide(self, state: State) -> Draft:
        return decide(state, self.command, Recorded(self.throws), self.number)


class Proposal(NamedTuple):
    """An amendment that is not written yet, with its line if it has one."""

    remarks: Sequence[Remark]
    line: Command | None = None
    waiting: Sequence[int] = ()
    """The lines that were inserted just before it, whose consequences it settles too."""


class Resumable(NamedTuple):
    """The state before entry `number`, as amended up to entry `last`."""

    number: int
    last: int
    state: State


class Divergence(NamedTuple):
    before: Sequence[Event]
    after: Sequence[Event]


@dataclass
class WhatIf:
    """Two reruns, without and with a proposal, each with the earlier amendments applied."""

    recorded: State
    supposed: State
    line: Draft | None = None
    """The proposed line, as decided in its place."""
    changed: dict[int, Divergence] = field(default_factory=dict)
    impossible: dict[int, Refused] = field(default_factory=dict)
    gone: list[int] = field(default_factory=list)
    """Corrections that go with the entry that they ruled on."""
    settings: list[Setting] = field(default_factory=list)
    """Each name, status and sheet value that the supposed rerun set."""
    concealed: list[int] = field(default_factory=list)
    """The entries that would have been secret, had they been typed so."""


class Script:
    """The history as amended by some remarks."""

    def __init__(self, history: Past, remarks: Remarks, lines: dict[int, Command]) -> None:
        self.remarks = remarks
        self.gone = set(remarks.voided)
        self._history = history
        self.verdicts: dict[int, object] = {}
        """What today's rules made of each older entry, the first time that it was taken."""
        self._lines = lines

    def slots(self, first: int) -> Iterator[tuple[int, Entry | None]]:
        """The number of each step from entry `first` on, and its entry unless it was inserted."""
        return (slot for entry in self._history.entries(first) for slot in self.slots_at(entry))

    def slots_at(self, entry: Entry) -> Iterator[tuple[int, Entry | None]]:
        if entry.number not in self.remarks.targets:
            yield from ((number, None) for number in self._inserted_before(entry.number))
            if not isinstance(entry.command, Rewrite):
                yield entry.number, entry

    def step(self, number: int, entry: Entry | None) -> Step | None:
        if number in self.gone:
            return None
        command = entry.command if entry and entry.command else self._line_of(number)
        throws = throws_in(entry.events) if entry else {}
        for amendment in self.remarks.replaced.get(number, ()):
            throws |= command.throws()
            command = self._line_of(amendment)
        is_older = entry and number not in self.remarks.changed and under_older_rules(entry)
        return Step(number, command, throws, entry if is_older else None)

    def take(self, step: Step | None, state: State) -> Draft | Refused | None:
        if step is None:
            return None
        if step.command.goes_with() in self.gone:
            self.gone.add(step.number)
            return None
        try:
            draft = self._decide(step, state)
        except Refused as refusal:
            self.gone.add(step.number)
            return refusal
        state.fold(draft.events)
        return draft

    def _decide(self, step: Step, state: State) -> Draft:
        """Where today's rules disagree with an older entry, it stands, unless the proposal
        changes what they make of it.
        """
        if step.older is None:
            return step.decide(state)
        try:
            draft = step.decide(state)
        except Refused as refusal:
            if self.verdicts.setdefault(step.number, refusal.rule) != refusal.rule:
                raise
        else:
            verdict = effects_of(draft.events)
            is_moved = self.verdicts.setdefault(step.number, verdict) != verdict
            if is_moved or verdict == effects_of(step.older.events):
                return draft
        return as_recorded(step.older, step.command, state)

    def _inserted_before(self, number: int) -> Iterator[int]:
        for inserted in self.remarks.inserted.get(number, ()):
            yield from self._inserted_before(inserted)
            yield inserted

    def _line_of(self, amendment: int) -> Command:
        if amendment not in self._lines:
            command = self._history.entry(amendment).command
            if not isinstance(command, Rewrite) or (line := command.new_line()) is None:
                raise Damaged(amendment)
            self._lines[amendment] = line
        return self._lines[amendment]


def what_if(history: Past, proposal: Proposal) -> WhatIf:
    """Raises the refusal of the proposed line, if it cannot stand where it is put."""
    number = history.last + 1
    remarks = history.remarks
    lines = {number: proposal.line} if proposal.line else {}
    old = Script(history, remarks, lines)
    new = Script(history, remarks.extended([(number, r) for r in proposal.remarks]), lines)
    new.verdicts = old.verdicts
    old.gone |= {number, *proposal.waiting}
    first = first_unsettled(new.remarks, history.last)
    start = history.until(first - 1).state()
    found = WhatIf(start, start.copy())
    proposed = next((r.entry for r in proposal.remarks if isinstance(r, Replaced)), number)
    for slot, entry in new.slots(first):
        before = old.take(old.step(slot, entry), found.recorded)
        step = new.step(slot, entry)
        after = new.take(step, found.supposed)
        if slot == proposed:
            if isinstance(after, Refused):
                raise after
            found.line = after
        if step and isinstance(after, Draft):
            found.settings += settings_in(after, 0 if slot == proposed else slot)
            if slot != number and isinstance(before, Draft) and conceals(before, after):
                found.concealed.append(slot)
        if step and slot != number and not (slot in proposal.waiting and isinstance(after, Draft)):
            _compare(found, slot, before, after)
    return found


def rerun_to(history: Past, number: int, earlier: Resumable | None) -> Resumable:
    """Goes on from an `earlier` rerun if it can, so that a file of inserts is not quadratic."""
    last, remarks = history.last, history.remarks
    if earlier and earlier[:2] == (number, last):
        return earlier
    latest = [remark for by, remark in remarks.all[-2:] if by == last]
    if earlier and earlier[:2] == (number, last - 1) and latest == [Inserted(entry=number)]:
        script, state = Script(history, remarks, {}), earlier.state.copy()
        script.take(script.step(last, None), state)
        return Resumable(number, last, state)
    return Resumable(number, last, _rerun_to(history, number)[0])


def as_amended(history: Past, number: int) -> Draft | None:
    """Entry `number` as the amendments now have it; `None` if it is void."""
    state, script, entry = _rerun_to(history, number)
    decided = script.take(script.step(number, entry), state)
    return decided if isinstance(decided, Draft) else None


def line_in_force(history: Past, number: int) -> Command | None:
    """The command of an entry or an inserted line, as last amended; `None` if it is void."""
    remarks = history.remarks
    entry = None if number in remarks.targets else history.entry(number)
    step = Script(history, remarks, {}).step(number, entry)
    return step.command if step else None


def _rerun_to(history: Past, number: int) -> tuple[State, Script, Entry | None]:
    remarks = history.remarks
    script = Script(history, remarks, {})
    place = remarks.place_of(number)
    first = first_unsettled(remarks, place)
    state = history.until(first - 1).state()
    for slot, entry in script.slots(first):
        if slot == number or remarks.place_of(slot) > place:
            return state, script, entry
        script.take(script.step(slot, entry), state)
    return state, script, None


def first_unsettled(remarks: Remarks, first: int) -> int:
    """An entry no later than `first`, that no amendment at or after it reaches behind."""
    for by, remark in reversed(remarks.all):
        if by < first:
            break
        if isinstance(remark, Amending):
            first = min(first, remarks.place_of(remark.entry))
    return first


def _compare(
    found: WhatIf, number: int, before: Draft | Refused | None, after: Draft | Refused | None
) -> None:
    if isinstance(after, Draft):
        events = before.events if isinstance(before, Draft) else []
        if effects_of(events) != effects_of(after.events):
            found.changed[number] = Divergence(events, after.events)
    elif after is None:
        found.gone.append(number)
    elif not isinstance(before, Refused):
        found.impossible[number] = after


def effects_of(events: Sequence[Event]) -> object:
    """What makes an entry *changed*: its outcome, the amounts it moves, the statuses it sets."""
    moves = [(e.subject, e.pool, e.change) for e in events if isinstance(e, PoolMoved) and e.change]
    statuses = [(e.subject, e.status) for e in events if isinstance(e, StatusSet)]
    return outcome_of(events, str), moves, statuses


class Depends(Refused):
    """Later entries would be changed or impossible. `found` has them."""

    def __init__(self, found: WhatIf, changed: list[int]) -> None:
        super().__init__("void.depends", changed=changed, impossible=list(found.impossible))
        self.found = found
