"""The base classes of commands. A command is what the GM asked for, and its fields declare its
arguments and options.
"""

from collections.abc import Sequence
from typing import Annotated

from ledger.engine.command_record import CommandRecord
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option
from ledger.engine.past import Scope
from ledger.engine.values import CHARACTER, FACES, GROUP
from ledger.model.dice import Throw
from ledger.model.state import State, Subject

TypedDice = Annotated[Throw | None, Option(FACES, "des, de, die")]
"""The field `--dice`, which takes the faces that were rolled at the table."""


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

    def check_fields(self) -> None:
        """Refuse a command whose fields do not go together, such as two rival options."""

    def resolved(self, scope: Scope) -> "Command":
        """Validate the command, and return it with any fields filled in that depend on the history.

        It is stored in that form, so rerunning it needs no further lookup.
        """
        self.check_fields()
        return self

    def spread(self, scope: Scope) -> Sequence["Command"]:
        """Expand the command into one validated command for each entry to record. Most give one;
        `character add --count 3` gives three.
        """
        return [self.resolved(scope)]

    def goes_with(self) -> int | None:
        """Return the number of an entry that this one depends on, and is cancelled along with, or
        `None`.
        """
        return None

    def decide(self, draft: Draft) -> None:
        """Check the game's rules, then add the command's events to `draft`, the entry
        being built.
        """
        raise NotImplementedError


class CharacterCommand(Command):
    """The base class of commands whose first argument is the character who acts or is acted on.

    A subclass implements `decide_for`, and is handed that character.
    """

    who: Annotated[int, Argument(CHARACTER)]

    def decide(self, draft: Draft) -> None:
        self.decide_for(draft, draft.character(self.who))

    def decide_for(self, draft: Draft, who: Subject) -> None:
        """Check the rules for a character who is in play, then write the events on the draft."""
        raise NotImplementedError


class GroupCommand(CharacterCommand):
    """The base class of commands that also accept several characters, with an entry for each."""

    who: Annotated[int, Argument(GROUP)]


class Rewrite(Command):
    """The base class of amendments: commands such as `undo` and `amend`, which change earlier
    entries.

    One is worked out from the whole history, and is skipped when the commands are rerun.
    """

    amendable = False

    def new_line(self) -> Command | None:
        """Return the command that this amendment inserts in the past or puts in place of an old
        one, if any.
        """
        return None
