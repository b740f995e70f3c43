"""Picks the moments of a session that a recap keeps."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from ledger.engine.entry import Entry
from projections.language.narrator import Narrator
from projections.language.teller import teller_named
from projections.tale.moments import Moment
from projections.tale.prose import is_turning_point

Kind = Literal["starred", "turning-point", "fight", "long-odds"]
_FILLED_UP_TO = 12
_LONG_ODDS = Fraction(1, 5)


class Highlight(NamedTuple):
    """A moment that a recap keeps, with the entry for which it is kept."""

    kind: Kind
    entry: int
    text: str
    moment: Moment


class Luck(NamedTuple):
    """A roll whose odds the reader may know. `chance` is that of what happened."""

    chance: Fraction
    succeeded: bool
    subject: int
    entry: int


def luck_of(entry: Entry, narrator: Narrator) -> Luck | None:
    """Return how likely the result of an entry's roll was, if it was a success or a failure."""
    odds = teller_named(entry.header.game).odds(entry, narrator)
    if odds is None or odds.chance is None:
        return None
    chance = odds.chance if odds.succeeded else 1 - odds.chance
    return Luck(chance, odds.succeeded, odds.subject, entry.number) if 0 < chance < 1 else None


def highlights_of(
    moments: Sequence[Moment], rolls: Sequence[Luck], narrator: Narrator
) -> list[Highlight]:
    """Return a session's highlights in order.

    Every starred entry and turning point is kept. Fights, then long odds, fill up to twelve.
    """
    kept = dict(_marked(moments, narrator))
    fights = [(n, m) for n, m in enumerate(moments) if m.kind == "fight"]
    rest = [(n, Highlight("fight", m.entry, m.text, m)) for n, m in fights]
    for place, highlight in [*rest, *_long_odds(moments, rolls, narrator)]:
        if len(kept) < _FILLED_UP_TO:
            kept.setdefault(place, highlight)
    return [kept[place] for place in sorted(kept)]


def _marked(moments: Sequence[Moment], narrator: Narrator) -> Iterator[tuple[int, Highlight]]:
    remarks = narrator.view.record.remarks
    for place, moment in enumerate(moments):
        entries = () if moment.kind == "fight" else moment.entries
        if starred := [e.number for e in entries if remarks.is_starred(e.number)]:
            yield place, Highlight("starred", starred[0], moment.text, moment)
        elif turning := [e.number for e in entries if is_turning_point(e, narrator)]:
            yield place, Highlight("turning-point", turning[0], moment.text, moment)


def _long_odds(
    moments: Sequence[Moment], rolls: Sequence[Luck], narrator: Narrator
) -> Iterator[tuple[int, Highlight]]:
    """Yield the least likely success and the least likely failure, if under one in five."""
    places = {e.number: n for n, m in enumerate(moments) if m.kind != "fight" for e in m.entries}
    unlikely = [luck for luck in rolls if luck.chance < _LONG_ODDS and luck.entry in places]
    for succeeded in (True, False):
        if luck := min((each for each in unlikely if each.succeeded == succeeded), default=None):
            moment, words = moments[places[luck.entry]], narrator.words
            odds = words("tale.odds", chance=words.percent(float(luck.chance)))
            text = f"{moment.text} {odds}"
            yield places[luck.entry], Highlight("long-odds", luck.entry, text, moment)
