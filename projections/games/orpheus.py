"""Tells Orpheus."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from operator import gt
from typing import TYPE_CHECKING

from ledger.entries import Entry
from ledger.events import Event, Reported, Rolled, Term
from ledger.rules.orpheus.combat import (
    ActionsDeclared,
    Attacked,
    AttackResolved,
    DamageCounted,
    actions_of,
)
from ledger.rules.orpheus.effects import HorrorUnleashed, Manifested, scenes_bought
from ledger.rules.orpheus.energy import NIGHT_HOURS, BenefitUsed, Rested
from ledger.rules.orpheus.health import Softened, Wounded
from ledger.rules.orpheus.pools import SpectresDrawn
from ledger.rules.orpheus.powers import GroupDetected, PowerUsed
from ledger.rules.orpheus.rolls import MISERY, Counted, Judged
from ledger.rules.orpheus.scores import is_half_manifested, rounds_left, wound_penalty
from ledger.rules.orpheus.sheet import LEVEL, RANCOEUR, VITALITE, VOLONTE, maximum
from ledger.rules.orpheus.tapping import SouillureShown, Tapped, TapTested, rancoeur_from
from ledger.rules.orpheus.thefts import TheftTried, flow_of
from ledger.state import Subject
from projections import odds
from projections.blocks import Line, Table
from projections.games.teller import Odds, Teller, itemised, withheld_sum

if TYPE_CHECKING:
    from projections.voice import Voice

_GATE = "orpheus.gate"


class OrpheusTeller(Teller):
    always_shown = (VITALITE, VOLONTE, RANCOEUR, LEVEL)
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
        DamageCounted: ("orpheus.damage",),
        Tapped: ("orpheus.tap",),
        SouillureShown: ("orpheus.souillure",),
        Softened: ("orpheus.apparition",),
        Rested: ("orpheus.rest",),
        Manifested: ("orpheus.manifest",),
        HorrorUnleashed: ("orpheus.horror",),
    }

    def sentence(self, event: Event, entry: Entry, voice: "Voice") -> str:
        match event:
            case Counted():
                faces = " ".join(map(str, _faces(entry, event.slot)))
                case = "-".join(["none"] * (not faces) + ["bought"] * event.bought)
                rolls = voice.words(f"orpheus.rolls.{event.slot}", faces=faces)
                return voice.say(event, case, rolls=rolls)
            case Judged():
                return _verdict(event, entry, voice)
            case TapTested():
                faces = " ".join(map(str, _faces(entry, "tap-dice")))
                return voice.say(event, "" if event.gained else "none", faces=faces)
            case Tapped():
                names = [shown.name for shown in entry.all(SouillureShown)]
                return voice.say(event, "named" if names else event.use, name=names)
            case PowerUsed():
                alone = event.target is None and event.power in ("dead-eyes", "lifeline")
                return voice.say(event, f"{event.power}-alone" if alone else event.power)
            case GroupDetected():
                case = "same" if event.same_nature else "" if event.group else "none"
                return voice.say(event, case)
            case TheftTried():
                return voice.say(event, "siphon" if event.contact else "")
            case BenefitUsed():
                return voice.say(event, "named" if event.benefit else "")
            case Manifested():
                return voice.say(event, str(event.degree))
            case Attacked():
                return voice.say(event, "defended" if event.defence else "")
            case Wounded():
                return voice.say(event, "lethal" if event.lethal else "")
            case AttackResolved():
                kind = event.barrier or ("lethal" if event.lethal else "hit")
                return voice.say(event, kind if event.hit else "")
        return voice.say(event)

    def working(self, event: Event, entry: Entry, voice: "Voice") -> Iterator[Line | Table]:
        match event:
            case Counted():
                yield from withheld_sum(entry, event.subject, "orpheus.pool", voice)
                yield Line(_count(event, voice))
            case Judged():
                counts = {count.slot: count.successes for count in entry.all(Counted)}
                if event.other is not None and {"dice", "defence-dice"} <= counts.keys():
                    sides = {"mine": counts["dice"], "theirs": counts["defence-dice"]}
                    yield Line(voice.say(event, "working", **sides))
            case TapTested():
                yield Line(voice.say(event, "working"))
                yield itemised([_tested(face) for face in _faces(entry, "tap-dice")], voice)
            case Rested():
                case = "body" if event.in_body else "apparition"
                yield Line(voice.say(event, case, nights=event.hours // NIGHT_HOURS))
            case DamageCounted():
                yield Line(voice.say(event, "working"))
                yield itemised(event.terms, voice)
            case AttackResolved(hit=True, barrier=None) if not entry.all(DamageCounted):
                yield Line(voice.say(event, "withheld"), "quiet")

    def rules_behind(self, event: Event) -> Sequence[str]:
        if isinstance(event, AttackResolved) and event.hit:
            return ("orpheus.worlds",) if event.barrier else ("orpheus.damage",)
        if isinstance(event, Counted) and event.bought:
            return ("orpheus.roll", "orpheus.willpower")
        return super().rules_behind(event)

    def odds(self, entry: Entry, voice: "Voice") -> Odds | None:
        verdicts = entry.all(Judged)
        if not verdicts or entry.all(Reported):
            return None
        counts = {count.slot: count for count in entry.all(Counted)}
        chance = Fraction(1)
        for verdict in verdicts:
            mine = counts["will-dice" if verdict.rule == _GATE else "dice"]
            theirs = None if verdict.other is None else counts["defence-dice"]
            chance *= odds.chance(_spread(entry, mine), _spread(entry, theirs), gt)
        last = verdicts[-1]
        goal = {_GATE: "gate", "orpheus.attack": "hit"}.get(last.rule, "success")
        return Odds(chance, last.subject, goal)

    def maximum(self, who: Subject, pool: str) -> int | None:
        return maximum(who, pool) if f"{pool}-max" in who.sheet else None

    def status(self, who: Subject, status: str, voice: "Voice") -> str:
        label = self._label(who, status, voice)
        if scenes := scenes_bought(who, status):
            return voice.words("orpheus.remark.prolonged", effect=label, scenes=scenes)
        return label

    def _label(self, who: Subject, status: str, voice: "Voice") -> str:
        if status == "manifested" and is_half_manifested(who):
            return voice.words("orpheus.remark.partial")
        if status == "souillure" and (showing := rounds_left(who)):
            shown = (
                voice.words("orpheus.remark.showing", name=n, rounds=r) for n, r in showing.items()
            )
            return ", ".join(shown)
        if status == "siphoning" and (flow := flow_of(who)):
            return voice.words("orpheus.remark.flow", name=voice.name(flow.victim), left=flow.left)
        return super().status(who, status, voice)

    def remarks(self, who: Subject, voice: "Voice") -> Iterator[str]:
        for penalty in wound_penalty(who, []):
            yield voice.words("orpheus.remark.wounds", dice=-penalty.value)
        for key in sorted(key for key in who.marks if key.startswith(MISERY)):
            felt = voice.name(int(key.removeprefix(MISERY)))
            yield voice.words("orpheus.remark.misery", name=felt)
        declared, used = actions_of(who)
        if declared:
            yield voice.words("orpheus.remark.actions", used=used, declared=declared)
        elif used:
            yield voice.words("orpheus.remark.acted")


def _faces(entry: Entry, slot: str) -> tuple[int, ...]:
    return next((rolled.faces for rolled in entry.all(Rolled) if rolled.slot == slot), ())


def _tested(face: int) -> Term:
    gained = rancoeur_from(face)
    return Term(origin=f"orpheus.test-{gained}", name=f"d10 {face}", value=gained)


def _count(count: Counted, voice: "Voice") -> str:
    net = count.successes - count.bought
    cases = ["none" if not count.hits else "cancelled" if count.ones else "plain"]
    cases += ["purchase"] * count.bought + ["botch"] * count.botch
    return " ".join(voice.say(count, f"working-{case}", net=net) for case in cases)


def _verdict(event: Judged, entry: Entry, voice: "Voice") -> str:
    result = "botch" if event.botch else "success" if event.successes else "failure"
    if event.rule == _GATE:
        return voice.say(event, "gate" if event.successes else "gate-failed")
    if entry.all(Reported):
        return voice.say(event, "reported")
    if event.rule == "orpheus.attack" and not event.botch:
        return ""
    opposed = event.other is not None and not event.botch
    return voice.say(event, f"opposed-{result}" if opposed else result)


def _spread(entry: Entry, count: Counted | None) -> odds.Spread:
    """Of a pool's successes, which stop at 0 before Volonté adds its own."""
    if count is None:
        return odds.added(0, [])
    die = [-1 if face == 1 else int(face >= count.difficulty) for face in odds.faces(10)]
    spread = odds.Spread()
    for net, ways in odds.added(0, [die] * len(_faces(entry, count.slot))).items():
        spread[max(0, net) + count.bought] += ways
    return spread


TELLER = OrpheusTeller()
