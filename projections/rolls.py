"""The imported rolls that a reader may see, and the entries that used them."""

from collections import deque
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from ledger.events import Rolled
from ledger.evidence import ChatRoll, RollImported
from ledger.history import Where
from ledger.names import find, plain
from projections.audience import View


class Evidence(NamedTuple):
    number: int
    roll: ChatRoll
    entry: int
    """The import that brought it in."""
    secret: bool
    used_by: int | None = None


def evidence(view: View, where: Where | None = None) -> Iterator[Evidence]:
    """The rolls of the imports that were not voided."""
    margins = view.margins
    for entry, event, audience in view.events(RollImported, where=where):
        if entry not in margins.voided:
            hidden = not view.players and margins.is_secret(entry, audience != "all")
            yield Evidence(event.number, event.roll, entry, event.roll.secret or hidden)


def standing_throws(view: View, where: Where | None = None) -> Iterator[tuple[int, Rolled]]:
    """The dice of each entry as it now reads. An amendment restates those of its line."""
    margins = view.margins
    latest = {
        entry: standing[-1]
        for entry, amendments in margins.replaced.items()
        if (standing := [by for by in amendments if by not in margins.voided])
    }
    amending = {by: entry for entry, amendments in margins.replaced.items() for by in amendments}
    for number, rolled, _ in view.events(Rolled, where=where):
        entry = amending.get(number, number)
        if latest.get(entry, entry) == number and entry not in margins.voided:
            yield entry, rolled


def select(
    view: View,
    *,
    speaker: str | None = None,
    sides: int | None = None,
    day: str | None = None,
    unused: bool = False,
    last: int | None = None,
) -> Iterable[Evidence]:
    if speaker is not None:
        speakers = {each.roll.speaker for each in evidence(view)} - {""}
        speaker = find(speaker, [(name, plain(name)) for name in sorted(speakers)], "speaker")
    uses = standing_throws(view, ("origin", "imported"))
    used = {rolled.source: entry for entry, rolled in uses}
    chosen = (
        each._replace(used_by=used.get(each.number))
        for each in evidence(view)
        if speaker in (None, plain(each.roll.speaker))
        and (sides is None or any(kind == sides for kind, _ in each.roll.dice))
        and (day is None or local_time(each.roll.time)[0] == day)
        and not (unused and each.number in used)
    )
    return chosen if last is None else deque(chosen, last)


def local_time(time: str) -> tuple[str, str]:
    """A roll's ISO date and its hour, where the reader is. Either is empty if the log lacked it."""
    if time.endswith("+00:00"):
        time = datetime.fromisoformat(time).astimezone().isoformat()
    day, _, clock = time.rpartition("T")
    return day, clock[:5]
