"""Completes a game's character sheet with the pools that the GM has defined."""

from ledger.engine.game import Game
from ledger.engine.layout import Field, Label, Layout, Section
from ledger.games.common.sheets import is_own_maximum, meanings_in
from ledger.model.names import plain
from ledger.model.own_pools import own_pools
from ledger.model.state import State


def layout_in(game: Game, state: State) -> Layout:
    """Return a game's sheet in this campaign.

    The GM's pools come first, with the scores that are their maximums.
    """
    layout, fields = game.layout_for(state), []
    declared = {*meanings_in(game), *(plain(f.key.removeprefix("score:")) for f in layout.fields())}
    for pool in own_pools(state):
        most, label = f"score:{pool.max}", Label.same(pool.name)
        if is_own_maximum(pool):
            fields.append(Field(pool.name, label, "pool", maximum=most))
            fields.append(Field(most, Label(f"Maximum {pool.name}", f"{pool.name} maximum")))
            continue
        if isinstance(pool.max, str) and plain(pool.max) not in declared:
            declared.add(plain(pool.max))
            fields.append(Field(most, Label.same(pool.max)))
        fields.append(Field(pool.name, label, "pool"))
    if not fields:
        return layout
    title = Label("House pools", "Réserves maison") if game.pools else Label("Pools", "Réserves")
    return layout._replace(sections=[Section(title, fields), *layout.sections])
