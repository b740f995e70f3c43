"""Fits the form of a roll to d100 games, where the die must come under a skill."""

from ledger.engine.command import Command
from ledger.games.common.formulas import DiceTerm, parse_formula
from ledger.games.free.moves import Move
from ledger.games.free.rolls import Roll
from ledger.model.names import plain
from ledger.model.refusals import Refused
from ledger.model.state import State


def usual_move(command: type[Command], state: State) -> str:
    """Return the move that a roll's form starts on: the first, if it is a bare d100, or `""`."""
    first = next(map(Move.of, state.in_play("move")), None) if command is Roll else None
    return first.name if first and _is_percentile(first) and not first.under else ""


def roll_under(command: type[Command], what: str, state: State) -> Move | None:
    """Return the move that a roll names, or its typed formula as one, if it is a d100 to roll
    under.
    """
    if command is not Roll:
        return None
    moves = (Move.of(each) for each in state.in_play("move"))
    wanted = plain(what or usual_move(command, state))
    move = next((move for move in moves if plain(move.name) == wanted), Move(formula=what))
    return move if _is_percentile(move) else None


def _is_percentile(move: Move) -> bool:
    """Return whether a move is a d100 alone, with no number to reach."""
    try:
        first, *others = parse_formula(move.formula) if move.formula else [None]
    except Refused:
        return False
    return isinstance(first, DiceTerm) and first.reading.sides == 100 and not (others or move.vs)
