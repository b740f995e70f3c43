"""Turns the dice rolls of the free game, whose rules the GM defines, into sentences and odds."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction

from ledger.engine.command import Command
from ledger.engine.entry import Entry
from ledger.engine.past import Scope
from ledger.games.common.formula_rolls import DiceRead
from ledger.games.free.bands import Band
from ledger.games.free.moves import VERDICTS, AddMove, MoveDefinition
from ledger.games.free.rolls import Attempted, Judged, Roll, TargetRead, TargetSet
from ledger.model.events import Event, Rolled
from ledger.model.names import plain
from ledger.model.state import Score, State, Subject
from projections.games.common.formula_rolls import dice_shown, worths_of
from projections.games.free import roll_under
from projections.games.free.move_boxes import MoveBoxes
from projections.games.free.odds import spread_of
from projections.language.blocks import Line, Table
from projections.language.boxes import Boxes
from projections.language.catalogue import Words, figure
from projections.language.offers import Offer, Typing, score_offers
from projections.language.phraser import Phraser
from projections.language.teller import Odds, Teller, itemised, missing_scores, sum_of, withheld_sum

_RULE = "free.roll"


class FreeTeller(Teller):
    """Describes the rolls of the free (GM-defined) game, and supplies its odds and forms."""

    rules = {Judged: (_RULE,)}
    actions = {"roll": "what terms vs under"}
    deeds = (Attempted,)

    def sentence(self, event: Event, entry: Entry, phraser: Phraser) -> str:
        match event:
            case Attempted(move=""):
                return ""
            case TargetRead():
                return missing_scores(event.subject, event.terms, phraser)
            case Judged():
                return " ".join(_told(event, entry, phraser))
        return phraser.say(event)

    def working(self, event: Event, entry: Entry, phraser: Phraser) -> Iterator[Line | Table]:
        match event:
            case TargetSet():
                yield Line(phraser.words(f"free.target.{_way(event)}", value=figure(event.value)))
                if isinstance(event, TargetRead):
                    yield itemised(event.terms, phraser)
            case Judged():
                yield from withheld_sum(entry, event.subject, _RULE, phraser)
                if bands := entry.all(Attempted)[0].bands:
                    listed = [_band(band, phraser.words) for band in bands]
                    case = "band" if event.band else "no-band"
                    yield Line(phraser.say(event, case, total=figure(event.total)))
                    yield from (Line(text, indent=2) for text in listed)

    def rules_behind(self, event: Event) -> Sequence[str]:
        if isinstance(event, Attempted):
            used = {"free.move": event.move, "free.band": event.bands}
            return [rule for rule, given in used.items() if given]
        return super().rules_behind(event)

    def odds(self, entry: Entry, phraser: Phraser) -> Odds | None:
        """Return the probability that a roll meets its target, and that of each outcome.

        The fixed bonus is the total less the dice, so no character sheet is needed.
        """
        reads, targets = entry.all(DiceRead), entry.all(TargetSet)
        for attempt, judged in zip(entry.all(Attempted), entry.all(Judged), strict=True):
            if not reads or not (targets or attempt.bands):
                break
            spread = spread_of(tuple((len(read.faces), read.reading) for read in reads))
            if spread is None:
                return Odds(None, judged.subject, "too-long")
            constant = judged.total - sum(read.value for read in reads)
            totals = Counter({constant + thrown: ways for thrown, ways in spread.items()})
            bands = dict.fromkeys((band.label for band in attempt.bands), Fraction())
            for band in attempt.bands:
                bands[band.label] += _chance(totals, band.holds)
            chance = _chance(totals, targets[0].is_met_by) if targets else None
            goal = "success" if targets else ""
            return Odds(chance, judged.subject, goal, bands or None, bool(judged.success))
        return None

    def doubts(self, entry: Entry, phraser: Phraser) -> Iterator[str]:
        roll, words = entry.command, phraser.words
        if not isinstance(roll, Roll) or not (summed := sum_of(entry, roll.who, _RULE)):
            return
        scores = [term.name for term in summed.terms if term.origin == "score"]
        target = next(iter(entry.all(TargetSet)), None)
        is_percentile = any(read.reading.sides == 100 for read in entry.all(DiceRead))
        if twice := [name for name in scores if scores.count(name) > 1]:
            yield words("free.doubt.twice", name=twice[0])
        if not roll.dice and (bare := [term for term in roll.terms if term.isdecimal()]):
            yield words("free.doubt.number", text=bare[0])
        elif target and target.under and roll.terms:
            yield words("free.doubt.added")
        elif is_percentile and scores and not target:
            yield words("free.doubt.under", name=scores[0])
        elif is_percentile and isinstance(target, TargetRead) and not target.under:
            yield words("free.doubt.under", name=target.terms[0].name)

    def worths(self, rolled: Rolled, entry: Entry) -> Sequence[str]:
        return worths_of(rolled, entry)

    def definition(self, sheet: Mapping[str, Score | None], phraser: Phraser) -> list[str]:
        words, said = phraser.words, list[str]()
        has_target = sheet.get("vs") or sheet.get("under")
        for family in ("formula", "vs", "under", "cost", "band", "then"):
            parts = {key.partition(":")[2]: v for key, v in sheet.items() if _is_of(family, key)}
            given = {name: value for name, value in sorted(parts.items()) if value is not None}
            if given:
                said += _clauses(family, given, words)
                if len(given) < len(parts):
                    said.append(words(f"free.clause.{family}_only"))
            elif parts and not (has_target and family in ("vs", "under")):
                said.append(words(f"free.clause.{family}_none"))
        return said

    def offers(self, typing: Typing) -> Sequence[Offer] | None:
        moves = [
            Offer(m.name, str(m.sheet.get("formula", ""))) for m in typing.state.in_play("move")
        ]
        pools = [Offer(definition.name) for definition in typing.state.defined_pools()]
        scores = _scores_and_balances(typing.who, typing.state)
        return {
            "roll": moves,
            "move": moves,
            "score": scores,
            "target": scores,
            "cost": [Offer(f"{pool.text}=", whole=False) for pool in pools],
        }.get(typing.kind)

    def usual_move(self, command: type[Command], state: State) -> str:
        return roll_under.usual_move(command, state)

    def rolled_under(self, command: type[Command], what: str, state: State) -> str | None:
        move = roll_under.roll_under(command, what, state)
        return None if move is None else move.under

    def boxes(
        self,
        command: type[Command],
        values: Mapping[str, Sequence[str]],
        scope: Scope,
        words: Words,
    ) -> Boxes | None:
        is_move = issubclass(command, MoveDefinition)
        return MoveBoxes(values, scope, words, is_new=command is AddMove) if is_move else None


def _scores_and_balances(who: Subject | None, state: State) -> list[Offer]:
    """Return what a roll can read, each with the value that it would use.

    A pool hides the score of its name, which is only its maximum.
    """
    names = [definition.name for definition in state.defined_pools()]
    hidden = set(map(plain, names))
    scores = [offer for offer in score_offers(who, "score") if plain(offer.text) not in hidden]
    return [*scores, *(Offer(name, str(who.pool(name)) if who else "") for name in names)]


def _told(judged: Judged, entry: Entry, phraser: Phraser) -> Iterator[str]:
    words, summed = phraser.words, sum_of(entry, judged.subject, _RULE)
    dice = dice_shown(entry, judged.subject)
    total = phraser.addition(summed.terms) if summed else figure(judged.total)
    for target in entry.all(TargetSet):
        value = (
            phraser.addition(target.terms)
            if isinstance(target, TargetRead)
            else figure(target.value)
        )
        total = words(f"free.against.{_way(target)}", sum=total, value=value)
    if dice or (summed and summed.total):
        case = "no-dice" if not dice else "of-move" if entry.all(Attempted)[0].move else ""
        yield phraser.say(judged, case, dice=dice, sum=total)
    if judged.success is not None:
        yield phraser.say(judged, "success" if judged.success else "failure")
    if judged.band:
        yield phraser.say(judged, "result")


def _way(target: TargetSet) -> str:
    return "under" if target.under else "vs"


def _chance(totals: Counter[int], holds: Callable[[int], bool]) -> Fraction:
    return Fraction(sum(ways for total, ways in totals.items() if holds(total)), totals.total())


def _is_of(family: str, key: str) -> bool:
    return key.partition(":")[0] == family


def _clauses(family: str, given: Mapping[str, Score], words: Words) -> Iterator[str]:
    if family == "band":
        bands = (Band.read(f"{totals}={label}") for totals, label in given.items())
        yield from (_band(band, words) for band in sorted(bands, key=lambda band: band.ends))
        return
    for name, value in given.items():
        label, _, pool = name.rpartition("=")
        label = words(f"free.verdict.{label}") if label in VERDICTS else label
        yield words(f"free.clause.{family}", value=value, label=label, own=pool)


def _band(band: Band, words: Words) -> str:
    ends = {end: figure(n) for end, n in (("low", band.low), ("high", band.high)) if n is not None}
    case = "one" if band.ends[0] == band.ends[1] else "-".join(ends) or "any"
    return words(f"free.totals.{case}", label=band.label, **ends)


TELLER = FreeTeller()
