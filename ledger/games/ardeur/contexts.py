"""Ardeur's contexts: features of the scene, such as darkness, that add a bonus to actions."""

from collections.abc import Iterable
from typing import Annotated

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, ValueType
from ledger.engine.values import LABEL, named, spell_character
from ledger.games.ardeur.sheet import ACTION_BEGAN, ARDEUR, TOOK_PART
from ledger.games.common.characters import require_free_name
from ledger.model.events import Event, Introduced, Withdrawn
from ledger.model.marks import Mark
from ledger.model.names import GM, find, is_gm
from ledger.model.state import TABLE, Subject

FREE_USE = Mark("free", bool)
"""On a context, about each creator that has not yet taken its free use."""
HOLDER = Mark("holder", bool)
"""On a context, about each character that a winner gave it to."""

CONTEXT = named("context")
CONTRIBUTOR = ValueType(
    "contributor",
    lambda text, scope: TABLE if is_gm(text) else scope.state.find(text).id,
    spell=lambda key, scope: GM if key == TABLE else spell_character(key, scope),
)
"""Where a rule lets the MJ stand among the characters, the table's id stands for the MJ."""


class ContextCreated(Event):
    """The event that a context (a feature of the scene that gives a bonus) was created.

    `holders` lost an exchange and had it imposed on them, so they cannot use it.
    """

    topic = "ardeur.context-created.v1"
    context: int
    score: int
    creators: tuple[int, ...]
    holders: tuple[int, ...] = ()

    def subjects(self) -> list[int]:
        return [self.context, *self.creators, *self.holders]


class AddContext(Command):
    """The command that creates a context (a feature of the scene that gives a bonus), for one point
    of ardeur from each contributor.
    """

    topic = "command.ardeur.context_add.v1"
    french = "contexte ajouter, contexte creer"
    name: Annotated[str, Argument(LABEL)]
    contributors: Annotated[tuple[int, ...], Argument(CONTRIBUTOR, many=True)]

    def decide(self, draft: Draft) -> None:
        payers = [draft.character(key) for key in self.contributors if key != TABLE]
        require_free_name(draft, self.name, "context")
        if draft.table.has(ACTION_BEGAN):
            draft.forbid("ardeur.context", "late")
        for key in set(self.contributors):
            if self.contributors.count(key) > 1:
                name = GM if key == TABLE else draft.subject(key).name
                draft.forbid("ardeur.context", "twice", name=name)

        create_context(draft, self.name, len(self.contributors), self.contributors)
        for who in payers:
            draft.spend(who, ARDEUR, 1, "ardeur.context")
            draft.mark(who, TOOK_PART, True)


class EndContext(Command):
    """The command that removes a context (a feature of the scene that gives a bonus) from play."""

    topic = "command.ardeur.context_end.v1"
    french = "contexte fin, contexte terminer"
    name: Annotated[str, Argument(CONTEXT)]

    def decide(self, draft: Draft) -> None:
        draft.emit(Withdrawn(subject=context_named(draft, self.name).id))


def context_named(draft: Draft, typed: str) -> Subject:
    """Look up by name an active context (a feature of the scene that gives a bonus), or refuse."""
    return find(typed, ((context.name, context) for context in draft.in_play("context")), "context")


def create_context(
    draft: Draft, name: str, score: int, creators: Iterable[int], holders: Iterable[int] = ()
) -> None:
    """Create a context (a feature of the scene that gives a bonus), which each creator may use once
    for free.
    """
    draft.emit(Introduced(subject=draft.number, kind="context", name=name, system="ardeur"))
    context = draft.subject(draft.number)
    created = ContextCreated(
        context=context.id, score=score, creators=tuple(creators), holders=tuple(holders)
    )
    draft.emit(created)
    draft.write_sheet(context, "score", score)
    for key in created.creators:
        draft.mark(context, FREE_USE.about(key), True)
    for key in created.holders:
        draft.mark(context, HOLDER.about(key), True)


def free_use(context: Subject, who: Subject) -> int | None:
    """Return the id of the creator whose one free use of a scene bonus `who` may take, or `None`.

    A character may take its own. An NPC may also take the GM's.
    """
    keys = (who.id, TABLE) if who.card.npc else (who.id,)
    return next((key for key in keys if context.has(FREE_USE.about(key))), None)
