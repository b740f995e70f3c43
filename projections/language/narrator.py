"""Tells entries in sentences, for one reader in one language."""

from collections.abc import Iterable, Mapping, Sequence

from ledger.engine.entry import Entry
from ledger.model.events import Event, PoolMoved, SheetWas, StatusSet
from ledger.model.remarks import DisputeOpened, Inserted, Remark, Voided
from projections.language.blocks import Told
from projections.language.phraser import Phraser
from projections.language.teller import teller_named, teller_of

_OPENING = "pool.opening"


class Narrator(Phraser):
    _speaker: Entry | None = None
    """The entry that made the last remark, kept so as not to read it again."""

    def tell(self, entry: Entry) -> Told:
        story = self.story(entry) or self.words("event.offstage")
        voided = entry.number in self.view.remarks.voided
        moves = self.as_of(entry).moves(entry.all(PoolMoved), self.newcomers(entry))
        return Told(entry.number, story, moves, entry.header.why, self.notes(entry), voided)

    def story(self, entry: Entry) -> str:
        """Events that are told together each give the same sentence, which is kept once."""
        events = sorted(entry.events, key=_is_told_last)
        then = self.as_of(entry)
        sentences = (teller_of(event).sentence(event, entry, then) for event in events)
        return " ".join(dict.fromkeys(filter(None, sentences)))

    def story_and_moves(self, entry: Entry) -> str:
        """On one line, for an entry that is only supposed."""
        return f"{self.story(entry)}  {self.moves(entry.all(PoolMoved))}".strip()

    def moves(self, moves: Iterable[PoolMoved], newcomers: Iterable[int] = ()) -> str:
        """Each pool's path, by its turning points: `Zoé ardeur 4 → 5 → 3`."""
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
            paths[newcomer] = self._brought(newcomer, paths[newcomer])
        told = (self._paths(key, pools) for key, pools in paths.items() if pools)
        return self.words("word.semicolon").join(told)

    def _brought(self, key: int, paths: Mapping[str, Sequence[int]]) -> dict[str, list[int]]:
        """A newcomer's balances, but for those that its game gives to anyone."""
        balances = {pool: path[-1] for pool, path in paths.items() if path[-1]}
        usual = teller_named(self.system(key)).usual_opening(balances)
        return {pool: [balance] for pool, balance in balances.items() if balance != usual.get(pool)}

    def _paths(self, key: int, paths: Mapping[str, Sequence[int]]) -> str:
        name = self.name(key)
        own = ", ".join(f"{self.pool(key, p)} {' → '.join(map(str, n))}" for p, n in paths.items())
        if name[-1:].isdigit():  # or `Brigand 2 ardeur` would read as a balance
            return self.words("word.labelled", label=name, text=own)
        return f"{name} {own}"

    def notes(self, entry: Entry) -> list[str]:
        view = self.view
        notes = [self.words("word.secret")] if view.is_secret(entry) and not view.players else []
        later = view.remarks.on.get(entry.number, [])
        firsts = dict(reversed(later))  # an insert may also affect its entry: say the first
        if len(inserts := [by for by, remark in later if type(remark) is Inserted]) > 2:
            firsts = {by: remark for by, remark in firsts.items() if by not in inserts}
            notes.append(
                self.words(
                    "event.later.inserted_several",
                    count=len(inserts),
                    first=inserts[0],
                    last=inserts[-1],
                )
            )
        notes += [self.remark(by, remark) for by, remark in sorted(firsts.items())]
        if amendments := view.amended_by(entry):
            notes.append(self.words("story.mark", entries=amendments))
        voided = entry.number in view.remarks.voided
        if voided and not any(isinstance(remark, Voided) for _, remark in later):
            notes.append(self.words("event.later.void"))
        return notes

    def remark(self, by: int, remark: Remark) -> str:
        """What a later entry said of this one, who recorded it and why."""
        if not (entry := self._speaker) or entry.number != by:  # one may speak of thousands
            entry = self._speaker = self.view.entry(by)
        name = remark.topic.partition(".")[0]
        facts = {**vars(remark), "by": by, "recorder": self.recorder(entry)}
        said = self.words(f"event.later.{name}", **facts)
        why = remark.text if isinstance(remark, DisputeOpened) else entry.header.why
        return self.words("word.labelled", label=said, text=why) if why else said


def _is_told_last(event: Event) -> bool:
    if not isinstance(event, StatusSet):
        return isinstance(event, SheetWas)
    return event.status in teller_named(event.rule.partition(".")[0]).told_last
