"""Picks the boxes that a command's form has in place of values with a syntax."""

from ledger.engine.command import Command
from ledger.engine.past import Scope
from ledger.games.common.characters import AddCharacter, SetCharacter
from ledger.games.common.own_pools import AddPool, SetPool
from projections.assist.actions import Values
from projections.assist.pool_boxes import PoolBoxes
from projections.assist.sheet_boxes import SheetBoxes
from projections.language.boxes import Boxes
from projections.language.catalogue import Words
from projections.language.teller import teller_named


def boxes_for(command: type[Command], values: Values, scope: Scope, words: Words) -> Boxes | None:
    """Return the boxes of a command's form, or `None` if it has only ordinary fields."""
    if command in (AddCharacter, SetCharacter):
        return SheetBoxes(values, scope.state, words, is_new=command is AddCharacter)
    if command in (AddPool, SetPool):
        return PoolBoxes(values, scope.state, words, is_new=command is AddPool)
    return teller_named(command.game).boxes(command, values, scope, words)
