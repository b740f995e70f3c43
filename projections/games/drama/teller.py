"""Turns the events of the game Drama into sentences, explanations and odds."""

from collections.abc import Callable, Iterator, Sequence

from ledger.engine.entry import Entry
from ledger.games.drama.combat import Attacked, AttackResolved, DamageCounted
from ledger.games.drama.death import RETURN, ReturnBought
from ledger.games.drama.defence import CombatScoreFaced, Defended
from ledger.games.drama.dice import RollJudged
from ledger.games.drama.heroic import HeroicAnnounced, HeroicApplied, awaited_use
from ledger.games.drama.points import TWISTED, PointsGiven, PointUsed
from ledger.games.drama.rolls import BANDS, OppositionResolved
from ledger.games.drama.sheet import DAMAGE, DEAD, DEBT, DOWN, DRAMA, HEROIC
from ledger.games.drama.weapons import WeaponUsed
from ledger.games.drama.wounds import LifeCompared, LifeUnknown, life_of
from ledger.model.events import Event, Reported, Rolled, StatusLifted
from ledger.model.names import plain
from ledger.model.state import State, Subject
from projections.games.common import odds
from projections.language.blocks import Line, Table
from projections.language.phraser import Phraser
from projections.language.teller import (
    Odds,
    Teller,
    itemised,
    possible_die,
    total_shown,
    withheld_sum,
)

_HIGHEST_USUAL_SCORE = 5


class DramaTeller(Teller):
    """Describes the game Drama's events to users, and supplies its odds and form defaults."""

    grave = (DEAD,)
    owed = (DEBT,)
    always_shown = (DRAMA, DAMAGE)
    implied = {DOWN: DEAD}
    warned_hinges = ("drama.heroic-late", "drama.heroic-after")
    actions = {
        "roll": "first second difficulty heroic",
        "attack": "against weapon first second damage type heroic heroic_damage defence",
        "heroic": "damage",
        "okay": "",
        "twist": "",
        "fury": "",
        "revive": "when",
        "hurt": "amount",
        "heal": "amount",
        "die": "",
    }
    deeds = (Attacked, RollJudged, HeroicAnnounced)
    out_of_turn = (HeroicAnnounced,)
    rulings = ("hurt", "heal", "die")
    term_rules = {
        "drama.fury": "drama.fury",
        "drama.difficulty": "drama.difficulty",
        "drama.combat-score": "drama.combat-score",
        **{f"drama.band-{band}": "drama.difficulty" for band in BANDS},
    }
    rules = {
        RollJudged: ("drama.roll", "drama.levels"),
        AttackResolved: ("drama.hit",),
        OppositionResolved: ("drama.opposed",),
        WeaponUsed: ("drama.weapon",),
        LifeUnknown: ("drama.life",),
        HeroicApplied: ("drama.heroic",),
        DamageCounted: ("drama.damage",),
        HeroicAnnounced: ("drama.heroic",),
        ReturnBought: ("drama.return",),
        PointsGiven: ("drama.award",),
    }

    def sentence(self, event: Event, entry: Entry, phraser: Phraser) -> str:
        match event:
            case Attacked() if used := entry.all(WeaponUsed):
                return phraser.say(event, "with", weapon=used[0].name)
            case ReturnBought() if event.elapsed != "now" and event.when == "now":
                return phraser.say(event, event.elapsed)
            case OppositionResolved():
                if event.won:
                    return phraser.say(event, "won")
                return phraser.say(event, "held" if _roll_succeeded(entry) else "")
            case RollJudged():
                case = "success" if event.success else "failure"
                if entry.all(OppositionResolved):
                    case = "opposed"
                if entry.all(AttackResolved):
                    case += "-attack"
                return phraser.say(event, case, sum=_total(event, entry, phraser))
            case Defended():
                return phraser.say(event, sum=_total(event, entry, phraser))
            case AttackResolved():
                if event.hit:
                    return phraser.say(event, "hit" if event.damage else "harmless")
                return phraser.say(event, event.bar if _roll_succeeded(entry) and event.bar else "")
            case HeroicAnnounced():
                return phraser.say(event, f"ahead-{event.use}" if event.ahead else event.use)
            case HeroicApplied():
                return phraser.say(event, event.use)
            case PointUsed():
                return phraser.say(event, f"{event.use}-denied" if event.denied else event.use)
            case PointsGiven(awarded=True):
                alike = [e.subject for e in entry.all(PointsGiven) if e.amount == event.amount]
                key = "drama.event.points-given_awarded"
                return phraser.say_of_all(key, alike, event.subject, amount=event.amount)
        return phraser.say(event)

    def working(self, event: Event, entry: Entry, phraser: Phraser) -> Iterator[Line | Table]:
        match event:
            case HeroicAnnounced(ahead=True):
                return
            case CombatScoreFaced() if entry.all(Defended):
                yield Line(phraser.say(event, "floor"))
                return
            case Defended() if entry.all(OppositionResolved):
                yield from withheld_sum(entry, event.subject, "drama.roll", phraser)
                yield Line(phraser.say(event, "opposed"))
                return
            case RollJudged() | Defended():
                yield from withheld_sum(entry, event.subject, "drama.roll", phraser)
            case DamageCounted():
                blow = phraser.words(f"drama.blow.{event.type or 'other'}")
                yield Line(
                    phraser.say(event, "apart" if event.unmultiplied else "working", blow=blow)
                )
                yield itemised(event.terms, phraser)
                return
            case LifeCompared():
                standing = "up" if event.damage else "unhurt"
                yield Line(phraser.say(event, "down" if event.damage >= event.life else standing))
            case AttackResolved(hit=True) if not entry.all(DamageCounted):
                yield Line(phraser.say(event, "withheld"), "quiet")
        yield from super().working(event, entry, phraser)

    def rules_behind(self, event: Event) -> Sequence[str]:
        if isinstance(event, RollJudged) and not event.success:
            return ("drama.roll",)
        if isinstance(event, AttackResolved) and event.hit:
            return ("drama.hit", "drama.damage")
        return super().rules_behind(event)

    def odds(self, entry: Entry, phraser: Phraser) -> Odds | None:
        faces = {rolled.slot: rolled.faces[0] for rolled in entry.all(Rolled)}
        judged = next(iter(entry.all(RollJudged)), None)
        if not judged or not faces or any(r.subject == judged.subject for r in entry.all(Reported)):
            return None
        attack = next(iter(entry.all(AttackResolved)), None)
        defence = next(iter(entry.all(Defended)), None)
        scores = [faced.score for faced in entry.all(CombatScoreFaced)]
        if attack and attack.bar and not scores:
            hidden = not phraser.view.shows_balances(attack.target)
            if not defence or (defence.floored and hidden):
                return None  # the odds would give away an NPC's combat score
        least = max([judged.threshold - 1, *scores])
        chance = odds.chance(
            _spread(judged.total, faces.get("dice")),
            _spread(defence.total, faces.get("defence-dice")) if defence else _spread(least, None),
            lambda total, bar: total > max(least, bar),
        )
        goal = "hit" if attack else "win" if defence else "success"
        succeeded = judged.total > max(least, defence.total if defence else least)
        return Odds(chance, judged.subject, goal, succeeded=succeeded)

    def maximum(self, who: Subject, pool: str) -> int | None:
        return life_of(who) if pool == DAMAGE else None

    def status(self, who: Subject, status: str, phraser: Phraser) -> str:
        if status == HEROIC and awaited_use(who) == "damage":
            return phraser.words("drama.remark.heroic-damage")
        return super().status(who, status, phraser)

    def other_conditions(self, who: Subject, phraser: Phraser) -> Iterator[str]:
        if who.has(TWISTED):
            yield phraser.words("drama.remark.twisted")
        if who.has(RETURN) and DEAD in who.statuses:
            yield phraser.words("drama.remark.return", when=who.marked(RETURN))

    def is_turning_point(self, event: Event) -> bool:
        returns = isinstance(event, StatusLifted) and event.status == DEAD
        twists = isinstance(event, PointUsed) and event.use == "twist" and not event.denied
        return (
            returns or twists or isinstance(event, ReturnBought) or super().is_turning_point(event)
        )

    def doubts(self, entry: Entry, phraser: Phraser) -> Iterator[str]:
        if (number := possible_die(entry)) and number > _HIGHEST_USUAL_SCORE:
            yield phraser.words("guess.was-drawn", number=number)

    def departures(
        self, entry: Entry, state_before: Callable[[], State], phraser: Phraser
    ) -> Iterator[str]:
        """Warn if one player buys two plot twists (Retournements) in the same session."""
        for twist in entry.all(PointUsed):
            if twist.use != "twist" or twist.denied:
                continue
            cast = state_before().subjects
            if not (player := _player_of(cast.get(twist.subject))):
                continue
            for number, earlier in _twists_before(entry, phraser):
                other = earlier.subject
                if other != twist.subject and plain(_player_of(cast.get(other))) == plain(player):
                    facts = {"player": player, "other": phraser.name(other), "entry": number}
                    yield phraser.words("drama.concern.twist", **facts)

    def concern(self, event: Event) -> str | None:
        return "drama.concern.gain" if type(event) is PointsGiven and not event.awarded else None


def _roll_succeeded(entry: Entry) -> bool:
    return all(roll.success for roll in entry.all(RollJudged))


def _player_of(who: Subject | None) -> str:
    return str(who.sheet.get("player", "")) if who else ""


def _twists_before(entry: Entry, phraser: Phraser) -> Iterator[tuple[int, PointUsed]]:
    """Yield the Retournements that were granted earlier in the entry's session, and still stand."""
    view = phraser.view
    session = view.outline.session_at(view.rank(entry))
    for number, twist, _ in view.events(PointUsed, where=("use", "twist")):
        stands = not twist.denied and number not in view.remarks.voided
        in_session = view.outline.session_at(view.remarks.rank(number)) == session
        if number < entry.number and stands and in_session:
            yield number, twist


def _total(roll: RollJudged | Defended, entry: Entry, phraser: Phraser) -> str:
    return total_shown(entry, roll.subject, "drama.roll", roll.total, phraser)


def _spread(total: int, face: int | None) -> odds.Spread:
    """Return the distribution of a total over the faces of its d10, if it had one."""
    return odds.added(total - face, [odds.faces(10)]) if face else odds.added(total, [])


TELLER = DramaTeller()
