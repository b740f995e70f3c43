"""A character's scores as they stand: halved, changed by Souillures, lowered by wounds."""

from collections.abc import Iterator, Sequence

from ledger.games.common.scores import modifier, rule_term, typed_term
from ledger.games.orpheus.sheet import BOXES, LEVEL, modifiers_in, uses_track, wounds
from ledger.model.events import Term
from ledger.model.marks import Mark
from ledger.model.names import plain
from ledger.model.state import Subject

DEGREE = Mark("manifestation", int)
"""The mark that holds a manifestation's degree."""
SHOWING = Mark("souillure", dict[str, int], lasts="scene")
"""Each Souillure that shows alone, and its rounds left."""

_WOUND_PENALTIES = (0, 0, 1, 1, 2, 2, 5, 5)
_PHYSICAL = ("force", "dexterite", "vigueur")
_OF_THE_MIND = {"orpheus.volonte", "orpheus.rancoeur"}
_SPELLINGS = {"Arme à Feu": ("Armes à Feu", "Arme-à-Feu", "Armes-à-Feu", "Arme_à_Feu")}


def volonte(who: Subject) -> list[Term]:
    return list(_altered(who, _rating(who)))


def rancoeur(who: Subject) -> list[Term]:
    return list(_altered(who, _level(who)))


def typed_scores(who: Subject, typed: Sequence[str]) -> list[Term]:
    lent = [Term(origin="absent", name=score, value=0) for _, score, _ in _showing(who)]
    others = list({plain(term.name): term for term in (*lent, _rating(who), _level(who))}.values())
    return [term for name in typed for term in _altered(who, typed_term(who, name, others))]


def rule_scores(who: Subject, *names: str) -> list[Term]:
    scores = (rule_term(who, name, *_SPELLINGS.get(name, ())) for name in names)
    return [term for score in scores for term in _altered(who, score)]


def value_of(who: Subject, name: str) -> int:
    return sum(term.value for term in rule_scores(who, name))


def wound_penalty(who: Subject, terms: Sequence[Term]) -> list[Term]:
    if not uses_track(who) or "enduring" in who.statuses:
        return []
    origins = {term.origin for term in terms} - {"orpheus.souillure"}
    if origins and origins <= _OF_THE_MIND:
        return []
    return modifier(-_WOUND_PENALTIES[min(wounds(who), BOXES)], "orpheus.wounds")


def is_half_manifested(who: Subject) -> bool:
    return "manifested" in who.statuses and who.count(DEGREE) == 1


def rounds_left(who: Subject) -> dict[str, int]:
    return (who.marked(SHOWING) or {}) if "souillure" in who.statuses else {}


def _rating(who: Subject) -> Term:
    return Term(origin="orpheus.volonte", name="Volonté", value=who.number("volonte-max"))


def _level(who: Subject) -> Term:
    return Term(origin="orpheus.rancoeur", name="Rancœur", value=who.pool(LEVEL))


def _altered(who: Subject, score: Term) -> Iterator[Term]:
    yield score
    if is_half_manifested(who) and plain(score.name) in _PHYSICAL:
        yield from modifier(score.value // 2 - score.value, "orpheus.halved")
    for souillure, name, change in _showing(who):
        if score.name and plain(name) == plain(score.name):
            yield Term(origin="orpheus.souillure", name=souillure, value=change)


def _showing(who: Subject) -> Iterator[tuple[str, str, int]]:
    for souillure, text in who.named("souillure").items():
        if "souillures" in who.statuses or souillure in rounds_left(who):
            for name, change in modifiers_in(str(text)):
                yield souillure, name, change
