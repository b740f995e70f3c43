"""Works out what a line's `KEY=VALUE` pairs would write on a sheet, to show them in its form."""

from collections.abc import Mapping, Sequence

from ledger.engine.game import Game
from ledger.engine.layout import Layout
from ledger.engine.values import read_pair
from ledger.games.common.sheets import read_sheet
from ledger.model.names import plain
from ledger.model.state import Score


def sheet_after(
    pairs: Sequence[str], sheet: Mapping[str, Score], layout: Layout, game: Game, is_new: bool
) -> dict[str, Score]:
    """Return a sheet once these pairs are applied. A new one also has its balances."""
    pools = (field for field in layout.fields() if field.kind == "pool" and is_new)
    own = {plain(field.key): field for field in pools if field.key not in game.pools}
    after: dict[str, Score | None] = dict(sheet)
    left = []
    for typed, text in map(read_pair, pairs):
        if field := own.get(plain(typed)):
            balance, _, most = text.partition("/")
            after[field.key] = balance
            if field.maximum and balance:
                after[field.maximum] = most or balance
        else:
            left.append((typed, text))
    after |= read_sheet(None, game, tuple(left), sheet)
    return {key: value for key, value in after.items() if value is not None}
