"""Works out what the form of a roll must ask for, from the move that is chosen in it."""

from ledger.games.common.formulas import DiceTerm, dice_in, parse_formula
from ledger.games.common.scores import score_key
from ledger.games.free.moves import Move
from ledger.model.names import plain
from ledger.model.refusals import Refused
from ledger.model.state import State, Subject
from projections.language.teller import RollShape


def usual_move(state: State) -> str:
    """Return the move that a roll's form starts on: the first, if it asks for a skill, or `""`."""
    first = next(map(Move.of, state.in_play("move")), Move())
    return first.name if first.takes or (_is_percentile(first) and not first.under) else ""


def shape_of(what: str, state: State) -> RollShape:
    """Return what the form of a roll needs to know of the move or the formula `what`."""
    moves = state.in_play("move")
    named = (each for each in moves if not what or plain(each.name) == plain(what))
    move = next(map(Move.of, named), Move(formula=what))
    try:
        is_sized = _is_sized(move)
    except Refused:
        return RollShape()
    if not (what or is_sized):
        return RollShape()
    has_goal = bool(move.vs or move.under or move.labels)
    return RollShape(move.under, move.takes, _is_percentile(move), is_sized, has_goal)


def note_of(move: Move, who: Subject | None) -> str:
    """Return what is shown beside a move's name: its formula, or the scores that size its dice.

    A move that asks for a skill has no note, as the skills have theirs.
    """
    if not _is_sized(move):
        return "" if move.takes else move.formula
    keys = (score_key(who, name) for name in move.names_read()) if who else ()
    return " ".join(str(who.number(key)) for key in keys if who and key)


def missing_moves(who: Subject, state: State) -> dict[str, dict[str, list[str]]]:
    """Return the values of a New move form for each score of a character that no move reads.

    There are some only in a game where each die is a score, with a move of its name to copy.
    """
    moves = [Move.of(each) for each in state.in_play("move")]
    model = next((m for m in moves if _is_sized(m) and m.names_read() == [m.name]), None)
    if model is None:
        return {}
    used = [name for move in moves for name in (move.name, *move.names_read())]
    taken = set(map(plain, [*used, *(pool.name for pool in state.defined_pools())]))
    copied = {
        "command": ["free.move add"],
        "vs": [model.vs],
        "under": [model.under],
        "cost": [f"{pool}={cost}" for pool, cost in model.costs.items()],
        "band": [f"{band.totals}={band.label}" for band in model.bands],
        "natural": [f"{each.listed}={each.label}" for each in model.naturals],
        "then": [each.spelt() for each in model.consequences],
    }
    return {
        name: {**copied, "name": [name], "formula": [model.formula.replace(model.name, name)]}
        for name in who.named("score")
        if plain(name) not in taken
    }


def _is_sized(move: Move) -> bool:
    """Return whether a score gives the sides of one of a move's dice."""
    return any(dice.sides for dice in dice_in(parse_formula(move.formula or "0")))


def _is_percentile(move: Move) -> bool:
    """Return whether a move is a d100 alone, with no number to reach."""
    (dice, *_), *others = parse_formula(move.formula or "0")
    is_d100 = isinstance(dice, DiceTerm) and dice.reading.sides == 100 and not dice.sides
    return is_d100 and not (others or move.vs)
