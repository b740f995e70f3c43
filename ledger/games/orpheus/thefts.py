"""Orpheus's two thefts between ghosts: Rapine steals energy at once, and Vol de Rancœur drains
spite round by round.
"""

from typing import Annotated, Literal

from ledger.engine.command import CharacterCommand
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option, ValueType
from ledger.engine.values import CHARACTER, choice, read_choice, spell_list
from ledger.games.common.spans import ensure_combat, in_combat
from ledger.games.orpheus import pools
from ledger.games.orpheus.actions import use_action
from ledger.games.orpheus.dice import USUAL_DIFFICULTY, Pool, afford, throw
from ledger.games.orpheus.rolls import Opposable
from ledger.games.orpheus.scores import rancoeur, rule_scores, volonte
from ledger.games.orpheus.sheet import (
    FAILED_RAPINE,
    LEVEL,
    RANCOEUR,
    VITALITE,
    VOLONTE,
    checked_target,
    require_able,
    require_apparition,
    require_same_group,
    unable,
)
from ledger.games.orpheus.tapping import (
    TapDice,
    Tapped,
    WillDice,
    has_gate,
    pass_gate,
    require_tap,
    roll_tap_test,
)
from ledger.model.events import Confidential, Event
from ledger.model.marks import Mark
from ledger.model.records import Model
from ledger.model.refusals import Refused
from ledger.model.state import Subject

Contact = Literal["gaze", "touch", "kiss"]
CONTACT = choice({"gaze": "regard", "touch": "toucher", "kiss": "baiser"})
_GAINS = {VOLONTE: "volonte, willpower", VITALITE: "vitalite, vitality"}
GAINS = ValueType(
    "choice",
    lambda text, _: tuple(read_choice(g.strip(), _GAINS) for g in text.split(",")),
    _GAINS,
    spell_list,
)
_DIFFICULTIES = {"gaze": 8, "touch": 7, "kiss": 6}
_YIELDS = {VOLONTE: 1, VITALITE: 2}
_TRIED_ESCAPE = Mark("escape", bool, lasts="round")
_TAKEN = Mark("siphoned", bool, lasts="round")


class TheftTried(Event):
    """The event that a ghost tried to steal points from another.

    With a `contact`, it drains spite (a Vol de Rancœur); without, it steals energy (a Rapine).
    """

    topic = "orpheus.theft-tried.v1"
    subject: int
    target: int
    contact: Contact | None = None


class EscapeTried(Event):
    """The event that a character tried to break free of a ghost that is draining its spite (a Vol
    de Rancœur).
    """

    topic = "orpheus.escape-tried.v1"
    subject: int
    other: int


class Overreached(Confidential):
    """The event that a ghost draining another's spite rolled more successes than its own level, and
    gains `penalty` points of spite.
    """

    topic = "orpheus.overreached.v1"
    successes: int
    level: int
    penalty: int


class FoundEmpty(Confidential):
    """The event that a victim had no point of Rancœur (spite) to steal, though it may have `levels`
    of it.
    """

    topic = "orpheus.found-empty.v1"
    levels: int


class FlowDelayed(Event):
    """The event that the draining of a victim's spite waits a round, as the thief has already taken
    this round's point.
    """

    topic = "orpheus.flow-delayed.v1"
    gm_only = True  # the earlier theft may be a secret, and this shows that points are left
    subject: int
    target: int


class Flow(Model):
    """The state of a Vol de Rancœur, in which a ghost drains a point of spite from a victim each
    round.

    `gains` lists the pool that each point feeds, and its last one repeats.
    """

    victim: int
    contact: Contact
    left: int
    gains: tuple[str, ...]


_SIPHON = Mark("siphon", Flow, lasts="combat")


class Rapine(Opposable):
    """The command that steals Vitalité (energy) from another ghost, by an opposed roll of Volonté
    (willpower).
    """

    topic = "command.orpheus.rapine.v1"
    target: Annotated[int, Argument(CHARACTER)]
    tap_dice: TapDice = None

    def decide_for(self, draft: Draft, who: Subject) -> None:
        victim = checked_target(draft, who, self.target)
        require_apparition(draft, who)
        require_same_group(draft, who, victim)
        pool = self.ready(who, volonte(who), USUAL_DIFFICULTY, *use_action(draft, who))
        resistance = self.opposing(victim, volonte(victim), USUAL_DIFFICULTY)

        draft.emit(TheftTried(subject=who.id, target=victim.id))
        successes = self.resolve(draft, pool, "orpheus.rapine", resistance).successes
        taken = pools.lose(draft, victim, VITALITE, successes, "orpheus.rapine", to=who.id)
        pools.gain(draft, who, VITALITE, taken, "orpheus.rapine", giver=victim.id)
        if who.pool(LEVEL):
            _roll_guilt(draft, who, failed=not successes)


def _roll_guilt(draft: Draft, who: Subject, failed: bool) -> None:
    """Roll for the Rancœur (spite) that a thief gains by attempting a Rapine."""
    if failed and draft.house_rule(FAILED_RAPINE) == "nothing":
        draft.hinge("orpheus.rapine", "orpheus.failed-rapine", shows=who)
        draft.thrown.add("tap-dice")  # faces typed before the result was known are no mistake
        return
    guilt = Pool(who, rancoeur(who), USUAL_DIFFICULTY, "tap-dice")
    gained = throw(draft, guilt, "orpheus.rapine").successes
    if gained and failed:
        draft.hinge("orpheus.rapine", "orpheus.failed-rapine")
    pools.gain(draft, who, RANCOEUR, gained, "orpheus.rapine")


class Siphon(Opposable):
    """The command that starts a Vol de Rancœur, in which a ghost drains a point of spite from a
    victim each round.
    """

    topic = "command.orpheus.siphon.v1"
    french = "siphonner, voler"
    target: Annotated[int, Argument(CHARACTER)]
    contact: Annotated[Contact, Option(CONTACT)]
    gains: Annotated[tuple[str, ...], Option(GAINS, "pour", name="for")]
    will_dice: WillDice = None
    gate_willpower: Annotated[bool, Flag("volonte-prealable")] = False
    tap_dice: TapDice = None

    def decide_for(self, draft: Draft, who: Subject) -> None:
        victim = checked_target(draft, who, self.target)
        require_apparition(draft, who)
        if flow_of(who):
            raise Refused("orpheus.siphon", "already", name=who.name)
        require_tap(draft, who, 1)
        pool = self.ready(who, volonte(who), _DIFFICULTIES[self.contact], *use_action(draft, who))
        resistance = self.opposing(victim, volonte(victim), 7)
        afford(draft, pool, resistance)
        if has_gate(who):
            draft.afford(who, VOLONTE, self.gate_willpower + self.willpower)
            if not pass_gate(draft, who, willpower=self.gate_willpower):
                return

        level = who.pool(LEVEL)
        if not in_combat(draft):
            ensure_combat(draft)
            use_action(draft, who)
        draft.emit(TheftTried(subject=who.id, target=victim.id, contact=self.contact))
        draft.emit(Tapped(subject=who.id, points=1, use="siphon"))
        roll_tap_test(draft, who, 1)
        successes = self.resolve(draft, pool, "orpheus.siphon", resistance).successes
        if successes and not pools.has_rancoeur(draft, victim):
            draft.emit(FoundEmpty(subject=victim.id, levels=victim.pool(LEVEL)))
            if victim.pool(LEVEL):
                draft.hinge("orpheus.level", "orpheus.break-levels", shows=victim)
        elif successes > level:
            penalty = 2 * (successes - level)
            draft.emit(
                Overreached(subject=who.id, successes=successes, level=level, penalty=penalty)
            )
            pools.gain(draft, who, RANCOEUR, penalty, "orpheus.siphon")
        flow = Flow(victim=victim.id, contact=self.contact, left=successes, gains=self.gains)
        _siphon_one_point(draft, who, flow)


class Escape(Opposable):
    """The command that rolls for a victim to break free of a ghost that is draining its spite (a
    Vol de Rancœur).
    """

    topic = "command.orpheus.escape.v1"
    french = "echapper, liberer"

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_able(draft, who)
        thieves = _thieves_of(draft, who)
        if not thieves:
            raise Refused("orpheus.escape", name=who.name)
        if who.has(_TRIED_ESCAPE):
            draft.forbid("orpheus.escape", "round", name=who.name)
        thief, flow = thieves[0]
        if flow.contact == "gaze":
            if self.defence_successes is not None:
                raise Refused("orpheus.escape", "gaze")
            pool, grip = self.ready(who, rule_scores(draft, who, "Astuce", "Conscience"), 5), None
        else:
            pool = self.ready(who, rule_scores(draft, who, "Force"), 7)
            grip = self.opposing(thief, rule_scores(draft, thief, "Force"), 7)

        draft.emit(EscapeTried(subject=who.id, other=thief.id))
        draft.mark(who, _TRIED_ESCAPE, True)
        if self.resolve(draft, pool, "orpheus.escape", grip).successes:
            end_siphon(draft, thief, "orpheus.escape")


class Release(CharacterCommand):
    """The command by which a ghost chooses to stop draining its victim's spite (a Vol
    de Rancœur).
    """

    topic = "command.orpheus.release.v1"
    french = "relacher, lacher"

    def decide_for(self, draft: Draft, who: Subject) -> None:
        if not flow_of(who):
            raise Refused("orpheus.siphon", "none", name=who.name)
        end_siphon(draft, who)


def flow_of(who: Subject) -> Flow | None:
    """Return the draining of a victim's spite (a Vol de Rancœur) that a character has under way, or
    `None`.
    """
    return who.marked(_SIPHON) if "siphoning" in who.statuses else None


def continue_siphons(draft: Draft) -> None:
    """At a new round, let each ghost that is draining a victim's spite take another point, or stop
    it if it cannot act.
    """
    for who in draft.busy("orpheus"):
        if flow := flow_of(who):
            if unable(who):
                end_siphon(draft, who)
            else:
                _siphon_one_point(draft, who, flow)


def end_siphon(draft: Draft, who: Subject, rule: str = "orpheus.siphon") -> None:
    """Stop a character from draining its victim's spite (a Vol de Rancœur), if it is doing so."""
    draft.lift_status(who, "siphoning", rule)
    draft.mark(who, _SIPHON, None)


def end_contacts(draft: Draft, who: Subject) -> None:
    """End every draining of spite (Vol de Rancœur) in which a character is the thief or
    the victim.
    """
    for thief in (who, *(thief for thief, _ in _thieves_of(draft, who))):
        end_siphon(draft, thief)


def _thieves_of(draft: Draft, victim: Subject) -> list[tuple[Subject, Flow]]:
    flows = ((who, flow_of(who)) for who in draft.busy("orpheus"))
    return [(who, flow) for who, flow in flows if flow and flow.victim == victim.id]


def _siphon_one_point(draft: Draft, who: Subject, flow: Flow) -> None:
    """Take this round's point of spite from the victim, and end the theft if none is left."""
    victim = draft.subject(flow.victim)
    taken = _TAKEN.about(victim.id)
    if flow.left and pools.has_rancoeur(draft, victim):
        if who.has(taken):
            draft.emit(FlowDelayed(subject=who.id, target=victim.id))
        else:
            gain, later = flow.gains[0], flow.gains[1:] or flow.gains
            pools.lose(draft, victim, RANCOEUR, 1, "orpheus.siphon", to=who.id)
            pools.gain(draft, who, gain, _YIELDS[gain], "orpheus.siphon", victim.id)
            draft.mark(who, taken, True)
            flow = flow.model_copy(update={"left": flow.left - 1, "gains": later})
    if flow.left and pools.has_rancoeur(draft, victim):
        draft.set_status(who, "siphoning", "orpheus.siphon", until="combat")
        draft.mark(who, _SIPHON, flow)
    else:
        end_siphon(draft, who)
