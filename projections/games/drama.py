"""Tells Drama."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ledger.entries import Entry
from ledger.events import Event, Rolled
from ledger.rules.drama.combat import AttackResolved, CombatScoreFaced, DamageCounted, Defended
from ledger.rules.drama.death import RETURN, ReturnBought
from ledger.rules.drama.heroic import HeroicAnnounced, HeroicApplied, awaited_use
from ledger.rules.drama.points import TWISTED, PointsGiven, PointUsed
from ledger.rules.drama.rolls import BANDS, RollJudged
from ledger.rules.drama.sheet import DAMAGE, DEAD, DRAMA, HEROIC
from ledger.rules.drama.wounds import life_of
from ledger.state import Subject
from projections import odds
from projections.blocks import Line, Table
from projections.games.teller import Odds, Teller, itemised, sum_of, withheld_sum

if TYPE_CHECKING:
    from projections.voice import Voice


class DramaTeller(Teller):
    always_shown = (DRAMA, DAMAGE)
    term_rules = {
        "drama.fury": "drama.fury",
        **{f"drama.band-{band}": "drama.difficulty" for band in BANDS},
    }
    rules = {
        RollJudged: ("drama.roll", "drama.levels"),
        AttackResolved: ("drama.hit",),
        HeroicApplied: ("drama.heroic",),
        DamageCounted: ("drama.damage",),
        HeroicAnnounced: ("drama.heroic",),
        ReturnBought: ("drama.return",),
        PointsGiven: ("drama.award",),
    }

    def sentence(self, event: Event, entry: Entry, voice: "Voice") -> str:
        match event:
            case RollJudged():
                case = "success" if event.success else "failure"
                return voice.say(event, case, sum=_total(event, entry, voice))
            case Defended():
                return voice.say(event, sum=_total(event, entry, voice))
            case AttackResolved():
                if event.hit:
                    return voice.say(event, "hit")
                succeeded = all(roll.success for roll in entry.all(RollJudged))
                return voice.say(event, event.bar if succeeded and event.bar else "")
            case HeroicAnnounced():
                return voice.say(event, f"ahead-{event.use}" if event.ahead else event.use)
            case HeroicApplied():
                return voice.say(event, event.use)
            case PointUsed():
                return voice.say(event, f"{event.use}-denied" if event.denied else event.use)
            case PointsGiven():
                return voice.say(event, "awarded" if event.awarded else "")
        return voice.say(event)

    def working(self, event: Event, entry: Entry, voice: "Voice") -> Iterator[Line | Table]:
        match event:
            case HeroicAnnounced(ahead=True):
                return
            case RollJudged() | Defended():
                yield from withheld_sum(entry, event.subject, "drama.roll", voice)
            case DamageCounted():
                blow = voice.words(f"drama.blow.{event.type or 'other'}")
                yield Line(voice.say(event, "working", blow=blow))
                yield itemised(event.terms, voice)
                return
            case AttackResolved(hit=True) if not entry.all(DamageCounted):
                yield Line(voice.say(event, "withheld"), "quiet")
        yield from super().working(event, entry, voice)

    def rules_behind(self, event: Event) -> Sequence[str]:
        if isinstance(event, RollJudged) and not event.success:
            return ("drama.roll",)
        if isinstance(event, AttackResolved) and event.hit:
            return ("drama.hit", "drama.damage")
        return super().rules_behind(event)

    def odds(self, entry: Entry, voice: "Voice") -> Odds | None:
        faces = {rolled.slot: rolled.faces[0] for rolled in entry.all(Rolled)}
        judged = next(iter(entry.all(RollJudged)), None)
        if not judged or "dice" not in faces:
            return None
        threshold = judged.threshold
        attack = next(iter(entry.all(AttackResolved)), None)
        bars = [
            _spread(defence.total, faces.get("defence-dice")) for defence in entry.all(Defended)
        ]
        bars += [_spread(faced.score, None) for faced in entry.all(CombatScoreFaced)]
        if attack and attack.bar and not bars:
            return None  # the odds would give away an NPC's combat score
        chance = odds.chance(
            _spread(judged.total, faces["dice"]),
            bars[0] if bars else _spread(threshold - 1, None),
            lambda total, bar: total >= threshold and total > bar,
        )
        return Odds(chance, judged.subject, "hit" if attack else "success")

    def maximum(self, who: Subject, pool: str) -> int | None:
        return life_of(who) if pool == DAMAGE else None

    def status(self, who: Subject, status: str, voice: "Voice") -> str:
        if status == HEROIC and awaited_use(who) == "damage":
            return voice.words("drama.remark.heroic-damage")
        return super().status(who, status, voice)

    def remarks(self, who: Subject, voice: "Voice") -> Iterator[str]:
        if TWISTED in who.marks:
            yield voice.words("drama.remark.twisted")
        if RETURN in who.marks and DEAD in who.statuses:
            yield voice.words("drama.remark.return", when=who.marks[RETURN])

    def concern(self, event: Event) -> str | None:
        return "drama.concern.gain" if type(event) is PointsGiven and not event.awarded else None


def _total(roll: RollJudged | Defended, entry: Entry, voice: "Voice") -> str:
    summed = sum_of(entry, roll.subject, "drama.roll")
    return voice.addition(summed.terms) if summed else str(roll.total)


def _spread(total: int, face: int | None) -> odds.Spread:
    return odds.added(total - face, [odds.faces(10)]) if face else odds.added(total, [])


TELLER = DramaTeller()
