"""A what-if compares two reruns: without an amendment, and with it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.engine.audience import Setting, conceals, settings_in
from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.entry import Entry
from ledger.engine.past import Bookmark, Past
from ledger.history.rerun import Script, Step, effects_of, settled_before
from ledger.model.events import Event
from ledger.model.refusals import Refused
from ledger.model.remarks import Remark, Replaced
from ledger.model.state import State

_PAUSED = "what-if"
_PAUSED_BEFORE_THE_END = 16
"""In entries, so that another writer's `undo` does not reach behind the pause."""


class Proposal(NamedTuple):
    """An amendment that is not written yet, with its line if it has one."""

    remarks: Sequence[Remark]
    line: Command | None = None
    waiting: Sequence[int] = ()
    """The lines that were inserted just before it, whose consequences it settles too."""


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


class Depends(Refused):
    """Later entries would be changed or impossible. `found` has them."""

    def __init__(self, found: WhatIf, changed: list[int]) -> None:
        super().__init__("void.depends", changed=changed, impossible=list(found.impossible))
        self.found = found


class _Pause(NamedTuple):
    """A what-if on its way, from which a second try goes on."""

    proposal: Proposal
    found: WhatIf
    gone: tuple[set[int], set[int]]
    verdicts: dict[int, object]
    before_line: State | None


def what_if(history: Past, proposal: Proposal) -> WhatIf:
    """Raises the refusal of the proposed line, if it cannot stand where it is put."""
    return _Comparison(history, proposal).run()


class _Comparison:
    def __init__(self, history: Past, proposal: Proposal) -> None:
        self._history, self._proposal = history, proposal
        self._number = number = history.last + 1
        lines = {number: proposal.line} if proposal.line else {}
        supposed = history.remarks.extended([(number, r) for r in proposal.remarks])
        self._old = Script(history, history.remarks, lines)
        self._new = Script(history, supposed, lines)
        self._new.verdicts = self._old.verdicts
        self._old.gone |= {number, *proposal.waiting}
        replaced = (remark.entry for remark in proposal.remarks if isinstance(remark, Replaced))
        self._proposed = next(replaced, number)
        self._before_line: State | None = None

    def run(self) -> WhatIf:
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
            if is_old and isinstance(before, Draft) and conceals(before, after):
                found.concealed.append(slot)
        if step and is_old and not (slot in self._proposal.waiting and isinstance(after, Draft)):
            _compare(found, slot, before, after)

    def _pause(self, number: int, found: WhatIf) -> None:
        history, old, new = self._history, self._old, self._new
        lost_old, lost_new = (s.gone - s.remarks.voided.keys() - {self._number} for s in (old, new))
        kept = _Pause(
            self._proposal,
            _copied(found),
            (lost_old, lost_new),
            dict(old.verdicts),
            self._before_line,
        )
        history.bookmarks[_PAUSED] = Bookmark(number, history.last, history.mark, kept)

    def _resumed(self) -> tuple[int, WhatIf] | None:
        """Where another writer got in first, only the new entries are decided."""
        bookmark = self._history.bookmarks.get(_PAUSED)
        if not (bookmark and bookmark.kept.proposal == self._proposal):
            return None
        if not bookmark.holds(self._history):
            return None
        pause: _Pause = bookmark.kept
        found = _copied(pause.found)
        if found.line and pause.before_line:
            # An inserted line takes the amendment's number, which its events may hold.
            line = Step(self._number, found.line.command, {}).decide(pause.before_line)
            if line.events != found.line.events:
                return None
            found.line, self._before_line = line, pause.before_line
        for script, gone in zip((self._old, self._new), pause.gone, strict=True):
            script.gone |= gone
        self._old.verdicts.update(pause.verdicts)
        return bookmark.number, found


def _copied(found: WhatIf) -> WhatIf:
    parts = vars(found).items()
    return WhatIf(**{name: part.copy() if hasattr(part, "copy") else part for name, part in parts})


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
