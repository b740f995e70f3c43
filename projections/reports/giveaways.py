"""What a public line would tell players of someone whom they do not know."""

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


def texts_of(command: Command) -> list[str]:
    parameters = form_of(type(command)).by_field.values()
    said = (getattr(command, p.field) for p in parameters if p.kind is TEXT and p.field != "by")
    return [text for text in said if text and isinstance(text, str)]


def secret_names(texts: list[str], state: State, view: View) -> list[str]:
    """Those of characters who are unknown, or known by an alias."""
    named = {who.id: who for text in texts for who in _named_in(text, state)}
    return [who.name for who in named.values() if who.has(ALIAS) or view.is_unrevealed(who.id)]


def subjects_shown(entry: Entry) -> set[int]:
    return {key for event in entry.events if not event.gm_only for key in event.subjects()}


def _named_in(text: str, state: State) -> Iterator[Subject]:
    words = list(re.finditer(r"\w+", text))
    for place, first in enumerate(words):
        for last in words[place : place + _LONGEST_NAME]:
            if who := state.named(text[first.start() : last.end()]):
                yield who
