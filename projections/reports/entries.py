"""Serialises an entry as the JSON object that `--json` prints and that scripts rely on."""

from ledger.engine.entry import Entry, outcome_of
from ledger.model.events import Event
from projections.language.blocks import Object
from projections.language.narrator import Narrator


def entry_object(entry: Entry, narrator: Narrator) -> Object:
    """Return an entry as a JSON object: its header, its text, its outcome and its events."""
    header, remarks = entry.header, narrator.view.remarks
    later = remarks.on.get(entry.number, ())
    return {
        "entry": entry.number,
        "session": entry.session,
        "verb": entry.verb,
        "game": header.game,
        "at": header.at,
        "by": header.by or None,
        "why": header.why or None,
        "line": entry.command.line if entry.command else None,
        "voided": entry.number in remarks.voided,
        "secret": narrator.view.is_secret(entry),
        "whisper": narrator.whispered_to(entry),
        "later": [{"type": _type_of(remark), "entry": by} for by, remark in later],
        "text": narrator.story(entry),
        "outcome": outcome_of(entry.events, narrator.name),
        "events": [_event_object(event, narrator) for event in entry.events],
    }


def _type_of(event: Event) -> str:
    return event.topic.rpartition(".")[0]


def _event_object(event: Event, narrator: Narrator) -> Object:
    fields = event.model_dump(mode="json")
    card = narrator.card(fields.get("subject", 0))
    named = {"character": card.name} if card and card.kind == "character" else {}
    return {"type": _type_of(event), **named, **fields}
