"""One page of a character's register, for the browser: a pool's movements by session and scene."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.names import plain
from ledger.model.own_pools import holds_balances
from ledger.model.refusals import Refused
from ledger.model.state import Card
from projections.audience.view import View
from projections.games.common.movements import movement_reason
from projections.language.narrator import Narrator
from projections.models.outline import Scene, Session
from projections.pools import Pools
from projections.reports.amendment_runs import run_of, story_of_run
from projections.reports.chapters import scene_title, session_title
from projections.reports.register import movements_in

PAGE_LENGTH = 50
"""How many entries a page lists."""
_MOST_PCS, _MOST_NPCS = 30, 10


class Row(NamedTuple):
    """What one entry did to the pool. An entry that moved it several times has one row."""

    number: int
    session: int
    before: int
    after: int
    text: str
    why: str
    notes: Sequence[str]
    is_voided: bool


class Group(NamedTuple):
    """The rows of one scene, or of a stretch between scenes, the latest first."""

    session: str
    scene: str
    rows: Sequence[Row]


class RegisterPage:
    """The latest movements of one pool up to a given point, as the narrator's reader sees them.

    `pool` is by default the one that has moved most often. The page ends at entry `until`, or with
    `session`, or else today.
    """

    def __init__(
        self,
        narrator: Narrator,
        subject: int,
        pool: str = "",
        until: int | None = None,
        session: int | None = None,
    ) -> None:
        self._narrator, view = narrator, narrator.view
        card = view.cards.get(subject)
        if not card or not holds_balances(card) or not view.shows_balances(subject):
            raise Refused("web.missing")
        moved = view.projection(Pools).movements(subject)
        counts = Counter(row.pool for row in moved)
        if pool and pool not in counts:
            raise Refused("web.missing")
        self.subject, self.card = subject, card
        self.pool = pool or max(counts, key=counts.__getitem__, default="")
        self.labels = {each: narrator.pool(subject, each) for each in counts}
        self.balances = {row.pool: row.after for row in moved}
        if session is not None:
            until = view.span(session).stop - 1
        numbers = list(dict.fromkeys(row.entry for row in moved if row.pool == self.pool))
        stop = len(numbers) if until is None else max(1, bisect_right(numbers, until))
        shown = numbers[max(0, stop - PAGE_LENGTH) : stop]
        start = bisect_left(numbers, shown[0]) if shown else 0
        self.earlier = numbers[start - 1] if start else None
        """The `until` of the previous page, if there is one."""
        self.later = numbers[stop : stop + PAGE_LENGTH][-1] if stop < len(numbers) else None
        """The `until` of the next page, if there is one."""
        self.rows = [self._row(entry) for entry in view.entries_among(shown)]

    def groups(self) -> Iterator[Group]:
        """Yield the rows by session and scene, the latest first."""
        words = self._narrator.words
        for (session, scene), rows in groupby(reversed(self.rows), self._place):
            title = scene_title(scene, words) if scene else ""
            yield Group(session_title(session, words), title, list(rows))

    def _place(self, row: Row) -> tuple[Session, Scene | None]:
        outline = self._narrator.view.outline
        rank = outline.rank_in_record(row.number)
        return outline.session_at(rank), outline.scene_at(rank)

    def _row(self, entry: Entry) -> Row:
        narrator = self._narrator
        moves = [each.move for each in movements_in([entry], self.subject, self.pool)]
        return Row(
            entry.number,
            entry.session,
            moves[0].before,
            moves[-1].after,
            story_of_run(run_of(entry, narrator.view), narrator)
            or movement_reason(moves[-1], narrator),
            entry.header.why,
            narrator.notes(entry),
            entry.number in narrator.view.remarks.voided,
        )


def register_owners(view: View, name: str = "") -> list[tuple[int, Card]]:
    """Return the latest PCs, pools of the table and NPCs, or those whose name holds `name`."""
    cast = [
        (key, card)
        for key, card in sorted(view.cards.items())
        if holds_balances(card) and view.shows_balances(key) and plain(name) in plain(card.name)
    ]
    pcs = sorted((each for each in cast if not each[1].npc), key=_precedence)
    npcs = [each for each in cast if each[1].npc]
    return sorted(pcs[-_MOST_PCS:], key=lambda each: each[1].retired) + npcs[-_MOST_NPCS:]


def _precedence(owner: tuple[int, Card]) -> tuple[bool, bool]:
    """Sort last those who are most worth listing: the PCs in play."""
    _, card = owner
    return not card.retired, card.kind == "character"
