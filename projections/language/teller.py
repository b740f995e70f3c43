"""What a rule set adds to the telling of its events. The defaults read the catalogue."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import ClassVar, NamedTuple

from ledger.engine.entry import Entry
from ledger.engine.registry import GAMES
from ledger.model.events import Event, Naming, PoolMoved, Reported, Rolled, StatusSet, Summed, Term
from ledger.model.state import Score, State, Subject
from projections.language.blocks import Line, Table
from projections.language.catalogue import figure, scoped
from projections.language.phraser import Phraser


class Odds(NamedTuple):
    """The chance, before the dice, that `subject` reached `goal`: a key of the catalogue.

    With no `chance`, a `goal` says why there is none.
    """

    chance: Fraction | None
    subject: int
    goal: str = "success"
    bands: Mapping[str, Fraction] | None = None


class Offer(NamedTuple):
    """A word that could come next on a line."""

    text: str
    note: str = ""
    whole: bool = True
    """False if more must be typed in the same word, as after `theme:`."""
    others: Sequence[str] = ()
    """Other spellings, offered only when nothing in the reader's language fits."""


class Typing(NamedTuple):
    """A line of this game, stopped at a value of some `kind`."""

    verb: str
    kind: str
    state: State
    who: Subject | None
    against: Subject | None


class Teller:
    grave: ClassVar[Sequence[str]] = ()
    """The statuses that a story and its charts set apart."""
    owed: ClassVar[Sequence[str]] = ()
    """The pools that a chart shades while they are above 0."""
    rules: ClassVar[Mapping[type[Event], Sequence[str]]] = {}
    """The rules behind the events that do not name theirs."""
    term_rules: ClassVar[Mapping[str, str]] = {}
    """The rule behind a term, by its origin."""
    always_shown: ClassVar[Sequence[str]] = ()
    """The pools that a table shows even at 0."""
    told_last: ClassVar[Sequence[str]] = ()
    """The statuses that are set in the middle of an action, and would cut its telling in two."""
    implied: ClassVar[Mapping[str, str]] = {}
    """A status that goes without saying when the other comes or goes with it."""
    actions: ClassVar[Mapping[str, str]] = {}
    """What a character commonly does, the commonest first, each with the fields to show at once."""
    rulings: ClassVar[Sequence[str]] = ()
    """The `actions` that are the GM's to decide, and that no player proposes."""
    numbers: ClassVar[Mapping[str, range]] = {}
    """The usual values of a field, by `verb.field`."""
    warned_hinges: ClassVar[Sequence[str]] = ()
    """The `Hinged` points that go against the game's text, of which the GM is warned at once."""
    steps: ClassVar[Mapping[str, Sequence[str]]] = {}
    """For a pool that is not just spent and gained: the verbs, with any flag, for −1 and +1."""

    def sentence(self, event: Event, entry: Entry, phraser: Phraser) -> str:
        return phraser.say(event)

    def working(self, event: Event, entry: Entry, phraser: Phraser) -> Iterator[Line | Table]:
        """The arithmetic behind an event, for `explain`."""
        if said := phraser.say(event, "working"):
            yield Line(said)

    def rules_behind(self, event: Event) -> Sequence[str]:
        return self.rules.get(type(event), ())

    def follows(self, entry: Entry) -> Sequence[int]:
        """The earlier entries without which this one cannot be understood."""
        return ()

    def odds(self, entry: Entry, phraser: Phraser) -> Odds | None:
        return None

    def maximum(self, who: Subject, pool: str) -> int | None:
        return None

    def usual_opening(self, balances: Mapping[str, int]) -> Mapping[str, int]:
        """What a newcomer with these balances has by default, and so is not worth telling."""
        return {}

    def status(self, who: Subject, status: str, phraser: Phraser) -> str:
        return phraser.words.status(status, who.card.system)

    def other_conditions(self, who: Subject, phraser: Phraser) -> Iterator[str]:
        """What the GM's screen says of a character, beside its pools and statuses."""
        yield from ()

    def awaited(self, state: State, phraser: Phraser) -> Iterator[str]:
        yield from ()

    def next_action(self, state: State) -> tuple[str, int | None] | None:
        """The verb that play is waiting for, and whose it is."""
        return None

    def worths(self, rolled: Rolled, entry: Entry) -> Sequence[str]:
        """For each face, whether it `succeeds`, `fails`, `cancels` or is `dropped`."""
        return ()

    def definition(self, sheet: Mapping[str, Score | None], phraser: Phraser) -> list[str]:
        """The clauses that say what the GM has defined. `None` is for a part taken away."""
        return []

    def offers(self, typing: Typing) -> Sequence[Offer] | None:
        """`None` leaves it to what every game offers."""
        return None

    def scores_asked(self, state: State, example: Sequence[str]) -> list[str]:
        """The numbers that a new sheet likely needs, given the pairs of the game's example."""
        pairs = (pair.partition("=") for pair in example)
        return [key for key, _, value in pairs if ":" not in key and value[:1].isdecimal()]

    def turns(self, event: Event) -> bool:
        """Whether it is a turning point for one of this game's characters, which a brief keeps."""
        if isinstance(event, PoolMoved):
            return event.pool in self.owed and not (event.before and event.after)
        return isinstance(event, StatusSet) and event.status in self.grave

    def doubts(self, entry: Entry, phraser: Phraser) -> Iterator[str]:
        """What the GM, who has just typed it, may have meant instead."""
        yield from ()

    def departures(
        self, entry: Entry, state_before: Callable[[], State], phraser: Phraser
    ) -> Iterator[str]:
        """Yield a warning for each way in which the entry goes against the game's text.

        Such lines stay recordable, because earlier releases recorded them.
        """
        yield from ()

    def concern(self, event: Event) -> str | None:
        """The key of what `audit` should say of an event that the rules allow."""
        return None


def score_offers(who: Subject | None, *families: str) -> list[Offer]:
    named = [who.named(family) for family in families] if who else []
    return [Offer(name, str(value)) for scores in named for name, value in scores.items()]


def context_offers(state: State) -> list[Offer]:
    return [Offer(each.name, str(each.number("score"))) for each in state.in_play("context")]


def sum_of(entry: Entry, subject: int, rule: str) -> Summed | None:
    """Absent if it is an NPC's, and the reader a player."""
    return next((s for s in entry.all(Summed) if (s.subject, s.rule) == (subject, rule)), None)


def total_shown(entry: Entry, subject: int, rule: str, total: int, phraser: Phraser) -> str:
    """With its terms, if this reader has them."""
    summed = sum_of(entry, subject, rule)
    return phraser.addition(summed.terms) if summed else figure(total)


def withheld_sum(entry: Entry, subject: int, rule: str, phraser: Phraser) -> Iterator[Line]:
    """Says why a total comes with no terms, unless it was only reported."""
    reported = any(report.subject == subject for report in entry.all(Reported))
    if not reported and not sum_of(entry, subject, rule):
        yield Line(phraser.words.sentence("event.withheld", name=phraser.name(subject)), "quiet")


def lacking(subject: int, terms: Iterable[Term], phraser: Phraser) -> str:
    """Says which scores were counted as 0, since a misnamed one would else go unnoticed."""
    names = list(dict.fromkeys(term.name for term in terms if term.origin == "absent"))
    facts = {"subject": phraser.mention(subject), "scores": names, "count": len(names)}
    return phraser.words.sentence("event.lacking", **facts) if names else ""


def itemised(terms: Sequence[Term], phraser: Phraser) -> Table:
    rows = []
    for term in terms:
        owner = "" if term.subject is None else phraser.name(term.subject)
        origin = phraser.words(f"{scoped('term', term.origin)}.origin", owner=owner)
        rows.append((f"{term.value:+}", phraser.term(term), origin))
    return Table(rows, right=(0,), indent=2)


def order_line(order: Iterable[Iterable[int]], name: Naming) -> str:
    """`Zoé › Marc = Golem`"""
    return " › ".join(" = ".join(map(name, rank)) for rank in order)


@cache
def teller_named(rule_set: str) -> Teller:
    module = import_module(
        f"projections.games.{rule_set if rule_set in GAMES else 'common'}.teller"
    )
    teller: Teller = module.TELLER
    return teller


def teller_of(event: Event) -> Teller:
    return teller_named(event.topic.partition(".")[0])
