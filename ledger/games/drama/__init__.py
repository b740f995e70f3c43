"""The game Drama (Cinematic Unisystem): rolls are a d10 plus two scores, and players spend Points
Drama (hero points) to bend the story.
"""

from ledger.engine.draft import Draft
from ledger.engine.game import Game, Key
from ledger.games.drama import combat, death, heroic, points, rolls, scores, weapons, wounds
from ledger.games.drama.layout import LAYOUT
from ledger.games.drama.sheet import (
    COMBAT_SCORE,
    DAMAGE,
    DEAD,
    DEBT,
    DOWN,
    DRAMA,
    FURIE,
    HEROIC,
    HOUSE_RULES,
    require_alive,
)
from ledger.model.marks import Span
from ledger.model.refusals import Refused
from ledger.model.state import Score, Subject


class Drama(Game):
    """The rules of the game Drama."""

    name = "drama"
    version = 2
    pools = {DRAMA: "", DEBT: "dette", DAMAGE: "degats"}
    steps = {DAMAGE: ("heal", "hurt"), DEBT: ()}
    statuses = {HEROIC: "heroique", FURIE: "furie, fury", DOWN: "a-terre", DEAD: "mort"}
    lasts = {HEROIC: "round", FURIE: "combat"}
    house_rules = HOUSE_RULES
    layout = LAYOUT
    keys = (
        Key("life", "vie"),
        Key(COMBAT_SCORE, "score-combat"),
        Key("armour", "armure, armor"),
        weapons.WEAPON,
    )
    mistaken = {
        "life": "pv, pdv, points de vie, hp, lp, life points",
        DRAMA: "pd, points drama, points de drama, dp, drama points",
    }
    commands = (
        rolls.Roll,
        combat.Initiative,
        combat.Attack,
        heroic.Heroic,
        points.Okay,
        points.Twist,
        points.Fury,
        wounds.Hurt,
        wounds.Heal,
        death.Die,
        death.Revive,
    )

    def opening(self, given: dict[str, Score]) -> dict[str, Score]:
        if given.get(DRAMA) and given.get(DEBT):
            raise Refused("drama.debt", "opening")
        return given

    def sheet_changed(self, draft: Draft, who: Subject) -> None:
        if who.number("life", 1) < 1:
            raise Refused("drama.life")
        scores.doubt_combat_score(draft, who)
        wounds.settle(draft, who)

    def spend(self, draft: Draft, who: Subject, pool: str, amount: int) -> None:
        _require_points(who, pool)
        require_alive(draft, who)
        super().spend(draft, who, pool, amount)

    def gain(self, draft: Draft, who: Subject, pool: str, amount: int, purpose: str) -> None:
        _require_points(who, pool)
        points.give(draft, who, amount, awarded=False)

    def lose(self, draft: Draft, who: Subject, pool: str, amount: int) -> None:
        _require_points(who, pool)
        super().lose(draft, who, pool, amount)

    def award(self, draft: Draft, who: Subject, amount: int) -> None:
        points.give(draft, who, amount, awarded=True)

    def ending(self, draft: Draft, span: Span) -> None:
        if span in ("episode", "season"):
            death.time_passes(draft, "episode" if span == "episode" else "season")


def _require_points(who: Subject, pool: str) -> None:
    if pool != DRAMA:
        raise Refused(f"drama.{pool}", name=who.name)


GAME = Drama()
