"""`reassign`: amends entries that were recorded against the wrong character."""

from collections.abc import Sequence
from typing import Annotated

from ledger.engine.command import Command
from ledger.engine.fields import Argument, Option
from ledger.engine.past import Scope
from ledger.engine.values import CHARACTER, ENTRY
from ledger.games.common.amendments import Amendment
from ledger.games.common.rewordings import Amend, read_in_place, settled_together
from ledger.history.rerun import line_in_force
from ledger.model.refusals import Refused
from ledger.notation.forms import form_of
from ledger.notation.parser import words_of
from ledger.notation.tokens import join


class Reassign(Amendment):
    """The command that gives entries to another character. It is stored as an `amend` of each."""

    topic = "command.table.reassign.v1"
    french = "reattribuer"

    entries: Annotated[tuple[int, ...], Argument(ENTRY, many=True)]
    to: Annotated[int, Option(CHARACTER, "a")]

    def spread(self, scope: Scope) -> Sequence[Command]:
        """Return an amendment for each entry. The last works out the consequences of them all."""
        remarks = scope.history.remarks
        numbers = sorted(set(map(remarks.slot_of, self.entries)), key=remarks.rank)
        return settled_together([self._amendment_of(number, scope) for number in numbers], scope)

    def _amendment_of(self, number: int, scope: Scope) -> Amend:
        amend = Amend(**self.model_dump(exclude={"entries", "to"}), entry=number, text="")
        old = line_in_force(scope.history, amend.target(scope.history))
        if old is None or (field := actor_field(old)) is None:
            raise Refused("void.target", "nobody", entry=number)
        then, name = scope.history.state_before(number), scope.state.subjects[self.to].name
        if getattr(old, field) == self.to:
            raise Refused("void.target", "same", entry=number, name=name)
        if self.to not in then.subjects or then.subjects[self.to].card.retired:
            raise Refused("void.target", "absent", entry=number, name=name)
        text = join(words_of(old.model_copy(update={field: self.to}), scope._replace(state=then)))
        [line] = read_in_place(text, scope, number)
        return amend.bringing(line, number).model_copy(update={"text": text, "why": self.why})


def actor_field(command: Command) -> str | None:
    """Return the field that names the character who acts in a command, if it has one."""
    for argument in form_of(type(command)).arguments[:1]:
        if argument.kind and argument.kind.name == CHARACTER.name and not argument.many:
            return argument.field
    return None
