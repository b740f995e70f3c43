"""Tells entries in sentences, for one reader in one language."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy

from ledger.engine.entry import Entry
from ledger.model.events import (
    SUBJECT_FIELDS,
    Event,
    Introduced,
    PoolMoved,
    SheetWas,
    StatusSet,
    Term,
)
from ledger.model.remarks import DisputeOpened, Inserted, Remark, Voided
from ledger.model.state import TABLE, Card
from projections.audience.view import View
from projections.language.blocks import Told
from projections.language.catalogue import Words, figure, scoped, valued
from projections.language.teller import teller_named, teller_of

_OPENING = "pool.opening"


class Narrator:
    def __init__(self, view: View, words: Words, supposed: Mapping[int, Card] = {}) -> None:
        self.view = view
        self.words = words
        self._supposed = supposed
        self._aliases: Mapping[int, str] = {}
        self._speaker: Entry | None = None

    def as_of(self, entry: Entry) -> "Narrator":
        """Names are today's, but a story does not give away who is under a mask before it falls."""
        if (aliases := self.view.aliases_at(entry)) == self._aliases:
            return self
        narrator = copy(self)
        narrator._aliases = aliases
        return narrator

    def card(self, key: int) -> Card | None:
        return self.view.cards.get(key) or self._supposed.get(key)

    def name(self, key: int) -> str:
        if key == TABLE:
            return self.words("word.gm")
        card = self.card(key)
        return self._aliases.get(key, card.name) if card else self.words("word.unknown")

    def mention(self, key: int) -> str:
        """A name as it stands in a sentence."""
        return self.words("word.the-gm") if key == TABLE else self.name(key)

    def system(self, key: int) -> str:
        card = self.card(key)
        return card.system if card else ""

    def recorder(self, entry: Entry) -> str:
        return entry.header.by or self.words("word.the-gm")

    def pool(self, key: int, pool: str) -> str:
        return self.words.pool(pool, self.system(key))

    def status(self, key: int, status: str) -> str:
        return self.words.status(status, self.system(key))

    def rule_name(self, rule: str) -> str:
        return self.words(f"{scoped('rule', rule)}.name")

    def newcomers(self, entry: Entry) -> set[int]:
        """Those whom the entry brings in, be it through an amendment."""
        keys = {card.subject for card in entry.all(Introduced)}
        return {key for key in keys if not self.view.card_before(key, entry.number)}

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

    def say(self, event: Event, case: str = "", /, **more: object) -> str:
        """The catalogue's sentence for an event, if it has one."""
        key = scoped("event", event.topic.rpartition(".")[0]) + (f"_{case}" if case else "")
        return self.words.sentence(key, **self.facts(event) | more) if self.words.has(key) else ""

    def say_of_all(self, key: str, subjects: Sequence[int], one: int, /, **facts: object) -> str:
        """One sentence for all `subjects` if the catalogue has it, or else that of `one`."""
        names = [self.mention(subject) for subject in dict.fromkeys(subjects)]
        if len(names) > 1 and self.words.has(f"{key}_several"):
            return self.words.sentence(f"{key}_several", **facts | {"subjects": names})
        return self.words.sentence(key, **facts | {"subject": self.mention(one)})

    def facts(self, event: Event) -> dict[str, object]:
        facts = dict(vars(event))
        for field in SUBJECT_FIELDS:
            if facts.get(field) is not None:
                facts[field] = self.mention(facts[field])
        return facts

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

    def term(self, term: Term) -> str:
        if term.name:
            return term.name
        if term.subject is not None:
            return self.name(term.subject)
        return self.words(f"{scoped('term', term.origin)}.name", sides=abs(term.sides))

    def addition(self, terms: Sequence[Term]) -> str:
        """`Combat 3 + Épée 2 + 4 (d6) = 9`"""
        parts: list[str] = []
        for term in terms:
            sign = "− " if term.value < 0 else "+ " if parts else ""
            parts.append(sign + self._addend(term))
        total = f" = {figure(sum(term.value for term in terms))}" if len(terms) > 1 else ""
        return (" ".join(parts) or "0") + total

    def _addend(self, term: Term) -> str:
        size = abs(term.value)
        if term.origin.endswith("number") or term.origin == "dice":
            return str(size)
        return f"{size} ({self.term(term)})" if term.sides else valued(self.term(term), size)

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
