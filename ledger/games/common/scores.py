"""Looks up a character's scores on its sheet, and turns them into the numbers that a roll
adds up.
"""

from collections.abc import Sequence

from ledger.engine.draft import Draft
from ledger.engine.fields import ValueType
from ledger.engine.values import is_number, read_name, read_number
from ledger.model.events import Term
from ledger.model.names import find, plain
from ledger.model.refusals import Refused
from ledger.model.state import Subject

TERMS = ValueType(
    "terms",
    lambda text, _: tuple(read_name(term) for term in text.split("+")),
    spell=lambda terms, _: "+".join(terms),
)
"""`TERM+TERM`, in one word."""


def typed_term(who: Subject, typed: str, others: Sequence[Term] = ()) -> Term:
    """Turn a typed word into a value to add to a roll: a number, a score on the sheet, or one of
    the game's `others`.

    With a `?` after it, a score counts 0 if the sheet lacks it.
    """
    if typed.endswith("?") and typed[:-1] and not score_key(who, typed):
        return rule_term(who, typed[:-1])
    if is_number(typed):
        return Term(origin="number", value=read_number(typed))
    if isinstance(exact := who.sheet.get(f"score:{typed}"), int):
        return Term(origin="score", name=typed, value=exact)
    scores = [Term(origin="score", name=n, value=int(v)) for n, v in who.named("score").items()]
    on_sheet = {plain(term.name) for term in scores}
    scores += [term for term in others if plain(term.name) not in on_sheet]
    return find(typed, [(term.name, term) for term in scores], "score")


def rule_term(who: Subject, *spellings: str) -> Term:
    """Return a character's score as a value to add to a roll. It counts 0 if the sheet lacks it."""
    if key := score_key(who, *spellings):
        return Term(origin="score", name=key.removeprefix("score:"), value=who.number(key))
    return Term(origin="absent", name=spellings[0], value=0)


def score_key(who: Subject, *spellings: str) -> str | None:
    """Return the sheet's key for a score under any of these spellings, or `None`."""
    if (exact := f"score:{spellings[0]}") in who.sheet:
        return exact
    wanted = {plain(f"score:{spelling}") for spelling in spellings}
    return next((key for key in who.sheet if plain(key) in wanted), None)


def modifier(value: int, origin: str = "mod") -> list[Term]:
    """Return a roll's modifier as a list of one value to add, or an empty list if it is 0."""
    return [Term(origin=origin, value=value)] if value else []


def each_once(draft: Draft, keys: Sequence[int]) -> list[Subject]:
    """Return the characters with these ids. Refuse one that is named twice."""
    characters = [draft.character(key) for key in keys]
    for who in characters:
        if keys.count(who.id) > 1:
            raise Refused("name.same", "twice", name=who.name)
    return characters
