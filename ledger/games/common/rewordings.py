"""The commands that replace an earlier command (`amend`) or add a forgotten one (`insert`)."""

from collections.abc import Sequence
from typing import Annotated, Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag
from ledger.engine.past import Past, Scope
from ledger.engine.registry import decoder
from ledger.engine.values import ENTRY, LINE
from ledger.games.common.amendments import Amendment, require_target
from ledger.games.common.characters import AddCharacter
from ledger.games.common.clock import StartSession
from ledger.games.common.secrecy import concealing
from ledger.history.proposal import Depends, Proposal, WhatIf
from ledger.history.reader import History
from ledger.history.rerun import decide_in_place, line_in_force
from ledger.model.events import Renamed
from ledger.model.refusals import Refused
from ledger.model.remarks import Concealing, Inserted, Remark, Replaced
from ledger.notation.forms import typed_number
from ledger.notation.understanding import understand


class Rewording(Amendment):
    """The base class of `amend` and `insert`, which put a newly typed command at an earlier point
    in the history.

    That command is stored already parsed.
    """

    entry: Annotated[int, Argument(ENTRY)]
    text: Annotated[str, Argument(LINE)]
    new_topic: str = ""
    new_command: str = ""
    waits: bool = False
    """Whether a later amendment of the same typed line works out the consequences of this one."""
    first: int = 0
    """For the last amendment of such a group, the entry of the first."""

    def resolved(self, scope: Scope) -> Self:
        entry = self.target(scope.history)
        line, *others = read_in_place(self.text, scope, entry)
        if others:
            raise Refused("void.line", "several", entry=entry, count=len(others) + 1)
        return self.bringing(line, entry)

    def target(self, history: Past) -> int:
        """Return the number of the entry at which the new command goes, or refuse if it cannot go
        there.
        """
        if self.entry == 1:
            raise Refused("void.target", "opening")
        return history.remarks.slot_of(self.entry)  # to amend an amendment is to amend its entry

    def bringing(self, line: Command, entry: int) -> Self:
        """Return a copy of this amendment that carries the parsed command `line`, to be put at
        `entry`.
        """
        if not line.amendable:
            raise Refused("void.line", verb=line.verb)
        if self.as_played:  # it is the new command that may fall short
            line = line.model_copy(update={"as_played": True})
        stored = {"new_topic": line.topic, "new_command": line.encode().decode()}
        told = {"entry": entry, "why": self.why or line.why, "by": self.by or line.by}
        return self.model_copy(update=stored | told)

    def remark(self) -> Remark:
        """Return the remark that says where the line goes."""
        raise NotImplementedError

    def proposal(self, history: Past) -> Proposal:
        waiting = range(self.first, history.last + 1) if self.first else ()
        return Proposal([self.remark()], self.new_line(), waiting)

    def rewrite(self, draft: Draft, history: History) -> None:
        if self.waits and (line := self.new_line()):
            draft.emit(self.remark())
            draft.quote(decide_in_place(history, self.remark(), line))
        else:
            super().rewrite(draft, history)

    def new_line(self) -> Command | None:
        line = decoder(self.new_topic)(self.new_command.encode())
        return line if isinstance(line, Command) else None


def read_in_place(text: str, scope: Scope, entry: int) -> list[Command]:
    """Parse a line as if it had been typed just before `entry`.

    Names are those of the time, or failing that today's.
    """
    then, scope = scope.history.state_before(entry), scope._replace(before=entry)
    try:
        return understand(text, scope._replace(state=then))
    except Refused as refusal:
        if refusal.rule != "name.unknown":
            raise
        today = (who for key, who in scope.state.subjects.items() if key in then.subjects)
        renamed = [w for w in today if w.name != then.subjects[w.id].name]
        if not renamed:
            raise
        then.fold([Renamed(subject=w.id, name=w.name) for w in renamed])
        return understand(text, scope._replace(state=then))


class Amend(Rewording):
    """The command that replaces an earlier entry's command with a corrected one."""

    topic = "command.table.amend.v1"
    french = "amender"

    hide: Annotated[bool, Flag("cacher")] = False

    def about(self) -> tuple[int, ...]:
        return (self.entry,)

    def resolved(self, scope: Scope) -> Self:
        """Parse the new line, keeping the session number or the `--count` group of the old one."""
        amend = super().resolved(scope)
        old, new = line_in_force(scope.history, amend.entry), amend.new_line()
        if old and not self.why and amend.why == old.why:  # it describes the action, not the change
            amend = amend.model_copy(update={"why": ""})
        numbered = isinstance(old, StartSession) and typed_number(old)
        if numbered and isinstance(new, StartSession) and new.number is None:
            kept = {"number": numbered, "read_as": f"{new.read_as or new.line} --number {numbered}"}
            return amend.bringing(new.model_copy(update=kept), amend.entry)
        if isinstance(old, AddCharacter) and isinstance(new, AddCharacter) and old.squad:
            return amend.bringing(new.model_copy(update={"squad": old.squad}), amend.entry)
        return amend

    def draws_on(self, history: Past) -> Sequence[int]:
        """Return the amended entry and its earlier amendments. This one may reuse their dice, so it
        must be secret if they are, unless its line names new readers.
        """
        old, new = line_in_force(history, self.entry), self.new_line()
        if old and new and new.whisper and {*new.whisper} != {*old.whisper}:
            return ()
        versions = history.remarks.versions(self.entry)
        # One that hid the earlier versions stands in public for them.
        hid = [by for by, r in history.remarks.on.get(self.entry, ()) if isinstance(r, Concealing)]
        return versions[max((versions.index(by) for by in hid if by in versions), default=0) :]

    def target(self, history: Past) -> int:
        entry = super().target(history)
        require_target(history, entry)
        command = history.entry(entry).command
        if (
            isinstance(command, Command)
            and not command.amendable
            and not isinstance(command, Insert)
        ):
            raise Refused("void.target", "remark", entry=entry)
        return entry

    def remark(self) -> Remark:
        return Replaced(entry=self.entry)

    def rewrite(self, draft: Draft, history: History) -> None:
        try:
            super().rewrite(draft, history)
        except Refused as refusal:
            if not isinstance(refusal, Depends) and "entry" not in refusal.facts:
                refusal.facts["amended"] = self.entry  # one line may amend several entries
            raise
        if self.waits and self.hide:  # the last of the group hides only its own entry
            for remark in concealing([self.entry], history):
                draft.emit(remark)

    def asked_to_hide(self) -> Sequence[int]:
        return (self.entry,) if self.hide else ()

    def hidden(self, found: WhatIf) -> Sequence[int]:
        return sorted(super().hidden(found))


class Insert(Rewording):
    """The command that adds a forgotten line before an earlier entry."""

    topic = "command.table.insert.v1"
    french = "inserer"

    def spread(self, scope: Scope) -> Sequence[Command]:
        entry = self.target(scope.history)
        lines = read_in_place(self.text, scope, entry)
        return settled_together([self.bringing(line, entry) for line in lines], scope)

    def remark(self) -> Remark:
        return Inserted(entry=self.entry)


def settled_together(rewordings: Sequence[Rewording], scope: Scope) -> list[Rewording]:
    """Make the last of several rewordings work out the consequences of them all.

    Alone, one of them might seem to make a later entry impossible, which the next one mends.
    """
    *others, last = rewordings
    waiting = [each.model_copy(update={"waits": True}) for each in others]
    return [*waiting, last.model_copy(update={"first": scope.history.last + 1}) if others else last]
