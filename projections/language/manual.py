"""Builds each command's help in English or French: its usage line, its options and its example."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ledger.engine.command import Command
from ledger.engine.fields import aliases
from ledger.engine.registry import RULE_SETS, commands_of
from ledger.model.names import plain
from ledger.notation.forms import Form, Parameter, form_of
from projections.language.catalogue import Words

HELP_WORDS = ("help", "aide")
COMMON_FIELDS = frozenset(Command.model_fields)


class Topic(NamedTuple):
    """A command's entry in help and tab completion: its names, its game and its parameters.

    A command that records nothing has an empty `game`.
    """

    verb: str
    french: str
    game: str
    form: Callable[[], Form]

    def name(self, words: Words) -> str:
        """Return the command's name in the reader's language."""
        return words.spelling(self.verb, self.french)

    def summary(self, words: Words) -> str:
        """Return the help text that says what the command does."""
        return words(f"{self._key}.does")

    def brief(self, words: Words) -> str:
        """Return the first sentence of the command's help, for a list of commands."""
        return self.summary(words).split(". ")[0].rstrip(".")

    def example(self, words: Words) -> str:
        """Return an example line that uses the command."""
        return words(f"{self._key}.example")

    def usage(self, words: Words) -> str:
        """Return the usage line: the command's name, its arguments and its required options."""
        form = self.form()
        shown = form.arguments + [option for option in form.options if option.required]
        parts = [spelt(p, words) if p.required else f"[{spelt(p, words)}]" for p in shown]
        return " ".join([self.name(words), *parts])

    def option_help(self, option: Parameter, words: Words) -> str:
        """Return an option's help text: the command's own, its game's, or the general one."""
        scopes = self._key, f"help-{self.game}.option", "help.option"
        return words(next(filter(words.has, (f"{scope}.{option.names[0]}" for scope in scopes))))

    def is_common(self, option: Parameter) -> bool:
        """Return whether the option is one that every writing command takes, such as `--why`."""
        return bool(self.game) and option.field in COMMON_FIELDS

    @property
    def _key(self) -> str:
        scope = f"help-{self.game}" if self.game else "help.command"
        return f"{scope}.{self.verb.replace(' ', '-')}"


def topic_of(command: type[Command]) -> Topic:
    """Return the help topic of a command class."""
    return Topic(command.verb, command.french, command.game, partial(form_of, command))


def topics_in(*rule_sets: str) -> list[Topic]:
    """Return the help topic of every command of these games. `table` names the shared commands."""
    return [topic_of(command) for rule_set in rule_sets for command in commands_of(rule_set)]


def find_topic(words: Sequence[str], topics: Sequence[Topic]) -> tuple[Topic, list[str]] | None:
    """Match the first typed words to a command, and return its help topic and the other words.

    Return `None` if no command matches.
    """
    for length in (2, 1):
        typed = " ".join(map(plain, words[:length]))
        for topic in topics:
            if typed in (topic.verb, *aliases(topic.french)):
                return topic, list(words[length:])
    return None


def spelt(parameter: Parameter, words: Words) -> str:
    """Return an argument or an option as a usage line shows it, such as `--why TEXT`."""
    parts = [f"-{letter}," for letter in parameter.short]
    if parameter.names:
        parts.append(f"--{name_of(parameter, words)}")
    if kind := parameter.kind:
        choices = "|".join(words.spelling(*choice) for choice in kind.choices.items())
        value = choices or words(f"help.value.{kind.name}")
        parts.append(f"{value}…" if parameter.many else value)
    return " ".join(parts)


def name_of(option: Parameter, words: Words) -> str:
    """Return an option's name in the reader's language, without its dashes."""
    return words.spelling(option.names[0], ",".join(option.names[1:]))


def option_spelling(name: str, words: Words) -> str:
    """Translate an option's English name for a message, whichever command it belongs to."""
    first, space, rest = name.partition(" ")
    options = (option for topic in topics_in(*RULE_SETS) for option in topic.form().options)
    return next((name_of(o, words) + space + rest for o in options if o.names[0] == first), name)


def verb_spelling(rule_set: str, verb: str, words: Words) -> str:
    """Return a command's name in the reader's language, or unchanged if it is not known."""
    found = find_topic([verb], topics_in(rule_set))
    return found[0].name(words) if found else verb
