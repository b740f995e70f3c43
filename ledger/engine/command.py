"""A command is what the GM asked for. Its fields also declare how it is typed."""

from collections.abc import Sequence

from ledger.engine.command_record import CommandRecord
from ledger.engine.draft import Draft
from ledger.engine.past import Scope
from ledger.model.state import State


class Command(CommandRecord):
    """Its topic reads `command.GAME.VERB.v1`, with `_` between the words of a verb."""

    @classmethod
    def obvious_actor(cls, state: State) -> int | None:
        """The only character who could make it now, whose name may then be left out."""
        return None

    def resolved(self, scope: Scope) -> "Command":
        """Check what no one field can, and fix whatever a rerun must not work out again."""
        return self

    def spread(self, scope: Scope) -> Sequence["Command"]:
        """It, resolved; or a command for each of the entries that it makes."""
        return [self.resolved(scope)]

    def goes_with(self) -> int | None:
        """The entry whose voiding voids this one too."""
        return None

    def decide(self, draft: Draft) -> None:
        """Guards first, then the events."""
        raise NotImplementedError


class Rewrite(Command):
    """An amendment. It is decided on the whole history, and is no step of a rerun."""

    amendable = False

    def new_line(self) -> Command | None:
        """The line that it puts in the past."""
        return None
