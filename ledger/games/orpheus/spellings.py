"""The French, English and short names under which an Orpheus sheet may hold each score."""

from ledger.games.common.scores import score_key
from ledger.model.names import plain
from ledger.model.state import Subject

# No `Con` or `Med`: they would as well be Constitution or Médecine.
SPELLINGS = {
    "Force": ("Strength", "For", "Str"),
    "Dextérité": ("Dexterity", "Dex", "Dext"),
    "Vigueur": ("Stamina", "Vig", "Sta", "Stam"),
    "Astuce": ("Wits", "Ast", "Wit"),
    "Perception": ("Per", "Perc"),
    "Conscience": ("Awareness", "Consc"),
    "Athlétisme": ("Athletics", "Ath", "Athl"),
    "Bagarre": ("Brawl", "Bag"),
    "Mêlée": ("Mêl",),
    "Arme à Feu": (
        *("Armes à Feu", "Arme-à-Feu", "Armes-à-Feu", "Arme_à_Feu", "Armes_à_Feu"),
        *("Firearms", "Firearm", "AàF"),
    ),
    "Méditation": ("Médit",),
    "Volonté": ("Willpower",),
    "Rancœur": ("Spite",),
}
_MEANINGS = {plain(each): name for name, others in SPELLINGS.items() for each in (name, *others)}


def as_on_sheet(who: Subject, name: str) -> str:
    """Return the sheet's own name for a score, or else the rule's. Any other name is left as it is.

    A name that is on the sheet means itself, so `Per` beside `Perception` is another score.
    """
    meant = _MEANINGS.get(plain(name), name)
    keys = (score_key(who, each) for each in (name, meant, *SPELLINGS.get(meant, ())))
    return next(filter(None, keys), meant).removeprefix("score:")


def is_same_score(who: Subject, one: str, other: str) -> bool:
    """Return whether two names mean the same score on a character's sheet."""
    return plain(as_on_sheet(who, one)) == plain(as_on_sheet(who, other))
