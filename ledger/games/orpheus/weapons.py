"""Parses the weapons on an Orpheus sheet, such as `weapon:Couteau=3,lethal,melee`."""

from contextlib import suppress
from typing import Literal, NamedTuple, get_args

from ledger.engine.values import read_choice, read_number
from ledger.model.refusals import BadUsage
from ledger.model.state import Subject

Kind = Literal["unarmed", "melee", "thrown", "firearm"]
KINDS = {
    "unarmed": "mains-nues",
    "melee": "arme-blanche",
    "thrown": "jet, trait",
    "firearm": "feu, arme-a-feu",
}
_HARMS = {"lethal": "letal, letale, letaux", "bashing": "non-letal, non-letale, contondant"}
TRAITS = {**_HARMS, **KINDS, "ghostly": "spectral, spectrale"}


class Weapon(NamedTuple):
    """A weapon's base damage and kind, and whether it is lethal or ghostly."""

    damage: int = 0
    kind: Kind = "melee"
    lethal: bool = False
    ghostly: bool = False


def read_weapon(text: str) -> str:
    """Check a weapon's text, and return it as it is stored: in English, and in one order."""
    damage, *words = (part.strip() for part in text.split(","))
    with suppress(BadUsage):  # a word that is no trait, or a damage that is no number
        traits = {read_choice(word, TRAITS) for word in words}
        clash = any(len(traits & rivals.keys()) > 1 for rivals in (_HARMS, KINDS))
        if not clash and read_number(damage) >= 0:
            return ",".join([str(read_number(damage)), *(t for t in TRAITS if t in traits)])
    raise BadUsage("orpheus.attack", "notation", text=text)


def weapon_of(who: Subject, typed: str) -> tuple[str, Weapon]:
    """Return the sheet's name for the weapon that `typed` means, and the weapon."""
    name = who.find("weapon", typed)
    return name, weapon_in(str(who.named("weapon")[name]))


def weapon_in(stored: str) -> Weapon:
    """Parse a weapon's text as it is stored."""
    damage, *traits = stored.split(",")
    kind = next((kind for kind in get_args(Kind) if kind in traits), Weapon().kind)
    return Weapon(int(damage), kind, "lethal" in traits, "ghostly" in traits)
