"""Turns the dice rolls of the free game, whose rules the GM defines, into sentences and odds."""

from collections.abc import Iterator, Mapping, Sequence

from ledger.engine.command import Command
from ledger.engine.entry import Entry
from ledger.engine.past import Scope
from ledger.games.common.formula_parts import total_of
from ledger.games.free.bands import Band, Natural, by_priority, in_order
from ledger.games.free.moves import TEXTS, VERDICTS, AddMove, Move, MoveDefinition
from ledger.games.free.rolls import Attempted, BandsRead, Judged, Roll, Taken, TargetRead, TargetSet
from ledger.model.events import Event, Rolled, Summed
from ledger.model.names import plain
from ledger.model.state import Score, State, Subject
from projections.games.common.formula_rolls import dice_shown, worths_of
from projections.games.free import roll_forms
from projections.games.free.doubts import cautions_about, doubts_about
from projections.games.free.move_boxes import MoveBoxes
from projections.games.free.odds import odds_of_roll
from projections.language.blocks import Line, Table
from projections.language.boxes import Boxes
from projections.language.catalogue import Words, figure
from projections.language.offers import Offer, Typing, score_offers
from projections.language.phraser import Phraser
from projections.language.teller import (
    Odds,
    RollShape,
    Teller,
    itemised,
    missing_scores,
    sum_of,
    withheld_sum,
)

_RULE = "free.roll"


class FreeTeller(Teller):
    """Describes the rolls of the free (GM-defined) game, and supplies its odds and forms."""

    rules = {Judged: (_RULE,)}
    actions = {"roll": "what terms vs under"}
    deeds = (Attempted,)

    def sentence(self, event: Event, entry: Entry, phraser: Phraser) -> str:
        match event:
            case Attempted():
                fallback = phraser.say(event, "no-dice") if event.no_dice else ""
                return f"{_attempt(event, entry, phraser)} {fallback}".strip()
            case TargetRead() | Taken():
                return missing_scores(event.subject, event.terms, phraser)
            case BandsRead():
                return missing_scores(event.subject, event.absent, phraser)
            case Judged():
                return " ".join(filter(None, _told(event, entry, phraser)))
        return phraser.say(event)

    def working(self, event: Event, entry: Entry, phraser: Phraser) -> Iterator[Line | Table]:
        match event:
            case Taken():
                yield Line(phraser.say(event, "working", total=figure(total_of(event.terms))))
                yield itemised(event.terms, phraser)
            case TargetSet():
                yield Line(phraser.words(f"free.target.{_way(event)}", value=figure(event.value)))
                if isinstance(event, TargetRead):
                    yield itemised(event.terms, phraser)
            case Judged():
                yield from withheld_sum(entry, event.subject, _RULE, phraser)
                attempt, words = entry.all(Attempted)[0], phraser.words
                bands = next((read.bands for read in entry.all(BandsRead)), attempt.bands)
                listed = [_band(band, words) for band in bands]
                if listed := listed + [_natural(each, words) for each in attempt.naturals]:
                    case = "natural" if event.natural else "band" if event.band else "no-band"
                    yield Line(phraser.say(event, case, total=figure(event.total)))
                    yield from (Line(text, indent=2) for text in listed)

    def rules_behind(self, event: Event) -> Sequence[str]:
        if isinstance(event, Attempted):
            used = {"move": event.move, "band": event.bands, "natural": event.naturals}
            return [f"free.{rule}" for rule, given in used.items() if given]
        return super().rules_behind(event)

    def odds(self, entry: Entry, phraser: Phraser) -> Odds | None:
        is_whole = bool(entry.all(Attempted)) and bool(entry.all(Judged))
        return odds_of_roll(_split(entry)[0]) if is_whole else None

    def doubts(self, entry: Entry, phraser: Phraser) -> Iterator[str]:
        return doubts_about(entry, phraser.words)

    def cautions(self, entry: Entry, phraser: Phraser) -> Iterator[str]:
        return cautions_about(entry, phraser.words)

    def worths(self, rolled: Rolled, entry: Entry) -> Sequence[str]:
        return worths_of(rolled, entry)

    def definition(self, sheet: Mapping[str, Score | None], phraser: Phraser) -> list[str]:
        words, said = phraser.words, list[str]()
        has_target = sheet.get("vs") or sheet.get("under")
        for family in (*TEXTS, "cost", "band", "natural", "then"):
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
        defined = map(Move.of, typing.state.in_play("move"))
        moves = [Offer(move.name, roll_forms.note_of(move, typing.who)) for move in defined]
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
        return roll_forms.usual_move(state) if command is Roll else ""

    def roll_shape(self, command: type[Command], what: str, state: State) -> RollShape | None:
        return roll_forms.shape_of(what, state) if command is Roll else None

    def missing_moves(self, who: Subject, state: State) -> Mapping[str, Mapping[str, list[str]]]:
        return roll_forms.missing_moves(who, state)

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


def _attempt(attempt: Attempted, entry: Entry, phraser: Phraser) -> str:
    """Return the sentence that opens a roll.

    With no description, a story has only the move and the scores to tell it by, so it has its own
    cases. They name no score that the reader may not see.
    """
    if entry.header.why.strip():
        return phraser.say(attempt) if attempt.move else ""
    sums = (
        each for each in _split(entry)[0].events if isinstance(each, Taken | TargetRead | Summed)
    )
    names = (term.name for each in sums for term in each.terms if term.origin == "score")
    scores = [name for name in dict.fromkeys(names) if plain(name) != plain(attempt.move)]
    if not attempt.move:
        return phraser.say(attempt, "scores", scores=scores) if scores else ""
    return phraser.say(attempt, "move-scores" if scores else "move", scores=scores)


def _told(judged: Judged, entry: Entry, phraser: Phraser) -> Iterator[str]:
    words, summed = phraser.words, sum_of(entry, judged.subject, _RULE)
    roll, aftermath = _split(entry)
    dice = dice_shown(roll, judged.subject)
    for taken in entry.all(Taken):
        yield phraser.say(taken, "sum", sum=phraser.addition(taken.terms))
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
    if judged.success is not None and not judged.natural:
        yield phraser.say(judged, "success" if judged.success else "failure")
    if judged.band:
        yield phraser.say(judged, "result")
    if dice := dice_shown(aftermath, judged.subject):
        sums = [phraser.addition(each.terms) for each in aftermath.all(Summed)]
        yield phraser.say(judged, "then-sum" if sums else "then", dice=dice, sums=sums)


def _split(entry: Entry) -> tuple[Entry, Entry]:
    """Return an entry's events up to its verdict, and those of the consequences."""
    ends = (place for place, event in enumerate(entry.events, 1) if isinstance(event, Judged))
    end = next(ends, len(entry.events))
    return entry._replace(events=entry.events[:end]), entry._replace(events=entry.events[end:])


def _way(target: TargetSet) -> str:
    return "under" if target.under else "vs"


def _is_of(family: str, key: str) -> bool:
    return key.partition(":")[0] == family


def _clauses(family: str, given: Mapping[str, Score], words: Words) -> Iterator[str]:
    pairs = [f"{key}={label}" for key, label in given.items()]
    if family == "band":
        yield from (_band(band, words) for band in in_order(map(Band.read, pairs)))
        return
    if family == "natural":
        yield from (_natural(each, words) for each in by_priority(map(Natural.read, pairs)))
        return
    for name, value in given.items():
        label, _, pool = name.rpartition("=")
        label = words(f"free.verdict.{label}") if label in VERDICTS else label
        key = f"free.clause.{family}"
        if family == "then" and isinstance(value, str):
            key, value = f"{key}_{'loss' if value[0] == '-' else 'gain'}", value[1:]
        yield words(key, value=value, label=label, own=pool)


def _band(band: Band, words: Words) -> str:
    given = {end: n for end, n in (("low", band.low), ("high", band.high)) if n is not None}
    ends = {end: figure(n) if isinstance(n, int) else n for end, n in given.items()}
    case = "one" if band.ends[0] == band.ends[1] else "-".join(ends) or "any"
    return words(f"free.totals.{case}", label=band.label, **ends)


def _natural(natural: Natural, words: Words) -> str:
    case = "faces" if natural.faces[1:] else "face"
    return words(f"free.totals.{case}", label=natural.label, faces=list(map(figure, natural.faces)))


TELLER = FreeTeller()
