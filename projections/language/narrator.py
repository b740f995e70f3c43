"""Tells entries in sentences, for one reader in one language."""

from collections.abc import Iterable, Mapping, Sequence

from ledger.engine.entry import Entry
from ledger.model.events import SUBJECT_FIELDS, Event, PoolMoved, Term
from ledger.model.remarks import DisputeOpened, Remark, Voided
from ledger.model.state import TABLE, Card
from projections.audience.view import View
from projections.language.blocks import Told
from projections.language.catalogue import Words, scoped
from projections.language.teller import teller_of


class Narrator:
    def __init__(self, view: View, words: Words, supposed: Mapping[int, Card] = {}) -> None:
        self.view = view
        self.words = words
        self._supposed = supposed

    def card(self, key: int) -> Card | None:
        return self.view.cards.get(key) or self._supposed.get(key)

    def name(self, key: int) -> str:
        if key == TABLE:
            return self.words("word.gm")
        card = self.card(key)
        return card.name if card else self.words("word.unknown")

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

    def tell(self, entry: Entry) -> Told:
        story = self.story(entry) or self.words("event.offstage")
        voided = entry.number in self.view.remarks.voided
        moves = self.moves(entry.all(PoolMoved))
        return Told(entry.number, story, moves, entry.header.why, self.notes(entry), voided)

    def story(self, entry: Entry) -> str:
        sentences = (teller_of(event).sentence(event, entry, self) for event in entry.events)
        return " ".join(dict.fromkeys(filter(None, sentences)))

    def say(self, event: Event, case: str = "", /, **more: object) -> str:
        """The catalogue's sentence for an event, if it has one."""
        key = scoped("event", event.topic.rpartition(".")[0]) + (f"_{case}" if case else "")
        return self.words(key, **self.facts(event) | more) if self.words.has(key) else ""

    def facts(self, event: Event) -> dict[str, object]:
        facts = dict(vars(event))
        for field in SUBJECT_FIELDS:
            if facts.get(field) is not None:
                facts[field] = self.name(facts[field])
        return facts

    def moves(self, moves: Iterable[PoolMoved]) -> str:
        """Each pool's path, by its turning points: `Zoé ardeur 4 → 5 → 3`."""
        paths: dict[int, dict[str, list[int]]] = {}
        for move in moves:
            path = paths.setdefault(move.subject, {}).setdefault(move.pool, [move.before])
            if len(path) > 1 and (path[-1] - path[-2]) * move.change >= 0:
                path.pop()
            path.append(move.after)
        told = []
        for key, pools in paths.items():
            own = (f"{self.pool(key, p)} {' → '.join(map(str, path))}" for p, path in pools.items())
            told.append(f"{self.name(key)} {', '.join(own)}")
        return self.words("word.semicolon").join(told)

    def term(self, term: Term) -> str:
        if term.name:
            return term.name
        if term.subject is not None:
            return self.name(term.subject)
        return self.words(f"{scoped('term', term.origin)}.name", sides=abs(term.sides))

    def addition(self, terms: Sequence[Term]) -> str:
        """`Combat 3 + Épée 2 = 5`"""
        parts: list[str] = []
        for term in terms:
            label = "" if term.origin.endswith("number") else f"{self.term(term)} "
            sign = "− " if term.value < 0 else "+ " if parts else ""
            parts.append(f"{sign}{label}{abs(term.value)}")
        total = f" = {sum(term.value for term in terms)}" if len(terms) > 1 else ""
        return (" ".join(parts) or "0") + total

    def notes(self, entry: Entry) -> list[str]:
        view = self.view
        notes = [self.words("word.secret")] if view.is_secret(entry) and not view.players else []
        later = view.remarks.on.get(entry.number, [])
        firsts = dict(reversed(later))  # an insert may also affect its entry: say the first
        notes += [self.remark(by, remark) for by, remark in sorted(firsts.items())]
        if amendments := view.amended_by(entry):
            notes.append(self.words("story.mark", entries=amendments))
        voided = entry.number in view.remarks.voided
        if voided and not any(isinstance(remark, Voided) for _, remark in later):
            notes.append(self.words("event.later.void"))
        return notes

    def remark(self, by: int, remark: Remark) -> str:
        """What a later entry said of this one, who recorded it and why."""
        entry = self.view.entry(by)
        name = remark.topic.partition(".")[0]
        facts = {**vars(remark), "by": by, "recorder": self.recorder(entry)}
        said = self.words(f"event.later.{name}", **facts)
        why = remark.text if isinstance(remark, DisputeOpened) else entry.header.why
        return self.words("word.labelled", label=said, text=why) if why else said
