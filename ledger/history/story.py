"""Builds the story: the campaign's entries as they would read had every mistake been typed
correctly at first.

Stored entries are used as they are, except between an amendment and the entry that it changes.
There, each command is rerun.
"""

from collections.abc import Callable, Collection, Iterable, Iterator

from ledger.engine.audience import of_played_events
from ledger.engine.command import Command
from ledger.engine.entry import Entry, Postscript
from ledger.engine.event_audience import audience_of
from ledger.engine.past import Past
from ledger.history.checkpoints import Rerunnable
from ledger.history.difference import changes_between
from ledger.history.older_rules import rebased
from ledger.history.rerun import Script, first_unsettled
from ledger.model.events import Event
from ledger.model.records import Audience
from ledger.model.refusals import Refused
from ledger.model.remark_index import Remarks
from ledger.model.remarks import Affected, Amending, Inserted, Remark
from ledger.model.state import Change, State, Subject

UNTOLD = 0
"""The number of an entry that only brings the story back in step with the record."""


class Story:
    """Produces the entries with all later corrections applied in place, from about entry `first`
    on.

    The amendments in `unheard` are not applied: only their net effect on the state appears. Those
    in `quiet` are applied, but the entries that they did not change keep their stored events.
    An entry that `is_whispered` to the reader is not marked as secret.
    """

    def __init__(
        self,
        history: Rerunnable,
        first: int,
        today: Past,
        unheard: Collection[int] = (),
        quiet: Collection[int] = (),
        is_whispered: Callable[[int], bool] = lambda _: False,
    ) -> None:
        remarks = history.remarks
        self.first = first_unsettled(remarks, first)
        """The entry that the story starts at: the latest possible one up to `first`."""
        self.remarks = Remarks(
            (by, r) for by, r in remarks.all if by not in unheard or type(r) is Inserted
        )
        self._history, self._today, self._unheard = history, today, unheard
        self._is_whispered = is_whispered
        self._script = Script(history, self.remarks, {})
        self._script.gone.update(unheard)
        self._affected = {r.entry for _, r in self.remarks.all if type(r) is Affected}
        reaches = [
            (remarks.place_of(r.entry), by) for by, r in remarks.all if isinstance(r, Amending)
        ]
        self._reached_by = dict(reaches)
        self._quietly_reached_by = {place: by for place, by in reaches if by in quiet}

    def entries(self) -> Iterator[Entry]:
        """Yield each entry with later corrections applied, and with `secret` set if it is secret
        today.
        """
        history = self._history
        record = history.until(self.first - 1).state() if self.first > 1 else State()
        state, touched = record.copy(), set[int]()
        unsettled_until = quiet_until = unheard = 0
        for entry in history.entries(self.first):
            number = entry.number
            unsettled_until = max(unsettled_until, self._reached_by.get(number, 0))
            quiet_until = max(quiet_until, self._quietly_reached_by.get(number, 0))
            record.fold(entry.events)
            if number > unsettled_until:
                state.fold(entry.events)
                secret = self._today.remarks.is_secret(number, entry.secret)
                yield entry._replace(secret=secret and not self._is_whispered(number))
                continue
            touched.update(_changed_by(entry.events))
            for slot, recorded in self._script.slots_at(entry):
                if told := self._retold(slot, recorded, state, touched, number < quiet_until):
                    yield told
            if number in self._unheard:
                unheard = number
            if number == unsettled_until:
                gap = _gap(entry._replace(number=unheard), state, record, touched)
                if gap.events:
                    state.fold(gap.events)
                    yield gap
                touched, unheard = set(), UNTOLD

    def _retold(
        self, number: int, recorded: Entry | None, state: State, touched: set[int], quiet: bool
    ) -> Entry | None:
        """Rerun one command, apply it to `state`, and return its entry as the story shows it.

        The subjects that it changes are added to `touched`.
        """
        if (step := self._script.step(number, recorded)) is None:
            return None
        history, line, speaker = self._history, step.command, self.remarks.versions(number)[-1]
        as_typed = recorded is not None and speaker == number
        entry = recorded if recorded and as_typed else _quoted(history.entry(speaker), line)
        secret = self._today.is_secret(speaker)
        was_ever_secret = secret or entry.secret
        entry = entry._replace(number=number, secret=secret and not self._is_whispered(speaker))
        kept = entry._replace(events=tuple(rebased(entry.events, state)))
        # Older rules, or an amendment that this reader may not see, can give another result.
        unchanged = as_typed and number not in self._affected
        try:
            draft = self._script.decide(step._replace(recorded=entry if unchanged else None), state)
            audiences = of_played_events(draft, was_ever_secret)
            played = entry._replace(events=tuple(draft.events), audiences=audiences)
        except Refused:
            played = kept
        state.fold(played.events)
        touched.update(_changed_by(played.events))
        return kept if unchanged and quiet else played


def _quoted(amendment: Entry, line: Command) -> Entry:
    """Return an amendment's line as an entry of its own."""
    said = zip(amendment.events, amendment.audiences, strict=True)
    own = [pair for pair in said if not isinstance(pair[0], Remark | Change | Postscript)]
    told = {"verb": line.verb, "game": line.game, "why": line.why, "about": line.about()}
    events, audiences = tuple(event for event, _ in own), tuple(audience for _, audience in own)
    header = amendment.header.model_copy(update=told)
    return Entry(amendment.number, header, line, events, audiences, amendment.secret)


def _changed_by(events: Iterable[Event]) -> Iterator[int]:
    return (event.subject for event in events if isinstance(event, Change))


def _gap(entry: Entry, story: State, record: State, touched: set[int]) -> Entry:
    """Return a hidden entry whose events turn the story's state into the recorded one."""
    events: list[Event] = []
    audiences: list[Audience] = []
    for key in sorted(touched):
        was, becomes = (state.subjects.get(key, Subject(key)) for state in (story, record))
        for event in changes_between(was, becomes, was):
            events.append(event)
            audiences.append(audience_of(event, becomes, from_secret=False))
    return entry._replace(
        command=None, events=tuple(events), audiences=tuple(audiences), secret=True
    )
