"""Finds the amendments that were made together, and tells them as one change.

`reassign 4 5 6` is stored as a run of three amendments, of which the last moves all the balances.
Players are not given the commands, so a run is recognised from its events.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from ledger.engine.entry import Entry
from ledger.model.events import PoolMoved
from ledger.model.remarks import Affected, Remark, Replaced
from ledger.model.state import Change
from projections.audience.view import View
from projections.language.narrator import Narrator

_LONGEST_RUN = 100


def run_of(entry: Entry, view: View) -> list[Entry]:
    """Return the run of amendments that an entry is part of, or else that entry alone."""
    if not _is_amendment(entry):
        return [entry]
    for last in () if _moves_state(entry) else _neighbours(entry, 1, view):
        if entry in (run := _run_ending_at(last, view)):
            return run
        if _moves_state(last):
            break
    return _run_ending_at(entry, view)


def story_of_run(run: Sequence[Entry], narrator: Narrator) -> str:
    """Say what a run's entries now read. An entry that is no such amendment is told as usual."""
    *others, last = run
    if not (_is_amendment(last) and (others or last.all(PoolMoved))):
        return narrator.story(last)
    targets, alike = list(map(_target, run)), dict[str, list[int]]()
    for amendment in run:
        alike.setdefault(_new_text(amendment, narrator), []).append(_target(amendment))
    rest = [e for e in last.events if not (isinstance(e, Affected) and e.entry in targets)]
    if "" in alike:
        return " ".join(map(narrator.story, [*others, last._replace(events=tuple(rest))]))
    said = [
        narrator.words("verdict.amended", entries=entries, count=len(entries), text=text)
        for text, entries in alike.items()
    ]
    rest = [e for e in rest if isinstance(e, Remark | Change) and not isinstance(e, Replaced)]
    effects = narrator.sentences(last._replace(events=tuple(rest)))
    return " ".join([*said, *(each for each in effects if each not in " ".join(said))])


def _run_ending_at(last: Entry, view: View) -> list[Entry]:
    affected = {each.entry for each in last.all(Affected)}

    def is_settled_by_last(entry: Entry) -> bool:
        if _moves_state(entry) or _target(entry) == _target(last):
            return False
        # Players are not told that a hidden entry was affected.
        target = view.find_entry(_target(entry))
        return not target or target.verb == "secret" or target.number in affected

    return [last, *takewhile(is_settled_by_last, _neighbours(last, -1, view))][::-1]


def _neighbours(entry: Entry, step: int, view: View) -> Iterator[Entry]:
    """Yield the amendments just after an entry, or just before, that have its time and reason."""
    numbers = range(entry.number + step, view.last + 1 if step > 0 else 0, step)
    stamp = entry.header.at, entry.header.why
    nearby = view.entries_among(islice(numbers, _LONGEST_RUN))
    return takewhile(lambda e: _is_amendment(e) and (e.header.at, e.header.why) == stamp, nearby)


def _new_text(amendment: Entry, narrator: Narrator) -> str:
    """Return how the amended entry reads, or `""` if this amendment is no longer in force."""
    view = narrator.view
    target = view.find_entry(_target(amendment))
    if not target or view.remarks.versions(target.number)[-1] != amendment.number:
        return ""
    amended = view.as_amended(target)
    return narrator.story(amended) if amended else ""


def _is_amendment(entry: Entry) -> bool:
    return entry.verb == "amend" and bool(entry.all(Replaced))


def _target(amendment: Entry) -> int:
    return amendment.all(Replaced)[0].entry


def _moves_state(entry: Entry) -> bool:
    return any(isinstance(event, Change) for event in entry.events)
