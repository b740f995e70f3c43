"""Tells Drama."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ledger.entries import Entry
from ledger.events import Event, Rolled
from ledger.rules.drama.combat import AttackResolved, CombatScoreFaced, DamageCounted, Defended
from ledger.rules.drama.death import RETURN, ReturnBought
from ledger.rules.drama.heroic import HeroicAnnounced
from ledger.rules.drama.points import PointsGiven, PointUsed
from ledger.rules.drama.rolls import BANDS, RollJudged
from ledger.rules.drama.sheet import DAMAGE, DEAD, DRAMA
from ledger.rules.drama.wounds import life_of
from ledger.state import Subject
from projections import odds
from projections.blocks import Line, Table
from projections.games.teller import Odds, Teller, itemised, sum_of

if TYPE_CHECKING:
    from projections.voice import Voice


class DramaTeller(Teller):
    always_shown = (DRAMA, DAMAGE)
    term_rules = {f"drama.band-{band}": "drama.difficulty" for band in BANDS} | {
        "drama.fury": "drama.fury"
    }
    rules = {
        RollJudged: ("drama.roll", "drama.levels"),
        AttackResolved: ("drama.hit",),
        DamageCounted: ("drama.damage",),
        HeroicAnnounced: ("drama.heroic",),
        ReturnBought: ("drama.return",),
        PointsGiven: ("drama.award",),
    }

    def sentence(self, event: Event, entry: Entry, voice: "Voice") -> str:
        match event:
            case RollJudged() | Defended():
                summed = sum_of(entry, event.subject, "drama.roll")
                case = (
                    "" if isinstance(event, Defended) else "success" if event.success else "failure"
                )
                return voice.say(
                    event, case, sum=voice.addition(summed.terms) if summed else event.total
                )
            case AttackResolved():
                succeeded = all(roll.success for roll in entry.all(RollJudged))
                return voice.say(event, "hit" if event.hit else (succeeded and event.bar) or "")
            case HeroicAnnounced():
                return voice.say(event, f"ahead-{event.use}" if event.ahead else "")
            case PointUsed():
                return voice.say(event, event.use + "-denied" * event.denied)
            case PointsGiven():
                return voice.say(event, "awarded" if event.awarded else "")
        return voice.say(event)

    def working(self, event: Event, entry: Entry, voice: "Voice") -> Iterator[Line | Table]:
        yield from super().working(event, entry, voice)
        if isinstance(event, DamageCounted):
            yield itemised(event.terms, voice)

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

    def remarks(self, who: Subject, voice: "Voice") -> Iterator[str]:
        if RETURN in who.marks and DEAD in who.statuses:
            yield voice.words("drama.remark.return", when=who.marks[RETURN])

    def concern(self, event: Event) -> str | None:
        return "drama.concern.gain" if type(event) is PointsGiven and not event.awarded else None


def _spread(total: int, face: int | None) -> odds.Spread:
    return odds.added(total - face, [odds.faces(10)]) if face else odds.added(total, [])


TELLER = DramaTeller()
