"""Runs a new command: an ordinary one against the current state, one that changes the past against
the whole history.
"""

from ledger.engine.command import Command, Rewrite
from ledger.engine.deciding import decide
from ledger.engine.draft import Draft
from ledger.history.reader import History
from ledger.model.dice import Dice
from ledger.model.state import State


class HistoryRewrite(Rewrite):
    """The base class of commands that change the past, and so need to rerun the history."""

    def rewrite(self, draft: Draft, history: History) -> None:
        """Add to `draft` the events that say which earlier entries change, and the net effect on
        the state.
        """
        raise NotImplementedError


def decide_next(history: History, state: State, command: Command, dice: Dice) -> Draft:
    """Run a command as the next entry after `history`, and return that entry unsaved. `state` is
    the current state.
    """
    if not isinstance(command, HistoryRewrite):
        return decide(state, command, dice, history.last + 1)
    draft = Draft(state, command, dice, history.last + 1)
    command.rewrite(draft, history)
    return draft
