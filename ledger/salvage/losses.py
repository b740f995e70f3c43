"""Sorts the verified records of a damaged campaign into complete entries and lost ones."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, groupby, pairwise, takewhile
from typing import NamedTuple

from ledger.engine.command import Command
from ledger.engine.entry import Entered
from ledger.history.decoding import entries_in, record_in
from ledger.model.events import Event
from ledger.model.records import TYPES, Audience, Record
from ledger.model.refusals import Damaged
from ledger.salvage.remains import Remains
from ledger.storage.chain import Row

_OPENING = Entered.topic.encode()

EventWithAudience = tuple[Event, Audience]


@dataclass
class Loss:
    """An entry of a damaged campaign of which some or all of the stored records are missing."""

    number: int
    rows: list[Row]
    span: range = range(0)
    """A range of positions that contains all of its rows."""
    verb: str = ""
    """Its command's verb, or empty if that is unknown."""
    gone: set[type[Record] | None] = field(default_factory=set)
    """The kinds of record that it may lack. `None` stands for any."""
    events: list[EventWithAudience] = field(default_factory=list)
    """The events of its placeholder."""

    def records(self) -> Iterator[tuple[Record, Audience]]:
        """Yield the entry's surviving records that can be decoded, each with its audience."""
        for row in self.rows:
            with suppress(Damaged):
                yield record_in(row), row.audience

    @property
    def header(self) -> Entered | None:
        """The entry's header, if it survived."""
        return next((each for each, _ in self.records() if isinstance(each, Entered)), None)

    @property
    def command(self) -> Command | None:
        """The entry's command, if it survived."""
        return next((each for each, _ in self.records() if isinstance(each, Command)), None)


class Survey(NamedTuple):
    """The inventory of a damaged campaign: each entry, as either its complete records or
    a `Loss`.
    """

    entries: list[list[Row] | Loss]
    """From the first, with no gap."""
    missing: set[int]
    """The positions of the lost rows."""
    end: int
    open_end: bool
    """There may have been more entries after the position `end`."""

    @property
    def losses(self) -> list[Loss]:
        """The entries of which some or all of the stored records are missing."""
        return [each for each in self.entries if isinstance(each, Loss)]


def survey(rows: Iterable[Row], remains: Remains) -> Survey:
    """Group the verified records of a damaged campaign into complete entries and lost ones."""
    entries: list[list[Row] | Loss] = []
    missing, end = set[int](), 0
    for number, group in groupby(rows, key=lambda row: row.entry):
        own = list(group)
        entries += [Loss(n, []) for n in range(len(entries) + 1, number)]
        entries.append(own if _is_whole(own) else Loss(number, own))
        for row in own:
            missing.update(range(end + 1, row.position))
            end = row.position
    if entries and isinstance(last := entries[-1], Loss) and (header := last.header):
        due = min(last.rows[0].position + header.size, end + 1_000_000)
        missing.update(range(end + 1, due))
        end = max(end, due - 1)
    tail = list(takewhile(remains.topic_at, count(end + 1)))
    # An entry has two rows at least. One alone is a stray, whose position is damaged.
    opened = [at for at in tail[:-1] if remains.topic_at(at) == _OPENING]
    if opened or (entries and isinstance(entries[-1], Loss)):
        entries += [Loss(n, []) for n, _ in enumerate(opened, len(entries) + 1)]
        missing.update(tail)
        end += len(tail)
    _assign_spans(entries, end, remains)
    is_closed = remains.last is not None and remains.last <= end
    open_end = not is_closed and remains.may_follow(Entered.topic, end)
    return Survey(entries, missing, end, open_end)


def _is_whole(rows: Sequence[Row]) -> bool:
    if rows[-1].position - rows[0].position == len(rows) - 1:
        with suppress(Damaged):
            return len(list(entries_in(iter(rows)))) == 1
    return False


def _assign_spans(entries: Sequence[list[Row] | Loss], end: int, remains: Remains) -> None:
    """Work out which positions each lost entry had, from the complete entries around it."""
    start, run = 1, list[Loss]()
    for entry in entries:
        if isinstance(entry, Loss):
            run.append(entry)
        else:
            _share(range(start, entry[0].position), run, remains)
            start, run = entry[-1].position + 1, []
    _share(range(start, end + 1), run, remains)


def _share(span: range, run: Sequence[Loss], remains: Remains) -> None:
    """Divide a span of positions among consecutive losses, if the index tells where each began."""
    proven = {row.position: row.topic.encode() for loss in run for row in loss.rows}
    starts = [at for at in span if (proven.get(at) or remains.topic_at(at)) == _OPENING]
    spans = [range(*pair) for pair in pairwise([*starts, span.stop])]
    is_told = len(starts) == len(run) and starts[:1] == [span.start]
    for n, loss in enumerate(run):
        loss.span = spans[n] if is_told else span
        topic = (remains.topic_at(loss.span.start + 1) or b"") if is_told else b""
        named = loss.header or loss.command or TYPES.get(topic.decode("latin-1"))
        loss.verb = getattr(named, "verb", "")
        held = {row.position for row in loss.rows}
        # What is missing before its own command is its header, or another entry's.
        start = next((r.position for r in loss.rows if r.topic.startswith("command.")), 0)
        lacking = (at for at in loss.span if at > start and at not in held)
        topics = ((remains.topic_at(at) or b"") if is_told else b"" for at in lacking)
        loss.gone = {TYPES.get(topic.decode("latin-1")) for topic in topics}
