"""Words the catalogue's messages for the browser, which shows no option and no command's name.

Messages are written for the terminal. Before a template is filled in, so that users' text is
never touched, it is changed in the first of these ways that applies:

- `screen.toml` has a wording of its own for it, under `instead` or `advice`;
- a command that ends it after a colon becomes the label of its button, or the name of its page;
- each option becomes the label of its field, and each house rule's key its name.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from ledger.engine.command import Command
from ledger.engine.registry import GAMES, RULE_SETS, commands_of, game_named
from ledger.notation.forms import form_of
from projections.language.catalogue import Words, section
from projections.language.labels import command_label, field_label, house_rule_label

_TYPED = re.compile(r"step\..*\.line|help.*\.example")
"""The keys of the messages that are lines to type, and so keep their syntax."""
_OPTION = re.compile(r"--([a-z][a-z-]*|\{\w+\})(?: [A-ZÉ]{3,}\b)?")
_OPTION_AS_FACT = re.compile(r"--\{(\w+)\}")
_ENDING = re.compile(r"(?<![} ]) ?: ([a-z][^:]*(?::[^ ].*)?)(?<![.?])$")
"""What follows a line's last colon. Prose has a full stop, and a label follows a bare name."""


class ScreenWords(Words):
    """The messages of one language, as the browser words them."""

    on_screen = True

    def commands_named(self, key: str) -> list[type[Command]]:
        """Return the commands that a message advises, for a page to offer their forms."""
        endings = map(_ENDING.search, (self._with_syntax(key) or "").split("\n"))
        named = (self._command(ending[1], _game_of(key)) for ending in endings if ending)
        return list(dict.fromkeys(filter(None, named)))

    def _text(self, key: str) -> str | None:
        text = self._with_syntax(key)
        if text is None or _TYPED.fullmatch(key):
            return text
        game = _game_of(key)
        text = "\n".join(self._without_command(line, game) for line in text.split("\n"))
        text = _OPTION.sub(lambda found: self._without_option(found, game), text)
        return self._without_house_rules(text, game) if game in GAMES else text

    def _with_syntax(self, key: str) -> str | None:
        """Return a message's own wording for the browser, or else the terminal's."""
        text = super()._text(f"screen.instead.{key}") or super()._text(key)
        if text and (advice := super()._text(f"screen.advice.{key}")):
            return "\n".join([text.partition("\n")[0], advice])
        return text

    def _filled(self, key: str, facts: Mapping[str, object]) -> Iterator[tuple[str, str]]:
        if options := _OPTION_AS_FACT.findall(self._with_syntax(key) or ""):
            command = facts.get("form") or facts.get("command")
            first = [command] if isinstance(command, type) else []
            commands = [*first, *_commands(_game_of(key))]
            labels = {name: self._option_label(str(facts[name]), commands) for name in options}
            facts = {**facts, **{name: label for name, label in labels.items() if label}}
        return super()._filled(key, facts)

    def _without_command(self, line: str, game: str) -> str:
        if not (ending := _ENDING.search(line)):
            return line
        lead, typed = line[: ending.start()], ending[1]
        before, _, last_word = lead.rpartition(" ")
        is_linked = last_word.lower() in self("screen.links").split()
        if page := self._page(typed):
            lead = before.rstrip(",") if is_linked else lead
            return self("screen.page" if lead else "screen.page-alone", lead=lead, page=page)
        if command := self._command(typed, game):
            key = "screen.button-linked" if is_linked else "screen.button"
            return self(key, lead=lead, label=command_label(command, self))
        return line

    def _without_option(self, found: re.Match[str], game: str) -> str:
        is_fact = found[1].startswith("{")
        label = found[1] if is_fact else self._option_label(found[1], _commands(game))
        return self("screen.field", label=label) if label else found[0]

    def _without_house_rules(self, text: str, game: str) -> str:
        for rule in game_named(game).house_rules:
            name = self.spelling(rule.key, rule.french)
            if "-" in name and name in text:  # one with no hyphen is a plain word
                label = house_rule_label(rule.key, self)
                text = text.replace(name, self("screen.field", label=label))
        return text

    def _option_label(self, name: str, commands: list[type[Command]]) -> str:
        """Return the label of an option's field in the first command that has it, or `""`."""
        for command in commands:
            if option := form_of(command).by_name.get(name.partition(" ")[0]):
                return field_label(command, option.field, self)
        return ""

    def _command(self, typed: str, game: str) -> type[Command] | None:
        for command in _commands(game):
            if _begins(typed, self.spelling(command.verb, command.french)):
                return command
        return None

    def _page(self, typed: str) -> str:
        pages = (page for name, page in self._pages.items() if _begins(typed, name))
        return next((self(f"web.nav.{page}") for page in pages), "")

    @cached_property
    def _pages(self) -> dict[str, str]:
        """The page that does the job of each command that has no form."""
        return {
            name: key.rpartition(".")[2]
            for key, names in section(self.lang, "screen").items()
            if key.startswith("screen.pages.")
            for name in names.split(", ")
        }


def _begins(typed: str, name: str) -> bool:
    return f"{typed} ".startswith(f"{name} ")


def _game_of(key: str) -> str:
    """Return the game whose file has this message, or `table`."""
    game = key.partition(".")[0].rpartition("-")[2]
    return game if game in RULE_SETS else "table"


def _commands(game: str) -> list[type[Command]]:
    """Return every command, with those of `game` first and the shared ones next."""
    rule_sets = dict.fromkeys((game, "table", *RULE_SETS))
    return [command for rule_set in rule_sets for command in commands_of(rule_set)]
