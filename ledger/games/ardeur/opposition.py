"""Ardeur's commands for acting against a difficulty or another character: `act`, `react`, `take`
and `concede`.
"""

from typing import Annotated

from ledger.engine.command import CharacterCommand, Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option
from ledger.engine.readers import readers_of_play
from ledger.engine.values import CHARACTER, NUMBER, choice
from ledger.games.ardeur.contexts import CONTEXT, context_named, create_context
from ledger.games.ardeur.exchange import (
    EXCHANGE,
    ActionJudged,
    Advantage,
    AdvantageTaken,
    Conceded,
    Continued,
    Exchange,
    ExchangeDropped,
    ExchangeOpened,
    ExchangeWon,
    Reacted,
    ResultDescribed,
    ScoresAnnounced,
)
from ledger.games.ardeur.score import Action
from ledger.games.ardeur.sheet import ARDEUR, HORS_JEU, drain, require_in_play
from ledger.games.common.characters import require_free_name
from ledger.model.marks import Mark
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import TABLE, State, Subject

ADVANTAGE = choice(
    {"drain": "drainer, epuiser", "context": "contexte", "boost": "renforcer", "nothing": "rien"}
)
_WON_LAST = Mark("won-last", bool, lasts="scene")
_ENGAGED = Mark("engaged", bool, lasts="scene")


class Act(Action):
    """The command that makes an action, against a difficulty or against another character."""

    topic = "command.ardeur.act.v1"
    french = "agir"
    vs: Annotated[int | None, Option(NUMBER, "difficulte, diff")] = None
    against: Annotated[int | None, Option(CHARACTER, "contre")] = None

    def check_fields(self) -> None:
        if (self.vs is None) == (self.against is None):
            raise BadUsage("usage.either", one="vs", other="against")

    def decide_for(self, draft: Draft, who: Subject) -> None:
        if self.against is None:
            self._face_difficulty(draft, who, self.vs or 0)
        else:
            self._open_exchange(draft, who, draft.character(self.against))

    def _face_difficulty(self, draft: Draft, who: Subject, difficulty: int) -> None:
        elements = self.chosen(draft, who, None)
        require_in_play(draft, who)
        if not 0 <= difficulty <= 11:
            draft.forbid("ardeur.difficulty", difficulty=difficulty)
        score = draft.add_up(who, self.score(draft, who, elements, opposed=False), "ardeur.score")
        success = score >= difficulty
        draft.emit(
            ActionJudged(subject=who.id, score=score, difficulty=difficulty, success=success)
        )

    def _open_exchange(self, draft: Draft, who: Subject, target: Subject) -> None:
        elements = self.chosen(draft, who, target)
        require_in_play(draft, who)
        require_in_play(draft, target)
        if who is target:
            raise Refused("ardeur.exchange", "self", name=who.name)
        if exchange := draft.table.marked(EXCHANGE):
            raise _out_of_order(draft, exchange)
        won = who.marked(_WON_LAST)
        if won is False and not who.pool(ARDEUR):
            draft.forbid("ardeur.continue", name=who.name)

        if won is not None:
            draft.emit(Continued(subject=who.id, won=bool(won)))
        terms = self.score(draft, who, elements)
        score = draft.add_up(who, terms, "ardeur.score")
        draft.emit(ExchangeOpened(subject=who.id, target=target.id, score=score))
        opened = Exchange(
            entries=(draft.number,),
            initiator=who.id,
            target=target.id,
            terms=tuple(terms),
            whisper=tuple(sorted(readers_of_play(draft) or ())),
        )
        draft.mark(draft.table, EXCHANGE, opened)


class React(Action):
    """The command by which the target of an action answers it. The higher of the two
    scores wins.
    """

    topic = "command.ardeur.react.v1"
    french = "reagir"

    @classmethod
    def obvious_actor(cls, state: State) -> int | None:
        exchange = state.table.marked(EXCHANGE)
        return exchange.target if exchange and exchange.winner is None else None

    def decide_for(self, draft: Draft, who: Subject) -> None:
        exchange = draft.table.marked(EXCHANGE)
        if not exchange or exchange.winner is not None or exchange.target != who.id:
            # With no adversary, there is no telling what its elements name.
            require_in_play(draft, who)
            raise _out_of_order(draft, exchange)
        draft.continued_whisper = frozenset(exchange.whisper)
        initiator = draft.subject(exchange.initiator)
        elements = self.chosen(draft, who, initiator)
        require_in_play(draft, who)

        terms = self.score(draft, who, elements)
        scores = (
            draft.add_up(initiator, exchange.terms, "ardeur.score"),
            draft.add_up(who, terms, "ardeur.score"),
        )
        draft.emit(
            Reacted(follows=exchange.entries, subject=who.id, target=initiator.id, score=scores[1])
        )
        draft.emit(ScoresAnnounced(subject=initiator.id, target=who.id, scores=scores))
        won = _winner(initiator, who, *scores)
        draft.emit(won)
        if won.tie == "npcs":
            draft.hinge("ardeur.margin", "ardeur.npc-tie")
        for side in (initiator, who):
            draft.mark(side, _ENGAGED, True)
            draft.mark(side, _WON_LAST, side.id == won.subject)
        entries = (*exchange.entries, draft.number)
        result = {"entries": entries, "winner": won.subject, "margin": won.margin}
        draft.mark(draft.table, EXCHANGE, exchange.model_copy(update=result))


def _winner(initiator: Subject, target: Subject, attack: int, defence: int) -> ExchangeWon:
    if attack != defence:
        winner = initiator if attack > defence else target
        return ExchangeWon(subject=winner.id, margin=abs(attack - defence))
    match [side for side in (initiator, target) if not side.card.npc]:
        case [pc]:
            return ExchangeWon(subject=pc.id, margin=0, tie="pc-npc")
        case []:
            return ExchangeWon(subject=initiator.id, margin=0, tie="npcs")
    return ExchangeWon(subject=TABLE, margin=max(0, attack), tie="pcs")


class Take(Command):
    """The command that chooses the reward of a contest's winner, such as draining the loser's
    points, and ends the contest.
    """

    topic = "command.ardeur.take.v1"
    french = "prendre, choisir"
    implied = True
    advantage: Annotated[Advantage, Argument(ADVANTAGE)]
    context: Annotated[str, Argument(CONTEXT, joined=True)] = ""
    target: Annotated[tuple[int, ...], Option(CHARACTER, "cible", many=True)] = ()

    def check_fields(self) -> None:
        if self.context and self.advantage in ("drain", "nothing"):
            raise BadUsage("usage.extra", text=self.context)
        if not self.context and self.advantage in ("context", "boost"):
            raise BadUsage("usage.context")

    def decide(self, draft: Draft) -> None:
        boosted = context_named(draft, self.context) if self.advantage == "boost" else None
        if self.advantage == "context":
            require_free_name(draft, self.context, "context")
        exchange = draft.table.marked(EXCHANGE)
        if not exchange or exchange.winner is None:
            raise _out_of_order(draft, exchange)
        draft.continued_whisper = frozenset(exchange.whisper)
        losers = self._losers(draft, exchange)

        draft.emit(
            AdvantageTaken(
                follows=exchange.entries,
                subject=exchange.winner,
                advantage=self.advantage,
                margin=exchange.margin,
                losers=tuple(losers),
                context=boosted.id if boosted else None,
            )
        )
        if self.why:
            draft.emit(ResultDescribed(subject=exchange.winner))
        if self.advantage == "drain":
            for key in losers:
                drain(draft, draft.subject(key), exchange.margin, "ardeur.take")
        elif self.advantage == "context":
            create_context(draft, self.context, exchange.margin, [exchange.winner], losers)
        elif boosted:
            draft.write_sheet(boosted, "score", boosted.number("score") + 1)
        draft.mark(draft.table, EXCHANGE, None)

    def _losers(self, draft: Draft, exchange: Exchange) -> list[int]:
        beaten = [key for key in (exchange.initiator, exchange.target) if key != exchange.winner]
        names = [draft.subject(key).name for key in beaten]
        if any(key not in beaten for key in self.target):
            raise Refused("ardeur.take", "target", choices=names)
        if len(beaten) > 1 and not self.target and self.advantage in ("drain", "context"):
            raise Refused("ardeur.take", "tie", choices=names)
        return list(dict.fromkeys(self.target)) or beaten


class Concede(CharacterCommand):
    """The command by which a character gives up a conflict. A PC gains a point of ardeur for it."""

    topic = "command.ardeur.concede.v1"
    french = "conceder"

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_in_play(draft, who)
        if draft.table.marked(EXCHANGE):
            draft.forbid("ardeur.concede", "during")
        if not who.has(_ENGAGED):
            draft.forbid("ardeur.concede", name=who.name)

        draft.emit(Conceded(subject=who.id, won=bool(who.marked(_WON_LAST))))
        draft.mark(who, _ENGAGED, None)
        drop_exchange(draft, who)
        if not who.card.npc:
            draft.gain(who, ARDEUR, 1, "ardeur.concede")


def drop_exchange(draft: Draft, side: Subject | None = None) -> None:
    """Abandon the contest in progress, if any. With `side`, do so only if that character is
    in it.
    """
    exchange = draft.table.marked(EXCHANGE)
    if exchange and (side is None or side.id in (exchange.initiator, exchange.target)):
        draft.emit(ExchangeDropped())
        draft.mark(draft.table, EXCHANGE, None)


def drop_if_out(draft: Draft, who: Subject) -> None:
    """Abandon an undecided contest if `who` takes part in it and is now hors-jeu (out of the
    scene).

    Once won, it still waits for `take`.
    """
    exchange = draft.table.marked(EXCHANGE)
    if exchange and exchange.winner is None and HORS_JEU in who.statuses:
        drop_exchange(draft, who)


def _out_of_order(draft: Draft, exchange: Exchange | None) -> Refused:
    """Return the refusal that says which step the contest in progress is waiting for."""
    if exchange is None:
        return Refused("ardeur.exchange", "none")
    if exchange.winner is None:
        return Refused("ardeur.exchange", "react", name=draft.subject(exchange.target).name)
    return Refused("ardeur.exchange", "take")
