"""Builds the game state as players know it: public facts, plus the PCs' true balances."""

from collections.abc import Callable

from ledger.model.clock import ORDER, ROUND, SCENE, keeping, order_of
from ledger.model.events import PoolMoved
from ledger.model.own_pools import holds_balances
from ledger.model.remark_index import typed_rank
from ledger.model.state import SESSION, TABLE, State, Subject
from projections.audience.gm import GmView
from projections.models.combats import Combats, RoundChange
from projections.models.knowledge import Knowledge
from projections.models.outline import Outline


def known_state(
    true: State,
    at: int | None,
    record: GmView,
    knowledge: Knowledge,
    outline: Outline,
    knows: Callable[[int], bool],
) -> State:
    """Return the game state as players know it, now or just after entry `at`.

    `true` is the full state at that point, and `knows` says whether they may read an entry. NPCs'
    sheets and anything secret are left out.
    """
    last, known = record.last if at is None else at, knowledge.state_at(at)
    for key, subject in known.subjects.items():
        real = true.subjects.get(key) or Subject(key)  # one removed in secret is still seen
        subject.statuses = {s: until for s, until in subject.statuses.items() if s in real.statuses}
        if knowledge.cards.latest[key].npc:
            subject.sheet = {}
        elif holds_balances(subject.card) and (subject.sheet or not subject.card.npc):
            pools = real.pools if knowledge.is_pc(key) else _last_seen(record, key, last)
            subject.pools = {pool: n for pool, n in pools.items() if knowledge.knows_pool(pool)}
    if TABLE in known.subjects:
        marks = known.table.marks
        marks[SESSION.key] = true.table.count(SESSION)
        if true.table.has(SCENE) and (scene := outline.scene_at(typed_rank(last))):
            marks[SCENE.key] = scene.title
        if true.table.has(ROUND) or order_of(true.table):
            _add_combat(known, true.table, last, record, knows)
    return known


def _last_seen(record: GmView, key: int, last: int) -> dict[str, int]:
    """Return the last public balances of a PC who has become an NPC in secret."""
    moves = record.events(PoolMoved, where=("subject", key))
    return {m.pool: m.after for n, m, audience in moves if n <= last and audience != "gm"}


def _add_combat(
    known: State, table: Subject, last: int, record: GmView, knows: Callable[[int], bool]
) -> None:
    """Give the known state the round and the order, as far as they were set in public."""
    combats, marks = record.projection(Combats), known.table.marks
    voided, amendments = record.remarks.until(last).voided, record.remarks.amendments
    if table.has(ROUND):
        rounds: list[RoundChange] = []
        for change in combats.rounds.select("entry <= ?", last):
            if change.entry not in voided:
                # A combat that an amendment brings back is the one that they may have seen.
                if change.before is None and change.entry not in amendments:
                    rounds.clear()
                rounds.append(change)
        public = [change for change in rounds if knows(change.entry)]
        if public == rounds:
            marks[ROUND.key] = table.count(ROUND)
        elif seen := [change.after for change in public if change.entry not in amendments]:
            marks[ROUND.key] = seen[-1]
    if order := order_of(table):
        set_in = [n for (n,) in combats.orders.select("entry <= ?", last) if n not in voided]
        if set_in and knows(set_in[-1]):
            marks[ORDER.key] = ORDER.stored(keeping(order, known.subjects.__contains__))
