"""Turns whole entries into sentences, for one reader in one language."""

from collections.abc import Iterable, Mapping, Sequence

from ledger.engine.entry import Entry
from ledger.model.events import Event, PoolMoved, SheetWas, StatusSet
from ledger.model.own_pools import is_table_pool
from ledger.model.remarks import DisputeOpened, Inserted, Remark, RevealedTo, Voided
from projections.language.blocks import Told
from projections.language.phraser import Phraser
from projections.language.teller import teller_named, teller_of

_OPENING = "pool.opening"


class Narrator(Phraser):
    """Turns whole entries into text: what happened, how balances changed, and later corrections."""

    _remarking: Entry | None = None
    """The entry that made the last remark, kept so as not to read it again."""

    def tell(self, entry: Entry) -> Told:
        """Return an entry as display text: what happened, pool changes, reason and notes."""
        story = self.story(entry) or self.words("event.offstage")
        voided = entry.number in self.view.remarks.voided
        moves = self.as_of(entry).moves(entry.all(PoolMoved), self.newcomers(entry))
        return Told(entry.number, story, moves, entry.header.why, self.notes(entry), voided)

    def story(self, entry: Entry) -> str:
        """Return the text that says what happened in an entry."""
        return " ".join(self.sentences(entry))

    def sentences(self, entry: Entry) -> list[str]:
        """Return what is said of each of an entry's events.

        Events that are told together each give the same sentence, which is kept once.
        """
        events = sorted(entry.events, key=_is_told_last)
        then = self.as_of(entry)
        said = (teller_of(event).sentence(event, entry, then) for event in events)
        return list(dict.fromkeys(filter(None, said)))

    def story_and_moves(self, entry: Entry) -> str:
        """Return what happened in an entry and how balances changed, as one line of text."""
        return f"{self.story(entry)}  {self.moves(entry.all(PoolMoved))}".strip()

    def moves(self, moves: Iterable[PoolMoved], newcomers: Iterable[int] = ()) -> str:
        """Return a summary of changes to balances, such as `Zoé ardeur 4 → 5 → 3`.

        Successive changes in the same direction are merged.
        """
        paths: dict[int, dict[str, list[int]]] = {}
        arriving = set(newcomers)
        for move in (move for move in moves if move.change):
            if move.rule == _OPENING:
                arriving.add(move.subject)
            path = paths.setdefault(move.subject, {}).setdefault(move.pool, [move.before])
            if len(path) > 1 and (path[-1] - path[-2]) * move.change >= 0:
                path.pop()
            path.append(move.after)
        for newcomer in arriving & paths.keys():
            paths[newcomer] = self._unusual_opening(newcomer, paths[newcomer])
        told = (self._paths(key, pools) for key, pools in paths.items() if pools)
        return self.words("word.semicolon").join(told)

    def _unusual_opening(
        self, key: int, paths: Mapping[str, Sequence[int]]
    ) -> dict[str, list[int]]:
        """Return a newcomer's balances, without those that its game gives to anyone."""
        balances = {pool: path[-1] for pool, path in paths.items() if path[-1]}
        usual = teller_named(self.system(key)).usual_opening(balances)
        return {pool: [balance] for pool, balance in balances.items() if balance != usual.get(pool)}

    def _paths(self, key: int, paths: Mapping[str, Sequence[int]]) -> str:
        name = self.name(key)
        if is_table_pool(self.card(key)):
            [balances] = paths.values()
            return self.words("word.labelled", label=name, text=" → ".join(map(str, balances)))
        own = ", ".join(f"{self.pool(key, p)} {' → '.join(map(str, n))}" for p, n in paths.items())
        if name[-1:].isdigit():  # or `Brigand 2 ardeur` would read as a balance
            return self.words("word.labelled", label=name, text=own)
        return f"{name} {own}"

    def notes(self, entry: Entry) -> list[str]:
        """Return the notes shown under an entry: that it is secret, voided, amended or disputed."""
        view = self.view
        notes = self.secrecy(entry)
        if view.record.remarks.is_starred(entry.number):
            notes.append(self.words("event.later.starred"))
        later = view.remarks.on.get(entry.number, [])
        firsts = dict(reversed(later))  # an insert may also affect its entry: say the first
        if view.whispered_to(entry.number):  # its first note says to whom
            firsts = {by: remark for by, remark in firsts.items() if type(remark) is not RevealedTo}
        inserts = [by for by, remark in later if type(remark) is Inserted]
        if len(inserts) > 2:
            firsts = {by: remark for by, remark in firsts.items() if by not in inserts}
            span = {"count": len(inserts), "first": inserts[0], "last": inserts[-1]}
            notes.append(self.words("event.later.inserted_several", **span))
        notes += [self.remark(by, remark) for by, remark in sorted(firsts.items())]
        if amendments := view.amended_by(entry):
            notes.append(self.words("story.mark", entries=amendments))
        voided = entry.number in view.remarks.voided
        if voided and not any(isinstance(remark, Voided) for _, remark in later):
            notes.append(self.words("event.later.void"))
        return notes

    def whispered_to(self, entry: Entry) -> list[str]:
        """Return the names of the PCs to whom the reader knows that an entry is whispered."""
        return [self.name(key) for key in sorted(self.view.whispered_to(entry.number))]

    def secrecy(self, entry: Entry) -> list[str]:
        """Return the note that an entry is whispered or secret, if it needs one."""
        if names := self.whispered_to(entry):
            return [self.words("whisper.note", names=names)]
        is_secret = self.view.is_secret(entry) and not self.view.players
        return [self.words("word.secret")] if is_secret else []

    def remark(self, by: int, remark: Remark) -> str:
        """Return the note that says how the later entry `by` voided, amended or disputed an entry.

        It includes who recorded that, and why.
        """
        if not (entry := self._remarking) or entry.number != by:  # one may remark on thousands
            entry = self._remarking = self.view.entry(by)
        name = remark.topic.partition(".")[0]
        facts = {**self.facts(remark), "by": by, "recorder": self.recorder(entry)}
        said = self.words(f"event.later.{name}", **facts)
        why = remark.text if isinstance(remark, DisputeOpened) else entry.header.why
        return self.words("word.labelled", label=said, text=why) if why else said


def _is_told_last(event: Event) -> bool:
    if isinstance(event, StatusSet):
        return event.status in teller_named(event.rule.partition(".")[0]).told_last
    return isinstance(event, SheetWas)
