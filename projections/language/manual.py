"""How each writing command is typed, in a language: its usage line, options and example."""

from ledger.engine.command import Command
from ledger.engine.fields import ValueType, aliases
from ledger.engine.registry import RULE_SETS, commands_of
from ledger.notation.parser import Parameter, form_of
from projections.language.catalogue import Words

COMMON_FIELDS = frozenset(Command.model_fields)


def verb_of(command: type[Command], words: Words) -> str:
    return words.spelling(command.verb, command.french)


def summary_of(command: type[Command], words: Words) -> str:
    return words(f"{_key(command)}.does")


def example_of(command: type[Command], words: Words) -> str:
    return words(f"{_key(command)}.example")


def usage_of(command: type[Command], words: Words) -> str:
    form = form_of(command)
    needed = [option for option in form.options if option.required]
    parts = [
        spelt(p, words) if p.required else f"[{spelt(p, words)}]" for p in form.arguments + needed
    ]
    return " ".join([verb_of(command, words), *parts])


def options_of(command: type[Command], words: Words, common: bool) -> list[tuple[str, str]]:
    """The command's own options, or those that every writing command takes."""
    options = [o for o in form_of(command).options if (o.field in COMMON_FIELDS) == common]
    return [(spelt(option, words), option_help(command, option, words)) for option in options]


def option_help(command: type[Command], option: Parameter, words: Words) -> str:
    name = option.names[0]
    keys = (f"{_key(command)}.{name}", f"help-{command.game}.option.{name}", f"help.option.{name}")
    return words(next(key for key in keys if words.has(key)))


def spelt(parameter: Parameter, words: Words) -> str:
    parts = [f"--{name_of(parameter, words)}"] if parameter.names else []
    if parameter.kind:
        parts.append(_placeholder(parameter.kind, words) + "…" * parameter.many)
    return " ".join(parts)


def name_of(option: Parameter, words: Words) -> str:
    return words.spelling(option.names[0], ",".join(option.names[1:]))


def option_spelling(name: str, words: Words) -> str:
    """For a message that names an option, whichever command it belongs to."""
    first, space, rest = name.partition(" ")
    for rule_set in RULE_SETS:
        for command in commands_of(rule_set):
            for option in form_of(command).options:
                if option.names[0] == first:
                    return name_of(option, words) + space + rest
    return name


def verb_spelling(rule_set: str, verb: str, words: Words) -> str:
    twins = (c for c in commands_of(rule_set) if verb in (c.verb, *aliases(c.french)))
    return next((verb_of(command, words) for command in twins), verb)


def _placeholder(kind: ValueType, words: Words) -> str:
    if kind.choices:
        return "|".join(words.spelling(*choice) for choice in kind.choices.items())
    return words(f"help.value.{kind.name}")


def _key(command: type[Command]) -> str:
    return f"help-{command.game}.{command.verb.replace(' ', '-')}"
