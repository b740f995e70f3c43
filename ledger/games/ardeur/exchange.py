"""The events and the state of Ardeur's contests. In an exchange, one character acts, another
reacts, and the higher score wins.
"""

from typing import Literal

from ledger.model.events import Event, Naming, Outcome, Term
from ledger.model.marks import Mark
from ledger.model.names import GM
from ledger.model.records import Model
from ledger.model.state import TABLE

Advantage = Literal["drain", "context", "boost", "nothing"]


class ActionJudged(Event):
    """The event that an action's score was compared with a difficulty."""

    topic = "ardeur.action-judged.v1"
    subject: int
    score: int
    difficulty: int
    success: bool

    def outcome(self, name: Naming) -> Outcome:
        return {"score": self.score, "success": self.success}


class Scored(Event):
    """The base class of events that give the score of one character's action against another."""

    subject: int
    target: int
    score: int

    def outcome(self, name: Naming) -> Outcome:
        return {"score": self.score}


class ExchangeOpened(Scored):
    """The event that a character acted against another, which starts a contest (step 1 of the rule
    book's sequence).

    The score is announced with the target's.
    """

    topic = "ardeur.exchange-opened.v1"


class Step(Event):
    """The base class of the events that continue a contest between two characters.

    `follows` has the entries of the earlier steps.
    """

    follows: tuple[int, ...]


class Reacted(Scored, Step):
    """The event that the target of an action reacted (step 2 of an opposition)."""

    topic = "ardeur.reacted.v1"


class ScoresAnnounced(Event):
    """The event that shows both scores of a contest: the initiator's, then the target's (step 4 of
    an opposition).
    """

    topic = "ardeur.scores-announced.v1"
    subject: int
    target: int
    scores: tuple[int, int]


class ExchangeWon(Event):
    """The event that one side won a contest between two characters, and by what margin (steps 5 to
    7 of an opposition).

    When the GM wins, on a tie between PCs, `subject` is the campaign's own id.
    """

    topic = "ardeur.exchange-won.v1"
    subject: int
    margin: int
    tie: Literal["pcs", "pc-npc", "npcs"] | None = None

    def outcome(self, name: Naming) -> Outcome:
        return {
            "winner": GM if self.subject == TABLE else name(self.subject),
            "margin": self.margin,
        }


class AdvantageTaken(Step):
    """The event that a contest's winner chose a reward, such as draining the loser's points (step 5
    of an opposition).
    """

    topic = "ardeur.advantage-taken.v1"
    subject: int
    advantage: Advantage
    margin: int
    losers: tuple[int, ...]
    context: int | None = None

    def subjects(self) -> list[int]:
        return [*super().subjects(), *self.losers]


class ResultDescribed(Event):
    """The event that the winner described the result (step 8 of an opposition).

    The description is the entry's reason.
    """

    topic = "ardeur.result-described.v1"
    subject: int


class Continued(Event):
    """The event that a character started another contest in the same scene (step 9 of an
    opposition).

    `won` says whether it won the previous one.
    """

    topic = "ardeur.continued.v1"
    subject: int
    won: bool


class ExchangeDropped(Event):
    """The event that a contest between two characters was abandoned before its end."""

    topic = "ardeur.exchange-dropped.v1"


class Conceded(Event):
    """The event that a character gave up a conflict with another (step 11 of an opposition)."""

    topic = "ardeur.conceded.v1"
    subject: int
    won: bool = False
    """Whether it had won its last exchange."""


class Exchange(Model):
    """The state of a contest in progress between two characters.

    It waits for the target to react, then for the winner to choose a reward with `take`.
    """

    entries: tuple[int, ...]
    initiator: int
    target: int
    terms: tuple[Term, ...]
    winner: int | None = None
    margin: int = 0
    whisper: tuple[int, ...] = ()
    """The PCs to whom its first step was whispered, as the next ones then are."""


EXCHANGE = Mark("exchange", Exchange, lasts="scene")
