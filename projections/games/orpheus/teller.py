"""Turns the events of the game Orpheus into sentences, explanations and odds."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from ledger.engine.entry import Entry
from ledger.games.orpheus.actions import ActionsDeclared, actions_of
from ledger.games.orpheus.combat import Attacked, AttackResolved
from ledger.games.orpheus.damage import DamageCounted
from ledger.games.orpheus.dice import Counted, Judged
from ledger.games.orpheus.effects import (
    HorrorUnleashed,
    Manifested,
    Prolonged,
    prolongable,
    scenes_bought,
)
from ledger.games.orpheus.energy import NIGHT_HOURS, BenefitUsed, Rested
from ledger.games.orpheus.health import Softened, Wounded, WoundsDeferred
from ledger.games.orpheus.levels import LevelDoubted
from ledger.games.orpheus.pools import SpectresDrawn
from ledger.games.orpheus.powers import GroupDetected, PowerUsed
from ledger.games.orpheus.rolls import MISERY
from ledger.games.orpheus.scores import is_half_manifested, rounds_left, wound_penalty
from ledger.games.orpheus.sheet import (
    FELT,
    LEVEL,
    RANCOEUR,
    RANK,
    SOUILLURES,
    VITALITE,
    VOLONTE,
    maximum,
)
from ledger.games.orpheus.tapping import SouillureShown, Tapped, TapTested, rancoeur_from
from ledger.games.orpheus.thefts import FoundEmpty, Overreached, TheftTried, flow_of
from ledger.model.events import Event, PoolMoved, Reported, Rolled, Term
from ledger.model.state import State, Subject
from projections.games.orpheus.odds import GATE, faces_in, odds_of
from projections.language.blocks import Line, Table
from projections.language.offers import Offer, Typing, score_offers
from projections.language.phraser import Phraser
from projections.language.teller import Odds, Teller, itemised, missing_scores, withheld_sum


class OrpheusTeller(Teller):
    """Describes the game Orpheus's events to users, and supplies its odds and form defaults."""

    actions = {
        "roll": "terms vs willpower",
        "attack": "against wielding weapon damage lethal defence willpower",
        "power": "power target",
        "horror": "horror cost tap",
        "rapine": "target willpower",
        "siphon": "target contact gains",
        "manifest": "degree",
        "tap": "points use name",
        "project": "end",
        "escape": "willpower",
        "hurt": "amount lethal",
        "heal": "amount lethal",
        "declare": "actions",
        "endure": "",
        "benefit": "benefit",
        "convert": "amount",
        "give": "target amount",
        "meditate": "",
        "rest": "hours",
    }
    rulings = ("hurt", "heal")
    deeds = (Attacked, PowerUsed, HorrorUnleashed, TheftTried, Manifested, Tapped, Judged)
    numbers = {
        "declare.actions": range(2, 6),
        "roll.vs": range(3, 11),
        "horror.cost": range(6),
        "horror.tap": range(1, 6),
        "manifest.degree": range(3),
        "attack.damage": range(1, 7),
        "rest.hours": range(4, 25, 4),
    }
    grave = ("dead",)
    always_shown = (VITALITE, VOLONTE, RANCOEUR, LEVEL)
    told_last = ("helpless",)
    implied = {"incapacitated": "dead"}
    term_rules = {
        "orpheus.wounds": "orpheus.health",
        "orpheus.halved": "orpheus.manifest",
        "orpheus.souillure": "orpheus.souillure",
        "orpheus.misery": "orpheus.misery",
        "orpheus.multi-action": "orpheus.action",
        "orpheus.glisseur": "orpheus.apparition",
    }
    rules = {
        Counted: ("orpheus.roll",),
        SpectresDrawn: ("orpheus.spectres",),
        ActionsDeclared: ("orpheus.action",),
        Tapped: ("orpheus.tap",),
        SouillureShown: ("orpheus.souillure",),
        Softened: ("orpheus.apparition",),
        WoundsDeferred: ("orpheus.initiative",),
        LevelDoubted: ("orpheus.level",),
        Rested: ("orpheus.rest",),
        Manifested: ("orpheus.manifest",),
        HorrorUnleashed: ("orpheus.horror",),
    }

    def sentence(self, event: Event, entry: Entry, phraser: Phraser) -> str:
        match event:
            case Counted():
                faces = " ".join(map(str, faces_in(entry, event.slot)))
                cases = {"none": not faces, "bought": event.bought}
                case = "-".join(name for name, holds in cases.items() if holds)
                rolls = phraser.words(f"orpheus.rolls.{event.slot}", faces=faces)
                return phraser.say(event, case, rolls=rolls)
            case Judged():
                return _verdict(event, entry, phraser)
            case TapTested():
                faces = " ".join(map(str, faces_in(entry, "tap-dice")))
                return phraser.say(event, "" if event.gained else "none", faces=faces)
            case Tapped():
                names = [shown.name for shown in entry.all(SouillureShown)]
                return phraser.say(event, "named" if names else event.use, name=names)
            case PowerUsed():
                alone = event.target is None and event.power in ("dead-eyes", "lifeline")
                return phraser.say(event, f"{event.power}-alone" if alone else event.power)
            case GroupDetected(same_nature=True):
                return phraser.say(event, "same")
            case GroupDetected():
                return phraser.say(event, "" if event.group else "none")
            case TheftTried():
                return phraser.say(event, "siphon" if event.contact else "")
            case BenefitUsed():
                return phraser.say(event, "named" if event.benefit else "")
            case Manifested():
                return phraser.say(event, str(event.degree))
            case Prolonged():
                family, _, name = event.status.partition(":")
                return phraser.say(event, family, name=name)
            case Attacked():
                return phraser.say(event, "defended" if event.defence else "")
            case DamageCounted():
                return missing_scores(event.subject, event.terms, phraser)
            case FoundEmpty():
                return phraser.say(event, "levels" if event.levels else "")
            case Wounded():
                return phraser.say(event, "lethal" if event.lethal else "")
            case AttackResolved(hit=True):
                harm = "lethal" if event.lethal else "hit"
                return phraser.say(event, event.barrier or (harm if event.damage else "harmless"))
        return phraser.say(event)

    def working(self, event: Event, entry: Entry, phraser: Phraser) -> Iterator[Line | Table]:
        match event:
            case Counted():
                yield from withheld_sum(entry, event.subject, "orpheus.pool", phraser)
                yield Line(_count(event, phraser))
            case Judged():
                if sides := _sides(event, entry):
                    yield Line(phraser.say(event, "working", **sides))
            case TapTested():
                faces = faces_in(entry, "tap-dice")
                yield Line(phraser.say(event, "working"))
                yield itemised([_tested(face, phraser) for face in faces], phraser)
            case Overreached():
                yield Line(phraser.say(event, "working", beyond=event.successes - event.level))
            case Rested():
                case = "body" if event.in_body else "apparition"
                yield Line(phraser.say(event, case, nights=event.hours // NIGHT_HOURS))
            case DamageCounted():
                yield Line(phraser.say(event, "working"))
                yield itemised(event.terms, phraser)
            case AttackResolved(hit=True, barrier=None) if not entry.all(DamageCounted):
                yield Line(phraser.say(event, "withheld"), "quiet")

    def rules_behind(self, event: Event) -> Sequence[str]:
        if isinstance(event, AttackResolved) and event.hit:
            return ("orpheus.worlds",) if event.barrier else ("orpheus.damage",)
        if isinstance(event, Counted) and event.bought:
            return ("orpheus.roll", "orpheus.willpower")
        if isinstance(event, DamageCounted):
            behind = (self.term_rules.get(term.origin) for term in event.terms)
            return ("orpheus.damage", *filter(None, behind))
        return super().rules_behind(event)

    def odds(self, entry: Entry, phraser: Phraser) -> Odds | None:
        return odds_of(entry)

    def is_turning_point(self, event: Event) -> bool:
        rises = isinstance(event, PoolMoved) and event.pool == LEVEL and event.change > 0
        return rises or super().is_turning_point(event)

    def worths(self, rolled: Rolled, entry: Entry) -> Sequence[str]:
        for count in entry.all(Counted):
            if count.slot == rolled.slot:
                return [_worth(face, count.difficulty) for face in rolled.faces]
        return ()

    def offers(self, typing: Typing) -> Sequence[Offer] | None:
        if typing.who and typing.kind == "score":
            rated = (Offer(name) for name in ("Volonté", "Rancœur"))
            return [*score_offers(typing.who, "score"), *rated]
        if not typing.who or typing.kind != "effect":
            return None
        return [Offer(n) for n in prolongable(typing.who) if ":" not in n and n != "manifested"]

    def maximum(self, who: Subject, pool: str) -> int | None:
        return maximum(who, pool) if f"{pool}-max" in who.sheet else None

    def usual_opening(self, balances: Mapping[str, int]) -> Mapping[str, int]:
        return {RANK: 1, SOUILLURES: balances.get(LEVEL, 0)}

    def departures(
        self, entry: Entry, state_before: Callable[[], State], phraser: Phraser
    ) -> Iterator[str]:
        """Warn if a character declares several actions after someone has acted this round."""
        for declared in entry.all(ActionsDeclared):
            cast = state_before().in_play("character")
            if acted := [who.name for who in cast if actions_of(who)[1]]:
                name = phraser.name(declared.subject)
                yield phraser.words("orpheus.concern.declare", name=name, others=acted)

    def status(self, who: Subject, status: str, phraser: Phraser) -> str:
        label = self._label(who, status, phraser)
        if scenes := scenes_bought(who, status):
            return phraser.words("orpheus.remark.prolonged", effect=label, scenes=scenes)
        return label

    def _label(self, who: Subject, status: str, phraser: Phraser) -> str:
        if status == "manifested" and is_half_manifested(who):
            return phraser.words("orpheus.remark.partial")
        if status == "souillure" and (showing := rounds_left(who)):
            shown = (
                phraser.words("orpheus.remark.showing", name=n, rounds=r)
                for n, r in showing.items()
            )
            return ", ".join(shown)
        if status == "siphoning" and (flow := flow_of(who)):
            return phraser.words(
                "orpheus.remark.flow", name=phraser.name(flow.victim), left=flow.left
            )
        return super().status(who, status, phraser)

    def other_conditions(self, who: Subject, phraser: Phraser) -> Iterator[str]:
        for penalty in wound_penalty(who, []):
            yield phraser.words("orpheus.remark.wounds", dice=-penalty.value)
        if who.has(FELT):
            yield phraser.words("orpheus.remark.deferred")
        for felt in who.marked_about(MISERY):
            yield phraser.words("orpheus.remark.misery", name=phraser.name(int(felt)))
        declared, used = actions_of(who)
        if declared:
            yield phraser.words("orpheus.remark.actions", used=used, declared=declared)
        elif used:
            yield phraser.words("orpheus.remark.acted")


def _worth(face: int, difficulty: int) -> str:
    if face == 1:
        return "cancels"
    return "succeeds" if face >= difficulty else "fails"


def _tested(face: int, phraser: Phraser) -> Term:
    gained = rancoeur_from(face)
    name = phraser.words("word.labelled", label="d10", text=face)
    return Term(origin=f"orpheus.test-{gained}", name=name, value=gained)


def _count(count: Counted, phraser: Phraser) -> str:
    net = count.successes - count.bought
    with_hits = "cancelled" if count.ones else "plain"
    cases = [with_hits if count.hits else "none"]
    cases += [case for case, holds in (("purchase", count.bought), ("botch", count.botch)) if holds]
    return " ".join(phraser.say(count, f"working-{case}", net=net) for case in cases)


def _reports(entry: Entry) -> dict[int, int]:
    return {report.subject: report.result for report in entry.all(Reported)}


def _sides(event: Judged, entry: Entry) -> dict[str, int]:
    """Return each side's own successes in an opposed roll, or nothing if it was not opposed."""
    slots = ("dice", "defence-dice")
    own = {c.subject: c.successes for c in entry.all(Counted) if c.slot in slots} | _reports(entry)
    if event.other is None or not {event.subject, event.other} <= own.keys():
        return {}
    return {"mine": own[event.subject], "theirs": own[event.other]}


def _verdict(event: Judged, entry: Entry, phraser: Phraser) -> str:
    if event.rule == GATE:
        return phraser.say(event, "gate" if event.successes else "gate-failed")
    reports = _reports(entry)
    said = [
        phraser.say(
            event,
            "reported-botch" if event.botch and key == event.subject else "reported",
            subject=phraser.mention(key),
            successes=successes,
        )
        for key, successes in reports.items()
    ]
    if event.subject not in reports or (_sides(event, entry) and not event.botch):
        said.append(_result(event, phraser))
    return " ".join(filter(None, said))


def _result(event: Judged, phraser: Phraser) -> str:
    if event.botch:
        result = "botch"
    elif event.rule == "orpheus.attack":
        return ""  # `AttackResolved` tells it
    else:
        result = "success" if event.successes else "failure"
    if event.other is not None:
        return phraser.say(event, f"opposed-{result}")
    return phraser.say(event, result)


TELLER = OrpheusTeller()
