"""Turns a state, a command and dice into events, with no side effect."""

from ledger.engine.command import Command
from ledger.engine.draft import Draft, OfAnotherGame
from ledger.engine.past import Scope
from ledger.engine.registry import game_for, wrong_game
from ledger.model.dice import Dice, Drawn
from ledger.model.refusals import Refused
from ledger.model.state import State


def decide(state: State, command: Command, dice: Dice, number: int) -> Draft:
    """Apply the rules to a command, and return the unsaved entry (a `Draft`) that holds its events.

    Raise `Refused` if they forbid it.
    """
    draft = Draft(state, command, dice, number)
    if command.game != "table":
        game_for(draft, command.game)  # records its version
    try:
        command.decide(draft)
    except OfAnotherGame as mismatch:
        raise wrong_game(mismatch.who, command.game, command.verb) from None
    if dice.exact:
        for slot, throw in command.throws().items():
            if slot not in draft.thrown:
                raise Refused("dice.count", "unused", option=slot, given=len(throw.faces))
    return draft


def decide_on_trial(command: Command, scope: Scope, number: int = 0) -> Draft:
    """Decide a command without recording it, with each missing die at its highest face.

    Those faces lead through every roll that the action may need. `number` is its entry's, if that
    is not the next.
    """
    highest = Drawn(lambda sides: sides)
    return decide(scope.state, command, highest, number or scope.history.last + 1)
