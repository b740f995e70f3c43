"""Computes a character's effective scores in Orpheus, after wounds, Souillures (deformities) and
any halving.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledger.engine.draft import Draft
from ledger.games.common.scores import modifier, rule_term, typed_term
from ledger.games.orpheus.sheet import (
    BOXES,
    HALVES,
    LEVEL,
    felt_by,
    modifiers_in,
    uses_track,
    wounds,
)
from ledger.games.orpheus.spellings import as_on_sheet, is_same_score
from ledger.model.events import Term
from ledger.model.marks import Mark
from ledger.model.names import plain
from ledger.model.refusals import Refused
from ledger.model.state import Subject

DEGREE = Mark("manifestation", int)
"""The mark that holds a manifestation's degree."""
SHOWING = Mark("souillure", dict[str, int], lasts="scene")
"""Each Souillure that shows alone, and its rounds left."""

_WOUND_PENALTIES = (0, 0, 1, 1, 2, 2, 5, 5)
_PHYSICAL = ("Force", "Dextérité", "Vigueur")
_OF_THE_MIND = {"orpheus.volonte", "orpheus.rancoeur"}
_HALVED = "orpheus.halved"


def volonte(who: Subject) -> list[Term]:
    """Return the dice that a character rolls for Volonté (willpower): its rating, then any
    modifiers.
    """
    return list(_altered(who, _rating(who)))


def rancoeur(who: Subject) -> list[Term]:
    """Return the dice that a character rolls for Rancœur (spite): its level, then any modifiers."""
    return list(_altered(who, _level(who)))


def typed_scores(draft: Draft, who: Subject, typed: Sequence[str]) -> list[Term]:
    """Look up the scores that a command names, and return each one's value followed by its
    modifiers.
    """
    lent = [Term(origin="absent", name=score, value=0) for _, score, _ in _showing(who)]
    others = list({plain(term.name): term for term in (*lent, _rating(who), _level(who))}.values())
    scores = (_typed(who, name, others) for name in typed)
    return [term for score in scores for term in _altered(who, score, rounds_up(draft))]


def rule_scores(draft: Draft, who: Subject, *names: str) -> list[Term]:
    """Look up the scores that a rule calls for, and return each one's value followed by its
    modifiers.
    """
    return [term for name in names for term in as_it_stands(who, name, rounds_up(draft))]


def as_it_stands(who: Subject, name: str, up: bool) -> list[Term]:
    """Return a score's value on the sheet, followed by its current modifiers. `up` says to round a
    halved score up.
    """
    return list(_altered(who, rule_term(who, as_on_sheet(who, name)), up))


def value_of(draft: Draft, who: Subject, name: str) -> int:
    """Return a score's current value, after whatever alters it."""
    return sum(term.value for term in rule_scores(draft, who, name))


def rounds_up(draft: Draft) -> bool:
    """Return whether the house rule rounds halves up."""
    return draft.house_rule(HALVES) == "up"


def half(value: int, up: bool) -> int:
    """Return half of a value, rounded up or down."""
    return (value + 1) // 2 if up else value // 2


def add_up(draft: Draft, who: Subject, terms: Sequence[Term], rule: str) -> int:
    """Record a sum and return its total, noting if it depended on how a half is rounded."""
    total = draft.add_up(who, terms, rule)
    if any(term.origin == _HALVED and score.value % 2 for score, term in pairwise(terms)):
        draft.hinge("orpheus.manifest", "orpheus.halves", shows=who)
    return total


def wound_penalty(who: Subject, terms: Sequence[Term]) -> list[Term]:
    """Return the dice that a character's wounds take from a roll, as a list of one modifier or
    none.

    Rolls of willpower or spite alone have no penalty.
    """
    if not uses_track(who) or "enduring" in who.statuses:
        return []
    origins = {term.origin for term in terms} - {"orpheus.souillure"}
    if origins and origins <= _OF_THE_MIND:
        return []
    return modifier(
        -_WOUND_PENALTIES[min(felt_by(who).boxes, wounds(who), BOXES)], "orpheus.wounds"
    )


def is_half_manifested(who: Subject) -> bool:
    """Return whether a ghost is only partly materialised (degree 1), which halves its physical
    scores.
    """
    return "manifested" in who.statuses and who.count(DEGREE) == 1


def rounds_left(who: Subject) -> dict[str, int]:
    """Return each Souillure (ghostly deformity) that a character has activated on its own, with the
    rounds that it still lasts.
    """
    return (who.marked(SHOWING) or {}) if "souillure" in who.statuses else {}


def _rating(who: Subject) -> Term:
    return Term(origin="orpheus.volonte", name="Volonté", value=who.number("volonte-max"))


def _level(who: Subject) -> Term:
    return Term(origin="orpheus.rancoeur", name="Rancœur", value=who.pool(LEVEL))


def _typed(who: Subject, typed: str, others: Sequence[Term]) -> Term:
    """Return the term for a typed score.

    Another spelling is tried only where the typed one finds nothing on the sheet.
    """
    try:
        term = typed_term(who, typed, others)
    except Refused as refusal:
        known = (*who.named("score"), *(other.name for other in others))
        alike = [name for name in known if is_same_score(who, name, typed)]
        if refusal.rule != "name.unknown" or not alike:
            raise
        term = typed_term(who, alike[0], others)
    if term.origin != "absent":
        return term
    respelt = rule_term(who, as_on_sheet(who, term.name))
    return term if respelt.origin == "absent" else respelt


def _altered(who: Subject, score: Term, up: bool = False) -> Iterator[Term]:
    """Yield a score, then what a partial manifestation and active Souillures add to it."""
    yield score
    if (
        score.value
        and is_half_manifested(who)
        and any(is_same_score(who, score.name, name) for name in _PHYSICAL)
    ):
        yield Term(origin=_HALVED, value=half(score.value, up) - score.value)
    for souillure, name, change in _showing(who):
        is_endured = change < 0 and "enduring" in who.statuses
        if score.name and is_same_score(who, name, score.name) and not is_endured:
            yield Term(origin="orpheus.souillure", name=souillure, value=change)


def _showing(who: Subject) -> Iterator[tuple[str, str, int]]:
    """Yield (Souillure, score, modifier) for each of a character's active Souillures."""
    for souillure, text in who.named("souillure").items():
        if "souillures" in who.statuses or souillure in rounds_left(who):
            for name, change in modifiers_in(str(text)):
                yield souillure, name, change
