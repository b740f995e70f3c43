"""Turns the GM's answers about some disputed entries into a dispute, its changes and a verdict."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ledger.engine.command import Command
from ledger.engine.entry import Grouped, Submitted
from ledger.engine.past import Scope
from ledger.engine.values import read_entry
from ledger.games.common.reassignment import actor_field
from ledger.games.common.rewordings import Rewording, settled_together
from ledger.history.rerun import line_in_force
from ledger.model.dice import TypedOnly
from ledger.model.events import Event
from ledger.model.refusals import BadUsage, Refused
from ledger.model.remarks import DISPUTED, DisputeOpened
from ledger.model.state import State, Subject
from ledger.notation.parser import as_value, commands_in
from ledger.notation.readings import strict_reading
from ledger.notation.tokens import tidy
from ledger.writing.batch import Batch
from projections.assist.actions import Values, actions_of, name_of, start, steps_of
from projections.assist.past_forms import REASON, PastForm, values_to_amend
from projections.audience.covers import CHANGING
from projections.language.catalogue import Words
from projections.reports.cast import cast_of, pools_held

ANSWERS = ("someone", "never", "otherwise", "missed", "stands", "mended")
"""What the GM can say of the entries. With the last two, the verdict comes with no change."""
_WITH_NEW_LINES = ("someone", "otherwise", "missed")
MOST_ENTRIES = 50
_NPCS_OFFERED = 15


class Contest(NamedTuple):
    """A complaint that a player sent from a phone, and that is not recorded yet."""

    entry: int
    by: str
    text: str
    submission_key: str


class Mended(NamedTuple):
    """The entry that the verdict is about, and the entries that made the changes."""

    entry: int
    changes: range


class Mending:
    """The form that settles a dispute, with its current values.

    `entries` are the ticked entries, and `wrong` is one of `ANSWERS`. `actor` is who it really was,
    or whose `action` was missed. `by` and `claim` are the complaint, and `reason` is the GM's.
    A `waiting` contest of a ticked entry is taken as the complaint, so that none need be typed.
    """

    def __init__(
        self, values: Values, scope: Scope, words: Words, waiting: Sequence[Contest] = ()
    ) -> None:
        self.values, self._scope, self._words = values, scope, words
        history = scope.history
        ticked = {history.require(read_entry(text)) for text in values.get("entries", ())}
        if not ticked:
            raise BadUsage("usage.missing", "field", label=words("mending.entries"))
        self.wrong = self.value("wrong")
        if self.wrong not in ANSWERS or len(ticked) > MOST_ENTRIES:
            raise Refused("web.missing")
        self.entries = sorted(ticked, key=history.remarks.rank)
        self.disputed = [n for n in self.entries if scope.state.table.has(DISPUTED.about(n))]
        """Those whose dispute is open. The verdict settles them all."""
        self.contests = [each for each in waiting if each.entry in ticked]
        """The verdict settles these too. They are recorded first, in this order."""
        self.as_played = self.wrong in _WITH_NEW_LINES and bool(self.value("as_played"))
        self.can_hide = self.wrong in ("someone", "never", "otherwise")
        self.hides = self.can_hide and bool(self.value("hide"))

    def value(self, field: str) -> str:
        """Return a field's last value, or `""`."""
        return tidy(next(reversed(self.values.get(field, ())), "")).strip()

    @property
    def needs_claim(self) -> bool:
        """Whether the GM must give a claim. Hiding an entry also hides the complaints about it."""
        return self.hides or not (self.disputed or self.contests)

    @cached_property
    def _then(self) -> State:
        history = self._scope.history
        return history.state_before(max(2, history.remarks.slot_of(self.entries[0])))

    def recorded_actor(self) -> int | None:
        """Return the character who acts in the first entry, if its line names one."""
        history = self._scope.history
        line = line_in_force(history, history.remarks.slot_of(self.entries[0]))
        field = line and actor_field(line)
        return vars(line)[field] if field else None

    def candidates(self) -> list[Subject]:
        """Return the characters to choose from: the PCs of that time, and its newest NPCs."""
        if self.wrong not in ("someone", "missed"):
            return []
        left_out = self.recorded_actor() if self.wrong == "someone" else None
        cast = [who for who in cast_of(self._then) if who.id != left_out]
        cast += self._then.in_play("table-pool") if self.wrong == "missed" else ()
        npcs = [who for who in cast if who.card.npc]
        return [who for who in cast if not who.card.npc] + npcs[-_NPCS_OFFERED:]

    @cached_property
    def actor(self) -> Subject | None:
        """The chosen character. A missed action is by default that of the register's owner."""
        default = self.value("who") or str(self.recorded_actor())
        key = self.value("actor") or (default if self.wrong == "missed" else "")
        holders = (*cast_of(self._then), *self._then.in_play("table-pool"))
        return next((who for who in holders if str(who.id) == key), None)

    @cached_property
    def forms(self) -> dict[str, PastForm]:
        """The forms of the new lines, each under the prefix that its fields have in the page."""
        starts: dict[str, tuple[str, Values]] = {}
        if self.wrong == "otherwise":
            for number in self.entries:
                if not (own := values_to_amend(number, self._scope, self._words)):
                    raise Refused("void.target", "remark", entry=number)
                starts[f"{number}/"] = "instead", own
        elif self.wrong == "missed" and self.actor:
            missed = {**self._missed_action(self.actor), "before": [str(self.entries[0])]}
            starts[f"{self.actor.id}/{missed['command'][0]}/"] = "before", missed
        return {prefix: self._form(prefix, *each) for prefix, each in starts.items()}

    def _missed_action(self, who: Subject) -> Values:
        """Return the starting values of the chosen action: by default, a gain of one point."""
        pools, pool = pools_held(who, self._then), self.value("pool")
        gain = steps_of(who, pool, self._then)[1:] if pool in pools else []
        actions = [*gain, *(start(command, who) for command in actions_of(who, self._then))]
        return next((a for a in actions if a["command"] == [self.value("action")]), actions[0])

    def actions(self) -> dict[str, type[Command]]:
        """Return the actions that the chosen character may have missed, by name."""
        if not self.actor or self.wrong != "missed":
            return {}
        return {name_of(command): command for command in actions_of(self.actor, self._then)}

    def _form(self, prefix: str, place: str, initial: Values) -> PastForm:
        """Build a form from its fields in the page, or from `initial` until the page has them."""
        sent = {f.removeprefix(prefix): v for f, v in self.values.items() if f.startswith(prefix)}
        unshown = "command", "actor", place, "secret", "by"
        fixed = {field: initial[field] for field in unshown if field in initial}
        values = {**(sent or initial), **fixed, "accept": ["on"], REASON: [self.value("reason")]}
        return PastForm(place, values, self._scope, self._words)

    def choices(self) -> list[object]:
        """Return all that decides what is recorded, but for the typed claim and reason."""
        lines = [form.own_line() for form in self.forms.values()]
        actor = self.actor and self.actor.id
        return [self.entries, self.wrong, actor, self.hides, self.as_played, lines, self.contests]

    def fill(self, batch: Batch, closing: Sequence[Event] = ()) -> Mended:
        """Add the dispute, the changes and the verdict to a batch. One `undo` takes all back."""
        first, settled = batch.history.last + 1, list(self.disputed)
        for each in self.contests:
            _open_dispute(each.entry, each.by, each.text, batch, Submitted(key=each.submission_key))
            settled += [] if each.entry in settled else [each.entry]
        if not (settled or self.hides):
            settled.append(self._open_typed_dispute(self.entries[0], batch))
        before = batch.history.last
        for change in self._changes(batch.scope):
            batch.enter(change, TypedOnly())
        changes = range(before + 1, batch.history.last + 1)
        if self.hides:  # players can only get a verdict on an entry that they still see
            public = (number for number in changes if not batch.history.is_secret(number))
            if (shown := next(public, None)) or not settled:
                settled.insert(0, self._open_typed_dispute(shown or self.entries[0], batch))
        verdict = "stands" if self.wrong == "stands" else "overturned"
        covers = sorted({*changes, *self._earlier_changes()}) if changes else []
        options = [*self._why(), *(["--covers", ",".join(map(str, covers))] if covers else [])]
        for number in settled:
            [settle] = _read(["dispute", "settle", str(number), verdict, *options], batch.scope)
            is_last = number == settled[-1]
            batch.enter(settle, TypedOnly(), [Grouped(first=first), *closing] if is_last else ())
            if not batch.history.is_secret(batch.history.last):  # players will read the reason
                self._required("reason")
        return Mended(settled[0], changes)

    def _required(self, field: str) -> str:
        if not (text := self.value(field)):
            raise BadUsage("usage.missing", "field", label=self._words(f"mending.{field}"))
        return text

    def _why(self) -> list[str]:
        return ["--why", as_value(reason)] if (reason := self.value("reason")) else []

    def _open_typed_dispute(self, number: int, batch: Batch) -> int:
        _open_dispute(number, self.value("by"), self._required("claim"), batch)
        return number

    def _changes(self, scope: Scope) -> Sequence[Command]:
        as_played = ["--as-played"] if self.as_played else []
        numbers, options = list(map(str, self.entries)), ["--accept", *as_played, *self._why()]
        if self.wrong in ("someone", "missed") and not self.actor:
            label = self._words(f"mending.actor-{self.wrong}")
            raise BadUsage("usage.missing", "field", label=label)
        changes: Sequence[Command]
        if self.wrong == "never":
            changes = _read(["void", *numbers, *options], scope)
        elif self.wrong == "someone" and self.actor:
            today = scope.state.subjects[self.actor.id]
            changes = _read(["reassign", *numbers, "--to", as_value(today.name), *options], scope)
        else:
            typed = ([*form.line(), *as_played] for form in self.forms.values())
            lines = (each for line in typed for each in _read(line, scope))
            rewordings = [line for line in lines if isinstance(line, Rewording)]
            changes = settled_together(rewordings, scope) if rewordings else []
        return [c.model_copy(update={"hide": True}) for c in changes] if self.hides else changes

    def _earlier_changes(self) -> list[int]:
        """Return the changes that were made to the disputed entries since their disputes opened."""
        found: list[int] = []
        for number in self.disputed:
            remarks = self._scope.history.remarks.on[number]
            opened = max(by for by, remark in remarks if isinstance(remark, DisputeOpened))
            found += (by for by, remark in remarks if by > opened and isinstance(remark, CHANGING))
        return found


def _open_dispute(number: int, by: str, claim: str, batch: Batch, *closing: Event) -> None:
    line = [
        "dispute",
        "open",
        str(number),
        as_value(claim),
        *(["--by", as_value(by)] if by else []),
    ]
    batch.enter_all(_read(line, batch.scope), TypedOnly(), closing)


def _read(line: Sequence[str], scope: Scope) -> list[Command]:
    return commands_in(strict_reading(line), scope)
