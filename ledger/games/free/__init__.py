"""A game with no rule but the GM's: formulas, named moves, and the GM's own pools."""

from ledger.engine.game import Game
from ledger.games.free import initiative, moves, rolls


class Free(Game):
    """The game with no built-in rules, in which the GM defines the pools and the moves."""

    name = "free"
    version = 1
    pools = {}
    statuses = {}
    out_of_groups = ("dead", "mort", "morte")
    commands = (rolls.Roll, moves.AddMove, moves.SetMove, initiative.Initiative)


GAME = Free()
