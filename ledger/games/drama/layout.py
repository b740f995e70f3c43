"""Declares Drama's character sheet."""

from ledger.engine.layout import NOTES, Field, Label, Layout, Listing, Parts, Section, score
from ledger.games.drama.scores import CONSTITUTION, DEXTERITY, FORCE
from ledger.games.drama.sheet import COMBAT_SCORE, DAMAGE, DEBT, DRAMA
from ledger.games.drama.weapons import weapon_in

_BLOWS = {
    "": Label.same("—"),
    "bash": Label("bash", "contondant"),
    "blade": Label("blade", "lame"),
    "bullet": Label("bullet", "balle"),
    **{f"x{times}": Label.same(f"×{times}") for times in range(1, 6)},
}


def _split_weapon(stored: str) -> Parts:
    weapon = weapon_in(stored)
    blow = f"x{weapon.times}" if weapon.times else weapon.type
    first, second = (*weapon.terms, "", "")[:2]
    return Parts({"damage": str(weapon.damage), "blow": blow, "first": first, "second": second})


def _join_weapon(parts: Parts) -> str:
    texts = parts.texts
    terms = "+".join(filter(None, (texts["first"], texts["second"])))
    return ",".join(filter(None, (texts["damage"], texts["blow"], terms)))


_WEAPONS = Listing(
    "weapon",
    Label("Weapon", "Arme"),
    [
        Field("damage", Label("Damage", "Dégâts"), is_required=True),
        Field("blow", Label("Blow", "Coup"), "choice", _BLOWS),
        Field("first", Label("Attribute", "Attribut"), "score"),
        Field("second", Label("Skill", "Compétence"), "score"),
    ],
    _split_weapon,
    _join_weapon,
)

LAYOUT = Layout(
    [
        Section(
            Label.same("Points"),
            [
                Field(DRAMA, Label.same("Points Drama"), "pool"),
                Field(DEBT, Label("Debt", "Dette"), "pool"),
            ],
        ),
        Section(
            Label("Attributes", "Attributs"),
            [
                score("Force", "Strength", FORCE),
                score("Dextérité", "Dexterity", DEXTERITY),
                score("Constitution", other_names=CONSTITUTION),
                score("Intelligence"),
                score("Perception"),
                score("Volonté", "Willpower"),
            ],
        ),
        Section(Label("Skills", "Compétences"), (), Listing("score", Label("Skill", "Compétence"))),
        Section(
            Label.same("Combat"),
            [
                Field("life", Label("Life points", "Points de vie")),
                Field(
                    COMBAT_SCORE,
                    Label("Combat score", "Score de combat"),
                    lookalikes=["Combat", "CS", "SC", "SdC"],
                ),
                Field("armour", Label("Armour", "Armure")),
                Field(DAMAGE, Label("Damage taken", "Dégâts subis"), "pool"),
            ],
        ),
        Section(Label("Weapons", "Armes"), (), _WEAPONS),
        NOTES,
    ],
    for_npcs=["life", COMBAT_SCORE, "armour", "score:Dextérité", "weapon"],
)
