"""Sorts the words of a mistyped line into options, their values and the rest, for `rewrites.py`."""

from collections.abc import Sequence
from functools import cached_property

from ledger.engine.command import Command
from ledger.engine.fields import ValueType, spellings
from ledger.engine.past import Scope
from ledger.engine.registry import game_named
from ledger.engine.values import is_number
from ledger.model.names import is_gm, plain
from ledger.model.refusals import Refused
from ledger.notation.forms import Parameter, form_of, option_in

Tokens = list[str]
TEXTS = ("text", "label")
"""The types of value that any words fit."""
_NEED_DASHES = ("table", "min", "whisper", "takes", "natural", "no-dice")
"""The options that came after the first release, in whose lines their names are plain words."""


class Parts:
    """A mistyped command, analysed into options, their values and other words, so that corrections
    can be proposed.

    `rest` holds the words after the command's name.
    """

    def __init__(self, command: type[Command], rest: Sequence[str], scope: Scope) -> None:
        self.command, self.rest, self.scope = command, list(rest), scope
        self.form = form_of(command)
        self.loose: list[int] = []
        """The places of the words that are neither options nor their values."""
        self.values: dict[int, Parameter] = {}
        """By place, the option whose value a word is."""
        for place, word in enumerate(rest):
            typed = option_in(word)
            option = self.form.by_name.get(plain(typed[0])) if typed else None
            if place in self.values:
                continue
            if typed and option and option.kind and typed[1] is None:
                self.values[place + 1] = option
            elif not typed:
                self.loose.append(place)
        self.values.pop(len(rest), None)
        self._run_ends: dict[int, int] = {}
        """By the place of each bare word, the place after the last bare word that follows it."""
        for place in reversed(self.loose):
            if type(self.rest[place]) is str:
                self._run_ends[place] = self._run_ends.get(place + 1, place + 1)

    def kinds(self) -> list[str]:
        """Return the names of the value types of the command's arguments."""
        return [each.kind.name if each.kind else "" for each in self.form.arguments]

    def bare_option(self, name: str) -> Parameter | None:
        """Return the option that a word may be when it is typed without dashes, if any."""
        option = self.form.by_name.get(plain(name))
        return option if option and option.names[0] not in _NEED_DASHES else None

    def spliced(self, start: int, stop: int, *words: str) -> Tokens:
        """Return the words after the verb, with those from `start` to `stop` replaced."""
        return [*self.rest[:start], *words, *self.rest[stop:]]

    def run_from(self, start: int) -> range:
        """Return the indexes of the consecutive unquoted, non-option words from `start` on."""
        return range(start, self._run_ends.get(start, start))

    def is_value(self, word: str) -> bool:
        """Return whether a word is a number, a pool, or a name on some sheet."""
        return is_number(word) or plain(word) in self._value_names

    @cached_property
    def _value_names(self) -> set[str]:
        state = self.scope.state
        pools = (spelling for spelling, _ in spellings(game_named(state.table.card.system).pools))
        keys = (key.rpartition(":")[2] for who in state.in_play("character") for key in who.sheet)
        own = (definition.name for definition in state.defined_pools())
        return set(map(plain, (*pools, *own, *keys)))

    def is_author(self, place: int) -> bool:
        """Return whether the word at index `place` names the GM, a player or a character."""
        word = " ".join(self.rest[place : place + 1])
        return is_gm(word) or plain(word) in self._author_names

    @cached_property
    def _author_names(self) -> set[str]:
        cast = self.scope.state.in_play("character")
        names = (str(name) for who in cast for name in (who.name, who.sheet.get("player", "")))
        return {word for name in names for word in plain(name).split()}

    def is_option(self, place: int) -> bool:
        """Return whether the word at index `place` is surely an option typed without its dashes: a
        final flag, or one followed by a valid value.
        """
        return place in self._sure_options

    @cached_property
    def _sure_options(self) -> set[int]:
        """The places for `is_option`, found from the last, as a flag depends on the next word."""
        found: set[int] = set()
        for place in reversed(range(len(self.rest))):
            if (option := self.bare_option(self.rest[place])) is None:
                continue
            if option.kind is None:
                after = self.run_from(place + 1)[:1]
                is_sure = all("=" in self.rest[p] or p in found for p in after)
            else:
                is_sure = option.kind.name not in TEXTS and self._fits(option.kind, place + 1)
            if is_sure:
                found.add(place)
        return found

    def _fits(self, kind: ValueType, place: int) -> bool:
        try:
            kind.read(self.rest[place], self.scope)
        except (Refused, IndexError):
            return False
        return True
