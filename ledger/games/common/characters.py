"""The commands that add, change, rename and retire characters."""

from collections.abc import Container, Sequence
from typing import Annotated, Self

from ledger.engine.command import CharacterCommand, Command, GroupCommand
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.past import Scope
from ledger.engine.registry import GAMES, game_for, game_named
from ledger.engine.values import CHARACTER, LABEL, NUMBER, PAIR, choice, read_name, require_amount
from ledger.games.common.own_balances import follow_maxima, maxima_of, open_pools
from ledger.games.common.own_pools import require_no_clash
from ledger.games.common.scores import score_key
from ledger.games.common.sheets import Pairs, is_own_maximum, read_own_balances, read_sheet
from ledger.games.common.spans import leave_order
from ledger.model import limits
from ledger.model.events import (
    Adjusted,
    HouseRuleSet,
    Introduced,
    Masked,
    Renamed,
    Retired,
    SheetKept,
    SheetWas,
    SideChanged,
    Unmasked,
)
from ledger.model.names import is_gm, plain
from ledger.model.own_pools import TABLE_POOL, OwnPool
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import ALIAS, OPENING, SQUAD, TABLE, Score, Subject, SubjectKind
from ledger.notation.forms import form_of


class AddCharacter(Command):
    """The command that adds a character, with a sheet and opening balances."""

    topic = "command.table.character_add.v1"
    french = "personnage ajouter, perso ajouter"
    name: Annotated[str, Argument(LABEL)]
    values: Annotated[Pairs, Argument(PAIR, many=True)] = ()
    npc: Annotated[bool, Flag("pnj")] = False
    system: Annotated[str, Option(choice(GAMES), "systeme, jeu")] = ""
    like: Annotated[int | None, Option(CHARACTER, "comme")] = None
    known_as: Annotated[str, Option(LABEL, "alias")] = ""
    count: Annotated[int | None, Option(NUMBER, "nombre")] = None
    squad: str = ""
    """The name that was given with `--count`, of which this is one."""
    rules: dict[str, Score] = {}
    """Its game's house rules, if the campaign has not used that game before."""

    def resolved(self, scope: Scope) -> Self:
        table = scope.state.table
        if not self.system or self.system in scope.state.systems():
            return self  # a game that is already played here keeps its house rules
        initial = game_named(self.system).initial_rules().items()
        return self.model_copy(update={"rules": {k: v for k, v in initial if k not in table.sheet}})

    def spread(self, scope: Scope) -> Sequence[Command]:
        """Return one command for each character that `--count` asks for.

        They are numbered after those of their name who are still in play, and are like them unless
        the line gives a sheet.
        """
        one = self.resolved(scope)
        if self.count is None:
            return [one]
        require_amount(self.count)
        limits.require_within("count", self.count, limits.COUNT)
        cast = list(scope.state.in_play("character"))
        squad = [who.id for who in cast if plain(who.marked(SQUAD) or "") == plain(self.name)]
        if squad and not (self.values or self.like or self.system):
            one = one.model_copy(update={"like": squad[0]})
        names = (plain(who.name).rpartition(" ") for who in cast)
        last = max(
            (int(n) for name, _, n in names if name == plain(self.name) and n.isdecimal()),
            default=0,
        )
        return [
            one.model_copy(
                update={
                    "name": read_name(f"{self.name} {n}"),
                    "known_as": self.known_as and f"{self.known_as} {n}",
                    "count": None,
                    "squad": self.name,
                }
            )
            for n in range(last + 1, last + 1 + self.count)
        ]

    def decide(self, draft: Draft) -> None:
        require_free_name(draft, self.name, "character")
        if self.known_as:
            require_free_name(draft, self.known_as, "character")
        _require_no_table_pool(draft, self.squad)
        model = None if self.like is None else draft.character(self.like)
        game = game_for(draft, self.system or (model or draft.table).card.system)
        if model and model.card.system != game.name:
            raise Refused("game.wrong", "like", name=model.name, system=model.card.system)
        # A copy starts as its model started, not with its wounds.
        given = {**model.sheet, **(model.marked(OPENING) or {})} if model else {}
        pools = draft.own_pools()
        own, pairs = read_own_balances(draft, self.values)
        for shared in draft.in_play(TABLE_POOL):
            require_no_clash(OwnPool.of(shared), game)
        for defined in pools:
            require_no_clash(defined, game)
            if defined.name in given:
                own.setdefault(defined.name, int(given.pop(defined.name)))
        changes = read_sheet(draft, game, pairs, given)
        given = {key: value for key, value in (given | changes).items() if value is not None}
        values = game.opening(dict(given))
        balances = {pool: int(values.pop(pool)) for pool in game.pools if pool in values}
        for balance in balances.values():
            require_amount(balance, least=0)

        npc = self.npc or bool(model and model.card.npc)
        who = draft.subject(draft.number)
        name = self.known_as or self.name
        draft.emit(
            Introduced(subject=who.id, kind="character", name=name, system=game.name, npc=npc)
        )
        if self.known_as:
            draft.emit(Masked(subject=who.id, name=self.name, alias=self.known_as))
            draft.mark(who, ALIAS, self.known_as)
        for key, value in values.items():
            draft.write_sheet(who, key, value, copied=bool(model) and key not in changes)
        for pool, balance in balances.items():
            draft.gain(who, pool, balance, "pool.opening")
        # The game's defaults are left out, so that a copy works out its own.
        draft.mark(who, OPENING, {p: balances[p] for p in balances if p in given} | own)
        draft.mark(who, SQUAD, self.squad or None)
        open_pools(draft, who, pools, own)
        game.sheet_changed(draft, who)
        for key, value in self.rules.items():
            if key not in draft.table.sheet:
                draft.emit(HouseRuleSet(subject=TABLE, key=key, after=value))


class SetCharacter(GroupCommand):
    """The command that changes values on a character's sheet, or turns a PC into an NPC or back."""

    topic = "command.table.character_set.v1"
    french = "personnage modifier, perso modifier"

    values: Annotated[Pairs, Argument(PAIR, many=True)] = ()
    npc: Annotated[bool, Flag("pnj")] = False
    pc: Annotated[bool, Flag("pj")] = False

    def check_fields(self) -> None:
        if self.npc and self.pc:
            raise BadUsage("usage.either", one="npc", other="pc")
        if not (self.values or self.npc or self.pc):
            raise BadUsage("usage.missing", parameter=form_of(type(self)).arguments[-1])

    def decide_for(self, draft: Draft, who: Subject) -> None:
        game = game_for(draft, who.card.system)
        values = read_sheet(draft, game, self.values, who.sheet)
        if pool := next((key for key in values if key in game.pools), None):
            case = "gauge" if f"{pool}-max" in values else ""
            raise Refused("sheet.pool", case, name=who.name, pool=pool)
        for own in draft.own_pools():
            is_score = score_key(who, own.name) or is_own_maximum(own)
            typed_keys = (plain(key).rstrip("+- ") for key, _ in self.values)
            if not is_score and plain(own.name) in typed_keys:
                raise Refused("sheet.pool", name=who.name, pool=own.name, of_game=game.name)
        maxima = maxima_of(draft, who)
        changes_side = self.pc if who.card.npc else self.npc
        if not changes_side and all(who.sheet.get(key) == value for key, value in values.items()):
            draft.emit(SheetKept(subject=who.id))
        if changes_side:
            draft.emit(SideChanged(subject=who.id, npc=self.npc))
        for (key, value), (_, typed) in zip(values.items(), self.values, strict=True):
            if (before := who.sheet.get(key, value)) != value and before is not None:
                signed = typed.startswith("+") and isinstance(before, int)
                draft.emit(SheetWas(subject=who.id, key=key, before=before, signed=signed))
            draft.write_sheet(who, key, value)
        if changes_side and self.pc:
            show_to_players(draft, who, but=values)
        game.sheet_changed(draft, who)
        follow_maxima(draft, who, maxima)


def show_to_players(draft: Draft, who: Subject, but: Container[str] = ()) -> None:
    """Write a PC's sheet and balances again, for players who have seen neither."""
    for key, value in sorted(who.sheet.items()):
        if key not in but:
            draft.write_sheet(who, key, value)
    for pool, balance in sorted(who.pools.items()):
        draft.emit(
            Adjusted(subject=who.id, pool=pool, before=balance, after=balance, rule="pool.opening")
        )


class RenameCharacter(CharacterCommand):
    """The command that gives a character a new name."""

    topic = "command.table.character_rename.v1"
    french = "personnage renommer, perso renommer"
    name: Annotated[str, Argument(LABEL)]

    def decide_for(self, draft: Draft, who: Subject) -> None:
        if plain(self.name) != plain(who.name):
            require_free_name(draft, self.name, "character")
        draft.emit(Renamed(subject=who.id, name=self.name))


class UnmaskCharacter(CharacterCommand):
    """The command that tells players the true name of a character whom they knew by an alias."""

    topic = "command.table.character_unmask.v1"
    french = "personnage demasquer, perso demasquer"

    def decide_for(self, draft: Draft, who: Subject) -> None:
        if (alias := who.marked(ALIAS)) is None:
            raise Refused("secret.already", "unmasked", name=who.name)
        draft.mark(who, ALIAS, None)
        draft.emit(Unmasked(subject=who.id, name=who.name, alias=alias))


class RetireCharacter(GroupCommand):
    """The command that takes a character out of play."""

    topic = "command.table.character_retire.v1"
    french = "personnage retirer, perso retirer"

    def decide_for(self, draft: Draft, who: Subject) -> None:
        game_for(draft, who.card.system).retiring(draft, who)
        leave_order(draft, who)
        draft.emit(Retired(subject=who.id))


def require_free_name(draft: Draft, name: str, kind: SubjectKind) -> None:
    """Refuse a name that is already in use for this kind of thing, or a character named `GM` or
    `MJ`.
    """
    if kind == "character" and is_gm(name):
        raise Refused("name.taken", "gm", name=name)
    if kind == "character":
        _require_no_table_pool(draft, name)
    for holder in draft.named_so(name) if kind == "character" else draft.in_play(kind):
        for held in holder.names():
            if plain(held) == plain(name):
                raise Refused("name.taken", name=held, what=kind)


def _require_no_table_pool(draft: Draft, name: str) -> None:
    """Refuse the name of a pool of the table, which a line gives in place of a character's."""
    for pool in draft.in_play(TABLE_POOL):
        if plain(pool.name) == plain(name):
            raise Refused("name.taken", "table-pool", name=pool.name)
