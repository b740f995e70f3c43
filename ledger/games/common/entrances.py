"""The command that brings on characters who were prepared in secret."""

from typing import Annotated, Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument
from ledger.engine.past import Scope
from ledger.engine.values import GROUP
from ledger.games.common.characters import show_to_players
from ledger.model.events import BroughtOn, Masked
from ledger.model.refusals import Refused
from ledger.model.state import ALIAS


class Enter(Command):
    """The command that makes characters known to players from here on.

    Unlike `reveal`, it leaves their earlier entries secret.
    """

    topic = "command.table.enter.v1"
    french = "entrer"
    amendable = False
    who: Annotated[tuple[int, ...], Argument(GROUP, many=True)]

    def resolved(self, scope: Scope) -> Self:
        """Leave out those whom players know already, so that a group can come on in waves."""
        if not (unknown := tuple(filter(scope.history.is_unknown, dict.fromkeys(self.who)))):
            raise Refused("secret.already", "known", name=scope.state.subjects[self.who[0]].name)
        return self.model_copy(update={"who": unknown})

    def decide(self, draft: Draft) -> None:
        for who in map(draft.character, self.who):
            card, alias = who.card, who.marked(ALIAS)
            draft.emit(
                BroughtOn(subject=who.id, **card._replace(name=alias or card.name)._asdict())
            )
            if alias:
                draft.emit(Masked(subject=who.id, name=card.name, alias=alias))
            if not card.npc:
                show_to_players(draft, who)
