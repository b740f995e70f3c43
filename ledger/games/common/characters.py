"""Characters and their sheets."""

from collections.abc import Iterable
from typing import Annotated, Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option, spellings
from ledger.engine.game import Game, Key
from ledger.engine.past import Scope
from ledger.engine.registry import GAMES, game_named
from ledger.engine.values import (
    CHARACTER,
    GROUP,
    LABEL,
    PAIR,
    choice,
    is_number,
    read_name,
    read_number,
    require_amount,
)
from ledger.games.common.spans import leave_order
from ledger.model.events import (
    HouseRuleSet,
    Introduced,
    KeyDoubted,
    Masked,
    Renamed,
    Retired,
    SheetKept,
    Unmasked,
)
from ledger.model.marks import Mark
from ledger.model.names import is_gm, nearest, plain
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import ALIAS, TABLE, Score, SubjectKind

Pairs = tuple[tuple[str, str], ...]
_SCORE = Key("score", "valeur", family=True)
_OPENING = Mark("opening", dict[str, int])
"""The mark that keeps the balances with which a character was added."""


class AddCharacter(Command):
    topic = "command.table.character_add.v1"
    french = "personnage ajouter, perso ajouter"
    name: Annotated[str, Argument(LABEL)]
    values: Annotated[Pairs, Argument(PAIR, many=True)] = ()
    npc: Annotated[bool, Flag("pnj")] = False
    system: Annotated[str, Option(choice(dict.fromkeys(GAMES, "")), "systeme, jeu")] = ""
    like: Annotated[int | None, Option(CHARACTER, "comme")] = None
    known_as: Annotated[str, Option(LABEL, "alias")] = ""
    rules: dict[str, Score] = {}
    """Its game's house rules, if the campaign has not used that game before."""

    def resolved(self, scope: Scope) -> Self:
        table = scope.state.table
        if self.system in ("", table.card.system):
            return self
        defaults = game_named(self.system).defaults().items()
        return self.model_copy(
            update={"rules": {k: v for k, v in defaults if k not in table.sheet}}
        )

    def decide(self, draft: Draft) -> None:
        require_free_name(draft, self.name, "character")
        if self.known_as:
            require_free_name(draft, self.known_as, "character")
        model = None if self.like is None else draft.character(self.like)
        game = draft.game(self.system or (model or draft.table).card.system)
        if model and model.card.system != game.name:
            raise Refused("game.wrong", "like", name=model.name, system=model.card.system)
        # A copy starts as its model started, not with its wounds.
        given = {**model.sheet, **(model.marked(_OPENING) or {})} if model else {}
        changes = read_sheet(draft, game, self.values, given)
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
        draft.mark(who, _OPENING, {pool: balances[pool] for pool in balances if pool in given})
        game.sheet_changed(draft, who)
        for key, value in self.rules.items():
            if key not in draft.table.sheet:
                draft.emit(HouseRuleSet(subject=TABLE, key=key, after=value))


class SetCharacter(Command):
    topic = "command.table.character_set.v1"
    french = "personnage modifier, perso modifier"
    who: Annotated[int, Argument(CHARACTER)]
    values: Annotated[Pairs, Argument(PAIR, many=True)]

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        game = draft.game(who.card.system)
        values = read_sheet(draft, game, self.values, who.sheet)
        if pool := next((key for key in values if key in game.pools), None):
            case = "gauge" if f"{pool}-max" in values else ""
            raise Refused("sheet.pool", case, name=who.name, pool=pool)
        if all(who.sheet.get(key) == value for key, value in values.items()):
            draft.emit(SheetKept(subject=who.id))
        for key, value in values.items():
            draft.write_sheet(who, key, value)
        game.sheet_changed(draft, who)


class RenameCharacter(Command):
    topic = "command.table.character_rename.v1"
    french = "personnage renommer, perso renommer"
    who: Annotated[int, Argument(CHARACTER)]
    name: Annotated[str, Argument(LABEL)]

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        if plain(self.name) != plain(who.name):
            require_free_name(draft, self.name, "character")
        draft.emit(Renamed(subject=who.id, name=self.name))


class UnmaskCharacter(Command):
    topic = "command.table.character_unmask.v1"
    french = "personnage demasquer, perso demasquer"

    who: Annotated[int, Argument(CHARACTER)]

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        if (alias := who.marked(ALIAS)) is None:
            raise Refused("secret.already", "unmasked", name=who.name)
        draft.mark(who, ALIAS, None)
        draft.emit(Unmasked(subject=who.id, name=who.name, alias=alias))


class RetireCharacter(Command):
    topic = "command.table.character_retire.v1"
    french = "personnage retirer, perso retirer"
    who: Annotated[int, Argument(GROUP)]

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        draft.game(who.card.system).retiring(draft, who)
        leave_order(draft, who)
        draft.emit(Retired(subject=who.id))


def require_free_name(draft: Draft, name: str, kind: SubjectKind) -> None:
    if kind == "character" and is_gm(name):
        raise Refused("name.taken", "gm", name=name)
    for holder in draft.in_play(kind):
        for held in holder.names():
            if plain(held) == plain(name):
                raise Refused("name.taken", name=held, what=kind)


def read_sheet(
    draft: Draft, game: Game, pairs: Pairs, sheet: Iterable[str]
) -> dict[str, Score | None]:
    """Balances and sheet values by key. `KEY=` with nothing after it removes a value."""
    keys = {key.name: key for key in (*game.keys, _SCORE)}
    words = {**game.pools, **{name: key.french for name, key in keys.items()}}
    meanings = {plain(spelling): word for spelling, word in spellings(words)}
    first_typed = {plain(key): key for key in sheet}
    values: dict[str, Score | None] = {}
    seen = set()
    for typed, text in pairs:
        head, colon, tail = typed.partition(":")
        word = meanings.get(plain(head), "")
        key = keys.get(word)
        if key and key.or_score and not colon and (is_number(text) or (key.family and not text)):
            word, key = "", None
        if bool(colon) != bool(key and key.family) and (colon or key):
            families = [f"{name}:" for name, known in keys.items() if known.family]
            raise BadUsage("usage.key", text=typed, choices=families)
        if not word and plain(head) not in meanings:
            _doubt(draft, typed, text, meanings, known=plain(f"score:{typed}") in first_typed)
        name = f"{word}:{read_name(tail)}" if colon else word or f"score:{typed}"
        name = first_typed.setdefault(plain(name), name)
        if name in seen:
            raise BadUsage("usage.twice", "key", text=typed)
        seen.add(name)
        if not text:
            values[name] = None
        elif word in game.pools:
            values |= game.read_pool(word, text)
        else:
            values[name] = key.read(text) if key else read_number(text)
    return values


def _doubt(draft: Draft, typed: str, text: str, keys: Iterable[str], known: bool) -> None:
    near = [] if known else nearest(typed, keys, likeness=0.8)
    if near and text and not is_number(text):
        raise BadUsage("usage.key", "near", text=typed, choices=near)
    if near:
        draft.emit(KeyDoubted(name=typed, near=near[0]))
