"""Finds the scores that Drama's rules need on a sheet, under their French, English or
short names.
"""

from ledger.engine.draft import Draft
from ledger.games.common.scores import rule_term, score_key, typed_term
from ledger.games.drama.sheet import COMBAT_SCORE
from ledger.model.events import Event, KeyDoubted, SheetChanged, Term
from ledger.model.names import plain
from ledger.model.refusals import Refused
from ledger.model.state import Subject

Names = tuple[str, ...]

FORCE: Names = ("Force", "Strength", "FOR", "STR")
DEXTERITY: Names = ("Dextérité", "Dexterity", "DEX", "Dext")
CONSTITUTION: Names = ("Constitution", "CON", "Const", "Cons")

_LIKE_COMBAT_SCORE = ("combat", "combatscore", "scorecombat", "scoredecombat", "cs", "sc", "sdc")
_BEST_SKILL = 6


class CombatScoreDoubted(Event):
    """The warning that an NPC was given a plain score that looks meant as its combat score."""

    topic = "drama.combat-score-doubted.v1"
    gm_only = True
    subject: int
    name: str
    score: int


def known_score(who: Subject, names: Names) -> Term:
    """Look up a score that has several usual names, and return it as a value to add to a roll.

    The earlier name wins, as a short one may be another score's.
    """
    return rule_term(who, next((name for name in names if score_key(who, name)), names[0]))


def term_of(who: Subject, typed: str) -> Term:
    """Turn a typed number or score name into a value to add to a roll.

    Failing any other reading, `Force` finds a sheet's `STR`.
    """
    try:
        term = typed_term(who, typed)
    except Refused as refusal:
        if refusal.rule == "name.unknown" and (same := _under_another_name(who, typed)):
            return same
        raise
    if term.origin == "absent":
        return _under_another_name(who, term.name) or term
    return term


def _under_another_name(who: Subject, typed: str) -> Term | None:
    for names in (FORCE, DEXTERITY, CONSTITUTION):
        if plain(typed) in map(plain, names):
            term = known_score(who, names)
            return None if term.origin == "absent" else term
    return None


def doubt_combat_score(draft: Draft, who: Subject) -> None:
    """Warn if an NPC has a plain score that looks meant as its combat score.

    Only the scores that this entry wrote count, so that the warning comes once.
    """
    if not who.card.npc or COMBAT_SCORE in who.sheet:
        return
    written = {event.key for event in draft.events if isinstance(event, SheetChanged)}
    warned = {event.name for event in draft.events if isinstance(event, KeyDoubted)}
    for name, score in who.named("score").items():
        alike = "".join(filter(str.isalpha, plain(name))) in _LIKE_COMBAT_SCORE
        if alike and int(score) > _BEST_SKILL and f"score:{name}" in written and name not in warned:
            draft.emit(CombatScoreDoubted(subject=who.id, name=name, score=int(score)))
