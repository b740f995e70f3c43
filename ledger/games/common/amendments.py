"""An amendment is a what-if made real, by appending its difference."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from ledger.engine.command import Command, Rewrite
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag
from ledger.engine.past import Past, Scope
from ledger.engine.registry import decoder
from ledger.engine.values import ENTRY, LINE
from ledger.games.common.clock import StartSession
from ledger.history.difference import append_difference
from ledger.history.rerun import Depends, Proposal, line_in_force, state_before, what_if
from ledger.model.refusals import Refused
from ledger.model.remarks import Affected, Inserted, Remark, Replaced, Voided
from ledger.model.state import State
from ledger.notation.forms import options_typed
from ledger.notation.parser import parse


class Amendment(Rewrite):
    accept: Annotated[bool, Flag("accepter")] = False

    def proposal(self, history: Past) -> Proposal:
        raise NotImplementedError

    def rewrite(self, draft: Draft, history: Past) -> None:
        proposal = self.proposal(history)
        found = what_if(history, proposal)
        rewritten = {_rewritten(history, remark) for remark in proposal.remarks}
        changed = [number for number in found.changed if number not in rewritten]
        if (changed or found.impossible) and not self.accept:
            raise Depends(found, changed)

        for remark in proposal.remarks:
            draft.emit(remark)
        if found.line:
            draft.quote(found.line)
        for number in changed:
            draft.emit(Affected(entry=number))
        for number in found.impossible:
            draft.emit(Voided(entry=number, cause="impossible"))
        for number in found.gone:
            draft.emit(Voided(entry=number, cause="gone"))
        draft.games()
        append_difference(draft, found, history)


def _rewritten(history: Past, remark: Remark) -> int | None:
    """The entry whose own line the remark changes: that it then differs is no surprise."""
    if isinstance(remark, Voided):
        undone = history.entry(remark.entry).command
        return undone.entry if isinstance(undone, Amend) else None
    return remark.entry if isinstance(remark, Replaced) else None


def require_target(history: Past, number: int) -> None:
    if number == 1:
        raise Refused("void.target", "opening")
    if number in history.remarks.voided:
        raise Refused("void.target", "voided", entry=number)
    if isinstance(history.entry(number).command, Void | Undo):
        raise Refused("void.target", "void", entry=number)


def voiding(history: Past, numbers: tuple[int, ...]) -> Proposal:
    for number in numbers:
        require_target(history, number)
    return Proposal([Voided(entry=number, cause="asked") for number in dict.fromkeys(numbers)])


class Void(Amendment):
    topic = "command.table.void.v1"
    french = "invalider"
    entries: Annotated[tuple[int, ...], Argument(ENTRY, many=True)]

    def about(self) -> tuple[int, ...]:
        return self.entries

    def proposal(self, history: Past) -> Proposal:
        return voiding(history, self.entries)


class Undo(Amendment):
    topic = "command.table.undo.v1"
    french = "annuler"
    pinned = True
    entry: int = 0

    def resolved(self, scope: Scope) -> Self:
        voided = scope.history.remarks.voided
        for number in range(scope.history.last, 1, -1):
            if number not in voided and not isinstance(
                scope.history.entry(number).command, Rewrite
            ):
                return self.model_copy(update={"entry": number})
        raise Refused("void.target", "nothing")

    def about(self) -> tuple[int, ...]:
        return (self.entry,)

    def proposal(self, history: Past) -> Proposal:
        return voiding(history, (self.entry,))


class Rewording(Amendment):
    """An amendment that brings a line, stored as the command that it was read as."""

    remark: ClassVar[type[Replaced | Inserted]]
    entry: Annotated[int, Argument(ENTRY)]
    text: Annotated[str, Argument(LINE)]
    new_topic: str = ""
    new_command: str = ""

    def resolved(self, scope: Scope) -> Self:
        history, entry = scope.history, self.entry
        if isinstance(history.entry(entry).command, Amend):
            # To amend an amendment is to amend its entry.
            entry = history.remarks.targets[entry]
        self.check_target(history, entry)
        line = self.read_line(scope, entry)
        if not line.amendable:
            raise Refused("void.line", verb=line.verb)
        stored = {"new_topic": line.topic, "new_command": line.encode().decode()}
        told = {"entry": entry, "why": self.why or line.why, "by": self.by or line.by}
        return self.model_copy(update=stored | told)

    def check_target(self, history: Past, entry: int) -> None:
        if entry == 1:
            raise Refused("void.target", "opening")

    def read_line(self, scope: Scope, entry: int) -> Command:
        return _read_in_place(self.text, scope, entry)

    def new_line(self) -> Command | None:
        line = decoder(self.new_topic)(self.new_command.encode())
        return line if isinstance(line, Command) else None

    def proposal(self, history: Past) -> Proposal:
        return Proposal([self.remark(entry=self.entry)], self.new_line())


def _read_in_place(text: str, scope: Scope, entry: int) -> Command:
    """Names are those of the time, or failing that today's."""
    then = state_before(scope.history, entry)
    try:
        return parse(text, Scope(then, scope.history))
    except Refused as refusal:
        if refusal.rule != "name.unknown":
            raise
        for key, subject in then.subjects.items():
            subject.card = subject.card._replace(name=scope.state.subjects.get(key, subject).name)
        return parse(text, Scope(State(then.subjects), scope.history))


class Amend(Rewording):
    topic = "command.table.amend.v1"
    french = "amender"
    remark = Replaced

    def draws_on(self, history: Past) -> Sequence[int]:
        """It may take over the dice of an earlier amendment."""
        return self.entry, *history.remarks.replaced.get(self.entry, ())

    def read_line(self, scope: Scope, entry: int) -> Command:
        """A session keeps its number, unless the new line gives one."""
        line = super().read_line(scope, entry)
        if isinstance(line, StartSession) and "number" not in options_typed(line):
            old = line_in_force(scope.history, entry)
            if isinstance(old, StartSession):
                return line.model_copy(update={"number": old.number})
        return line

    def about(self) -> tuple[int, ...]:
        return (self.entry,)

    def check_target(self, history: Past, entry: int) -> None:
        require_target(history, entry)
        command = history.entry(entry).command
        if command and not command.amendable and not isinstance(command, Insert):
            raise Refused("void.target", "remark", entry=entry)


class Insert(Rewording):
    topic = "command.table.insert.v1"
    french = "inserer"
    remark = Inserted
