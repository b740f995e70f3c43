"""Works out the character sheet of the free game from the moves that the GM has defined."""

from collections.abc import Iterator

from ledger.engine.layout import NOTES, VALUE, Field, Label, Layout, Listing, Section
from ledger.games.common.formulas import Addend, parse_formula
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
    names = {plain(name): name for name in _names_read(state) if plain(name) not in pools}
    fields = [Field(f"score:{name}", Label.same(name), "signed") for name in names.values()]
    return Layout([Section(Label.same("Scores"), fields, _SCORES), NOTES])


def _names_read(state: State) -> Iterator[str]:
    for move in map(Move.of, state.in_play("move")):
        texts = filter(None, (move.formula, move.vs, move.under))
        for term in (term for text in texts for term in parse_formula(text)):
            addends = (term,) if isinstance(term, Addend) else term.size
            yield from (each.value for each in addends if isinstance(each.value, str))
