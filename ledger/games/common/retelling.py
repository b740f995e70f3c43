"""The commands with which the GM says what is worth retelling: summaries and stars."""

from collections.abc import Sequence
from typing import Annotated, Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option
from ledger.engine.past import Scope
from ledger.engine.values import ENTRY, NUMBER, TEXT
from ledger.model.clock import SessionStarted, Summarised
from ledger.model.refusals import Refused
from ledger.model.remarks import Starred


class Summarise(Command):
    """The command that records the GM's own summary of a session, by default the latest."""

    topic = "command.table.summary.v1"
    french = "resume, resumer"
    yields_to_a_name = True
    text: Annotated[str, Argument(TEXT, joined=True)]
    session: Annotated[int | None, Option(NUMBER, "seance")] = None

    def resolved(self, scope: Scope) -> Self:
        if self.session is not None and not _is_a_session(self.session, scope):
            raise Refused("session.unknown", number=self.session, last=scope.state.session)
        return self

    def decide(self, draft: Draft) -> None:
        draft.emit(Summarised(text=self.text, session=self.session))


def _is_a_session(number: int, scope: Scope) -> bool:
    """Return whether a session has this number. Each inserted session may move the others up."""
    starts = [(by, start.number) for by, start, _ in scope.history.events(SessionStarted)]
    inserted = sum(by in scope.history.remarks.targets for by, _ in starts)
    fits = any(recorded <= number <= recorded + inserted for _, recorded in starts)
    return fits and number <= scope.state.session


class Star(Command):
    """The command that marks entries as worth retelling. Each gets an entry of its own."""

    topic = "command.table.star.v1"
    french = "retenir"
    amendable = False
    entries: Annotated[tuple[int, ...], Argument(ENTRY, many=True)]

    def about(self) -> tuple[int, ...]:
        return self.entries

    def spread(self, scope: Scope) -> Sequence[Command]:
        """Return a command for each entry, so that a secret one does not make the others so."""
        numbers = dict.fromkeys(map(scope.history.remarks.slot_of, self.entries))
        return [self.model_copy(update={"entries": (n,)}).resolved(scope) for n in numbers]

    def resolved(self, scope: Scope) -> Self:
        for number in self.entries:
            if by := scope.history.remarks.voided.get(number):
                raise Refused("void.target", "voided", entry=number, by=by)
        return self

    def decide(self, draft: Draft) -> None:
        for number in self.entries:
            draft.emit(Starred(entry=number, starred=not isinstance(self, Unstar)))


class Unstar(Star):
    """The command that takes the star off entries."""

    topic = "command.table.unstar.v1"
    french = "oublier"
