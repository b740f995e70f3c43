"""Records a session file: all of it or none, with every bad line reported."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from ledger.engine.command import Command
from ledger.engine.entry import Entry, FileRecorded
from ledger.engine.past import Scope
from ledger.games.common.rewordings import Insert, read_in_place
from ledger.history.proposal import Depends
from ledger.history.reader import History
from ledger.model.dice import Drawn, TypedOnly
from ledger.model.events import Event
from ledger.model.names import plain
from ledger.model.refusals import Refused
from ledger.notation.files import numbered_lines
from ledger.notation.parser import match_verb
from ledger.notation.tokens import is_comment, split, words_of_line
from ledger.writing.batch import Batch
from ledger.writing.insertion import Insertion
from ledger.writing.lines import enter_line

MOST_REPORTED = 100
_DASHES = re.compile("[-–—−]+")
_SHORTEST_COPY = 3
"""Under this many lines, two files that begin alike may do so by chance."""


class FileLine(NamedTuple):
    """One line of a session file, with its line number."""

    number: int
    text: str


class BadLines(Refused):
    """The refusal of a session file, with each bad line and its own refusal."""

    def __init__(self, mistakes: Sequence[tuple[FileLine, Refused]]) -> None:
        super().__init__("record.lines", count=len(mistakes))
        self.mistakes = mistakes


class Recording(NamedTuple):
    """The result of recording a session file."""

    history: History
    """Holds the new entries, after a dry run too."""
    entries: range
    known: int
    """How many of the file's lines were recorded before."""


@dataclass
class SessionFile:
    """A file of commands that is to be recorded.

    One that has a `name` is remembered, so that it is not recorded twice by mistake.
    """

    text: str | Sequence[str]
    """The whole file, or its lines."""
    name: str = ""
    draw: bool = False
    again: bool = False
    watch: Callable[[Sequence[FileLine]], Iterable[FileLine]] = iter
    before: int | None = None
    """The entry before which it is to stand, if it was forgotten."""
    accept: bool = False
    in_french: bool = False
    # Kept from one try to the next, should another writer get in first.
    dice: dict[int, Drawn] = field(default_factory=lambda: defaultdict(Drawn))
    pinned: dict[int, tuple[int, Command]] = field(default_factory=dict)

    @cached_property
    def lines(self) -> list[FileLine]:
        """The file's lines, without blank ones and comments."""
        lines = numbered_lines(self.text) if isinstance(self.text, str) else enumerate(self.text, 1)
        return [FileLine(n, text) for n, text in lines if not is_comment(text)]

    def fill(self, batch: Batch) -> Recording:
        """Add to the batch the entries of the lines not yet recorded.

        Raise `BadLines` if any is refused.
        """
        first = batch.history.last + 1
        if self.before is not None:
            Insert(entry=batch.history.require(self.before), text="").target(batch.history)
        known = self._known_lines(batch.history) if self.name and not self.again else 0
        new = self.lines[known:]
        last = next((line for line in reversed(new) if _writes(line.text)), None)
        mistakes: list[tuple[FileLine, Refused]] = []
        for line in self.watch(new):
            closes = line is last and not mistakes
            try:
                self._enter(batch, first, line, closes)
            except Refused as refusal:
                is_the_files = isinstance(refusal, Depends) and self.before is not None
                if is_the_files or refusal.is_of_the_store:  # and no line's mistake
                    raise
                mistakes.append((line, refusal))
                if len(mistakes) == MOST_REPORTED:
                    break
        if mistakes:
            raise BadLines(mistakes)
        return Recording(batch.history, range(first, batch.history.last + 1), known)

    def _enter(self, batch: Batch, first: int, line: FileLine, closes: bool) -> None:
        dice = self.dice[line.number] if self.draw else TypedOnly()
        closing: list[Event] = [self._fingerprint(first)] if self.name and closes else []
        scope = Scope(batch.state, batch.history, self.in_french)

        def enter(commands: list[Command]) -> Entry | None:
            if commands[0].pinned:
                # On a retry, a target among this file's lines has moved; one before them has not.
                began, earlier = self.pinned.setdefault(line.number, (first, commands[0]))
                if max(earlier.about()) < began:
                    commands = [earlier]
            return batch.enter_all(commands, dice, closing)

        if self.before is None:
            enter_line(line.text, scope, enter)
        else:
            late = Insertion(batch, batch.history.remarks.slot_of(self.before), first, self.accept)
            *others, last = read_in_place(line.text, scope, late.before)
            for command in others:
                late.enter(command, dice, None)
            late.enter(last, dice, closing if closes else None)

    def _fingerprint(self, first: int) -> FileRecorded:
        digest = _digest(self.lines)
        return FileRecorded(name=self.name, lines=len(self.lines), digest=digest, first=first)

    def _known_lines(self, history: History) -> int:
        """Return how many of the file's first lines were recorded before.

        Refuse a file that was recorded whole, or that was edited since.
        """
        voided = history.remarks.voided
        past = [
            (last, file)
            for last, file, _ in history.events(FileRecorded)
            if any(number not in voided for number in range(file.first, last + 1))
        ]
        for last, file in sorted(past, key=lambda found: (-found[1].lines, -found[0])):
            related = file.name == self.name or file.lines >= _SHORTEST_COPY
            if related and file.digest == _digest(self.lines[: file.lines]):
                if file.lines == len(self.lines):
                    raise Refused("record.again", path=self.name, first=file.first, last=last)
                for end, grown in past:  # it had grown before, and that part has changed
                    if end > last and grown.name == self.name and grown.lines > file.lines:
                        raise self._edited(grown, end)
                return file.lines
        for last, file in past:
            if file.name == self.name and self._mostly_holds(history.until(last), file.first):
                raise self._edited(file, last)
        return 0

    def _edited(self, file: FileRecorded, last: int) -> Refused:
        return Refused("record.again", "edited", path=self.name, first=file.first, last=last)

    def _mostly_holds(self, history: History, first: int) -> bool:
        """Return whether this file has at least half the lines recorded from `first` on.

        That tells an edited file from a new one under an old name.
        """
        mine = {_normal(line.text) for line in self.lines}
        commands = (entry.command for entry in history.entries(first))
        kept = [_normal(command.line) in mine for command in commands if command]
        return 2 * sum(kept) >= len(kept)


def _writes(line: str) -> bool:
    with suppress(Refused):
        if found := match_verb(words_of_line(line), ["table"]):
            return found[0].writes
    return True


def _normal(line: str) -> str:
    """Return a line in a form that stays the same however an editor saves it."""
    try:
        return _DASHES.sub("-", "\t".join(map(plain, split(line))))
    except Refused:
        return line


def _digest(lines: Sequence[FileLine]) -> str:
    text = "".join(f"{_normal(line.text)}\n" for line in lines)
    return sha256(text.encode(errors="replace")).hexdigest()
