"""The game Orpheus: pools of d10, and ghosts who run on Vitalité (energy), Volonté (willpower) and
Rancœur (spite).
"""

from ledger.engine.draft import Draft
from ledger.engine.game import Game, Key
from ledger.engine.values import read_choice, read_name
from ledger.games.orpheus import (
    actions,
    combat,
    effects,
    energy,
    health,
    levels,
    pools,
    powers,
    rolls,
    sheet,
    tapping,
    thefts,
    weapons,
)
from ledger.games.orpheus.layout import LAYOUT
from ledger.games.orpheus.sheet import (
    BASHING,
    LETHAL,
    LEVEL,
    RANCOEUR,
    RANK,
    SOUILLURES,
    VITALITE,
    VOLONTE,
)
from ledger.model.marks import Span
from ledger.model.refusals import Refused
from ledger.model.state import Score, Subject

_KINDS = {"ghost": "fantome", "glisseur": "", "dormeur": "", "living": "vivant"}


class Orpheus(Game):
    """The rules of the game Orpheus."""

    name = "orpheus"
    version = 3
    steps = {
        "rancoeur": ("lose", "gain"),
        "bashing": ("heal", "hurt"),
        "lethal": ("heal lethal", "hurt lethal"),
        **dict.fromkeys((LEVEL, SOUILLURES, RANK), ()),
    }
    pools = {
        VITALITE: "vitalite, vitality",
        VOLONTE: "volonte, willpower",
        RANCOEUR: "",
        LEVEL: "niveau, niveau-rancoeur",
        SOUILLURES: "",
        RANK: "rang",
        BASHING: "contondant, non-letal",
        LETHAL: "letal",
    }
    statuses = {
        "projected": "projete",
        "manifested": "manifeste",
        "incorporeal": "incorporel",
        "souillures": "",
        "souillure": "",
        "enduring": "endurance",
        "siphoning": "vol-de-rancoeur",
        "helpless": "sans-forces",
        "incapacitated": "hors-de-combat",
        "dead": "mort",
        "spectre": "",
        "horror:": "horreur",
    }
    lasts = {
        "manifested": "scene",
        "incorporeal": "scene",
        "souillures": "scene",
        "souillure": "scene",
        "horror:": "scene",
        "enduring": "round",
        "siphoning": "combat",
    }
    purposes = {"nature": "", "triumph": "triomphe", "memorial": "", "evil": "mal"}
    house_rules = sheet.HOUSE_RULES
    layout = LAYOUT
    keys = (
        Key("kind", "type, genre", lambda text: read_choice(text, _KINDS)),
        Key("nature", read=read_name),
        Key("group", "groupe", read_name),
        Key("athanor", read=read_name),
        Key("armour", "armure, armor"),
        Key("vitalite-max"),
        Key("volonte-max"),
        Key("souillure", read=sheet.read_souillure, family=True),
        Key(
            "weapon", "arme", weapons.read_weapon, family=True, or_score=True, parts=weapons.TRAITS
        ),
    )
    commands = (
        rolls.Roll,
        combat.Initiative,
        actions.Declare,
        combat.Attack,
        health.Hurt,
        health.Heal,
        effects.Project,
        effects.Horror,
        effects.Manifest,
        effects.Prolong,
        effects.Endure,
        energy.Benefit,
        energy.Give,
        energy.Convert,
        energy.Rest,
        energy.Meditate,
        tapping.Tap,
        powers.Power,
        powers.Sever,
        thefts.Rapine,
        thefts.Siphon,
        thefts.Escape,
        thefts.Release,
    )

    def read_pool(self, pool: str, text: str) -> dict[str, Score]:
        if pool in (VITALITE, VOLONTE):
            return sheet.read_gauge(pool, text)
        return super().read_pool(pool, text)

    def opening(self, given: dict[str, Score]) -> dict[str, Score]:
        return {SOUILLURES: given.get(LEVEL, 0), RANK: 1} | given

    def sheet_changed(self, draft: Draft, who: Subject) -> None:
        sheet.check(who)
        if who.id == draft.number:
            levels.doubt_level(draft, who)
            pools.raise_levels(draft, who)
        if not sheet.can_project(who):
            effects.return_to_body(draft, who, "orpheus.projected")
        pools.settle(draft, who)

    def retiring(self, draft: Draft, who: Subject) -> None:
        thefts.end_contacts(draft, who)

    def spend(self, draft: Draft, who: Subject, pool: str, amount: int) -> None:
        _require_no_wound(who, pool)
        if pool not in (VITALITE, VOLONTE):
            rule = "orpheus.tap" if pool == RANCOEUR else "orpheus.level"
            raise Refused(rule, "spend", name=who.name, pool=pool)
        pools.pay(draft, who, pool, amount, "pool.spend")

    def gain(self, draft: Draft, who: Subject, pool: str, amount: int, purpose: str) -> None:
        _require_no_wound(who, pool)
        if purpose:
            energy.earn(draft, who, pool, amount, purpose)
        else:
            pools.gain(draft, who, pool, amount, "pool.gain")

    def lose(self, draft: Draft, who: Subject, pool: str, amount: int) -> None:
        _require_no_wound(who, pool)
        pools.lose(draft, who, pool, amount, "pool.lose")

    def reconciled(self, draft: Draft, who: Subject, pool: str, former: int) -> None:
        if pool == LEVEL:
            levels.adjust_souillures(draft, who, former)

    def started(self, draft: Draft, span: Span) -> None:
        if span == "round":
            thefts.continue_siphons(draft)

    def ending(self, draft: Draft, span: Span) -> None:
        if span in ("round", "combat"):
            tapping.fade(draft, at_once=span == "combat")
        elif span == "scene":
            effects.outlast_scene(draft)


def _require_no_wound(who: Subject, pool: str) -> None:
    if pool in (BASHING, LETHAL):
        raise Refused("orpheus.health", name=who.name)


GAME = Orpheus()
