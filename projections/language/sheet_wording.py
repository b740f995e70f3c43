"""Words the values of a character's sheet with their game's labels, in place of stored keys."""

from ledger.engine.layout import Field, Listing
from ledger.engine.registry import game_named
from ledger.model.refusals import Refused
from ledger.model.state import Score
from projections.language.catalogue import Words, valued


def is_number(field: Field) -> bool:
    """Return whether a field of a sheet, or a part of a row, holds a number."""
    return field.kind in ("number", "signed")


def field_text(field: Field, stored: str, words: Words) -> str:
    """Return the value of a field, or of a part of a row, as it is read."""
    if stored in field.choices:
        return field.choices[stored].of(words.lang)
    return stored.replace("-", "−") if is_number(field) else stored


def row_text(listing: Listing, stored: str, words: Words) -> str:
    """Return the value of a row as it is read, such as `damage 12, bullet, Dextérité + Tir`."""
    if len(listing.parts) == 1:
        return field_text(listing.parts[0], stored, words)
    try:
        parts = listing.split(stored)
    except (Refused, ValueError):  # written by a later release
        return stored
    said, scores = [], []
    for part in listing.parts:
        if not (text := parts.texts[part.key]):
            continue
        if part.kind == "score":
            scores.append(text)
        else:
            label = part.label.of(words.lang).lower() if is_number(part) else ""
            said.append(f"{label} {field_text(part, text, words)}".strip())
    said.append(" + ".join(scores))
    said += (
        " ".join(field_text(part, each[part.key], words) for part in listing.repeated)
        for each in parts.repeats
    )
    return ", ".join(filter(None, said))


def key_text(key: str, system: str, words: Words) -> str:
    """Return what a sentence calls a key of a sheet, such as `weapon Colt` or `combat score`."""
    name, declared = key.partition(":")[2], _declared(key, system)
    if declared is None:
        return key.removeprefix("score:")
    label = declared.label.of(words.lang)
    return f"{label[0].lower()}{label[1:]} {name}".strip()


def value_text(key: str, value: Score, system: str, words: Words) -> str:
    """Return a value of a sheet as it is read."""
    declared = _declared(key, system)
    if isinstance(declared, Listing):
        return row_text(declared, str(value), words)
    return field_text(declared, str(value), words) if declared else str(value)


def pair_text(key: str, value: Score, system: str, words: Words) -> str:
    """Return a key with its value, for a sentence: `Force 3`, or `weapon Colt (damage 12)`."""
    name, text = key_text(key, system, words), value_text(key, value, system, words)
    return f"{name} ({text})" if ":" in key and isinstance(value, str) else valued(name, text)


def _declared(key: str, system: str) -> Field | Listing | None:
    """Return the field or the list that holds a key. A score has only its own name."""
    family, colon, _ = key.partition(":")
    layout = game_named(system).layout
    if family == "score":
        return None
    if colon:
        return next((each for each in layout.listings() if each.family == family), None)
    return next((field for field in layout.fields() if field.key == key), None)
