"""Helpers for storing the custom resource pools and moves (named rolls) that a GM defines.

A definition is stored like a character, with a sheet, so it can be amended, audited and kept secret
in the same way.
"""

from collections.abc import Mapping
from dataclasses import replace

from ledger.engine.draft import Draft
from ledger.engine.fields import ValueType
from ledger.model import limits
from ledger.model.events import Introduced
from ledger.model.names import plain
from ledger.model.own_pools import POOL_KINDS
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Card, Score, Subject, SubjectKind


def define(draft: Draft, kind: SubjectKind, name: str, most: int, system: str = "") -> Subject:
    """Create the entity that stores the definition of a new custom pool or move (a named roll).

    Refuse a name that is taken, or more than `most` of that kind.
    """
    family, kinds = ("pool", POOL_KINDS) if kind in POOL_KINDS else (kind, (kind,))
    known = [each.name for alike in kinds for each in draft.in_play(alike)]
    for held in known:
        if plain(held) == plain(name):
            raise Refused("name.taken", family, name=held)
    limits.require_within(f"{family}s", len(known) + 1, most)
    system = system or draft.table.card.system
    draft.emit(Introduced.of(draft.number, Card(kind, name, system)))
    return draft.subject(draft.number)


def write_definition(draft: Draft, definition: Subject, values: Mapping[str, Score | None]) -> None:
    """Store settings in the definition of a custom pool or move (a named roll). `None`
    removes one.
    """
    for key, value in values.items():
        draft.write_sheet(definition, key, value)


def require_plain_name(name: str) -> None:
    """Refuse a name that could be read as a number, a formula or a pair."""
    if not name[0].isalpha() or set(name) & set("+=:,()/?"):
        raise BadUsage("usage.name", text=name)


def is_nothing(text: str) -> bool:
    """Return whether a text is a word for "none", in English or in French."""
    return plain(text) in ("none", "aucun", "aucune", "never", "jamais")


def or_none(kind: ValueType, empty: str | None = None) -> ValueType:
    """Return an argument type that also accepts the word `none`, which it reads as `empty`."""
    return replace(
        kind,
        read=lambda text, scope: empty if is_nothing(text) else kind.read(text, scope),
        spell=lambda value, scope: "none" if value in (None, empty) else kind.spell(value, scope),
    )
