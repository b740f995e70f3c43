"""Decides the next entry, which for an amendment takes the whole history and not just the state."""

from ledger.engine.command import Command, Rewrite
from ledger.engine.deciding import decide
from ledger.engine.draft import Draft
from ledger.history.reader import History
from ledger.model.dice import Dice
from ledger.model.state import State


class HistoryRewrite(Rewrite):
    """A command that is decided by running the history again."""

    def rewrite(self, draft: Draft, history: History) -> None:
        """Write on the draft the remarks and the difference that the amendment makes."""
        raise NotImplementedError


def decide_next(history: History, state: State, command: Command, dice: Dice) -> Draft:
    """Decide the entry that follows `history`, whose last state is `state`."""
    if not isinstance(command, HistoryRewrite):
        return decide(state, command, dice, history.last + 1)
    draft = Draft(state, command, dice, history.last + 1)
    command.rewrite(draft, history)
    return draft
