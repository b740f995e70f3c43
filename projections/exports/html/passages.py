"""Prepares an entry for the HTML templates, both of the exported page and of the web interface."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.events import PoolMoved, StatusSet
from ledger.model.own_pools import holds_balances
from ledger.model.remarks import DisputeOpened, DisputeSettled, Remark
from projections.audience.view import View
from projections.exports.html.balances import bands
from projections.exports.html.dice import ShownDice, shown_dice_in
from projections.language.blocks import Section, Told
from projections.language.narrator import Narrator

HUES = 8
"""As many as base.css has."""
_CLOCK = ("init", "session", "scene", "cut", "combat", "round")


class Run(NamedTuple):
    """A piece of a sentence in a page: plain words, a character's name, or a link to an entry."""

    text: str
    hue: int | None = None
    link: bool = False


class Passage(NamedTuple):
    """One entry, ready for an HTML template: its text, characters, styles, dice and balances."""

    told: Told
    who: Sequence[int]
    moods: Sequence[str]
    throws: Sequence[ShownDice]
    moves: Sequence[tuple[int, str]]
    amended: Section | None
    """How the entry reads now, if an amendment has changed it."""
    by: str
    kind: str = "passage"


def passage_of(entry: Entry, narrator: Narrator, explained: Sequence[Section]) -> Passage:
    """Return an entry with all that an HTML template shows of it: its text, dice and balances.

    `explained` is the entry's explanation, from which only how it reads once amended is taken.
    """
    narrator, told = narrator.as_of(entry), narrator.tell(entry)
    cards = ((key, narrator.card(key)) for event in entry.events for key in event.subjects())
    who = sorted({key for key, card in cards if holds_balances(card)})
    moved: dict[int, list[PoolMoved]] = {}
    for move in entry.all(PoolMoved):
        moved.setdefault(move.subject, []).append(move)
    newcomers = narrator.newcomers(entry)
    moves = [(key, said) for key, own in moved.items() if (said := narrator.moves(own, newcomers))]
    moods = list(_css_classes(entry, told, narrator.view))
    amended = next((section for section in explained if section.kind == "amended"), None)
    dice = shown_dice_in(entry, narrator)
    return Passage(told, who, moods, dice, moves, amended, entry.header.by)


def runs_in(text: str, hues: Mapping[str, int], has_page: Callable[[int], bool]) -> Iterator[Run]:
    """Split a sentence into plain text, names to colour, and links to entries.

    `hues` has each name's colour.
    """
    marked = [*map(re.escape, sorted(hues, key=len, reverse=True)), "#[0-9]{1,12}"]
    for place, part in enumerate(re.split(rf"(?<!\w)({'|'.join(marked)})(?!\w)", text)):
        if place % 2 and part in hues:
            yield Run(part, hues[part])
        elif part:
            yield Run(part, link=place % 2 == 1 and has_page(int(part[1:])))


def _css_classes(entry: Entry, told: Told, view: View) -> Iterator[str]:
    """Return the CSS classes that set an entry apart, such as `secret` or `voided`."""
    remarks = [remark for _, remark in view.remarks.on.get(entry.number, ())]
    moods = {
        "narration": entry.verb == "note",
        "clock": entry.verb.partition(" ")[0] in _CLOCK,
        "grave": any(change.status in bands() for change in entry.all(StatusSet)),
        "remarking": bool(entry.all(Remark)),
        "disputed": any(isinstance(r, DisputeOpened | DisputeSettled) for r in remarks),
        "secret": view.is_secret(entry),
        "whispered": bool(view.whispered_to(entry.number)),
        "voided": told.voided,
    }
    return (mood for mood, holds in moods.items() if holds)
