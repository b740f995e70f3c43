"""Works out what a change to the past would do, by rerunning the history without it and with it."""

from ledger.engine.audience import settings_in
from ledger.engine.draft import Draft
from ledger.engine.entry import Entry
from ledger.engine.readers import readers_left
from ledger.history.checkpoints import Checkpoint, Rerunnable
from ledger.history.proposal import Divergence, PausedWhatIf, Proposal, WhatIf
from ledger.history.rerun import Script, Step, effects_of, settled_before
from ledger.model.readers import EVERYONE
from ledger.model.refusals import Refused
from ledger.model.remarks import Replaced
from ledger.model.state import State

_PAUSED_BEFORE_THE_END = 16
"""In entries, so that another writer's `undo` does not reach behind the pause."""


def what_if(history: Rerunnable, proposal: Proposal) -> WhatIf:
    """Work out the consequences of a proposed change to the past. Raise `Refused` if its new
    command breaks a rule at that point.
    """
    return _Comparison(history, proposal).run()


class _Comparison:
    """Runs the history twice, step by step: without a proposal, and with it."""

    def __init__(self, history: Rerunnable, proposal: Proposal) -> None:
        self._history, self._proposal = history, proposal
        self._number = number = history.last + 1
        lines = {number: proposal.line} if proposal.line else {}
        supposed = history.remarks.extended([(number, r) for r in proposal.remarks])
        without = history.remarks.until(min(proposal.waiting, default=number) - 1)
        self._old = Script(history, without, lines)
        self._new = Script(history, supposed, lines)
        self._new.verdicts = self._old.verdicts
        self._old.gone |= {number, *proposal.waiting}
        replaced = (remark.entry for remark in proposal.remarks if isinstance(remark, Replaced))
        self._proposed = next(replaced, number)
        self._before_line: State | None = None

    def run(self) -> WhatIf:
        """Rerun every command that the proposed change can affect, without it and with it, and
        return what differs.
        """
        history = self._history
        first, found = self._resumed() or self._begun()
        for entry in history.entries(first):
            if entry.number == history.last - _PAUSED_BEFORE_THE_END:
                self._pause(entry.number, found)
            for slot in self._new.slots_at(entry):
                self._take(*slot, found)
        return found

    def _begun(self) -> tuple[int, WhatIf]:
        spoken_of = (*(remark.entry for remark in self._proposal.remarks), *self._proposal.waiting)
        first = min(map(self._history.remarks.reach, spoken_of), default=self._history.last)
        start = settled_before(self._history, first)
        return first, WhatIf(start, start.copy())

    def _take(self, slot: int, entry: Entry | None, found: WhatIf) -> None:
        is_proposed, is_old = slot == self._proposed, slot != self._number
        if is_proposed and not is_old:
            self._before_line = found.supposed.copy()
        before = self._old.take(self._old.step(slot, entry), found.recorded)
        step = self._new.step(slot, entry)
        after = self._new.take(step, found.supposed)
        if is_proposed:
            if isinstance(after, Refused):
                raise after
            found.line = after
        if step and isinstance(after, Draft):
            found.settings += settings_in(after, 0 if is_proposed else slot)
            left = readers_left(before, after) if is_old and isinstance(before, Draft) else EVERYONE
            if left is not EVERYONE:
                found.concealed[slot] = left
        if step and is_old and not (slot in self._proposal.waiting and isinstance(after, Draft)):
            _compare(found, slot, before, after)

    def _pause(self, number: int, found: WhatIf) -> None:
        """Cache the comparison's progress, just before entry `number`."""
        history, old, new = self._history, self._old, self._new
        lost_old, lost_new = (s.gone - s.remarks.voided.keys() - {self._number} for s in (old, new))
        lost, verdicts = (lost_old, lost_new), dict(old.verdicts)
        kept = PausedWhatIf(self._proposal, found.copy(), lost, verdicts, self._before_line)
        history.checkpoints.paused = Checkpoint(number, history.tip, kept)

    def _resumed(self) -> tuple[int, WhatIf] | None:
        """Return the cached progress if it is still valid, so that a retry reruns only new
        entries.
        """
        paused = self._history.checkpoints.paused
        if not (paused and paused.kept.proposal == self._proposal and paused.holds(self._history)):
            return None
        pause, found = paused.kept, paused.kept.found.copy()
        if found.line and pause.before_line and (command := self._proposal.line):
            # An inserted line takes the amendment's number, which its events may hold.
            line = Step(self._number, command, {}).decide(pause.before_line)
            if line.events != found.line.events:
                return None
            found.line, self._before_line = line, pause.before_line
        for script, gone in zip((self._old, self._new), pause.gone, strict=True):
            script.gone |= gone
        self._old.verdicts.update(pause.verdicts)
        return paused.number, found


def _compare(
    found: WhatIf, number: int, before: Draft | Refused | None, after: Draft | Refused | None
) -> None:
    """Record in `found` how the proposed change alters one entry, if it does."""
    if isinstance(after, Draft):
        events = before.events if isinstance(before, Draft) else []
        if effects_of(events) != effects_of(after.events):
            found.changed[number] = Divergence(events, after.events)
    elif after is None:
        found.gone.append(number)
    elif not isinstance(before, Refused):
        found.impossible[number] = after
