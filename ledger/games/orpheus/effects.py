"""Orpheus's lasting effects: leaving one's body, appearing to the living, Horreurs (ghost powers),
and prolonging them.
"""

from typing import Annotated

from ledger.engine.command import CharacterCommand, GroupCommand
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.values import LABEL, NUMBER, named
from ledger.games.orpheus import pools
from ledger.games.orpheus.rolls import MISERY
from ledger.games.orpheus.scores import DEGREE
from ledger.games.orpheus.sheet import (
    PLAYED,
    VITALITE,
    VOLONTE,
    can_project,
    is_apparition,
    require_able,
    require_apparition,
)
from ledger.games.orpheus.tapping import Tapped, Tapping, require_tap, roll_tap_test
from ledger.games.orpheus.thefts import end_siphon
from ledger.model.clock import Ended
from ledger.model.events import Event
from ledger.model.marks import Mark
from ledger.model.names import find
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Subject

_PROLONGED = Mark("prolonged", int)


class HorrorUnleashed(Event):
    """The event that a character used a Horreur, one of a ghost's powers."""

    topic = "orpheus.horror-unleashed.v1"
    subject: int
    horror: str
    cost: int


class Manifested(Event):
    """The event that a ghost made itself perceptible to the living, to a `degree` from 0 to 2."""

    topic = "orpheus.manifested.v1"
    subject: int
    degree: int


class Prolonged(Event):
    """The event that a character paid to keep an effect for one more scene."""

    topic = "orpheus.prolonged.v1"
    subject: int
    status: str


class Project(GroupCommand):
    """The command that makes a character leave its body, or return to it with `--end`."""

    topic = "command.orpheus.project.v1"
    french = "projeter"
    end: Annotated[bool, Flag("fin")] = False

    def decide_for(self, draft: Draft, who: Subject) -> None:
        if not self.end:
            require_able(draft, who)
        if not can_project(who):
            raise Refused("orpheus.projected", "kind", name=who.name)
        if is_apparition(who) != self.end:
            raise Refused("orpheus.projected", "body" if self.end else "already", name=who.name)
        if self.end:
            return_to_body(draft, who, "orpheus.projected")
        else:
            draft.set_status(who, "projected", "orpheus.projected")
        pools.settle(draft, who)


def return_to_body(draft: Draft, who: Subject, rule: str) -> None:
    """Put a character back in its body, and end the effects that only a ghost can have."""
    draft.lift_status(who, "projected", rule)
    if is_apparition(who):
        return
    _end(draft, who, "manifested", rule)
    draft.lift_status(who, "incorporeal", rule)
    end_siphon(draft, who)
    for felt in who.marked_about(MISERY):
        draft.mark(who, MISERY.about(felt), None)


class Horror(Tapping):
    """The command that uses a Horreur (a ghost's power), paid for with Vitalité (energy) or by
    drawing on Rancœur (spite).
    """

    topic = "command.orpheus.horror.v1"
    french = "horreur"
    horror: Annotated[str, Argument(LABEL)]
    cost: Annotated[int, Argument(NUMBER)]
    tap: Annotated[int, Option(NUMBER, "puiser")] = 0

    def check_fields(self) -> None:
        if not self.tap and (
            self.willpower or self.mod or self.botch or self.successes is not None
        ):
            raise BadUsage("orpheus.roll", "none")

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_able(draft, who)
        if self.cost < 0:
            raise Refused("orpheus.horror", cost=self.cost)
        if self.cost > 5:
            draft.forbid("orpheus.horror", cost=self.cost)
        if self.tap > self.cost:
            raise Refused("orpheus.horror", "tap", cost=self.cost)
        if self.tap:
            require_tap(draft, who, self.tap)
        draft.afford(who, VITALITE, self.cost - self.tap)
        if self.tap and not self.passes(draft, who):
            return

        status = who.status_as_held(f"horror:{self.horror}")
        draft.emit(HorrorUnleashed(subject=who.id, horror=self.horror, cost=self.cost))
        pools.pay(draft, who, VITALITE, self.cost - self.tap, "orpheus.horror")
        _begin(draft, who, status, "orpheus.horror")
        if self.tap:
            draft.emit(Tapped(subject=who.id, points=self.tap, use="horror"))
            roll_tap_test(draft, who, self.tap)


class Manifest(CharacterCommand):
    """The command that spends Vitalité (energy) for a ghost to show itself to the living."""

    topic = "command.orpheus.manifest.v1"
    french = "manifester"
    degree: Annotated[int, Argument(NUMBER)]

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_able(draft, who)
        require_apparition(draft, who)
        if self.degree not in (0, 1, 2):
            raise Refused("orpheus.manifest")

        draft.emit(Manifested(subject=who.id, degree=self.degree))
        pools.pay(draft, who, VITALITE, self.degree, "orpheus.manifest")
        if self.degree:
            _begin(draft, who, "manifested", "orpheus.manifest")
            draft.mark(who, DEGREE, self.degree)
        else:
            _end(draft, who, "manifested", "orpheus.manifest")


class Prolong(CharacterCommand):
    """The command that spends a point of Volonté (willpower) to keep a ghost's power or visible
    form for one more scene.
    """

    topic = "command.orpheus.prolong.v1"
    french = "prolonger"
    effect: Annotated[str, Argument(named("effect"), joined=True)]

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_able(draft, who)
        effects = prolongable(who)
        try:
            status = find(self.effect, effects, "status")
        except Refused as refusal:
            if refusal.rule == "name.ambiguous":
                raise
            raise Refused("orpheus.prolong", name=who.name, effect=self.effect) from None

        draft.emit(Prolonged(subject=who.id, status=status))
        pools.pay(draft, who, VOLONTE, 1, "orpheus.prolong")
        draft.set_status(who, status, "orpheus.prolong")
        draft.mark(who, _PROLONGED.about(status), scenes_bought(who, status) + 1)


def prolongable(who: Subject) -> dict[str, str]:
    """Return the statuses that a character could prolong, by each name that they go by."""
    horrors = [status for status in who.statuses if status.startswith("horror:")]
    effects = {name: s for s in horrors for name in (s.removeprefix("horror:"), s)}
    if "manifested" in who.statuses:
        effects |= dict.fromkeys(("manifested", "manifestation"), "manifested")
    return effects


def scenes_bought(who: Subject, status: str) -> int:
    """Return for how many scenes after this one a status has been prolonged."""
    return who.count(_PROLONGED.about(status))


class Endure(CharacterCommand):
    """The command that spends a point of Volonté (willpower) to ignore penalties for a round."""

    topic = "command.orpheus.endure.v1"
    french = "endurer"

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_able(draft, who)
        pools.pay(draft, who, VOLONTE, 1, "orpheus.endure")
        draft.set_status(who, "enduring", "orpheus.endure", until="round")


def outlast_scene(draft: Draft) -> None:
    """At a scene's end, count down each prolonged effect, and end those that have run out."""
    # The gap between `scene end` and `scene start` is no scene, unless someone played in it.
    is_scene = draft.table.has(PLAYED) or Ended(span="scene") in draft.events
    for who in draft.busy("orpheus"):
        if not who.has(_PROLONGED.about("manifested")):
            draft.mark(who, DEGREE, None)
        if not is_scene:
            continue
        for status in who.marked_about(_PROLONGED):
            if scenes := scenes_bought(who, status):
                draft.mark(who, _PROLONGED.about(status), scenes - 1)
            else:
                _end(draft, who, status, "clock.lapse")


def _begin(draft: Draft, who: Subject, status: str, rule: str) -> None:
    draft.set_status(who, status, rule, until="" if who.has(_PROLONGED.about(status)) else "scene")


def _end(draft: Draft, who: Subject, status: str, rule: str) -> None:
    draft.lift_status(who, status, rule)
    draft.mark(who, _PROLONGED.about(status), None)
    if status == "manifested":
        draft.mark(who, DEGREE, None)
