"""The base class of amendments (commands that change the past), and the commands `void` and `undo`.

Nothing stored is altered: an amendment reruns the history with its change, and appends the net
effect.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated

from ledger.engine.command import Rewrite
from ledger.engine.draft import Draft
from ledger.engine.entry import Grouped
from ledger.engine.fields import Argument, Flag
from ledger.engine.past import Past, Scope
from ledger.engine.registry import games_for
from ledger.engine.values import ENTRY
from ledger.games.common.salvage import HideInDoubt, Salvage
from ledger.games.common.secrecy import concealing
from ledger.history.amending import HistoryRewrite
from ledger.history.difference import append_difference
from ledger.history.proposal import Depends, Proposal, WhatIf
from ledger.history.reader import History
from ledger.history.whatif import what_if
from ledger.model.events import Event, Reconciled
from ledger.model.readers import common_readers
from ledger.model.refusals import Refused
from ledger.model.remark_index import Remarks
from ledger.model.remarks import Affected, Inserted, Restored, RevealedTo, Voided


class Amendment(HistoryRewrite):
    """The base class of commands that change the past. Each reruns the history with its change,
    and appends the net effect as a new entry.
    """

    accept: Annotated[bool, Flag("accepter")] = False

    def resolved(self, scope: Scope) -> "Amendment":
        return self

    def proposal(self, history: Past) -> Proposal:
        """Return the change to the past that this command asks for."""
        raise NotImplementedError

    def asked_to_hide(self) -> Sequence[int]:
        """Return the earlier entries that `--hide` leaves to the GM alone."""
        return ()

    def hidden(self, found: WhatIf) -> Sequence[int]:
        """Return the earlier entries from which this change to the past takes any readers."""
        return [*dict.fromkeys([*self.asked_to_hide(), *found.concealed])]

    def rewrite(self, draft: Draft, history: History) -> None:
        proposal = self.proposal(history)
        found = what_if(history, proposal)
        restored = _restored(history, proposal)
        # That the entries which it is about then differ is no surprise.
        spoken_of = [r.entry for r in proposal.remarks if not isinstance(r, Inserted)]
        meant = set(map(history.remarks.slot_of, (*spoken_of, *restored)))
        changed = [number for number in found.changed if number not in meant]
        others = set(changed).difference(map(history.remarks.slot_of, proposal.waiting))
        surprising = [n for n in others if not _is_reconciliation(found.changed[n].after)]
        if (surprising or found.impossible) and not self.accept:
            raise Depends(found, changed)
        for remark in proposal.remarks:
            draft.emit(remark)
        if found.line:
            draft.quote(found.line)
        for number in restored:
            if number not in found.impossible:
                draft.emit(Restored(entry=number))
        for number in changed:
            draft.emit(Affected(entry=number))
        for number in found.impossible:
            draft.emit(Voided(entry=number, cause="impossible"))
        for number in found.gone:
            draft.emit(Voided(entry=number, cause="gone"))
        games_for(draft)
        append_difference(draft, found, history)
        if hidden := self.hidden(found):
            for remark in (*concealing(hidden, history), *self._still_whispered(found, history)):
                draft.emit(remark)

    def _still_whispered(self, found: WhatIf, history: Past) -> Iterator[RevealedTo]:
        """Give hidden entries back to those who could read them, and still may."""
        for number, left in found.concealed.items():
            if number not in self.asked_to_hide():
                for reader in sorted(common_readers(left, history.readers(number)) or ()):
                    yield RevealedTo(entry=number, subject=reader)


def _restored(history: Past, proposal: Proposal) -> list[int]:
    """Return the entries that a proposal brings back, by taking back the void of each."""
    now = history.remarks
    undone = {remark.entry for remark in proposal.remarks if isinstance(remark, Voided)}
    if not undone & now.amendments:
        return []
    then = Remarks([*now.all, *((history.last + 1, remark) for remark in proposal.remarks)])
    asked = {r.entry for _, r in now.all if isinstance(r, Voided) and r.cause == "asked"}
    return sorted(asked & now.voided.keys() - then.voided.keys())


def _is_reconciliation(events: Sequence[Event]) -> bool:
    """Return whether the events are a reconciliation's, which ends on the same balance anyway."""
    return any(isinstance(event, Reconciled) for event in events)


def require_target(history: Past, number: int) -> None:
    """Refuse to amend or cancel the campaign's first entry, or one that is already cancelled."""
    if number == 1:
        raise Refused("void.target", "opening")
    if by := history.remarks.voided.get(number):
        raise Refused("void.target", "voided", entry=number, by=by)


class Voiding(Amendment):
    """The base class of `void` and `undo`, the commands that cancel earlier entries."""

    hide: Annotated[bool, Flag("cacher")] = False

    def proposal(self, history: Past) -> Proposal:
        for number in self.about():
            require_target(history, number)
        return Proposal([Voided(entry=n, cause="asked") for n in dict.fromkeys(self.about())])

    def asked_to_hide(self) -> Sequence[int]:
        return self.about() if self.hide else ()


class Void(Voiding):
    """The command that cancels earlier entries, given by number."""

    topic = "command.table.void.v1"
    french = "invalider"

    entries: Annotated[tuple[int, ...], Argument(ENTRY, many=True)]

    def about(self) -> tuple[int, ...]:
        return self.entries


class Undo(Voiding):
    """The command that cancels the latest entry still in force, or the latest group of entries."""

    topic = "command.table.undo.v1"
    french = "annuler"
    pinned = True

    entries: Annotated[tuple[int, ...], Argument(ENTRY, many=True)] = ()
    entry: int = 0
    first: int = 0
    """If `entry` closes a group, the group's first."""

    def resolved(self, scope: Scope) -> Amendment:
        if self.entries:
            return Void(**self.model_dump(exclude={"entry", "first"}))
        history = scope.history
        for number in range(history.last, 1, -1):
            if number in history.remarks.voided:
                continue
            last = history.entry(number)
            if isinstance(last.command, Salvage | HideInDoubt):  # no slip of the GM's
                raise Refused("void.target", "salvage", entry=number)
            if not isinstance(last.command, Undo):
                first = next((group.first for group in last.all(Grouped)), 0)
                # Nothing stands after it, so what this changes is what it had changed.
                group = map(history.entry, range(first or number, number + 1))
                accept = self.accept or any(isinstance(each.command, Rewrite) for each in group)
                return self.model_copy(update={"entry": number, "first": first, "accept": accept})
        raise Refused("void.target", "nothing")

    def about(self) -> tuple[int, ...]:
        return tuple(range(self.first or self.entry, self.entry + 1))
