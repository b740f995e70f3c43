"""Reruns the history: decides the stored commands again with their recorded dice, taking amendments
into account.

The audit, what-ifs and the story all decide through this module.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ledger.engine.command import Command, Rewrite
from ledger.engine.deciding import decide
from ledger.engine.draft import Draft
from ledger.engine.entry import Entry, outcome_of
from ledger.engine.past import Past
from ledger.history.checkpoints import Checkpoint, Rerunnable
from ledger.history.older_rules import as_recorded, under_older_rules
from ledger.model.dice import Recorded, Throw, throws_in
from ledger.model.events import Event, PoolMoved, StatusSet
from ledger.model.refusals import Damaged, Refused
from ledger.model.remark_index import Remarks
from ledger.model.remarks import Amending, Inserted, Remark
from ledger.model.state import State

_CHECKPOINTS_KEPT = 8


class Step(NamedTuple):
    """One command to rerun, with its recorded dice. A command that was inserted afterwards has the
    number of the entry that inserted it.
    """

    number: int
    command: Command
    throws: Mapping[str, Throw]
    recorded: Entry | None = None
    """Its entry, if the recorded result stands wherever today's decision differs from it."""

    def decide(self, state: State) -> Draft:
        """Decide the command under today's rules. The state is left as it is."""
        return decide(state, self.command, Recorded(self.throws), self.number)


class Script:
    """Reruns the history command by command, with some amendments (cancellations, replacements,
    insertions) applied.
    """

    def __init__(self, history: Rerunnable, remarks: Remarks, lines: dict[int, Command]) -> None:
        """Prepare a rerun. `lines` has the line of each unwritten amendment, by its number."""
        self.remarks = remarks
        self.gone = set(remarks.voided)
        """The steps that are void, or that this rerun has found impossible."""
        self.verdicts: dict[int, object] = {}
        """What today's rules made of each older entry, the first time that it was taken."""
        self._history, self._lines = history, lines

    def slots(self, first: int) -> Iterator[tuple[int, Entry | None]]:
        """Yield (number, entry) for each command to rerun from entry `first` on. A command
        inserted afterwards has no entry.
        """
        return (slot for entry in self._history.entries(first) for slot in self.slots_at(entry))

    def slots_at(self, entry: Entry) -> Iterator[tuple[int, Entry | None]]:
        """Yield (number, entry) for the commands to rerun at one entry: any that were inserted
        before it, then its own.
        """
        if entry.number not in self.remarks.targets:
            yield from ((number, None) for number in self._inserted_before(entry.number))
            if not isinstance(entry.command, Rewrite):
                yield entry.number, entry

    def step(self, number: int, entry: Entry | None) -> Step | None:
        """Return an entry's latest amended command with its recorded dice, ready to rerun, or
        `None` if it was cancelled.
        """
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
        """Rerun one command, and apply its events to `state`. Return its refusal if the rules no
        longer allow it.
        """
        if step is None:
            return None
        if step.command.goes_with() in self.gone:
            self.gone.add(step.number)
            return None
        try:
            draft = self.decide(step, state)
        except Refused as refusal:
            self.gone.add(step.number)
            return refusal
        state.fold(draft.events)
        return draft

    def decide(self, step: Step, state: State) -> Draft:
        """Rerun one command. If it was recorded under older rules that gave another result, keep
        that result.

        A what-if reruns each command twice, without and with a change. If those two results
        differ, the change affects the command, and today's result replaces the recorded one.
        """
        if step.recorded is None:
            return step.decide(state)
        try:
            draft = step.decide(state)
        except Refused as refusal:
            if self.verdicts.setdefault(step.number, refusal.rule) != refusal.rule:
                raise
        else:
            verdict = effects_of(draft.events)
            is_moved = self.verdicts.setdefault(step.number, verdict) != verdict
            if is_moved or verdict == effects_of(step.recorded.events):
                return draft
        return as_recorded(step.recorded, step.command, state)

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


def state_before(history: Rerunnable, number: int) -> State:
    """Return the state just before entry `number`, with all later changes to the past taken into
    account.

    It goes on from its last answer if only one line was inserted there since, so that the time
    for a file of inserts grows in step with its length.
    """
    last, remarks, earlier = history.last, history.remarks, history.checkpoints.last_asked
    if earlier and (earlier.number != number or not history.continues(earlier.tip)):
        earlier = None
    latest = [remark for by, remark in remarks.all[-2:] if by == last]
    if earlier and earlier.tip.entry == last:
        state = earlier.kept
    elif earlier and earlier.tip.entry == last - 1 and latest == [Inserted(entry=number)]:
        script, state = Script(history, remarks, {}), earlier.kept.copy()
        script.take(script.step(last, None), state)
    else:
        state = _rerun_to(history, number)[0]
    history.checkpoints.last_asked = Checkpoint(number, history.tip, state)
    return state.copy()


def settled_before(history: Rerunnable, place: int) -> State:
    """Return the state just before entry `place` and any commands inserted there, with all changes
    to the past applied.
    """
    first = first_unsettled(history.remarks, place)
    if first == place:
        return history.until(place - 1).state()
    # Amendments that overlap one another can chain back to the start.
    kept = history.checkpoints.amended
    nearest = (kept[number] for number in sorted(kept, reverse=True) if first < number <= place)
    start = next((checkpoint for checkpoint in nearest if checkpoint.holds(history)), None)
    state = start.kept.copy() if start else history.until(first - 1).state()
    script = Script(history, history.remarks, {})
    for entry in history.entries(start.number if start else first):
        if entry.number >= place:
            break
        for slot in script.slots_at(entry):
            script.take(script.step(*slot), state)
    kept[place] = Checkpoint(place, history.tip, state.copy())
    for number in list(kept)[:-_CHECKPOINTS_KEPT]:
        del kept[number]
    return state


def as_amended(history: Rerunnable, number: int) -> Draft | None:
    """Rerun entry `number` with all changes to the past applied, and return the result, or `None`
    if it was cancelled.
    """
    state, script, entry = _rerun_to(history, number)
    decided = script.take(script.step(number, entry), state)
    return decided if isinstance(decided, Draft) else None


def decide_in_place(history: Rerunnable, remark: Remark, line: Command) -> Draft:
    """Run a proposed amendment's command at its place in the past, without the later entries."""
    number, target = history.last + 1, remark.entry
    script = Script(history, history.remarks.extended([(number, remark)]), {number: line})
    slot = script.remarks.slot_of(number)
    step = script.step(slot, None if slot in script.remarks.targets else history.entry(slot))
    if step is None:
        raise Refused("void.target", "voided", entry=target, by=history.remarks.voided[target])
    return step.decide(history.state_before(target))


def line_in_force(history: Past, number: int) -> Command | None:
    """Return an entry's command as last amended, or `None` if the entry was cancelled."""
    if number in history.remarks.voided:
        return None
    latest = history.remarks.versions(number)[-1]
    command = history.entry(latest).command
    if isinstance(command, Rewrite) and latest in history.remarks.targets:
        return command.new_line()
    return command if isinstance(command, Command) else None


def _rerun_to(history: Rerunnable, number: int) -> tuple[State, Script, Entry | None]:
    remarks = history.remarks
    script, place = Script(history, remarks, {}), remarks.place_of(number)
    state = settled_before(history, place)
    for slot, entry in script.slots(place):
        if slot == number or remarks.place_of(slot) > place:
            return state, script, entry
        script.take(script.step(slot, entry), state)
    return state, script, None


def first_unsettled(remarks: Remarks, first: int) -> int:
    """Return the latest entry, at or before `first`, from which a rerun can start: nothing before
    it is changed by an amendment made at or after it.
    """
    for by, remark in reversed(remarks.all):
        if by < first:
            break
        if isinstance(remark, Amending):
            first = min(first, remarks.place_of(remark.entry))
    return first


def effects_of(events: Sequence[Event]) -> object:
    """Return a comparable summary of some events (results, balance changes, statuses), to tell
    whether a rerun changed an entry.
    """
    moves = [(e.subject, e.pool, e.change) for e in events if isinstance(e, PoolMoved) and e.change]
    statuses = [(e.subject, e.status) for e in events if isinstance(e, StatusSet)]
    return outcome_of(events, str), moves, statuses
