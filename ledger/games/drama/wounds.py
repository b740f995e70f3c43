"""Drama's wounds: taking and healing damage, and going down when it reaches the life points."""

from typing import Annotated

from ledger.engine.command import GroupCommand
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument
from ledger.engine.values import ALL, NUMBER, NUMBER_OR_ALL, require_amount
from ledger.games.drama.scores import CONSTITUTION, FORCE, known_score
from ledger.games.drama.sheet import DAMAGE, DOWN
from ledger.model.events import Confidential, Term
from ledger.model.state import Subject


class LifeCompared(Confidential):
    """The event that shows a character's damage and life points at the moment that it collapsed or
    got back up.
    """

    topic = "drama.life-compared.v1"
    damage: int
    life: int


class LifeUnknown(Confidential):
    """The event that a wounded character's life points are unknown, because its sheet lacks
    `scores`.
    """

    topic = "drama.life-unknown.v1"
    scores: tuple[str, ...]


class Hurt(GroupCommand):
    """The command that deals damage to a character outside an attack."""

    topic = "command.drama.hurt.v1"
    french = "blesser"
    amount: Annotated[int, Argument(NUMBER)]

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_amount(self.amount)
        wound(draft, who, self.amount, "drama.hurt")


class Heal(GroupCommand):
    """The command that removes damage from a character."""

    topic = "command.drama.heal.v1"
    french = "soigner"
    amount: Annotated[int, Argument(NUMBER_OR_ALL)]

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_amount(self.amount)
        amount = max(1, who.pool(DAMAGE)) if self.amount == ALL else self.amount
        heal(draft, who, amount, "drama.heal")


def life_of(who: Subject) -> int | None:
    """Return a character's life points, from the sheet or from Force and Constitution, or `None` if
    unknown.
    """
    if "life" in who.sheet:
        return who.number("life")
    terms = _life_terms(who)
    if any(term.origin == "absent" for term in terms):
        return None
    return 4 * sum(term.value for term in terms) + 10


def _life_terms(who: Subject) -> list[Term]:
    return [known_score(who, FORCE), known_score(who, CONSTITUTION)]


def wound(draft: Draft, who: Subject, damage: int, rule: str) -> None:
    """Add damage to a character, who goes down if it reaches the life points."""
    if damage:
        draft.gain(who, DAMAGE, damage, rule)
        settle(draft, who)
        if life_of(who) is None:
            lacking = tuple(term.name for term in _life_terms(who) if term.origin == "absent")
            draft.emit(LifeUnknown(subject=who.id, scores=lacking))


def heal(draft: Draft, who: Subject, amount: int, rule: str) -> None:
    """Remove damage from a character, who may then get up."""
    draft.lose(who, DAMAGE, amount, rule)
    settle(draft, who)


def settle(draft: Draft, who: Subject) -> None:
    """Set or lift the status `down`, by comparing a character's damage and life points."""
    life, damage = life_of(who), who.pool(DAMAGE)
    down = life is not None and damage >= life
    if down != (DOWN in who.statuses):
        if life is not None:
            draft.emit(LifeCompared(subject=who.id, damage=damage, life=life))
        draft.hold_status(who, DOWN, down, "drama.life")
