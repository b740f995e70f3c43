"""Parses the weapons on a Drama sheet, such as `weapon:Hache=14,blade,Dextérité+Lame`: damage, kind
of blow, scores.
"""

import re
from typing import NamedTuple

from ledger.engine.draft import Draft
from ledger.engine.fields import spellings
from ledger.engine.game import Key
from ledger.engine.values import is_number, read_name, read_number
from ledger.model.events import Confidential
from ledger.model.names import nearest, plain
from ledger.model.refusals import BadUsage
from ledger.model.state import Subject

BLOWS = {"bash": "contondant", "blade": "lame, tranchant", "bullet": "balle"}
_BLOW_SPELT = dict(spellings(BLOWS))
_TIMES = re.compile(r"[x×]([1-9][0-9]*)", re.IGNORECASE)


class WeaponUsed(Confidential):
    """The event that an attack was made with a weapon from the sheet."""

    topic = "drama.weapon-used.v1"
    name: str


class Weapon(NamedTuple):
    """A weapon's damage, its kind of blow or multiplier, and the scores that it is rolled with."""

    damage: int = 0
    type: str = ""
    times: int | None = None
    terms: tuple[str, ...] = ()


def use_weapon(draft: Draft, who: Subject, typed: str) -> Weapon:
    """Return the weapon on a character's sheet that a name means, and record its use."""
    name = who.find("weapon", typed)
    draft.emit(WeaponUsed(subject=who.id, name=name))
    return weapon_in(str(who.named("weapon")[name]))


def weapon_in(text: str) -> Weapon:
    """Parse a weapon's text, as it is typed and stored."""
    damage, *parts = (part.strip() for part in text.split(","))
    mistake = BadUsage("drama.weapon", text=text)
    if not is_number(damage) or read_number(damage) < 0 or not all(parts):
        raise mistake
    weapon = Weapon(read_number(damage))
    # `Lame` is a skill as well as a blow: beside another blow or a multiplier, it is the skill.
    for part in sorted(parts, key=lambda part: (plain(part) == "lame", not part.islower())):
        blow, times = _BLOW_SPELT.get(plain(part), ""), _TIMES.fullmatch(part)
        if (blow or times) and not (weapon.type or weapon.times):
            weapon = weapon._replace(type=blow, times=read_number(times[1]) if times else None)
            continue
        terms = [term.strip() for term in part.split("+")]
        misspelt = part.islower() and nearest(part, _BLOW_SPELT, likeness=0.8)
        if times or misspelt or weapon.terms or len(terms) > 2 or not all(terms):
            raise mistake
        weapon = weapon._replace(terms=tuple(map(read_name, terms)))
    return weapon


def _checked(text: str) -> str:
    """Check a weapon's text, and return it in the GM's own words, as the sheet shows it."""
    weapon_in(text)
    return ",".join(part.strip() for part in text.split(","))


WEAPON = Key("weapon", "arme", _checked, family=True, or_score=True, parts=BLOWS)
