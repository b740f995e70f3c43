"""Works out the character sheet of the free game from the moves that the GM has defined."""

from ledger.engine.layout import NOTES, VALUE, Field, Label, Layout, Listing, Section
from ledger.games.free.moves import Move
from ledger.model.names import plain
from ledger.model.state import State

_SCORES = Listing(
    "score",
    Label.same("Score"),
    [Field(VALUE, Label("Value", "Valeur"), "signed", is_required=True)],
)


def layout_of(state: State) -> Layout:
    """Return a sheet with a field for each score that a move reads, and a list for the others."""
    pools = {plain(definition.name) for definition in state.defined_pools()}
    read = (name for move in state.in_play("move") for name in Move.of(move).names_read())
    names = {plain(name): name for name in read if plain(name) not in pools}
    fields = [Field(f"score:{name}", Label.same(name), "signed") for name in names.values()]
    return Layout([Section(Label.same("Scores"), fields, _SCORES), NOTES])
