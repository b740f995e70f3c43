"""A command is what the GM asked for. Its fields also declare how it is typed."""

from collections.abc import Sequence

from ledger.engine.command_record import CommandRecord
from ledger.engine.draft import Draft
from ledger.engine.past import Scope
from ledger.model.state import State


class Command(CommandRecord):
    """The base class of all that a GM can ask for.

    A subclass declares its fields, and implements `decide`.
    """

    @classmethod
    def obvious_actor(cls, state: State) -> int | None:
        """Return the only character who could give this command now, if there is one.

        The line may then leave that name out.
        """
        return None

    def resolved(self, scope: Scope) -> "Command":
        """Return the command, checked as a whole and completed with what it needs from the history.

        A rerun then has nothing to look up again.
        """
        return self

    def spread(self, scope: Scope) -> Sequence["Command"]:
        """Return one resolved command for each entry that this command makes. Most make one."""
        return [self.resolved(scope)]

    def goes_with(self) -> int | None:
        """Return the entry whose voiding voids this one too."""
        return None

    def decide(self, draft: Draft) -> None:
        """Check the rules, then write the command's events on the draft."""
        raise NotImplementedError


class Rewrite(Command):
    """The base class of amendments, the commands that change earlier entries.

    One is decided on the whole history, and is no step of a rerun.
    """

    amendable = False

    def new_line(self) -> Command | None:
        """Return the command that this amendment puts in the past, if there is one."""
        return None
