"""Keeps a proposal to the names that players know, and to values that can be read.

The GM's view also knows true names and secret pools, so accepting a guess would confirm it.
"""

from ledger.engine.values import GROUP
from ledger.games.common.payments import HOLDER
from ledger.model.refusals import Refused
from ledger.notation.groups import members
from ledger.notation.tokens import tidy
from projections.assist.forms import CommandForm
from projections.assist.preview import preview
from projections.language.narrator import Narrator

_MISTYPED = ("dice.face", "usage.faces", "usage.number")


def typing_mistake(refusal: Refused | None) -> Refused | None:
    """Return a refusal if it is about a mistyped die or number, which no secret could excuse."""
    return refusal if refusal and refusal.rule in _MISTYPED else None


def use_known_names(form: CommandForm, narrator: Narrator) -> None:
    """Expand the character names in a player's form, and refuse any that players do not know.

    A mistyped die or number is refused too.
    Only the players' view is read, so a right guess gets the same answer as a wrong one.
    """
    try:
        _spell_out_characters(form)
    except Refused as refusal:
        _refuse_if_unknown(refusal)
        raise
    form.line()  # refuses one that is unfinished
    if form.actor:  # pools, moves and scores are only looked up as the rules are applied
        found = preview(form, form.scope, narrator)
        _refuse_if_unknown(found.refusal)
        if mistake := typing_mistake(found.refusal):
            raise mistake


def _spell_out_characters(form: CommandForm) -> None:
    """Put full names in the form, since the start of one could be another's true name."""
    state, given = form.scope.state, form.given()
    for parameter in form.parameters():
        if parameter.kind and parameter.kind.name == "character" and parameter.field in given:
            texts = map(tidy, given[parameter.field])
            if parameter.kind is GROUP:
                cast = [who for text in texts for who in members(text, state, form.command.game)]
            else:
                shared = state.table_pool if parameter.kind is HOLDER else lambda _: None
                cast = [shared(text) or state.find(text) for text in texts]
            form.values[parameter.field] = [who.name for who in cast]


def _refuse_if_unknown(refusal: Refused | None) -> None:
    """Raise the phone's wording of an unknown name. The usual one gives advice meant for the GM."""
    if refusal and refusal.rule == "name.unknown" and "name" in refusal.facts:
        raise Refused("web.unknown-name", name=refusal.facts["name"])
