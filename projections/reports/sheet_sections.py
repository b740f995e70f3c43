"""Arranges a character's values as its game's sheet does, with labels, for a screen or the book."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from ledger.engine.layout import Field, Layout, Listing
from ledger.engine.registry import game_named
from ledger.games.common.layouts import layout_in
from ledger.model.names import plain
from ledger.model.state import Score, State, Subject
from projections.language.catalogue import Words
from projections.language.sheet_wording import field_text, is_number, row_text
from projections.reports.cast import maximum, shown_pools


class Item(NamedTuple):
    """One value of a sheet, as it is read."""

    label: str
    text: str
    is_number: bool


class SheetSection(NamedTuple):
    """A titled part of a sheet."""

    title: str
    items: Sequence[Item]


def key_of(field: Field, sheet: Mapping[str, Score]) -> str | None:
    """Return the key under which a sheet holds a field, or `None`. A score has several names."""
    if not field.key.startswith("score:"):
        return field.key if field.key in sheet else None
    keys = {plain(key): key for key in sheet}
    names = (field.key.removeprefix("score:"), *field.other_names, *field.label)
    return next(filter(None, (keys.get(plain(f"score:{name}")) for name in names)), None)


def label_of(field: Field, key: str | None, words: Words) -> str:
    """Return a field's label. A score that is stored keeps the name by which rolls know it."""
    is_named = key and field.key == f"score:{field.label.fr}"
    return str(key).removeprefix("score:") if is_named else field.label.of(words.lang)


def keys_listed(listing: Listing, layout: Layout, sheet: Mapping[str, Score]) -> list[str]:
    """Return the keys of a list's rows, in order of name, without the scores that have a field."""
    taken = {key_of(field, sheet) for field in layout.fields()}
    keys = (key for key in sheet if key.partition(":")[0] in (listing.family, listing.also))
    return sorted(set(keys) - taken, key=lambda key: (plain(key.partition(":")[2]), key))


def sheet_sections(
    who: Subject, state: State, words: Words, pools: Literal["balances", "maximums", "none"]
) -> list[SheetSection]:
    """Return the sections of a sheet that hold something. `pools` says what to show of those."""
    layout, sheet = layout_in(game_named(who.card.system), state), who.sheet
    balances = shown_pools(who.card.system, [who], state) if pools == "balances" else []
    maximums = {field.maximum for field in layout.fields()} if pools != "maximums" else set()
    sections, left = [], set(sheet)
    for section in layout.sections:
        items: list[Item] = []
        for field in section.fields:
            if field.kind == "pool":
                items += _balance(field, who, state, words) if field.key in balances else ()
            elif key := key_of(field, sheet):
                left.discard(key)
                if field.key not in maximums:
                    text = field_text(field, str(sheet[key]), words)
                    items.append(Item(label_of(field, key, words), text, is_number(field)))
        if listing := section.listing:
            keys = keys_listed(listing, layout, sheet)
            items += (_row(listing, key, str(sheet[key]), words) for key in keys)
            left -= set(keys)
        sections.append(SheetSection(section.label.of(words.lang), items))
    # A later release may have written keys that this one does not know.
    others = [Item(key, str(sheet[key]), is_number=False) for key in sorted(left)]
    sections.append(SheetSection(words("boxes.others"), others))
    return [section for section in sections if section.items]


def _balance(field: Field, who: Subject, state: State, words: Words) -> Iterator[Item]:
    balance, most = who.pool(field.key), maximum(who, field.key, state)
    if balance or most or not who.card.npc:
        text = str(balance) if most is None else f"{balance}/{most}"
        yield Item(field.label.of(words.lang), text, is_number=True)


def _row(listing: Listing, key: str, stored: str, words: Words) -> Item:
    is_figure = len(listing.parts) == 1 and is_number(listing.parts[0])
    return Item(key.partition(":")[2], row_text(listing, stored, words), is_figure)
