"""The page calls each character by today's name, and knows the others for its search."""

from ledger.model.events import CardChange
from ledger.model.state import Subject
from projections.language.narrator import Narrator


def as_named_today(who: Subject, narrator: Narrator) -> Subject:
    named = who.copy()
    named.card = who.card._replace(name=narrator.name(who.id))
    return named


def former_names(narrator: Narrator) -> dict[int, set[str]]:
    """Read from the reader's cards, never from the events, which may replace a secret name."""
    view = narrator.view
    names: dict[int, set[str]] = {}
    for entry, change, _ in view.events(CardChange):
        for moment in (entry, entry + 1):
            card = view.card_before(change.subject, moment)
            if card and card.name != narrator.name(change.subject):
                names.setdefault(change.subject, set()).add(card.name)
    return names
