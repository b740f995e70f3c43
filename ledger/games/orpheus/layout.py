"""Declares Orpheus's character sheet."""

from ledger.engine.layout import NOTES, Field, Label, Layout, Listing, Parts, Section, score
from ledger.games.orpheus import sheet
from ledger.games.orpheus.spellings import SPELLINGS
from ledger.games.orpheus.weapons import weapon_in

_KINDS = {
    "ghost": Label("ghost", "fantôme"),
    "glisseur": Label.same("glisseur"),
    "dormeur": Label.same("dormeur"),
    "living": Label("living", "vivant"),
}
_HARMS = {"bashing": Label("bashing", "non létal"), "lethal": Label("lethal", "létal")}
_ATTACKS = {
    "melee": Label("melee", "mêlée"),
    "unarmed": Label("unarmed", "mains nues"),
    "thrown": Label("thrown", "lancer"),
    "firearm": Label("firearm", "arme à feu"),
}
_MATTERS = {"": Label("ordinary", "ordinaire"), "ghostly": Label("ghostly", "spectrale")}


def _scores(**english: str) -> list[Field]:
    """Return the fields of some scores, given each one's French name under its English one."""
    return [score(fr, en, SPELLINGS.get(fr, ())) for en, fr in english.items()]


def _gauge(pool: str, name: str) -> list[Field]:
    return [
        Field(pool, Label.same(name), "pool", maximum=f"{pool}-max"),
        Field(f"{pool}-max", Label(f"Maximum {name}", f"{name} maximale")),
    ]


def _split_weapon(stored: str) -> Parts:
    weapon = weapon_in(stored)
    harm = "lethal" if weapon.lethal else "bashing"
    matter = "ghostly" if weapon.ghostly else ""
    return Parts(
        {"damage": str(weapon.damage), "harm": harm, "kind": weapon.kind, "matter": matter}
    )


def _split_souillure(stored: str) -> Parts:
    return Parts({}, [{"score": name, "by": f"{by:+}"} for name, by in sheet.modifiers_in(stored)])


def _join_souillure(parts: Parts) -> str:
    return ",".join(f"{each['score']}{int(each['by']):+}" for each in parts.repeats)


_WEAPONS = Listing(
    "weapon",
    Label("Weapon", "Arme"),
    [
        Field("damage", Label("Damage", "Dégâts"), is_required=True),
        Field("harm", Label("Wounds", "Blessures"), "choice", _HARMS),
        Field("kind", Label("Attack", "Attaque"), "choice", _ATTACKS),
        Field("matter", Label("Matter", "Matière"), "choice", _MATTERS),
    ],
    _split_weapon,
    lambda parts: ",".join(filter(None, parts.texts.values())),
)
_SOUILLURES = Listing(
    "souillure",
    Label.same("Souillure"),
    (),
    _split_souillure,
    _join_souillure,
    repeated=[
        Field("score", Label("Score changed", "Score modifié"), "score", is_required=True),
        Field("by", Label("Modifier", "Modificateur"), "signed", is_required=True),
    ],
)

LAYOUT = Layout(
    [
        Section(
            Label("Identity", "Identité"),
            [
                Field("kind", Label("Kind", "Type"), "choice", _KINDS),
                Field("nature", Label.same("Nature"), "text"),
                Field("group", Label("Group", "Groupe"), "text"),
                Field("athanor", Label.same("Athanor"), "text"),
                Field(sheet.RANK, Label("Rank", "Rang"), "pool"),
            ],
        ),
        Section(
            Label("Pools", "Réserves"),
            [
                *_gauge(sheet.VITALITE, "Vitalité"),
                *_gauge(sheet.VOLONTE, "Volonté"),
                Field(sheet.LEVEL, Label("Level of Rancœur", "Niveau de Rancœur"), "pool"),
                Field(sheet.RANCOEUR, Label("Points of Rancœur", "Points de Rancœur"), "pool"),
            ],
        ),
        Section(
            Label("Attributes", "Attributs"),
            [
                *_scores(Strength="Force", Dexterity="Dextérité", Stamina="Vigueur"),
                *_scores(Charisma="Charisme", Manipulation="Manipulation", Appearance="Apparence"),
                *_scores(Perception="Perception", Intelligence="Intelligence", Wits="Astuce"),
            ],
        ),
        Section(
            Label("Skills", "Compétences"),
            [
                *_scores(Athletics="Athlétisme", Brawl="Bagarre", Melee="Mêlée"),
                *_scores(Firearms="Arme à Feu", Awareness="Conscience", Meditation="Méditation"),
            ],
            Listing("score", Label("Skill", "Compétence")),
        ),
        Section(
            Label.same("Souillures"),
            [
                Field(
                    sheet.SOUILLURES, Label("Number of Souillures", "Nombre de Souillures"), "pool"
                )
            ],
            _SOUILLURES,
        ),
        Section(
            Label.same("Combat"),
            [
                Field("armour", Label("Armour", "Armure")),
                Field(sheet.BASHING, Label("Bashing wounds", "Blessures non létales"), "pool"),
                Field(sheet.LETHAL, Label("Lethal wounds", "Blessures létales"), "pool"),
            ],
        ),
        Section(Label("Weapons", "Armes"), (), _WEAPONS),
        NOTES,
    ],
    for_npcs=["kind", sheet.VITALITE, sheet.VOLONTE, sheet.LEVEL, "armour", "weapon"],
)
