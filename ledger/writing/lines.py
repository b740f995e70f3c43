"""Parses and records one typed command, auto-correcting its syntax if need be."""

from collections.abc import Callable, Sequence

from ledger.engine.command import Command
from ledger.engine.entry import Entry
from ledger.engine.past import Scope
from ledger.model.refusals import Refused
from ledger.notation.parser import commands_in
from ledger.notation.understanding import first_reading, may_be_misread, understand

Enter = Callable[[list[Command]], Entry | None]


def enter_line(line: str | Sequence[str], scope: Scope, enter: Enter) -> Entry | None:
    """Parse a line and pass its commands to `enter`. If its wording is at fault, try again with
    auto-correction.

    Most lines are valid as typed and make one entry, and those go through the rules only once.
    """
    commands, misread = None, None
    try:
        if len(commands := commands_in(first_reading(line, scope), scope)) == 1:
            return enter(commands)
    except Refused as refusal:
        if not may_be_misread(refusal):
            raise
        if commands is None:  # reading an amendment again would repeat the search for its line
            misread = refusal
    return enter(understand(line, scope, misread))
