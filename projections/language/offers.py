"""The types for tab completion's suggestions, and helpers that suggest a campaign's scores."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.model.state import State, Subject


class Offer(NamedTuple):
    """A suggestion for completion: a word that could come next on a typed line."""

    text: str
    note: str = ""
    whole: bool = True
    """False if more must be typed in the same word, as after `theme:`."""
    others: Sequence[str] = ()
    """Other spellings, offered only when nothing in the reader's language fits."""


class Typing(NamedTuple):
    """The context of a completion: the command being typed, and the `kind` of value wanted."""

    verb: str
    kind: str
    state: State
    who: Subject | None
    against: Subject | None


def score_offers(who: Subject | None, *families: str) -> list[Offer]:
    """Return completions for a character's scores in these categories, such as `theme`."""
    named = [who.named(family) for family in families] if who else []
    return [Offer(name, str(value)) for scores in named for name, value in scores.items()]


def context_offers(state: State) -> list[Offer]:
    """Return completions for the contexts in play: Ardeur's scene elements, which have a score."""
    return [Offer(each.name, str(each.number("score"))) for each in state.in_play("context")]
