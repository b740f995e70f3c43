"""The commands that start and end sessions, scenes, combats, rounds and episodes, and `note`."""

from typing import Annotated, ClassVar, Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.past import Scope
from ledger.engine.registry import game_for
from ledger.engine.values import AWARD, DATE, GROUP, NUMBER, TEXT, require_amount
from ledger.games.common import spans
from ledger.model.clock import (
    ABSENT,
    ASIDE,
    AWAY,
    ROUND,
    SCENE,
    WHISPER,
    Ended,
    RoundStarted,
    SceneStarted,
    SessionStarted,
)
from ledger.model.events import Noted
from ledger.model.marks import Mark, Span
from ledger.model.refusals import Refused
from ledger.model.state import SESSION
from ledger.notation.forms import typed_number

_KEPT = Mark("kept", bool, lasts="scene")


class StartSession(Command):
    """The command that starts the next session of play."""

    topic = "command.table.session_start.v1"
    french = "seance debut, session debut, seance commencer, nouvelle seance, new session"
    implied = True
    title: Annotated[str, Argument(TEXT, joined=True)] = ""
    date: Annotated[str, Option(DATE)] = ""
    number: Annotated[int | None, Option(NUMBER, "numero")] = None
    absent: Annotated[tuple[int, ...], Option(GROUP, many=True)] = ()

    def resolved(self, scope: Scope) -> Self:
        if self.number is not None and self.number <= scope.state.session:
            raise Refused("clock.session", number=self.number, least=scope.state.session + 1)
        return self

    def decide(self, draft: Draft) -> None:
        absent = {key: draft.character(key) for key in self.absent}
        if draft.table.has(_KEPT):
            draft.mark(draft.table, _KEPT, None)
        else:
            spans.end_scene(draft)
        spans.lapse(draft, "session")
        number = max(draft.table.count(SESSION) + 1, typed_number(self) or 0)
        draft.emit(
            SessionStarted(number=number, title=self.title, date=self.date, absent=tuple(absent))
        )
        for who in absent.values():
            draft.mark(who, AWAY, True)
        draft.mark(draft.table, SESSION, number)
        spans.start(draft, "session")


class EndSession(Command):
    """The command that ends the session, and its scene unless `--keep-scene` is given."""

    topic = "command.table.session_end.v1"
    french = "seance fin, session fin, seance terminer"
    keep_scene: Annotated[bool, Flag("garder-scene")] = False

    def decide(self, draft: Draft) -> None:
        if self.keep_scene:
            draft.mark(draft.table, _KEPT, True)
        else:
            spans.end_scene(draft)
        draft.emit(Ended(span="session"))
        for who in draft.busy():  # the limits of a session last until the next one starts
            spans.lift_statuses(draft, who, "session")


class StartScene(Command):
    """The command that ends the current scene and starts a new one."""

    topic = "command.table.scene_start.v1"
    french = "scene debut, scene commencer, nouvelle scene, scene suivante, new scene, next scene"
    implied = True
    title: Annotated[str, Argument(TEXT, joined=True)] = ""
    absent: Annotated[tuple[int, ...], Option(GROUP, many=True)] = ()
    aside: Annotated[bool, Flag("aparte")] = False

    def decide(self, draft: Draft) -> None:
        absent = [draft.character(key) for key in dict.fromkeys(self.absent)]
        spans.end_scene(draft)
        draft.emit(SceneStarted(title=self.title, absent=tuple(who.id for who in absent)))
        draft.mark(draft.table, SCENE, self.title)
        draft.mark(draft.table, ASIDE, self.aside or None)
        if self.aside and self.whisper:
            draft.mark(draft.table, WHISPER, list(self.whisper))
        for who in absent:
            draft.mark(who, ABSENT, True)
        spans.start(draft, "scene")


class EndScene(Command):
    """The command that ends the current scene."""

    topic = "command.table.scene_end.v1"
    french = "scene fin, scene terminer"

    def decide(self, draft: Draft) -> None:
        spans.end_scene(draft, asked=True)


class StartCombat(Command):
    """The command that starts a combat, ending any that is under way."""

    topic = "command.table.combat_start.v1"
    french = "combat debut, combat commencer"

    def decide(self, draft: Draft) -> None:
        spans.end_combat(draft)
        spans.ensure_combat(draft)


class NextRound(Command):
    """The command that starts the next round of the combat."""

    topic = "command.table.round.v1"
    french = "tour, tour suivant, nouveau tour, round suivant, next round"

    def decide(self, draft: Draft) -> None:
        spans.require_combat(draft)
        spans.lapse(draft, "round")
        number = draft.table.count(ROUND) + 1
        draft.emit(RoundStarted(number=number))
        draft.mark(draft.table, ROUND, number)
        spans.start(draft, "round")


class EndCombat(Command):
    """The command that ends the combat."""

    topic = "command.table.combat_end.v1"
    french = "combat fin, combat terminer"

    def decide(self, draft: Draft) -> None:
        spans.require_combat(draft)
        spans.end_combat(draft)


class EndEpisode(Command):
    """The command that ends an episode, and gives out any awards."""

    topic = "command.table.episode_end.v1"
    french = "episode fin, episode terminer"
    ends: ClassVar[tuple[Span, ...]] = ("episode",)
    award: Annotated[tuple[tuple[int, int], ...], Option(AWARD, "recompense", many=True)] = ()

    def decide(self, draft: Draft) -> None:
        awards = [(draft.character(key), amount) for key, amount in self.award]
        draft.emit(Ended(span=self.ends[-1]))
        for who, amount in awards:
            require_amount(amount, least=0)
            game_for(draft, who.card.system).award(draft, who, amount)
        for span in self.ends:
            spans.lapse(draft, span)


class EndSeason(EndEpisode):
    """The command that ends a season, along with its last episode."""

    topic = "command.table.season_end.v1"
    french = "saison fin, saison terminer"
    ends = ("episode", "season")


class Note(Command):
    """The command that records a note in the GM's own words."""

    topic = "command.table.note.v1"
    french = "noter"
    text: Annotated[str, Argument(TEXT, joined=True)]

    def decide(self, draft: Draft) -> None:
        draft.emit(Noted(text=self.text))
