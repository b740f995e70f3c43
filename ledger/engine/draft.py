"""The `Draft` class: an entry being built, through which the rules read the state and
emit events.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from ledger.engine.command_record import CommandRecord
from ledger.engine.event_audience import audience_of
from ledger.engine.house_rule import HouseRule
from ledger.model import limits
from ledger.model.clock import aside_readers
from ledger.model.dealing import Dealer, Wanted
from ledger.model.dice import Dice, imports_of
from ledger.model.events import (
    Confidential,
    Event,
    FellShort,
    Gained,
    Hinged,
    Lost,
    Marked,
    Overridden,
    PoolMoved,
    Rolled,
    SheetChanged,
    Spent,
    StatusLifted,
    StatusSet,
    Summed,
    Term,
)
from ledger.model.marks import Mark, Span
from ledger.model.own_pools import OwnPool, is_table_pool
from ledger.model.readers import EVERYONE, Readers
from ledger.model.records import Audience
from ledger.model.refusals import Refused
from ledger.model.state import ALIAS, NOBODY, TABLE, Change, Score, State, Subject, SubjectKind

TABLE_RULES_VERSION = 3
"""The version of the rules that all games share. See `Game.version`."""
T = TypeVar("T")
_USED_BY = Mark("roll", int)


class Handful(NamedTuple):
    """A request to roll dice of one kind for one character: how many, with how many sides, and
    under which rule.
    """

    who: Subject
    size: int
    sides: int
    rule: str
    throws_again: Callable[[Sequence[int]], bool] | None = None
    """Tells, from the faces that a die has shown, whether it is thrown once more."""


class OfAnotherGame(Exception):
    """Raised when a command names a character of another game. `decide` makes it a refusal."""

    def __init__(self, who: Subject) -> None:
        self.who = who


class Draft:
    """An entry that is being built by the rules: its events so far, and the state that results from
    them.

    It works on copies of the characters, which each event updates at once, so a refusal changes
    nothing.
    """

    def __init__(self, state: State, command: CommandRecord, dice: Dice, number: int) -> None:
        self.command = command
        self.number = number
        self.events: list[Event] = []
        self.audiences: list[Audience] = []
        self.rules = {"table": TABLE_RULES_VERSION}
        self.quoted: Draft | None = None
        self.thrown: set[str] = set()
        self.dealers: dict[str, Dealer] = {}
        self.named: set[int] = set()
        """The definitions that the line names. If one is a secret, so is the entry."""
        self._state = state
        self.aside_before = aside_readers(state.table) if TABLE in state.subjects else EVERYONE
        """The readers of the aside in which the entry starts, or `EVERYONE` if there is none."""
        self.continued_whisper = frozenset[int]()
        """If the entry is a further step of an action that was whispered, its readers."""
        self._dice = dice
        self._copies: dict[int, Subject] = {}

    # Looking

    def subject(self, key: int) -> Subject:
        """Return a working copy of the character or other entity with this id. It is blank if the
        id is new.
        """
        subject = self._copies.get(key)
        if subject is None:
            known = self._state.subjects.get(key)
            subject = self._copies[key] = known.copy() if known else Subject(key)
        return subject

    @property
    def table(self) -> Subject:
        """The entity that holds what is campaign-wide, such as the house rules and the current
        round.
        """
        return self.subject(TABLE)

    @property
    def aside_after(self) -> Readers:
        """The same as `aside_before`, after the events so far."""
        return aside_readers(self.table) if TABLE in self._copies else self.aside_before

    def character(self, key: int) -> Subject:
        """Return the character with this id.

        Refuse one that is of another game, or no longer in play, as may happen when an amended
        history is rerun.
        """
        who = self.subject(key)
        if who.card.retired or who.card.kind != "character":
            raise Refused("name.unknown", "gone", entry=key)
        if self.command.game not in ("table", who.card.system):
            raise OfAnotherGame(who)
        return who

    def holder(self, key: int) -> Subject:
        """Return the character or the pool of the table with this id. Refuse one not in play."""
        who = self.subject(key)
        if not is_table_pool(who.card) or who.card.retired:
            return self.character(key)
        self.named.add(key)
        return who

    def target(self, key: int, of: Subject) -> Subject:
        """Return the character that `of` acts on. Refuse if they are the same."""
        if key == of.id:
            raise Refused("name.same", name=of.name)
        return self.character(key)

    def in_play(self, kind: SubjectKind = "character", system: str = "") -> Iterator[Subject]:
        """Yield the active characters, or entities of another `kind`, of one game if `system` is
        given.
        """
        for known in self._state.in_play(kind):
            subject = self.subject(known.id)
            if subject.card is not NOBODY and system in ("", subject.card.system):
                yield subject

    def busy(self, system: str = "") -> list[Subject]:
        """Return the characters that the end of a round, a scene or a session may change.

        Leaving out the others spares a copy of every NPC.
        """
        keys = sorted({*(who.id for who in self._state.busy()), *self._copies})
        cast = (self.subject(key) for key in keys if key in self._state.subjects)
        playing = (who for who in cast if who.card.kind == "character" and not who.card.retired)
        return [who for who in playing if system in ("", who.card.system)]

    def named_so(self, name: str) -> list[Subject]:
        """Return the characters in play who may have this name, or use it as an alias."""
        masked = (who for who in self._state.busy() if who.has(ALIAS))
        return [*filter(None, [self._state.named(name)]), *masked]

    def own_pools(self) -> list[OwnPool]:
        """Return the custom resource pools that the GM has defined, including any that this entry
        defines.
        """
        definitions = {each.id: each for each in self._state.defined_pools()} | self._copies
        pools = (d for _, d in sorted(definitions.items()) if d.card.kind == "pool")
        return [OwnPool.of(pool) for pool in pools if not pool.card.retired]

    def floor(self, who: Subject, pool: str) -> int:
        """Return the least that a balance can be: 0, unless the GM defined its pool otherwise."""
        if is_table_pool(who.card):
            return who.number("min")
        defined = (each for each in self._state.in_play("pool") if each.name == pool)
        return next((self._copies.get(each.id, each).number("min") for each in defined), 0)

    def spare(self, who: Subject, pool: str) -> int:
        """Return how much a balance can still fall."""
        return max(0, who.pool(pool) - self.floor(who, pool))

    def systems(self) -> list[str]:
        """Return the names of the games that the campaign used before this entry."""
        return self._state.systems()

    def house_rule(self, rule: HouseRule) -> Score:
        """Return the campaign's setting of a house rule."""
        value = self._state.table.sheet.get(rule.key, rule.default)
        if value not in rule.choices:
            raise Refused("file.newer", "topic", topic=f"{rule.key} {value}")
        return value

    # Guarding

    def forbid(self, rule: str, case: str = "", /, **facts: object) -> None:
        """Refuse the command for breaking a rule, unless the GM gave `--override`.

        For a rule that can never be lifted, raise `Refused` instead.
        """
        if not self.command.override:
            raise Refused(rule, case, overridable=True, **facts)
        lifted = Overridden(rule=rule, reason=self.command.override)
        if lifted not in self.events:
            self.emit(lifted)

    def afford(self, who: Subject, pool: str, cost: int) -> None:
        """Refuse the command if a character's balance is below `cost`, unless `--as-played` says to
        record it anyway.
        """
        if cost > self.spare(who, pool) and not self.command.as_played:
            balance, least = who.pool(pool), self.floor(who, pool)
            facts = {"pool": pool, "of_game": who.card.system, "balance": balance, "cost": cost}
            case = "table" if is_table_pool(who.card) else "floor" if least else ""
            facts |= {"least": least} if case else {}
            raise Refused("pool.short", case, name=who.name, **facts)

    # Writing

    def emit(
        self, event: Event, *, shows: Subject | None = None, from_secret: bool = False
    ) -> None:
        """Add an event to the entry, and apply it to the character or entity that it changes.

        `shows` and `from_secret` restrict who may see it, as `audience_of` explains.
        """
        if isinstance(event, Change):
            event.apply(self.subject(event.subject))
        if isinstance(event, Confidential):
            shows = self.subject(event.subject)
        self.events.append(event)
        self.audiences.append(audience_of(event, shows, from_secret))

    def quote(self, line: "Draft") -> None:
        """Copy into this amendment the events, such as dice rolls, of the command that it puts in
        the past.

        Events that change the state are left out, since the amendment records its net effect
        separately.
        """
        self.quoted = line
        self.rules |= line.rules
        for event, audience in zip(line.events, line.audiences, strict=True):
            if not isinstance(event, Change):
                self.events.append(event)
                self.audiences.append(audience)

    def spend(self, who: Subject, pool: str, cost: int, rule: str, to: int | None = None) -> int:
        """Pay `cost` from a pool, and return what was paid.

        That is less than `cost` only with `--as-played`.
        """
        self.afford(who, pool, cost)
        paid = min(cost, self.spare(who, pool))
        if cost:
            self._move(Spent, who, pool, -paid, rule=rule, other=to)
        if paid < cost:
            self.emit(FellShort(subject=who.id, pool=pool, missing=cost - paid))
        return paid

    def gain(
        self,
        who: Subject,
        pool: str,
        amount: int,
        rule: str,
        *,
        cap: int | None = None,
        giver: int | None = None,
    ) -> int:
        """Add to a pool, up to `cap`, and return what was gained.

        A balance already over `cap` stays as it is.
        """
        gained = amount if cap is None else max(0, min(amount, cap - who.pool(pool)))
        if amount:
            self._move(Gained, who, pool, gained, rule=rule, other=giver, excess=amount - gained)
        return gained

    def lose(self, who: Subject, pool: str, amount: int, rule: str, to: int | None = None) -> int:
        """Take from a pool, down to its floor, and return what was lost."""
        lost = min(amount, self.spare(who, pool))
        if amount:
            self._move(Lost, who, pool, -lost, rule=rule, other=to, excess=amount - lost)
        return lost

    def _move(self, kind: type[PoolMoved], who: Subject, pool: str, by: int, **fields: Any) -> None:
        before = who.pool(pool)
        self.emit(kind(subject=who.id, pool=pool, before=before, after=before + by, **fields))

    def set_status(self, who: Subject, status: str, rule: str, until: str = "") -> None:
        """Give a character a status. It lasts until the end of the period `until`, such as `scene`,
        or until it is removed.
        """
        if who.statuses.get(status) != until:
            self.emit(StatusSet(subject=who.id, status=status, rule=rule, until=until))

    def lift_status(self, who: Subject, status: str, rule: str) -> None:
        """Remove a status from a character, if the character has it."""
        if status in who.statuses:
            self.emit(StatusLifted(subject=who.id, status=status, rule=rule))

    def hold_status(
        self, who: Subject, status: str, holds: bool, rule: str, until: str = ""
    ) -> None:
        """Set a status if `holds` is true, and lift it otherwise."""
        if holds:
            self.set_status(who, status, rule, until)
        else:
            self.lift_status(who, status, rule)

    def write_sheet(
        self, who: Subject, key: str, value: Score | None, copied: bool = False
    ) -> None:
        """Set a value on a sheet, or remove it with `None`.

        An unchanged value is written too, as players may not know it.
        """
        if value is not None or key in who.sheet:
            change = SheetChanged(subject=who.id, key=key, after=value)
            self.emit(change, from_secret=copied or value is None)

    def mark(self, subject: Subject, mark: Mark[T], value: T | None) -> None:
        """Store a value that a rule needs to remember on a character or the campaign, or remove it
        with `None`.
        """
        before, after = subject.marks.get(mark.key), mark.stored(value)
        if before != after:
            self.emit(Marked(subject=subject.id, key=mark.key, before=before, after=after))

    def wipe_marks(self, subject: Subject, span: Span) -> None:
        """Remove the values that rules stored on an entity for one period of play, such as
        a round.
        """
        for key in sorted(key for key in subject.marks if key.startswith(f"{span}/")):
            self.emit(Marked(subject=subject.id, key=key, before=subject.marks[key], after=None))

    def add_up(self, who: Subject, terms: Sequence[Term], rule: str) -> int:
        """Add up a roll's dice, scores and modifiers, record the breakdown as an event, and return
        the total.
        """
        total = sum([term.value for term in terms])
        self.emit(Summed(subject=who.id, terms=tuple(terms), total=total, rule=rule))
        return total

    def hinge(self, rule: str, point: str, shows: Subject | None = None) -> None:
        """Record that the outcome depended on `point`: a house rule, or a ruling where the rule
        book is unclear.

        `shows` is the character whose balance the point gives away, if there is one.
        """
        self.emit(Hinged(rule=rule, point=point), shows=shows)

    # Rolling

    def roll(
        self, who: Subject, sides: int, count: int, rule: str, slot: str = "dice"
    ) -> list[int]:
        """Roll `count` dice for a character, and return their faces.

        `slot` names the option, such as `--dice`, in which the GM may have typed the faces.
        """
        return self.throw([Handful(who, count, sides, rule)], slot)[0]

    def throw(self, handfuls: Sequence[Handful], slot: str = "dice") -> list[list[int]]:
        """Roll several groups of dice, record each roll as an event, and return the faces of each
        group.

        They share, in order, any faces that the GM typed in the option named `slot`.
        """
        groups = self.throw_each(handfuls, slot)
        return [[face for run in runs for face in run] for runs in groups]

    def throw_each(
        self, handfuls: Sequence[Handful], slot: str = "dice", is_last: bool = True
    ) -> list[list[tuple[int, ...]]]:
        """Roll as `throw` does, and return the faces of each die of each group.

        Unless this `is_last`, the typed faces that are left go to the next call.
        """
        limits.require_within("dice", sum([each.size for each in handfuls]), limits.DICE)
        dice = [
            Wanted(who.id, sides, rule, place, again)
            for who, size, sides, rule, again in handfuls
            for place in range(1, size + 1)
        ]
        if is_first := slot not in self.dealers:
            if not dice:
                return [[] for _ in handfuls]
            self.thrown.add(slot)
            typed = vars(self.command).get(slot.replace("-", "_"))
            self.dealers[slot] = Dealer(self._dice, slot, typed)
        left = iter(self.dealers[slot].deal(dice, is_last))
        throw, groups = self.dealers[slot].throw, []
        for roll in imports_of(throw) if is_first else ():
            self._use_once(roll)
        for who, size, sides, rule, _ in handfuls:
            runs = list(islice(left, size))
            groups.append([tuple(face for face, _ in run) for run in runs])
            if share := [dealt for run in runs for dealt in run]:
                sources = tuple(throw.sources[place] for _, place in share if throw.sources)
                self.emit(
                    Rolled(
                        subject=who.id,
                        slot=slot,
                        sides=sides,
                        faces=tuple(face for face, _ in share),
                        origin=throw.origin,
                        rule=rule,
                        source=sources[0] if sources else throw.source,
                        sources=sources,
                    )
                )
        return groups

    def leave_dice(self) -> None:
        """Accept typed faces that go unused, because the action stopped before their roll."""
        self.thrown.update(self.command.throws())

    def _use_once(self, roll: int) -> None:
        used_by = _USED_BY.about(roll)
        if used := self.table.count(used_by):
            raise Refused("dice.used", roll=roll, entry=used)
        self.mark(self.table, used_by, self.number)
