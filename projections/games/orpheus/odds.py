"""The chance, before the dice, that every roll of an entry came off."""

from fractions import Fraction
from operator import gt

from ledger.engine.entry import Entry
from ledger.games.orpheus.rolls import Counted, Judged
from ledger.model.events import Reported, Rolled
from projections.games.common import odds
from projections.language.teller import Odds

GATE = "orpheus.gate"


def odds_of(entry: Entry) -> Odds | None:
    verdicts = entry.all(Judged)
    if not verdicts or entry.all(Reported):
        return None
    counts = {count.slot: count for count in entry.all(Counted)}
    chance = Fraction(1)
    for verdict in verdicts:
        mine = counts["will-dice" if verdict.rule == GATE else "dice"]
        theirs = None if verdict.other is None else counts["defence-dice"]
        chance *= odds.chance(_spread(entry, mine), _spread(entry, theirs), gt)
    last = verdicts[-1]
    goal = {GATE: "gate", "orpheus.attack": "hit"}.get(last.rule, "success")
    return Odds(chance, last.subject, goal)


def faces_in(entry: Entry, slot: str) -> tuple[int, ...]:
    return next((rolled.faces for rolled in entry.all(Rolled) if rolled.slot == slot), ())


def _spread(entry: Entry, count: Counted | None) -> odds.Spread:
    """Of a pool's successes, which stop at 0 before Volonté adds its own."""
    if count is None:
        return odds.added(0, [])
    die = [-1 if face == 1 else int(face >= count.difficulty) for face in odds.faces(10)]
    spread = odds.Spread()
    for net, ways in odds.added(0, [die] * len(faces_in(entry, count.slot))).items():
        spread[max(0, net) + count.bought] += ways
    return spread
