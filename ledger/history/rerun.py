"""A rerun decides the recorded commands again with the recorded dice. A what-if compares two."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.engine.command import Command, Rewrite
from ledger.engine.draft import Draft, decide
from ledger.engine.entry import Entry, outcome_of
from ledger.engine.past import Past
from ledger.model.dice import Recorded, Throw, throws_in
from ledger.model.events import Event, PoolMoved, StatusSet
from ledger.model.refusals import Damaged, Refused
from ledger.model.remarks import Inserted, Remark, Remarks, Replaced, Voided
from ledger.model.state import State


class Step(NamedTuple):
    """A command in the history as amended. An inserted line has its amendment's number."""

    number: int
    command: Command
    throws: Mapping[str, Throw]

    def decide(self, state: State) -> Draft:
        return decide(state, self.command, Recorded(self.throws), self.number)


class Proposal(NamedTuple):
    """An amendment that is not written yet, with its line if it has one."""

    remarks: Sequence[Remark]
    line: Command | None = None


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


class _Script:
    """The history as amended by some remarks."""

    def __init__(self, history: Past, remarks: Remarks, lines: dict[int, Command]) -> None:
        self.remarks = remarks
        self.gone = set(remarks.voided)
        self._history = history
        self._lines = lines

    def slots(self, first: int) -> Iterator[tuple[int, Entry | None]]:
        """The number of each step from entry `first` on, and its entry unless it was inserted."""
        for entry in self._history.entries(first):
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
        return Step(number, command, throws)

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
    old = _Script(history, remarks, lines)
    new = _Script(history, Remarks([*remarks.all, *((number, r) for r in proposal.remarks)]), lines)
    old.gone.add(number)
    first = _first_unsettled(new.remarks, history.last)
    start = history.until(first - 1).state()
    found = WhatIf(start, start.copy())
    proposed = next((r.entry for r in proposal.remarks if isinstance(r, Replaced)), number)
    for slot, entry in new.slots(first):
        before = _take(old, old.step(slot, entry), found.recorded)
        step = new.step(slot, entry)
        after = _take(new, step, found.supposed)
        if slot == proposed:
            if isinstance(after, Refused):
                raise after
            found.line = after
        if step and slot != number:
            _compare(found, slot, before, after)
    return found


def state_before(history: Past, number: int) -> State:
    """The state, as amended, in which entry `number` is decided."""
    return _rerun_to(history, number)[0]


def as_amended(history: Past, number: int) -> Draft | None:
    """Entry `number` as the amendments now have it; `None` if it is void."""
    state, script, entry = _rerun_to(history, number)
    decided = _take(script, script.step(number, entry), state)
    return decided if isinstance(decided, Draft) else None


def line_in_force(history: Past, number: int) -> Command | None:
    """The command of an entry or an inserted line, as last amended; `None` if it is void."""
    remarks = history.remarks
    entry = None if number in remarks.targets else history.entry(number)
    step = _Script(history, remarks, {}).step(number, entry)
    return step.command if step else None


def _rerun_to(history: Past, number: int) -> tuple[State, _Script, Entry | None]:
    remarks = history.remarks
    script = _Script(history, remarks, {})
    place = remarks.place_of(number)
    first = _first_unsettled(remarks, place)
    state = history.until(first - 1).state()
    for slot, entry in script.slots(first):
        if slot == number or remarks.place_of(slot) > place:
            return state, script, entry
        _take(script, script.step(slot, entry), state)
    return state, script, None


def _first_unsettled(remarks: Remarks, first: int) -> int:
    """An entry no later than `first`, that no amendment at or after it reaches behind."""
    for by, remark in reversed(remarks.all):
        if by >= first and isinstance(remark, Voided | Replaced | Inserted):
            first = min(first, remarks.place_of(remark.entry))
    return first


def _take(script: _Script, step: Step | None, state: State) -> Draft | Refused | None:
    if step is None:
        return None
    if step.command.goes_with() in script.gone:
        script.gone.add(step.number)
        return None
    try:
        draft = step.decide(state)
    except Refused as refusal:
        script.gone.add(step.number)
        return refusal
    state.fold(draft.events)
    return draft


def _compare(
    found: WhatIf, number: int, before: Draft | Refused | None, after: Draft | Refused | None
) -> None:
    if isinstance(after, Draft):
        events = before.events if isinstance(before, Draft) else []
        if _effects(events) != _effects(after.events):
            found.changed[number] = Divergence(events, after.events)
    elif after is None:
        found.gone.append(number)
    elif not isinstance(before, Refused):
        found.impossible[number] = after


def _effects(events: Sequence[Event]) -> object:
    """What makes an entry *changed*: its outcome, the amounts it moves, the statuses it sets."""
    moves = [(e.subject, e.pool, e.change) for e in events if isinstance(e, PoolMoved) and e.change]
    statuses = [(e.subject, e.status) for e in events if isinstance(e, StatusSet)]
    return outcome_of(events, str), moves, statuses


class Depends(Refused):
    """Later entries would be changed or impossible. `found` has them."""

    def __init__(self, found: WhatIf, changed: list[int]) -> None:
        super().__init__("void.depends", changed=changed, impossible=list(found.impossible))
        self.found = found
