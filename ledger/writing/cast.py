"""Adds the characters of a spreadsheet, all or none. Those in play get their sheets updated."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ledger.engine.command import Command
from ledger.engine.deciding import decide
from ledger.engine.past import Scope
from ledger.engine.registry import game_named
from ledger.games.common.sheets import is_own_maximum, meanings_in
from ledger.history.reader import History
from ledger.model.dice import TypedOnly
from ledger.model.events import SheetKept
from ledger.model.names import plain
from ledger.model.own_pools import own_pools
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import State, Subject
from ledger.notation.parser import parse
from ledger.notation.spreadsheets import CastRow, CastTable, Cell, read_cast
from ledger.writing.batch import Batch
from ledger.writing.columns import OPTIONS, Column, Headings

_YES = ("yes", "oui", "x", "y", "o", "true", "vrai", "1", "npc", "pnj")
_NO = ("no", "non", "n", "false", "faux", "0", "pc", "pj")


class CastSheet(NamedTuple):
    """One character's name, and the cells that give them a value, each with its key."""

    name: Cell
    values: list[tuple[str, Cell]]


class CastImported(NamedTuple):
    """The result of importing a spreadsheet of characters."""

    history: History
    entries: range
    table: CastTable
    columns: list[Column]
    balances_left: bool
    """Whether it gave a balance for a character in play, which no import changes."""
    kind_assumed: list[str]
    """The new characters whose rows do not say whether they are PCs or NPCs."""


class CastFile(NamedTuple):
    """A spreadsheet of characters that is to be imported."""

    path: Path
    secret: bool = False
    npc: bool | None = None
    """Whether a new character is an NPC when its row does not say. `None` if nobody has said."""
    chosen: Mapping[int, str] = {}
    """What the GM wants some columns to become, by place."""
    turned: bool = False
    sheet: str = ""

    def read(self, state: State) -> tuple[CastTable, list[Column]]:
        """Return the file's table, and what each of its columns would become."""
        headings = Headings(state)
        table = read_cast(self.path, headings.is_known, self.turned, self.sheet)
        return table, headings.columns_of(table, self.chosen)

    def fill(self, batch: Batch) -> CastImported:
        """Add to the batch an entry for each character that is new or has changed."""
        table, columns = self.read(batch.state)
        sheets = [_sheet_of(row, columns, batch.scope) for row in table.rows]
        first, named = batch.history.last + 1, set[str]()
        for sheet in sheets:
            if plain(sheet.name.text) in named:
                raise Refused("name.same", "twice", name=sheet.name.text)
            named.add(plain(sheet.name.text))
        commands = [c for sheet in sheets for c in self._checked(sheet, batch.scope)]
        left = any(_gives_a_balance_in_play(sheet, batch.scope) for sheet in sheets)
        assumed = [sheet.name.text for sheet in sheets if _lacks_kind(sheet, batch.scope)]
        notes = [column.heading for column in columns if column.may_surprise]
        if assumed and notes and self.npc is None:
            raise Refused("sheet.file", "kind", path=str(self.path), headings=notes)
        if commands:
            batch.enter_all(commands, TypedOnly())
        entries = range(first, batch.history.last + 1)
        return CastImported(batch.history, entries, table, columns, left, assumed)

    def _checked(self, sheet: CastSheet, scope: Scope) -> list[Command]:
        """Return a sheet's commands, or refuse and name the cell at fault.

        That cell is found by dropping the last values, one by one, until the sheet is accepted.
        """
        try:
            return self._commands(sheet, scope)
        except Refused as refusal:
            if refusal.is_of_the_store:
                raise
            for count in reversed(range(len(sheet.values))):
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
        who = _in_play(sheet.name, scope)
        pairs = []
        options = ["--secret"] if self.secret else []
        for heading, cell in sheet.values:
            option = OPTIONS.get(plain(heading))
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


def _sheet_of(row: CastRow, columns: list[Column], scope: Scope) -> CastSheet:
    """Return a row's values by key. A balance and its maximum make one, as `14/20` does."""
    filled = [(column, cell) for column, cell in zip(columns, row.cells, strict=True) if cell.text]
    values = [(c.key, cell) for c, cell in filled if c.kind not in ("maximum", "skip")]
    for place, (key, cell) in enumerate(values):
        if key == "player" and plain(cell.text) in ("npc", "pnj", "gm", "mj"):
            has_npc_column = any(each == "npc" for each, _ in values)
            if not has_npc_column:
                values[place] = "npc", cell._replace(text="yes")
    for key, most in ((c.key, cell) for c, cell in filled if c.kind == "maximum"):
        balance = next((cell for each, cell in values if each == key), most)
        values = [(each, cell) for each, cell in values if each != key]
        if not _in_play(row.name, scope):
            values.append((key, balance._replace(text=f"{balance.text}/{most.text}")))
        elif own := next((pool for pool in own_pools(scope.state) if pool.name == key), None):
            values.append((f"score:{own.max}", most))
        else:
            values.append((f"{key}-max", most))
    # A balance alone sets its maximum too, so a maximum of its own comes after it.
    return CastSheet(row.name, sorted(values, key=lambda value: value[0].endswith("-max")))


def _in_play(name: Cell, scope: Scope) -> Subject | None:
    """Return the character in play that a sheet names, with or without hyphens: `Jean Noel` is
    Jean-Noël.
    """
    wanted, cast = plain(name.text).replace("-", " "), scope.state.in_play("character")
    alike = (who for who in cast if plain(who.name).replace("-", " ") == wanted)
    return scope.state.named(name.text) or next(alike, None)


def _lacks_kind(sheet: CastSheet, scope: Scope) -> bool:
    """Return whether the row is a new character's, and does not say if it is a PC or an NPC."""
    says = any(OPTIONS.get(plain(heading)) == "npc" for heading, _ in sheet.values)
    return not (says or _in_play(sheet.name, scope))


def _gives_a_balance_in_play(sheet: CastSheet, scope: Scope) -> bool:
    """Return whether the row gives a pool's balance for a character who is already in play."""
    who = _in_play(sheet.name, scope)
    return who is not None and any(_is_pool(key, who, scope.state) for key, _ in sheet.values)


def _is_pool(heading: str, who: Subject, state: State) -> bool:
    game = game_named(who.card.system)
    own = (plain(pool.name) for pool in own_pools(state) if not is_own_maximum(pool))
    return meanings_in(game).get(plain(heading)) in game.pools or plain(heading) in own
