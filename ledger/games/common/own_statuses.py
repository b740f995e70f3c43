"""The commands that set and remove free-form statuses, such as "poisoned", which no rule reads."""

from typing import Annotated

from ledger.engine.command import GroupCommand
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option
from ledger.engine.registry import game_for
from ledger.engine.values import LABEL, STATUS, choice
from ledger.games.common.own_pools import is_status_of
from ledger.games.common.spans import require_combat
from ledger.model.events import StatusSet
from ledger.model.names import find, plain
from ledger.model.refusals import Refused
from ledger.model.state import Subject

BY_HAND = "status.own"
_SPAN = choice({"round": "tour", "combat": "", "scene": "", "session": "seance"})


class SetStatus(GroupCommand):
    """The `mark` command, which gives a character a status of the GM's own."""

    topic = "command.table.mark.v1"
    french = "marquer"

    status: Annotated[str, Argument(LABEL)]
    until: Annotated[str, Option(_SPAN, "jusqua, duree")] = ""

    def decide_for(self, draft: Draft, who: Subject) -> None:
        of_pools = (status for pool in draft.own_pools() for status in (pool.empty, pool.full))
        alike = (
            known for known in (*who.statuses, *of_pools) if plain(known) == plain(self.status)
        )
        status = next(alike, self.status)
        _require_free(draft, who, status)
        if self.until == "combat":
            require_combat(draft)
        # Even if it is there already, as players may not know it.
        draft.emit(StatusSet(subject=who.id, status=status, rule=BY_HAND, until=self.until))


class LiftStatus(GroupCommand):
    """The `unmark` command, which removes a status of the GM's own from a character."""

    topic = "command.table.unmark.v1"
    french = "demarquer"

    status: Annotated[str, Argument(STATUS)]

    def decide_for(self, draft: Draft, who: Subject) -> None:
        _require_free(draft, who, self.status)
        if not who.statuses:
            raise Refused("status.absent", name=who.name, status=self.status)
        status = find(self.status, {held: held for held in sorted(who.statuses)}, "held-status")
        _require_free(draft, who, status)
        draft.lift_status(who, status, BY_HAND)


def _require_free(draft: Draft, who: Subject, status: str) -> None:
    game = game_for(draft, who.card.system)
    if is_status_of(game, status):
        facts = {"name": who.name, "text": status, "game": game.name, "last": draft.number - 1}
        raise Refused("status.ruled", **facts)
    for pool in draft.own_pools():
        if status in pool.statuses(who):
            raise Refused("status.ruled", "pool", name=who.name, text=status, own=pool.name)
