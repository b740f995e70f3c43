"""The events of an action and of an opposition's steps, and the exchange that is open."""

from typing import Literal

from ledger.model.events import Event, Naming, Outcome, Term
from ledger.model.marks import Mark
from ledger.model.names import GM
from ledger.model.records import Model
from ledger.model.state import TABLE

Advantage = Literal["drain", "context", "boost", "nothing"]


class ActionJudged(Event):
    topic = "ardeur.action-judged.v1"
    subject: int
    score: int
    difficulty: int
    success: bool

    def outcome(self, name: Naming) -> Outcome:
        return {"score": self.score, "success": self.success}


class ExchangeOpened(Event):
    """Step 1. The score is announced with the target's."""

    topic = "ardeur.exchange-opened.v1"
    subject: int
    target: int
    score: int

    def outcome(self, name: Naming) -> Outcome:
        return {"score": self.score}


class Step(Event):
    """A later step. `follows` has the entries of the earlier ones."""

    follows: tuple[int, ...]


class Reacted(Step):
    """Step 2."""

    topic = "ardeur.reacted.v1"
    subject: int
    target: int
    score: int

    def outcome(self, name: Naming) -> Outcome:
        return {"score": self.score}


class ScoresAnnounced(Event):
    """Step 4: the initiator's score, then its target's."""

    topic = "ardeur.scores-announced.v1"
    subject: int
    target: int
    scores: tuple[int, int]


class ExchangeWon(Event):
    """Steps 5 to 7. `subject` is the table when the MJ wins."""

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
    """The choice of step 5."""

    topic = "ardeur.advantage-taken.v1"
    subject: int
    advantage: Advantage
    margin: int
    losers: tuple[int, ...]
    context: int | None = None

    def subjects(self) -> list[int]:
        return [*super().subjects(), *self.losers]


class ResultDescribed(Event):
    """Step 8. The description is the entry's reason."""

    topic = "ardeur.result-described.v1"
    subject: int


class Continued(Event):
    """Step 9: it starts another exchange in this scene, having `won` its last or not."""

    topic = "ardeur.continued.v1"
    subject: int
    won: bool


class ExchangeDropped(Event):
    topic = "ardeur.exchange-dropped.v1"


class Conceded(Event):
    """Step 11."""

    topic = "ardeur.conceded.v1"
    subject: int
    won: bool = False
    """Whether it had won its last exchange."""


class Exchange(Model):
    """Waits for its target to react, and once it has a winner, for `take`."""

    entries: tuple[int, ...]
    initiator: int
    target: int
    terms: tuple[Term, ...]
    winner: int | None = None
    margin: int = 0


EXCHANGE = Mark("exchange", Exchange, lasts="scene")
