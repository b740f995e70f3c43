"""Orpheus's pools and house rules, questions about a character's sheet, and the checks that come
before an action.
"""

import re
from collections.abc import Iterator

from ledger.engine.draft import Draft
from ledger.engine.house_rule import HouseRule
from ledger.engine.values import read_name, read_number
from ledger.model import limits
from ledger.model.marks import Mark
from ledger.model.names import plain
from ledger.model.records import Model
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Score, Subject

VITALITE, VOLONTE, RANCOEUR, LEVEL = "vitalite", "volonte", "rancoeur", "rancoeur-level"
SOUILLURES, RANK, BASHING, LETHAL = "souillures", "rank", "bashing", "lethal"

TOP_LEVEL = 10
BOXES = 7
PLAYED = Mark("played", bool, lasts="scene")
"""The table's mark that someone has acted since the last scene ended."""

BOTCH = HouseRule(
    "botch", "echec-critique", "revised", {"revised": "revise", "classic": "classique"}
)
POINTS_PER_LEVEL = HouseRule(
    "points-per-level", "points-par-niveau", 10, range(1, limits.AMOUNT + 1)
)
MULTI_ACTION = HouseRule(
    "multi-action", "actions-multiples", "text", {"text": "texte", "published": "publie"}
)
OPPOSED_DAMAGE = HouseRule(
    "opposed-damage", "degats-opposes", "net-less-one", {"net-less-one": "net-moins-un", "net": ""}
)
BREAK_LEVELS = HouseRule("break-levels", "casser-niveaux", "off", {"off": "non", "on": "oui"})
HALVES = HouseRule("halves", "moities", "down", {"down": "inferieur", "up": "superieur"})
FAILED_RAPINE = HouseRule(
    "failed-rapine", "rapine-ratee", "rancoeur", {"rancoeur": "", "nothing": "rien"}
)
HOUSE_RULES = (
    BOTCH,
    POINTS_PER_LEVEL,
    MULTI_ACTION,
    OPPOSED_DAMAGE,
    BREAK_LEVELS,
    HALVES,
    FAILED_RAPINE,
)


class Felt(Model):
    """The wounds that hinder a character this round, when some are deferred to the next.

    That happens when the attacker has the same initiative.
    """

    boxes: int
    spared: tuple[str, ...] = ()
    """The statuses that those wounds brought, which do not bar it from acting yet."""


FELT = Mark("felt", Felt, lasts="round")

_MODIFIER = re.compile(r"(.+?)\s*([-+−–][0-9]+)")


def read_gauge(pool: str, text: str) -> dict[str, Score]:
    """Parse a balance and its maximum, such as `4/6`.

    With one number, Volonté (willpower) is full, and Vitalité (energy) has a maximum of at least
    10.
    """
    points, slash, most = (part.strip() for part in text.partition("/"))
    balance = read_number(points)
    usual = balance if pool == VOLONTE else max(10, balance)
    return {pool: balance, f"{pool}-max": read_number(most) if slash else usual}


def read_souillure(text: str) -> str:
    """Validate and normalise the score modifiers of a Souillure (ghostly deformity), such as
    `Force+2,Astuce-1`.
    """
    return ",".join(f"{score}{change:+}" for score, change in modifiers_in(text))


def modifiers_in(text: str) -> Iterator[tuple[str, int]]:
    """Parse a text such as `Force+2,Astuce-1`, and yield each score's name with its modifier."""
    for part in text.split(","):
        match = _MODIFIER.fullmatch(part.strip())
        if not match:
            raise BadUsage("orpheus.souillure", "notation", text=text)
        yield read_name(match[1]), read_number(match[2])


def maximum(who: Subject, pool: str) -> int | None:
    """Return the most that a character can have in a pool, or `None` if there is no limit."""
    if pool in (VITALITE, VOLONTE):
        return who.number(f"{pool}-max", 10)
    return {LEVEL: TOP_LEVEL, RANK: 5}.get(pool)


def check(who: Subject) -> None:
    """Refuse a sheet with a balance over its maximum, or with too many wounds."""
    for pool in (VITALITE, VOLONTE, LEVEL, RANK):
        balance, most = who.pool(pool), maximum(who, pool)
        if most is not None and balance > most:
            raise Refused("sheet.maximum", name=who.name, pool=pool, balance=balance, most=most)
    if wounds(who) > BOXES:
        raise Refused("orpheus.health", "boxes")


def wounds(who: Subject) -> int:
    """Return how many boxes of a character's health track are filled."""
    return who.pool(BASHING) + who.pool(LETHAL)


def felt_by(who: Subject) -> Felt:
    """Return the wounds that hinder a character this round."""
    return who.marked(FELT) or Felt(boxes=wounds(who))


def kind_of(who: Subject) -> str:
    """Return a character's kind: `ghost`, `living`, or one of the two that can leave their body,
    `glisseur` and `dormeur`.
    """
    return str(who.sheet.get("kind", "ghost"))


def can_project(who: Subject) -> bool:
    """Return whether a character is of a kind that can leave its body."""
    return kind_of(who) in ("glisseur", "dormeur")


def is_apparition(who: Subject) -> bool:
    """Return whether a character is a ghost, or is out of its body."""
    return kind_of(who) == "ghost" or "projected" in who.statuses


def uses_track(who: Subject) -> bool:
    """Return whether damage fills a character's health track, instead of draining its Vitalité
    (energy) as for a ghost.
    """
    return kind_of(who) == "glisseur" or not is_apparition(who)


def group_of(who: Subject) -> str:
    """Return the group of ghosts that a character belongs to, or its nature (personality type) if
    the sheet gives none.
    """
    return str(who.sheet.get("group") or who.sheet.get("nature", ""))


def alike(one: Score | None, other: Score | None) -> bool:
    """Return whether two sheet values are set and the same, ignoring case and accents."""
    return bool(one) and plain(str(one)) == plain(str(other or ""))


def unable(who: Subject) -> str | None:
    """Return the status that keeps a character from acting, such as `dead`, or `None`. Being a
    spectre stops only a PC.
    """
    barring = ("dead", "incapacitated") if who.card.npc else ("dead", "incapacitated", "spectre")
    held = who.statuses.keys() - felt_by(who).spared
    return next((status for status in barring if status in held), None)


def require_able(draft: Draft, who: Subject) -> None:
    """Forbid the command if the character cannot act.

    Every action passes here, so this also notes that play has begun.
    """
    if status := unable(who):
        draft.forbid("orpheus.unable", name=who.name, status=status)
    draft.mark(draft.table, PLAYED, True)


def checked_target(draft: Draft, who: Subject, key: int) -> Subject:
    """Return the character that `who` acts on, and forbid the command if `who` cannot act."""
    target = draft.target(key, of=who)
    require_able(draft, who)
    return target


def require_apparition(draft: Draft, who: Subject) -> None:
    """Forbid the command unless the character is a ghost or is out of its body."""
    if not is_apparition(who):
        draft.forbid("orpheus.projected", "" if can_project(who) else "living", name=who.name)


def require_same_group(draft: Draft, who: Subject, target: Subject) -> None:
    """Forbid the command unless the two characters are of the same group."""
    if not alike(group_of(who), group_of(target)):
        draft.forbid("orpheus.nature", name=who.name, target=target.name)
