"""The `free` game, which has no built-in rules: the GM rolls dice formulas, and defines named rolls
and pools.
"""

from ledger.engine.game import Game
from ledger.engine.layout import Layout
from ledger.games.free import initiative, moves, rolls
from ledger.games.free.layout import layout_of
from ledger.model.state import State


class Free(Game):
    """The game with no built-in rules, in which the GM defines the pools and the moves."""

    name = "free"
    version = 1
    pools = {}
    statuses = {}
    out_of_groups = ("dead", "mort", "morte")
    commands = (rolls.Roll, moves.AddMove, moves.SetMove, initiative.Initiative)

    def layout_for(self, state: State) -> Layout:
        return layout_of(state)


GAME = Free()
