"""Formats the pieces of a sentence for one reader: names, labels, sums and single events."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Self

from ledger.engine.entry import Entry
from ledger.model.events import SUBJECT_FIELDS, Event, Introduced, Term
from ledger.model.own_pools import is_table_pool
from ledger.model.state import TABLE, Card
from projections.audience.view import View
from projections.language.catalogue import Words, figure, scoped, valued


class Phraser:
    """Formats a campaign's names, labels, sums and single events as text, for one reader.

    `supposed` has the cards of subjects that exist only in a preview or a what-if.
    """

    def __init__(self, view: View, words: Words, supposed: Mapping[int, Card] = {}) -> None:
        self.view = view
        self.words = words
        self._supposed = supposed
        self._aliases: Mapping[int, str] = {}

    def as_of(self, entry: Entry) -> Self:
        """Return a copy that calls disguised characters by the aliases that they had at `entry`.

        Other names are today's. An earlier entry must not give away who was behind an alias.
        """
        if (aliases := self.view.aliases_at(entry)) == self._aliases:
            return self
        phraser = copy(self)
        phraser._aliases = aliases
        return phraser

    def card(self, key: int) -> Card | None:
        """Return the kind, name and game of the character or other subject with this id."""
        return self.view.cards.get(key) or self._supposed.get(key)

    def name(self, key: int) -> str:
        """Return the name by which the reader knows a character, or else a placeholder."""
        if key == TABLE:
            return self.words("word.gm")
        card = self.card(key)
        return self._aliases.get(key, card.name) if card else self.words("word.unknown")

    def mention(self, key: int) -> str:
        """Return a subject's name for use inside a sentence: "the GM", and not "GM"."""
        return self.words("word.the-gm") if key == TABLE else self.name(key)

    def system(self, key: int) -> str:
        """Return the id of a subject's game, or an empty string if the subject is unknown."""
        card = self.card(key)
        return card.system if card else ""

    def recorder(self, entry: Entry) -> str:
        """Return the name of whoever recorded an entry, which by default is the GM.

        The name on a complaint is that of whoever made the claim, and not of who recorded it.
        """
        by = "" if entry.verb == "dispute open" else entry.header.by
        return by or self.words("word.the-gm")

    def pool(self, key: int, pool: str) -> str:
        """Return the label of a pool, in the terms of its owner's game.

        A pool of the table is its own owner, so its label is only "balance".
        """
        if is_table_pool(self.card(key)):
            return self.words("word.balance")
        return self.words.pool(pool, self.system(key))

    def status(self, key: int, status: str) -> str:
        """Return the label of a status, in the terms of its holder's game."""
        return self.words.status(status, self.system(key))

    def rule_name(self, rule: str) -> str:
        """Return the translated name of a rule, given its id."""
        return self.words(f"{scoped('rule', rule)}.name")

    def newcomers(self, entry: Entry) -> set[int]:
        """Return the ids of the characters and other subjects that this entry introduces."""
        keys = {card.subject for card in entry.all(Introduced)}
        return {key for key in keys if not self.view.card_before(key, entry.number)}

    def say(self, event: Event, case: str = "", /, **more: object) -> str:
        """Return the translated sentence that describes an event, or `""` if it has none.

        `case` picks a variant of the sentence, and `more` adds values to the event's own fields.
        """
        key = scoped("event", event.topic.rpartition(".")[0]) + (f"_{case}" if case else "")
        return self.words.sentence(key, **self.facts(event) | more) if self.words.has(key) else ""

    def say_of_all(self, key: str, subjects: Sequence[int], one: int, /, **facts: object) -> str:
        """Format the message `key` for several characters at once, if it has a plural variant.

        Otherwise, format it for the character `one` alone.
        """
        names = [self.mention(subject) for subject in dict.fromkeys(subjects)]
        if len(names) > 1 and self.words.has(f"{key}_several"):
            return self.words.sentence(f"{key}_several", **facts | {"subjects": names})
        return self.words.sentence(key, **facts | {"subject": self.mention(one)})

    def facts(self, event: Event) -> dict[str, object]:
        """Return an event's fields for a template, with the ids of subjects replaced by names."""
        facts = dict(vars(event))
        for field in SUBJECT_FIELDS:
            if facts.get(field) is not None:
                facts[field] = self.mention(facts[field])
        return facts

    def term(self, term: Term) -> str:
        """Return the label of one term of a roll's sum, such as a skill's name or `d6`."""
        if term.name:
            return term.name
        if term.subject is not None:
            return self.name(term.subject)
        return self.words(f"{scoped('term', term.origin)}.name", sides=abs(term.sides))

    def addition(self, terms: Sequence[Term]) -> str:
        """Return a sum written out with its total, as in `Combat 3 + Épée 2 + 4 (d6) = 9`."""
        parts: list[str] = []
        for term in terms:
            sign = "− " if term.value < 0 else "+ " if parts else ""
            if term.origin == "worked":  # its name is its arithmetic, with any minus
                parts.append(f"+ {term.name}" if parts and term.name[0] != "−" else term.name)
            else:
                parts.append(sign + self._addend(term))
        has_working = len(terms) > 1 or any(term.origin == "worked" for term in terms)
        total = f" = {figure(sum(term.value for term in terms))}" if has_working else ""
        return (" ".join(parts) or "0") + total

    def _addend(self, term: Term) -> str:
        size = abs(term.value)
        if term.origin.endswith("number") or term.origin == "dice":
            return str(size)
        return f"{size} ({self.term(term)})" if term.sides else valued(self.term(term), size)
