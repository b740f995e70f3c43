"""The `free` game, which has no built-in rules: the GM rolls dice formulas, and defines named rolls
and pools.
"""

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
