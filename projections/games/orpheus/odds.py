"""Computes the chance that the rolls of an Orpheus entry had of succeeding."""

from fractions import Fraction
from operator import gt

from ledger.engine.entry import Entry
from ledger.games.orpheus.dice import Counted, Judged
from ledger.model.events import Reported, Rolled
from projections.games.common import odds
from projections.language.teller import Odds

GATE = "orpheus.gate"


def odds_of(entry: Entry) -> Odds | None:
    """Return the chance that all of an entry's rolls would succeed.

    It is `None` if there was no roll, or if a result was only reported.
    """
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
    return Odds(chance, last.subject, goal, succeeded=all(each.successes for each in verdicts))


def faces_in(entry: Entry, slot: str) -> tuple[int, ...]:
    """Return the faces of one of an entry's rolls. `slot` names the roll, as in `defence-dice`."""
    return next((rolled.faces for rolled in entry.all(Rolled) if rolled.slot == slot), ())


def _spread(entry: Entry, count: Counted | None) -> odds.Spread:
    """Return the distribution of a dice pool's successes.

    They stop at 0 before Volonté adds its own.
    """
    if count is None:
        return odds.added(0, [])
    die = [-1 if face == 1 else int(face >= count.difficulty) for face in odds.faces(10)]
    spread = odds.Spread()
    for net, ways in odds.added(0, [die] * len(faces_in(entry, count.slot))).items():
        spread[max(0, net) + count.bought] += ways
    return spread
