"""`changes`: everything that was changed after it was entered, and its effect on the balances."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.events import PoolMoved, Reconciled
from ledger.model.remarks import Inserted, Voided
from projections.audience.covers import CHANGING
from projections.dice import Dice
from projections.language.blocks import Block, Line, Object, Told
from projections.language.narrator import Narrator
from projections.reports.amendment_runs import run_of, story_of_run
from projections.reports.rerolls import Reroll, rerolls_in

_MOST_QUOTED = 5


class Change(NamedTuple):
    """A void, an undo, an amendment, an insertion, a correction or a reconciliation."""

    run: list[Entry]
    """The entries that made it: one, or several amendments that were made together."""
    about: list[int]
    """The numbers of the entries that it changes, or before which it inserts a line."""
    targets: list[Entry]
    """The changed entries that the reader may see."""
    rerolls: list[Reroll]

    @property
    def entry(self) -> Entry:
        """The last of its entries, which has its effect on the balances."""
        return self.run[-1]

    def told(self, narrator: Narrator) -> Told:
        """Return the change as display text."""
        told = narrator.tell(self.entry)
        return told._replace(story=story_of_run(self.run, narrator) or told.story)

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
        self._changing = amending | {number for number, _, _ in view.events(Reconciled)}
        explained = {n for n, on in view.remarks.on.items() for _, r in on if isinstance(r, Voided)}
        self._voided_in_secret = view.remarks.voided.keys() - explained
        self.numbers = sorted(self._changing | self._voided_in_secret)
        """The entries that may be listed. A page of the list reads only some of them."""

    def among(self, numbers: Iterable[int]) -> Iterator[Change]:
        """Yield the changes that these entries made, if they are of the character and session."""
        view = self._narrator.view
        for run in self._runs(numbers):
            remarks = [e for entry in run for e in entry.events if isinstance(e, CHANGING)]
            aimed = [r for r in remarks if not isinstance(r, Voided) or r.cause == "asked"]
            changed = [each.entry for each in aimed if not isinstance(each, Inserted)]
            targets = list(view.entries_among(changed))
            if self._concerns([*run, *targets]):
                about = [each.entry for each in aimed]
                rerolls = [reroll for entry in run for reroll in rerolls_in(entry, view)]
                yield Change(run, about, targets, rerolls)

    def _runs(self, numbers: Iterable[int]) -> Iterator[list[Entry]]:
        """Yield the entries of each change, once however many of them are among `numbers`."""
        view, run = self._narrator.view, list[Entry]()
        for entry in view.entries_among(numbers):
            if entry.number in self._changing and entry not in run:
                yield (run := run_of(entry, view))
            if entry.number in self._voided_in_secret:
                yield [_stand_in_for_void(entry)]

    def latest(self, until: int | None = None, only_rerolls: bool = False) -> Iterator[Change]:
        """Yield the changes from entry `until` backwards, reading only those that may fit."""
        view = self._narrator.view
        numbers = {number for number in self.numbers if until is None or number <= until}
        if self._who and (naming := view.candidates(self._who)) is not None:
            numbers &= self._bearing_on(naming)
        if only_rerolls:
            thrown = view.projection(Dice).with_dice(view.remarks.changed | numbers)
            numbers &= self._bearing_on(thrown | set(map(view.remarks.slot_of, thrown)))
        changes = self.among(sorted(numbers, reverse=True))
        return (change for change in changes if change.rerolls or not only_rerolls)

    def _bearing_on(self, entries: set[int]) -> set[int]:
        """Return these entries, and the later ones that change or refer to one of them."""
        return entries | {by for by, r in self._narrator.view.remarks.all if r.entry in entries}

    def blocks(self) -> Iterator[Block]:
        """Tell each change, with what it changed."""
        narrator, is_empty = self._narrator, True
        for change in self.among(self.numbers):
            is_empty = False
            yield change.told(narrator)
            yield from (Line(text, "quiet", indent=4) for text in change.details(narrator))
        if is_empty:
            yield Line(narrator.words("verdict.no-changes"))

    def data(self) -> Iterator[Object]:
        """Yield each change as JSON."""
        narrator = self._narrator
        for change in self.among(self.numbers):
            entry = change.entry
            parts = story_of_run(change.run, narrator), narrator.moves(entry.all(PoolMoved))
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


def _stand_in_for_void(voided: Entry) -> Entry:
    """Return an entry that says only that another is void, and has that one's number.

    Players see that an entry is void, but not which secret entry voided it, nor why.
    """
    header = voided.header.model_copy(update={"verb": "void", "by": "", "why": ""})
    void = Voided(entry=voided.number, cause="asked")
    return voided._replace(header=header, events=(void,), audiences=("all",))
