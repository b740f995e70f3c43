"""A rerun decides the recorded commands again, as amended, with the recorded dice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ledger.engine.command import Command, Rewrite
from ledger.engine.draft import Draft, decide
from ledger.engine.entry import Entry, outcome_of
from ledger.engine.past import Bookmark, Past
from ledger.history.older_rules import as_recorded, under_older_rules
from ledger.model.dice import Recorded, Throw, throws_in
from ledger.model.events import Event, PoolMoved, StatusSet
from ledger.model.refusals import Damaged, Refused
from ledger.model.remarks import Amending, Inserted, Remarks
from ledger.model.state import State

_LATEST = "state before"
_BOOKMARKS_KEPT = 8


class Step(NamedTuple):
    """A command in the history as amended. An inserted line has its amendment's number."""

    number: int
    command: Command
    throws: Mapping[str, Throw]
    older: Entry | None = None
    """Its entry, if older rules decided it and no amendment has changed it."""

    def decide(self, state: State) -> Draft:
        return decide(state, self.command, Recorded(self.throws), self.number)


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


def state_before(history: Past, number: int) -> State:
    """In which entry `number` is decided. It goes on from the last answer if only one line was
    inserted since, so that a file of inserts is not quadratic.
    """
    last, remarks = history.last, history.remarks
    earlier = history.bookmarks.get(_LATEST)
    is_same_place = earlier and earlier.number == number and history.continues(earlier.mark)
    latest = [remark for by, remark in remarks.all[-2:] if by == last]
    if earlier and is_same_place and earlier.last == last:
        state: State = earlier.kept
    elif (
        earlier
        and is_same_place
        and earlier.last == last - 1
        and latest == [Inserted(entry=number)]
    ):
        script, state = Script(history, remarks, {}), earlier.kept.copy()
        script.take(script.step(last, None), state)
    else:
        state = _rerun_to(history, number)[0]
    history.bookmarks[_LATEST] = Bookmark(number, last, history.mark, state)
    return state.copy()


def settled_before(history: Past, place: int) -> State:
    """The state as amended, before entry `place` and before any line inserted there."""
    first = first_unsettled(history.remarks, place)
    if first == place:
        return history.until(place - 1).state()
    # Amendments that overlap one another can chain back to the start.
    kept = [
        b for key, b in history.bookmarks.items() if isinstance(key, int) and first < key <= place
    ]
    start = next((b for b in sorted(kept, key=lambda b: -b.number) if b.holds(history)), None)
    state: State = start.kept.copy() if start else history.until(first - 1).state()
    script = Script(history, history.remarks, {})
    for entry in history.entries(start.number if start else first):
        if entry.number >= place:
            break
        for slot in script.slots_at(entry):
            script.take(script.step(*slot), state)
    history.bookmarks[place] = Bookmark(place, history.last, history.mark, state.copy())
    for key in [key for key in history.bookmarks if isinstance(key, int)][:-_BOOKMARKS_KEPT]:
        del history.bookmarks[key]
    return state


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
    script, place = Script(history, remarks, {}), remarks.place_of(number)
    state = settled_before(history, place)
    for slot, entry in script.slots(place):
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


def effects_of(events: Sequence[Event]) -> object:
    """What makes an entry *changed*: its outcome, the amounts it moves, the statuses it sets."""
    moves = [(e.subject, e.pool, e.change) for e in events if isinstance(e, PoolMoved) and e.change]
    statuses = [(e.subject, e.status) for e in events if isinstance(e, StatusSet)]
    return outcome_of(events, str), moves, statuses
