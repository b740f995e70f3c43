"""`Teller`, the base class that turns one game's events into text, and helpers for subclasses."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from ledger.engine.command import Command
from ledger.engine.entry import Entry
from ledger.engine.past import Scope
from ledger.engine.registry import GAMES
from ledger.model.events import Event, Naming, PoolMoved, Reported, Rolled, StatusSet, Summed, Term
from ledger.model.state import Score, State, Subject
from projections.language.blocks import Line, Table
from projections.language.catalogue import Words, figure, scoped
from projections.language.offers import Offer, Typing
from projections.language.phraser import Phraser

if TYPE_CHECKING:
    from projections.language.boxes import Boxes


class Odds(NamedTuple):
    """The chance, before the dice were thrown, that a character's roll would succeed.

    `goal` is the catalogue's key for what `subject` tried. With no `chance`, it says why there is
    none.
    """

    chance: Fraction | None
    subject: int
    goal: str = "success"
    bands: Mapping[str, Fraction] | None = None
    succeeded: bool = False
    """Whether the roll did succeed."""


class RollShape(NamedTuple):
    """The traits of a move (a named roll) that decide which fields its form shows."""

    under: str = ""
    takes: str = ""
    """Its word for the skill that it asks for."""
    is_percentile: bool = False
    is_sized: bool = False
    """Whether a score gives the sides of a die."""
    has_goal: bool = False
    """Whether it has a target or bands."""

    @property
    def kind(self) -> str:
        """A key that is the same for two moves if a skill and a modifier mean the same in both."""
        return repr((self.takes, self.is_percentile, self.is_sized, bool(self.under)))


class Teller:
    """The base class that each game extends to describe its events, and to tune its forms.

    By default, a method formats the event's translated message, or adds nothing.
    """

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
    deeds: ClassVar[Sequence[type[Event]]] = ()
    """The events whose subject acts, surest first. The entry's reason says how: "leaps at it"."""
    out_of_turn: ClassVar[Sequence[type[Event]]] = ()
    """The `deeds` that do not use their subject's turn in a round."""
    answers: ClassVar[Sequence[str]] = ()
    """The verbs that carry on an exchange, which a story tells as one passage."""
    numbers: ClassVar[Mapping[str, range]] = {}
    """The usual values of a field, by `verb.field`."""
    warned_hinges: ClassVar[Sequence[str]] = ()
    """The `Hinged` points that go against the game's text, of which the GM is warned at once."""

    def sentence(self, event: Event, entry: Entry, phraser: Phraser) -> str:
        """Return the sentence that describes an event to users, or `""` if it needs none."""
        return phraser.say(event)

    def working(self, event: Event, entry: Entry, phraser: Phraser) -> Iterator[Line | Table]:
        """Yield the lines that show how an event's result was calculated, for `explain`."""
        if said := phraser.say(event, "working"):
            yield Line(said)

    def rules_behind(self, event: Event) -> Sequence[str]:
        """Return the ids of the game rules that an event applied, beyond its `rule` field."""
        return self.rules.get(type(event), ())

    def follows(self, entry: Entry) -> Sequence[int]:
        """Return the numbers of the earlier entries that are needed to understand this one."""
        return ()

    def odds(self, entry: Entry, phraser: Phraser) -> Odds | None:
        """Return the chance that an entry's roll had of succeeding, or `None` if it has no odds."""
        return None

    def maximum(self, who: Subject, pool: str) -> int | None:
        """Return the most that a character's pool can hold, or `None` if the game sets no limit."""
        return None

    def usual_opening(self, balances: Mapping[str, int]) -> Mapping[str, int]:
        """Return a new character's default starting balances, which its description leaves out."""
        return {}

    def status(self, who: Subject, status: str, phraser: Phraser) -> str:
        """Return the label of a status that a character holds."""
        return phraser.words.status(status, who.card.system)

    def other_conditions(self, who: Subject, phraser: Phraser) -> Iterator[str]:
        """Yield what is shown of a character beside its pools and statuses, such as a penalty."""
        yield from ()

    def awaited(self, state: State, phraser: Phraser) -> Iterator[str]:
        """Yield a sentence for each action that the rules expect next, such as a reaction."""
        yield from ()

    def next_action(self, state: State) -> tuple[str, int | None] | None:
        """Return the command that the rules expect next and the id of who must act, or `None`."""
        return None

    def usual_move(self, command: type[Command], state: State) -> str:
        """Return the named roll that a command's form starts on, or `""` if it has none."""
        return ""

    def roll_shape(self, command: type[Command], what: str, state: State) -> RollShape | None:
        """Return the traits of the move `what`, or `None` if the command rolls no moves."""
        return None

    def missing_moves(self, who: Subject, state: State) -> Mapping[str, Mapping[str, list[str]]]:
        """Return each score that needs a move to be rolled, with the values of that move's form."""
        return {}

    def with_awaited(self, state: State, entries: Sequence[Entry], who: int) -> State:
        """Return the players' state with the step that waits for `who`, rebuilt from what they
        have read.
        """
        return state

    def worths(self, rolled: Rolled, entry: Entry) -> Sequence[str]:
        """Return how each die counted: it `succeeds`, `fails`, `cancels` or is `dropped`."""
        return ()

    def definition(self, sheet: Mapping[str, Score | None], phraser: Phraser) -> list[str]:
        """Return phrases that describe a custom move (a named roll): its formula, target and cost.

        In `sheet`, `None` stands for a part that was taken away.
        """
        return []

    def offers(self, typing: Typing) -> Sequence[Offer] | None:
        """Return the game's own completions for a value, or `None` to use the general ones."""
        return None

    def boxes(
        self,
        command: type[Command],
        values: Mapping[str, Sequence[str]],
        scope: Scope,
        words: Words,
    ) -> "Boxes | None":
        """Return the boxes of the form of one of the game's commands, or `None` if it has none."""
        return None

    def is_turning_point(self, event: Event) -> bool:
        """Return whether an event matters enough to be kept in a brief recap, as a death does."""
        if isinstance(event, PoolMoved):
            return event.pool in self.owed and not (event.before and event.after)
        return isinstance(event, StatusSet) and event.status in self.grave

    def doubts(self, entry: Entry, phraser: Phraser) -> Iterator[str]:
        """Yield a hint for each way in which the line just typed may not be what the GM meant."""
        yield from ()

    def cautions(self, entry: Entry, phraser: Phraser) -> Iterator[str]:
        """Yield the `doubts` that name no command, which a form also shows before it records."""
        yield from ()

    def departures(
        self, entry: Entry, state_before: Callable[[], State], phraser: Phraser
    ) -> Iterator[str]:
        """Yield a warning for each way in which an entry breaks the game's written rules.

        Such commands are still accepted, because earlier releases accepted them.
        """
        yield from ()

    def concern(self, event: Event) -> str | None:
        """Return the key of `audit`'s warning for a legal but suspicious event, or `None`."""
        return None


def possible_die(entry: Entry) -> int | None:
    """Return a bare number in a sum that could have been meant as the face of a drawn die."""
    for rolled in (each for each in entry.all(Rolled) if each.origin == "drawn"):
        terms = (t for s in entry.all(Summed) if s.subject == rolled.subject for t in s.terms)
        for term in terms:
            if term.origin.endswith("number") and 1 <= term.value <= rolled.sides:
                return term.value
    return None


def sum_of(entry: Entry, subject: int, rule: str) -> Summed | None:
    """Return the event that itemises a character's total under `rule` in an entry, or `None`.

    Players' entries lack that event for an NPC.
    """
    return next((s for s in entry.all(Summed) if (s.subject, s.rule) == (subject, rule)), None)


def total_shown(entry: Entry, subject: int, rule: str, total: int, phraser: Phraser) -> str:
    """Return a total as text, with its terms if the reader may see them."""
    summed = sum_of(entry, subject, rule)
    return phraser.addition(summed.terms) if summed else figure(total)


def withheld_sum(entry: Entry, subject: int, rule: str, phraser: Phraser) -> Iterator[Line]:
    """Yield a notice that the breakdown of a character's total is hidden from this reader, if so.

    A total that was typed in without its dice has no breakdown to hide.
    """
    reported = any(report.subject == subject for report in entry.all(Reported))
    if not reported and not sum_of(entry, subject, rule):
        yield Line(phraser.words.sentence("event.withheld", name=phraser.name(subject)), "quiet")


def missing_scores(subject: int, terms: Iterable[Term], phraser: Phraser) -> str:
    """Return a sentence that names the scores counted as 0 because the sheet lacks them.

    A misnamed score would otherwise go unnoticed.
    """
    names = list(dict.fromkeys(term.name for term in terms if term.origin == "absent"))
    facts = {"subject": phraser.mention(subject), "scores": names, "count": len(names)}
    return phraser.words.sentence("event.lacking", **facts) if names else ""


def itemised(terms: Sequence[Term], phraser: Phraser) -> Table:
    """Return a table of a sum's terms, each with its value, its name and its origin."""
    rows = []
    for term in terms:
        owner = "" if term.subject is None else phraser.name(term.subject)
        origin = phraser.words(f"{scoped('term', term.origin)}.origin", owner=owner)
        rows.append((f"{term.value:+}", phraser.term(term), origin))
    return Table(rows, right=(0,), indent=2)


def order_line(order: Iterable[Iterable[int]], name: Naming) -> str:
    """Return an order of initiative on one line, as in `Zoé › Marc = Golem`."""
    return " › ".join(" = ".join(map(name, rank)) for rank in order)


@cache
def teller_named(rule_set: str) -> Teller:
    """Return the `Teller` that describes a game's events, importing it on first use.

    Any name that is not a game's gets the one for the events that all games share.
    """
    folder = rule_set if rule_set in GAMES else "common"
    teller: Teller = import_module(f"projections.games.{folder}.teller").TELLER
    return teller


def teller_of(event: Event) -> Teller:
    """Return the `Teller` that can describe this event: that of the game it belongs to."""
    return teller_named(event.topic.partition(".")[0])
