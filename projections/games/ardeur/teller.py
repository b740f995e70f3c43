"""Turns the events of the game Ardeur into sentences, explanations and odds."""

from collections.abc import Iterator, Sequence
from operator import ge, gt

from ledger.engine.entry import Entry
from ledger.games.ardeur.contexts import ContextCreated
from ledger.games.ardeur.exchange import (
    EXCHANGE,
    ActionJudged,
    AdvantageTaken,
    Conceded,
    Continued,
    ExchangeDropped,
    ExchangeOpened,
    ExchangeWon,
    Reacted,
    ScoresAnnounced,
    Step,
)
from ledger.games.ardeur.gains import Troubled
from ledger.games.ardeur.score import PATRON_USES, FlawAccepted, patron_score
from ledger.games.ardeur.sheet import ARDEUR, HORS_JEU, Overwhelmed
from ledger.model.events import Event, Lost, SheetChanged, Summed
from ledger.model.state import State, Subject
from projections.games.ardeur.known_exchange import with_known_exchange
from projections.games.common import odds
from projections.language.blocks import Line, Table
from projections.language.catalogue import figure
from projections.language.offers import Offer, Typing, context_offers, score_offers
from projections.language.phraser import Phraser
from projections.language.teller import Odds, Teller, sum_of, total_shown, withheld_sum

_WEAKNESS = "ardeur.weakness"


class ArdeurTeller(Teller):
    """Describes the game Ardeur's events to users, and supplies its odds and form defaults."""

    actions = {
        "act": "elements against vs roll",
        "react": "elements roll",
        "take": "advantage context target",
        "concede": "",
        "trouble": "weakness",
    }
    numbers = {"act.vs": range(12)}
    grave = (HORS_JEU,)
    always_shown = (ARDEUR,)
    term_rules = {"ardeur.free-context": "ardeur.context-use"}
    rules = {
        ActionJudged: ("ardeur.difficulty",),
        ExchangeOpened: ("ardeur.exchange",),
        ExchangeDropped: ("ardeur.exchange",),
        ExchangeWon: ("ardeur.margin",),
        AdvantageTaken: ("ardeur.take",),
        Continued: ("ardeur.continue",),
        Conceded: ("ardeur.concede",),
        Troubled: ("ardeur.trouble",),
        Overwhelmed: ("ardeur.hors-jeu",),
    }

    def sentence(self, event: Event, entry: Entry, phraser: Phraser) -> str:
        match event:
            case ActionJudged():
                case = "success" if event.success else "failure"
                return phraser.say(
                    event, case, sum=_score(entry, event.subject, event.score, phraser)
                )
            case ExchangeOpened():
                return _opening(event, entry, phraser)
            case ScoresAnnounced():
                sides = zip((event.subject, event.target), event.scores, strict=True)
                first, second = (_score(entry, key, score, phraser) for key, score in sides)
                return phraser.say(event, first=first, second=second)
            case ExchangeWon():
                return phraser.say(event, event.tie or "")
            case AdvantageTaken(advantage="drain", margin=0):
                return phraser.say(event, "no-margin")
            case AdvantageTaken():
                losers = [phraser.name(key) for key in event.losers]
                scores = [c.after for c in entry.all(SheetChanged) if c.subject == event.context]
                case = "boost-to" if scores else event.advantage
                return phraser.say(event, case, losers=losers, score=scores)
            case Overwhelmed():
                return _overwhelmed(event, entry, phraser)
            case ContextCreated():
                creators = [phraser.mention(key) for key in dict.fromkeys(event.creators)]
                holders = [phraser.name(key) for key in event.holders]
                case = "given" if holders else ""
                return phraser.say(event, case, creators=creators, holders=holders)
        return phraser.say(event)

    def working(self, event: Event, entry: Entry, phraser: Phraser) -> Iterator[Line | Table]:
        match event:
            case Continued():
                yield Line(phraser.say(event, "won" if event.won else "lost"))
            case ActionJudged():
                yield from withheld_sum(entry, event.subject, "ardeur.score", phraser)
            case ScoresAnnounced():
                for side in (event.subject, event.target):
                    yield from withheld_sum(entry, side, "ardeur.score", phraser)
                low, high = sorted(event.scores)
                if high > low:
                    scores = {"high": figure(high), "low": figure(low)}
                    yield Line(phraser.say(event, "working", margin=high - low, **scores))

    def rules_behind(self, event: Event) -> Sequence[str]:
        if isinstance(event, ContextCreated):
            return ("ardeur.context-use",) if event.holders else ("ardeur.context",)
        return super().rules_behind(event)

    def other_conditions(self, who: Subject, phraser: Phraser) -> Iterator[str]:
        if used := who.count(PATRON_USES):
            yield phraser.words("ardeur.remark.patron", used=used, most=patron_score(who))

    def concern(self, event: Event) -> str | None:
        match event:
            case FlawAccepted(opposed=False):
                return "ardeur.concern.flaw"
            case Conceded(won=True):
                return "ardeur.concern.concede"
        return None

    def follows(self, entry: Entry) -> Sequence[int]:
        return [number for step in entry.all(Step) for number in step.follows]

    def odds(self, entry: Entry, phraser: Phraser) -> Odds | None:
        sums = {summed.subject: summed for summed in entry.all(Summed)}
        if not any(term.sides for summed in sums.values() for term in summed.terms):
            return None
        for judged in entry.all(ActionJudged):
            bar = odds.added(judged.difficulty, [])
            return Odds(odds.chance(_spread(sums[judged.subject]), bar, ge), judged.subject)
        for reacted in entry.all(Reacted):
            if len(sums) == 2:
                cards = phraser.view.cards
                # A tie goes to the one who reacts only if that is a PC facing an NPC.
                npcs = {key for key in sums if key in cards and cards[key].npc}
                wins = ge if npcs == {reacted.target} else gt
                mine, theirs = _spread(sums[reacted.subject]), _spread(sums[reacted.target])
                return Odds(odds.chance(mine, theirs, wins), reacted.subject, "win")
        return None

    def offers(self, typing: Typing) -> Sequence[Offer] | None:
        state, who, adversary = typing.state, typing.who, typing.against
        exchange = state.table.marked(EXCHANGE)
        if exchange and (typing.verb, typing.kind) == ("react", "character"):
            return [Offer(state.subjects[exchange.target].name)]
        if not who or typing.kind != "element":
            return None
        if exchange and exchange.target == who.id:
            adversary = state.subjects.get(exchange.initiator)
        own = score_offers(who, "theme", "score", "tool", "trait")
        return [*own, *context_offers(state), *score_offers(adversary, "weakness")]

    def next_action(self, state: State) -> tuple[str, int | None] | None:
        if not (exchange := state.table.marked(EXCHANGE)):
            return None
        return ("react", exchange.target) if exchange.winner is None else ("take", exchange.winner)

    def with_awaited(self, state: State, entries: Sequence[Entry], who: int) -> State:
        return with_known_exchange(state, entries, who)

    def awaited(self, state: State, phraser: Phraser) -> Iterator[str]:
        if exchange := state.table.marked(EXCHANGE):
            if exchange.winner is None:
                yield phraser.words("ardeur.awaited.react", name=phraser.name(exchange.target))
            else:
                winner = phraser.name(exchange.winner)
                yield phraser.words("ardeur.awaited.take", name=winner, margin=exchange.margin)


def _opening(opened: ExchangeOpened, entry: Entry, phraser: Phraser) -> str:
    """Return the sentences that open an exchange.

    A weakness is the target's, so it is told apart from what the initiator acts with.
    """
    summed = sum_of(entry, opened.subject, "ardeur.score")
    named = [term for term in (summed.terms if summed else ()) if term.name or term.subject]
    own = [phraser.term(term) for term in named if term.origin != _WEAKNESS]
    said = [phraser.say(opened, "with" if own else "", elements=own)]
    for weakness in (term for term in named if term.origin == _WEAKNESS):
        said.append(phraser.say(opened, "weakness", weakness=phraser.term(weakness)))
    return " ".join(said)


def _overwhelmed(event: Overwhelmed, entry: Entry, phraser: Phraser) -> str:
    lost = next((move for move in entry.all(Lost) if move.subject == event.subject), None)
    # A bare loss has just said that there was nothing to lose.
    if not lost or (lost.rule == "pool.lose" and not lost.before):
        return phraser.say(event)
    case = "counted" if lost.before else "empty"
    return phraser.say(event, case, due=lost.before + lost.excess, had=lost.before)


def _score(entry: Entry, subject: int, score: int, phraser: Phraser) -> str:
    return total_shown(entry, subject, "ardeur.score", score, phraser)


def _spread(summed: Summed) -> odds.Spread:
    fixed = sum(term.value for term in summed.terms if not term.sides)
    return odds.added(fixed, (odds.faces(term.sides) for term in summed.terms if term.sides))


TELLER = ArdeurTeller()
