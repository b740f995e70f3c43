"""Describes in text the custom pools and moves (named dice rolls) that the GM has defined."""

from collections.abc import Mapping

from ledger.engine.entry import Entry
from ledger.games.common.own_pools import SETTINGS
from ledger.model.events import Event, Introduced, Retired, SheetChanged, Withdrawn
from ledger.model.own_pools import MAX, POOL_KINDS
from ledger.model.state import Card, Score, SubjectKind
from projections.language.catalogue import Words
from projections.language.phraser import Phraser
from projections.language.teller import teller_named

KINDS: tuple[SubjectKind, ...] = (*POOL_KINDS, "move")


def defines(event: Event, phraser: Phraser) -> Card | None:
    """Return the custom pool or move that an event creates, changes or removes, or `None`."""
    is_change = isinstance(event, Introduced | Retired | Withdrawn | SheetChanged)
    card = phraser.card(vars(event)["subject"]) if is_change else None
    return card if card and card.kind in KINDS else None


def definition_sentence(key: int, card: Card, entry: Entry, phraser: Phraser) -> str:
    """Return the sentence that says how an entry defined, changed or removed a pool or a move.

    It is the same for each of the entry's events about it.
    """
    changes = {c.key: c.after for c in entry.all(SheetChanged) if c.subject == key}
    named = next((each for each in entry.all(Introduced) if each.subject == key), None)
    if any(gone.subject == key for gone in entry.all(Withdrawn)):
        case, changes = "gone", {}
    elif (named and named.retired) or any(each.subject == key for each in entry.all(Retired)):
        case, changes = "retired", {}
    else:
        was = phraser.view.card_before(key, entry.number)
        case = "new" if named and (not was or was.retired or key == entry.number) else "changed"
    said = phraser.words(f"definition.{card.kind}.{case}", name=(named or card).name)
    if clauses := definition_clauses(card, changes, phraser):
        said = phraser.words("word.labelled", label=said, text=clauses)
    return f"{said}."


def definition_clauses(card: Card, sheet: Mapping[str, Score | None], phraser: Phraser) -> str:
    """Return the settings of a custom pool or move, such as its maximum, as one line of text."""
    if card.kind in POOL_KINDS:
        clauses = _pool_clauses(sheet, phraser.words)
    else:
        clauses = teller_named(card.system).definition(sheet, phraser)
    return phraser.words("word.semicolon").join(clauses)


def _pool_clauses(sheet: Mapping[str, Score | None], words: Words) -> list[str]:
    clauses = []
    for key in SETTINGS:
        if key in sheet:
            value = sheet[key]
            is_word = key == "reset" or (key, value) == ("start", MAX)
            case = "_none" if value is None else f"_{value}" if is_word else ""
            if key == "max" and isinstance(value, str):
                case = "_score"
            clauses.append(words(f"definition.clause.{key}{case}", value=value))
    return clauses
