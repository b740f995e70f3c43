"""Adds the characters of a spreadsheet, all or none. Those in play get their sheets updated."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ledger.engine.command import Command
from ledger.engine.deciding import decide
from ledger.engine.game import Game
from ledger.engine.past import Scope
from ledger.engine.registry import game_named
from ledger.engine.values import is_number
from ledger.games.common.characters import AddCharacter
from ledger.games.common.sheets import is_own_maximum, meanings_in
from ledger.history.reader import History
from ledger.model.dice import TypedOnly
from ledger.model.events import SheetKept
from ledger.model.names import plain
from ledger.model.own_pools import own_pools
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import State, Subject
from ledger.notation.forms import form_of
from ledger.notation.parser import parse
from ledger.notation.spreadsheets import CastSheet, Cell, read_cast
from ledger.writing.batch import Batch

_YES = ("yes", "oui", "x", "y", "o", "true", "vrai", "1", "npc", "pnj")
_NO = ("no", "non", "n", "false", "faux", "0", "pc", "pj")
_NOTES = ("note", "notes", "remark", "remarks", "remarque", "remarques", "description", "concept")
_OPTIONS = {
    plain(name): option.names[0]
    for option in form_of(AddCharacter).options
    if option.field in ("npc", "system", "known_as")
    for name in option.names
}
_USUAL_SCORES = (
    "force strength dexterite dexterity constitution intelligence perception "
    "vigueur stamina astuce wits volonte"
)
"""These tell headings from names, where no key of the game does."""


class CastImported(NamedTuple):
    """The result of importing a spreadsheet of characters."""

    history: History
    entries: range
    passed_over: list[Cell]
    balances_left: bool
    """Whether it gave a balance for a character in play, which no import changes."""
    kind_assumed: list[str]
    """The new characters whose rows do not say whether they are PCs or NPCs."""


class CastFile(NamedTuple):
    """A spreadsheet of characters that is to be imported."""

    path: Path
    secret: bool = False
    npc: bool = False
    """Whether a new character is an NPC when its row does not say."""

    def fill(self, batch: Batch) -> CastImported:
        """Add to the batch an entry for each character that is new or has changed."""
        game = game_named(batch.state.table.card.system)
        own = {plain(definition.name) for definition in batch.state.defined_pools()}
        known = {*meanings_in(game), *own, *_USUAL_SCORES.split(), *_OPTIONS}
        sheets, passed = read_cast(self.path, lambda text: plain(text.partition(":")[0]) in known)
        sheets = [_with_keys(sheet, game, own) for sheet in sheets]
        first, named = batch.history.last + 1, set[str]()
        for sheet in sheets:
            if plain(sheet.name.text) in named:
                raise Refused("name.same", "twice", name=sheet.name.text)
            named.add(plain(sheet.name.text))
        commands = [c for sheet in sheets for c in self._checked(sheet, batch.scope)]
        in_play = ((_in_play(sheet, batch.scope), sheet) for sheet in sheets)
        left = any(
            who and _is_pool(key, who, batch.state) for who, s in in_play for key, _ in s.values
        )
        assumed = [sheet.name.text for sheet in sheets if _lacks_kind(sheet, batch.scope)]
        if commands:
            batch.enter_all(commands, TypedOnly())
        entries = range(first, batch.history.last + 1)
        return CastImported(batch.history, entries, passed, left, assumed)

    def _checked(self, sheet: CastSheet, scope: Scope) -> list[Command]:
        """Return a sheet's commands, or refuse with the cell at fault: the first without which it
        would pass.
        """
        try:
            return self._commands(sheet, scope)
        except Refused as refusal:
            if refusal.is_of_the_store:
                raise
            for count in range(len(sheet.values) - 1, -1, -1):
                with suppress(Refused):
                    self._commands(sheet._replace(values=sheet.values[:count]), scope)
                    heading, cell = sheet.values[count]
                    break
            else:
                heading, cell = "", sheet.name
            where = {"path": str(self.path), "heading": heading, "name": sheet.name.text}
            raise Refused("sheet.cell", because=refusal, **where, **cell._asdict()) from None

    def _commands(self, sheet: CastSheet, scope: Scope) -> list[Command]:
        """Return the command that adds or updates a character, or none if nothing changes."""
        who = _in_play(sheet, scope)
        pairs = []
        options = ["--secret"] if self.secret else []
        for heading, cell in sheet.values:
            option = _OPTIONS.get(plain(heading))
            if option == "npc" and plain(cell.text) not in _YES + _NO:
                raise BadUsage("usage.choice", text=cell.text, words={"yes": "oui", "no": "non"})
            if option == "npc" and (plain(cell.text) in _YES) != bool(who and who.card.npc):
                options.append("--npc" if plain(cell.text) in _YES else "--pc")
            elif option and option != "npc" and not who:
                options.append(f"--{option}={cell.text}")
            elif not option and not (who and _is_pool(heading, who, scope.state)):
                pairs.append(f"{heading}={cell.text}")
        if self.npc and _lacks_kind(sheet, scope):
            options.append("--npc")
        if who and not pairs and options in ([], ["--secret"]):
            return []
        verb, name = ("set", who.name) if who else ("add", sheet.name.text)
        command = parse(["character", verb, *options, "--", name, *pairs], scope)
        events = decide(scope.state, command, TypedOnly(), scope.history.last + 1).events
        return [] if any(isinstance(event, SheetKept) for event in events) else [command]


def _with_keys(sheet: CastSheet, game: Game, own: set[str]) -> CastSheet:
    """Replace each heading by the key that it stands for, such as `life` for `Points de vie`.

    Typed on a line, that name stays a score, since it always was.
    """
    values = []
    for heading, cell in sheet.values:
        is_note = plain(heading) in _NOTES and not is_number(cell.text)
        key = f"note:{heading}" if is_note else game.key_mistaken_as(heading) or heading
        values.append((heading if plain(heading) in own else key, cell))
    return sheet._replace(values=values)


def _in_play(sheet: CastSheet, scope: Scope) -> Subject | None:
    """Return the character in play that a sheet names, with or without hyphens: `Jean Noel` is
    Jean-Noël.
    """
    wanted, cast = plain(sheet.name.text).replace("-", " "), scope.state.in_play("character")
    alike = (who for who in cast if plain(who.name).replace("-", " ") == wanted)
    return scope.state.named(sheet.name.text) or next(alike, None)


def _lacks_kind(sheet: CastSheet, scope: Scope) -> bool:
    """Return whether the row is a new character's, and does not say if it is a PC or an NPC."""
    says = any(_OPTIONS.get(plain(heading)) == "npc" for heading, _ in sheet.values)
    return not (says or _in_play(sheet, scope))


def _is_pool(heading: str, who: Subject, state: State) -> bool:
    game = game_named(who.card.system)
    own = (plain(pool.name) for pool in own_pools(state) if not is_own_maximum(pool))
    return meanings_in(game).get(plain(heading)) in game.pools or plain(heading) in own
