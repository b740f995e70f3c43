"""Finds the names in a sheet's lists that likely belong elsewhere on the sheet."""

import re

from ledger.engine.fields import aliases
from ledger.engine.game import Game
from ledger.engine.layout import Field, Layout, Listing, Section
from ledger.games.common.sheets import COMMON_KEYS, meanings_in
from ledger.model.names import nearest, plain

_LINKS = ("a", "au", "aux", "d", "de", "des", "du", "en", "of", "and", "et")
"""After one of these, a list's word begins an ordinary name, as in `Arme à feu`."""
_SKILLS = ("arme blanche", "arme lourde", "arme legere")


def place_meant(
    name: str, listing: Listing, layout: Layout, game: Game, npc: bool
) -> Field | Section | None:
    """Return the field or the section in which a row's name was likely meant, or `None`."""
    for clause in re.split(r"[,;()]", name):
        first, second, *_ = *_words(clause), "", ""
        if second in _LINKS or f"{first} {second}" in _SKILLS:
            continue
        for section in layout.sections:
            other = section.listing
            if other and other is not listing and first in _names_of(other, game):
                return section
    is_a_score = "score" in (listing.family, listing.also)
    return _field_meant(name, layout, game, npc) if is_a_score else None


def _field_meant(name: str, layout: Layout, game: Game, npc: bool) -> Field | None:
    key = meanings_in(game).get(plain(name)) or game.key_mistaken_as(name)
    wanted, of_the_rules = " ".join(_words(name)), dict[str, Field]()
    for field in layout.fields():
        names = [*field.label, field.key.removeprefix("score:"), *field.other_names]
        spelt = {" ".join(_words(each)) for each in (*names, *(field.lookalikes if npc else ()))}
        if field.key == key or wanted in spelt:
            return field
        if not field.key.startswith("score:"):
            of_the_rules |= dict.fromkeys(spelt, field)
    near = nearest(wanted, of_the_rules, likeness=0.8)
    return of_the_rules[near[0]] if near else None


def _names_of(listing: Listing, game: Game) -> list[str]:
    if listing.family == "score":  # too common a word, as in `Score de combat`
        return []
    key = next(key for key in (*game.keys, *COMMON_KEYS) if key.name == listing.family)
    return [plain(name) for name in (key.name, *aliases(key.french), *listing.label)]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(name))
