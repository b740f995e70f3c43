"""Exports pool changes as a double-entry journal for hledger or ledger, with balance assertions."""

import textwrap
from bisect import bisect_right
from collections.abc import Iterator
from typing import BinaryIO

from ledger.engine.entry import Entry
from ledger.model.events import PoolMoved
from ledger.model.own_pools import holds_balances, is_table_pool
from ledger.model.state import State
from projections.audience.view import View
from projections.exports import Export
from projections.exports.common import campaign_title, entries_of, session_dates, write_lines
from projections.language.narrator import Narrator
from projections.language.safe_text import inert

Balances = dict[tuple[int, str], int]

# ledger reads no line over 4,096 bytes, no part of an account over 255, no year before 1400.
_LONGEST_TEXT = 900
_NAME_BYTES = 220
_EARLIEST = "1400-01-01"

_COLON = "∶"
"""The ratio sign looks like a colon, and starts neither a sub-account nor a tag."""
_IN_NAME = str.maketrans({":": _COLON, ";": ","})
_IN_COMMENT = str.maketrans({":": _COLON, "[": "(", "]": ")"})


def write(export: Export, out: BinaryIO) -> None:
    """Write the pool changes as a plain-text accounting journal, for hledger or ledger."""
    write_lines(_Journal(export).lines(), out)


class _Journal:
    """Builds the lines of an accounting journal from an export."""

    def __init__(self, export: Export) -> None:
        self._export = export
        self._narrator, self._view = export.narrator, export.narrator.view
        self._names = _account_names(export.narrator)
        self._days = _Days(self._view)
        self._balances: Balances = {}
        # The whole record never brings a balance forward: a gap in it must fail an assertion.
        self._partial = self._view.players or export.session is not None

    def lines(self) -> Iterator[str]:
        """Yield the journal: a heading, then a transaction for each entry that changed a pool."""
        yield from self._heading()
        last: Entry | None = None
        session = 0
        for entry in entries_of(self._export):
            if last is None or entry.session > session:
                session = entry.session
                yield from ("", *_comment(self._days.heading(entry.session, self._narrator), ""))
            if last is None and self._partial:
                yield from self._brought_forward(entry, _pools(self._view.state(entry.number - 1)))
            if moves := entry.all(PoolMoved):
                yield from self._transaction(entry, moves)
            last = entry
        if last and self._partial:
            closing = dict.fromkeys(self._balances, 0) | _pools(self._view.state(last.number))
            yield from self._brought_forward(last, closing)

    def _heading(self) -> Iterator[str]:
        words = self._narrator.words
        yield from _comment(campaign_title(self._view), "")
        yield f"; {words('export.receipt')} {self._view.receipt()}"
        if self._export.holds_secrets():
            yield f"; {words('export.secrets.notice')}"

    def _transaction(self, entry: Entry, moves: list[PoolMoved]) -> Iterator[str]:
        if self._partial:
            opening = {(move.subject, move.pool): move.before for move in reversed(moves)}
            yield from self._brought_forward(entry, opening)
        story = self._narrator.story(entry) or self._narrator.words("event.offstage")
        yield f"\n{self._days.of(entry)} ({entry.number}) {_description(story)}"
        for remark in (entry.header.why, *self._narrator.notes(entry)):
            yield from _comment(remark, "    ")
        by_rule: dict[str, int] = {}
        for move in moves:
            by_rule[move.rule] = by_rule.get(move.rule, 0) - move.change
            yield self._posting(move.subject, move.pool, move.change, move.after)
        yield from (_line(f"rules:{rule}", amount) for rule, amount in by_rule.items() if amount)

    def _brought_forward(self, entry: Entry, balances: Balances) -> Iterator[str]:
        """Yield a transaction that makes up for the movements that this export leaves out."""
        gaps = {key: value - self._balances.get(key, 0) for key, value in balances.items()}
        if any(gaps.values()):
            yield f"\n{self._days.of(entry)} {self._narrator.words('export.journal.forward')}"
            yield from (self._posting(*key, gap, balances[key]) for key, gap in gaps.items() if gap)
            yield _line("opening", -sum(gaps.values()))

    def _posting(self, subject: int, pool: str, change: int, balance: int) -> str:
        self._balances[subject, pool] = balance
        account = f"pools:{self._names[subject]}:{_account_name(pool)}"
        if is_table_pool(self._view.cards.get(subject)):
            account = f"pools:{self._names[subject]}"
        return f"{_line(account, change)} = {balance}"


class _Days:
    """Gives entries dates that never go backwards, since hledger checks assertions by date."""

    def __init__(self, view: View) -> None:
        self._played = session_dates(view)
        self._dated = sorted(self._played)
        self._latest = _EARLIEST

    def of(self, entry: Entry) -> str:
        """Return an entry's date in the journal. Call it for entries in order."""
        day = self._played.get(entry.session)
        if day is None:
            # Old notes are recorded long after they were played, and before the next session.
            place = bisect_right(self._dated, entry.session)
            following = [self._played[number] for number in self._dated[place : place + 1]]
            day = min([entry.header.at[:10], *following])
        self._latest = max(self._latest, day)
        return self._latest

    def heading(self, session: int, narrator: Narrator) -> str:
        """Return a session's heading: its number, and its date if it has one."""
        parts = narrator.words("page.replay.session", number=session), self._played.get(session)
        return " · ".join(filter(None, parts))


def _pools(state: State) -> Balances:
    return {(key, p): n for key, who in state.subjects.items() for p, n in who.pools.items()}


def _account_names(narrator: Narrator) -> dict[int, str]:
    """Return a distinct account name for each subject.

    Where two would share one, the one in play keeps it, and the other adds its id.
    """
    cards = narrator.view.cards
    spelt = {key: _account_name(card.name) for key, card in cards.items()}

    def claim(key: int) -> tuple[bool, bool, bool, int]:
        card = cards[key]
        return not holds_balances(card), card.retired, spelt[key] != card.name, -key

    owners: dict[str, int] = {}
    for key in sorted(cards, key=claim):
        name = spelt[key]
        while name in owners:
            name += f" #{key}"
        owners[name] = key
    return {key: name for name, key in owners.items()}


def _account_name(name: str) -> str:
    short = inert(name).translate(_IN_NAME).encode()[:_NAME_BYTES].decode(errors="ignore")
    return " ".join(short.split()) or "_"  # two spaces would end the account


def _line(account: str, amount: int) -> str:
    return f"    {account:<32}  {amount:>4}"


def _description(story: str) -> str:
    text = inert(story).replace(";", ",")
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def _comment(text: str, indent: str) -> list[str]:
    """Return text as comment lines, with nothing that reads as a tag, an expression or a date."""
    if not text:
        return []
    text = inert(text).translate(_IN_COMMENT)
    parts = [text] if len(text) <= _LONGEST_TEXT else textwrap.wrap(text, _LONGEST_TEXT)
    return [f"{indent}; {part}" for part in parts]
