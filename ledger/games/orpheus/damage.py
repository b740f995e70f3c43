"""Computes a hit's damage in Orpheus, after the target's stamina and armour."""

from collections.abc import Iterator

from ledger.engine.draft import Draft
from ledger.games.common.scores import modifier
from ledger.games.orpheus.scores import as_it_stands, half, rounds_up
from ledger.games.orpheus.sheet import OPPOSED_DAMAGE, is_apparition, uses_track
from ledger.model.events import Confidential, Term
from ledger.model.state import Subject


class DamageCounted(Confidential):
    """The event that shows how a hit's damage was worked out.

    `subject` is the target, whose Vigueur (stamina) and armour this shows.
    """

    topic = "orpheus.damage-counted.v1"
    terms: tuple[Term, ...]
    damage: int


def count_damage(draft: Draft, target: Subject, code: int, successes: int, opposed: bool) -> int:
    """Work out, record and return a hit's damage, after the target's Vigueur (stamina) and armour.

    `code` is the weapon's base damage.
    """
    extra = Term(origin="orpheus.extra", value=successes - 1)
    if opposed:
        draft.hinge("orpheus.damage", "orpheus.opposed-damage")
        if draft.house_rule(OPPOSED_DAMAGE) == "net":
            extra = Term(origin="orpheus.net", value=successes)
    blow, up = (Term(origin="orpheus.base", value=code), extra), rounds_up(draft)
    terms = (*blow, *_soak(target, up))
    damage = _total(*terms)
    draft.emit(DamageCounted(subject=target.id, terms=terms, damage=damage))
    if damage != _total(*blow, *_soak(target, not up)):
        draft.hinge("orpheus.damage", "orpheus.halves", shows=target)
    return damage


def _soak(target: Subject, up: bool) -> Iterator[Term]:
    """Yield what the target's Vigueur (stamina) and armour take off the damage."""
    score, *changes = as_it_stands(target, "Vigueur", up)
    if score.origin == "absent":
        yield score
    yield from modifier(-score.value, "orpheus.vigueur")
    for change in changes:
        yield change.model_copy(update={"value": -change.value})
    vigueur = sum(term.value for term in (score, *changes))
    yield from modifier(min(0, vigueur), "orpheus.floor")
    if is_apparition(target) and uses_track(target):
        yield from modifier(-half(max(0, vigueur), up), "orpheus.glisseur")
    yield from modifier(-2 * target.number("armour"), "orpheus.armour")


def _total(*terms: Term) -> int:
    return max(0, sum(term.value for term in terms))
