"""Finds the secret characters that a public line would give away to players."""

import re
from collections.abc import Iterator

from ledger.engine.command import Command
from ledger.engine.entry import Entry
from ledger.engine.values import TEXT
from ledger.model.state import ALIAS, State, Subject
from ledger.notation.forms import form_of
from projections.audience.view import View

_LONGEST_NAME = 4
"""In words."""
_BY_DEFINITION = (
    *("pool.opening", "pool.retire", "pool.minimum", "pool.maximum"),
    *("pool.reset", "pool.status"),
)
"""The rules by which a pool's definition acts on characters whom the line does not name."""


def texts_of(command: Command) -> list[str]:
    """Return the free texts of a command, such as its note, its title or its reason."""
    parameters = form_of(type(command)).by_field.values()
    said = (getattr(command, p.field) for p in parameters if p.kind is TEXT and p.field != "by")
    return [text for text in said if text and isinstance(text, str)]


def secret_names(texts: list[str], state: State, view: View) -> list[str]:
    """Return the names in these texts of characters who are hidden, or known only by an alias."""
    named = {who.id: who for text in texts for who in _named_in(text, state)}
    return [who.name for who in named.values() if who.has(ALIAS) or view.is_unrevealed(who.id)]


def subjects_shown(entry: Entry) -> set[int]:
    """Return the ids of the subjects of an entry's events, leaving out events for the GM only.

    Those that follow from a pool's definition are left out too, as players see none of them for
    someone whom they do not know.
    """
    shown = (e for e in entry.events if not e.gm_only and vars(e).get("rule") not in _BY_DEFINITION)
    return {key for event in shown for key in event.subjects()}


def _named_in(text: str, state: State) -> Iterator[Subject]:
    words = list(re.finditer(r"\w+", text))
    for place, first in enumerate(words):
        for last in words[place : place + _LONGEST_NAME]:
            if who := state.named(text[first.start() : last.end()]):
                yield who
