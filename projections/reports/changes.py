"""`changes`: everything that was changed after it was entered, and its effect on the balances."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.events import PoolMoved, Reconciled
from ledger.model.remarks import Inserted, Voided
from projections.audience.covers import CHANGING
from projections.dice import Dice
from projections.language.blocks import Block, Line, Object
from projections.language.narrator import Narrator
from projections.reports.rerolls import Reroll, rerolls_in

_MOST_QUOTED = 5


class Change(NamedTuple):
    """A void, an undo, an amendment, an insertion, a correction or a reconciliation."""

    entry: Entry
    about: list[int]
    """The entries that it was aimed at."""
    targets: list[Entry]
    """Those of them that the reader may see, but for the one that a line was inserted before."""
    rerolls: list[Reroll]

    def details(self, narrator: Narrator) -> Iterator[str]:
        """Yield what each changed entry had said, then the two throws of each reroll."""
        words = narrator.words
        for target in self.targets[:_MOST_QUOTED]:
            said = narrator.story_and_moves(target) or words("event.offstage")
            yield words("verdict.was", entry=target.number, text=said)
        if more := len(self.targets[_MOST_QUOTED:]):
            yield words("verdict.more", count=more)
        yield from (reroll.told(narrator) for reroll in self.rerolls)


class Changes:
    """The changes that bear on one character, or on one session, or all of them."""

    def __init__(self, narrator: Narrator, who: int | None, session: int | None) -> None:
        self._narrator, self._who, self._session, view = narrator, who, session, narrator.view
        view.outline.stretch(session)  # refuses a session that there is not
        amending = {by for by, remark in view.remarks.all if isinstance(remark, CHANGING)}
        self.numbers = sorted(amending | {number for number, _, _ in view.events(Reconciled)})
        """The entries that may be listed. A page of the list reads only some of them."""

    def among(self, numbers: Iterable[int]) -> Iterator[Change]:
        """Yield the changes that these entries made, if they are of the character and session."""
        view = self._narrator.view
        for entry in view.entries_among(numbers):
            remarks = [event for event in entry.events if isinstance(event, CHANGING)]
            aimed = [r for r in remarks if not isinstance(r, Voided) or r.cause == "asked"]
            changed = [each.entry for each in aimed if not isinstance(each, Inserted)]
            targets = list(view.entries_among(changed))
            if self._concerns([entry, *targets]):
                about = [each.entry for each in aimed]
                yield Change(entry, about, targets, list(rerolls_in(entry, view)))

    def latest(self, until: int | None = None, only_rerolls: bool = False) -> Iterator[Change]:
        """Yield the changes from entry `until` backwards, reading only those that may fit."""
        view = self._narrator.view
        numbers = {number for number in self.numbers if until is None or number <= until}
        if self._who and (naming := view.candidates(self._who)) is not None:
            numbers &= self._bearing_on(naming)
        if only_rerolls:
            thrown = view.projection(Dice).with_dice(view.remarks.changed | numbers)
            numbers &= self._bearing_on(thrown)
        changes = self.among(sorted(numbers, reverse=True))
        return (change for change in changes if change.rerolls or not only_rerolls)

    def _bearing_on(self, entries: set[int]) -> set[int]:
        """Return these entries, and those that remark on one of them."""
        return entries | {by for by, r in self._narrator.view.remarks.all if r.entry in entries}

    def blocks(self) -> Iterator[Block]:
        """Tell each change, with what it changed."""
        narrator, is_empty = self._narrator, True
        for change in self.among(self.numbers):
            is_empty = False
            yield narrator.tell(change.entry)
            yield from (Line(text, "quiet", indent=4) for text in change.details(narrator))
        if is_empty:
            yield Line(narrator.words("verdict.no-changes"))

    def data(self) -> Iterator[Object]:
        """Yield each change as JSON."""
        narrator = self._narrator
        for change in self.among(self.numbers):
            entry = change.entry
            parts = narrator.story(entry), narrator.moves(entry.all(PoolMoved))
            yield {
                "entry": entry.number,
                "verb": entry.verb,
                "about": change.about,
                "text": " ".join(filter(None, [*parts, *change.details(narrator)])),
                "reroll": bool(change.rerolls),
            }

    def _concerns(self, entries: list[Entry]) -> bool:
        is_of_session = self._session is None or any(e.session == self._session for e in entries)
        return is_of_session and (not self._who or any(self._who in e.subjects() for e in entries))
