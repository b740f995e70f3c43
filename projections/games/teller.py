"""What a rule set adds to the telling of its events. The defaults read the catalogue."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from ledger.entries import Entry
from ledger.events import Event, Naming, Reported, Summed, Term
from ledger.state import State, Subject
from projections.blocks import Line, Table
from projections.wording import scoped

if TYPE_CHECKING:
    from projections.voice import Voice


class Odds(NamedTuple):
    """The chance, before the dice, that `subject` reached `goal`: a key of the catalogue."""

    chance: Fraction
    subject: int
    goal: str = "success"


class Teller:
    rules: ClassVar[Mapping[type[Event], Sequence[str]]] = {}
    """The rules behind the events that do not name theirs."""
    term_rules: ClassVar[Mapping[str, str]] = {}
    """The rule behind a term, by its origin."""
    always_shown: ClassVar[Sequence[str]] = ()
    """The pools that a table shows even at 0."""

    def sentence(self, event: Event, entry: Entry, voice: "Voice") -> str:
        return voice.say(event)

    def working(self, event: Event, entry: Entry, voice: "Voice") -> Iterator[Line | Table]:
        """The arithmetic behind an event, for `explain`."""
        if said := voice.say(event, "working"):
            yield Line(said)

    def rules_behind(self, event: Event) -> Sequence[str]:
        return self.rules.get(type(event), ())

    def follows(self, entry: Entry) -> Sequence[int]:
        """The earlier entries without which this one cannot be understood."""
        return ()

    def odds(self, entry: Entry, voice: "Voice") -> Odds | None:
        return None

    def maximum(self, who: Subject, pool: str) -> int | None:
        return None

    def status(self, who: Subject, status: str, voice: "Voice") -> str:
        return voice.words.status(status, who.card.system)

    def remarks(self, who: Subject, voice: "Voice") -> Iterator[str]:
        """What the GM's screen says of a character, beside its pools and statuses."""
        yield from ()

    def awaited(self, state: State, voice: "Voice") -> Iterator[str]:
        yield from ()

    def concern(self, event: Event) -> str | None:
        """The key of what `audit` should say of an event that the rules allow."""
        return None


def sum_of(entry: Entry, subject: int, rule: str) -> Summed | None:
    """Absent if it is an NPC's, and the reader a player."""
    return next((s for s in entry.all(Summed) if (s.subject, s.rule) == (subject, rule)), None)


def withheld_sum(entry: Entry, subject: int, rule: str, voice: "Voice") -> Iterator[Line]:
    """Says why a total comes with no terms, unless it was only reported."""
    reported = any(report.subject == subject for report in entry.all(Reported))
    if not reported and not sum_of(entry, subject, rule):
        yield Line(voice.words("event.withheld", name=voice.name(subject)), "quiet")


def itemised(terms: Sequence[Term], voice: "Voice") -> Table:
    rows = []
    for term in terms:
        owner = "" if term.subject is None else voice.name(term.subject)
        origin = voice.words(f"{scoped('term', term.origin)}.origin", owner=owner)
        rows.append((f"{term.value:+}", voice.term(term), origin))
    return Table(rows, right=(0,), indent=2)


def order_line(order: Iterable[Iterable[int]], name: Naming) -> str:
    """`Zoé › Marc = Golem`"""
    return " › ".join(" = ".join(map(name, rank)) for rank in order)
