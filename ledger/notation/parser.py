"""Finds the command that a line names, and fills its fields from the line's words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from ledger.engine.command import Command
from ledger.engine.fields import Argument, Flag, Option, Scope, ValueType, aliases
from ledger.engine.game import wrong_game
from ledger.engine.registry import GAMES, commands_of
from ledger.engine.values import CHARACTER, DATE
from ledger.model.names import nearest, plain
from ledger.model.refusals import BadUsage, Refused
from ledger.notation.tokens import Quoted, join, split, tidy, without_program

_OPTION = re.compile(r"(?:--|[-–—−]{1,2})([^\W\d][^\s=]*)(?:=(.*))?", re.DOTALL)


class Parameter(NamedTuple):
    """One field of a command, as it is typed. A flag has no `kind`."""

    field: str
    names: tuple[str, ...]
    """For an option: its English name, then its French ones."""
    kind: ValueType | None
    required: bool
    many: bool = False
    joined: bool = False


@dataclass(frozen=True)
class Form:
    arguments: list[Parameter]
    options: list[Parameter]
    by_name: dict[str, Parameter]
    required: list[Parameter]


@cache
def form_of(command: type[Command]) -> Form:
    arguments, options = [], []
    for field, info in command.model_fields.items():
        name, needed = field.replace("_", "-"), info.is_required()
        match info.metadata:
            case [Argument(kind, many, joined)]:
                arguments.append(Parameter(field, (), kind, needed, many, joined))
            case [Option(kind, french, many, other_name)]:
                names = (other_name or name, *aliases(french))
                options.append(Parameter(field, names, kind, needed, many))
            case [Flag(french)]:
                options.append(Parameter(field, (name, *aliases(french)), None, needed))
    by_name = {plain(name): option for option in options for name in option.names}
    return Form(arguments, options, by_name, [p for p in (*arguments, *options) if p.required])


@cache
def verbs_of(rule_set: str) -> dict[str, type[Command]]:
    return {
        plain(verb): command
        for command in commands_of(rule_set)
        for verb in (command.verb, *aliases(command.french))
    }


def find_command(words: Sequence[str], system: str) -> tuple[type[Command], Sequence[str]]:
    """The command that `words` begin with, in a campaign of `system`, and the words left."""
    rule_sets = ["table", system]
    if len(words) > 1 and plain(words[0]) in GAMES:
        rule_sets, words = [plain(words[0])], words[1:]
    if found := match_verb(words, rule_sets):
        return found
    typed = words[0] if words else ""
    if games := [game for game in GAMES if match_verb(words, [game])]:
        raise Refused("game.wrong", "prefix", verb=typed, games=games, game=games[0], system=system)
    verbs = [verb for rule_set in rule_sets for verb in verbs_of(rule_set)]
    if longer := [verb for verb in verbs if verb.startswith(f"{plain(typed)} ")]:
        raise BadUsage("usage.command", "near", text=" ".join(words[:2]), choices=longer)
    close = nearest(typed, verbs)
    raise BadUsage("usage.command", "near" if close else "", text=typed, choices=close)


def match_verb(
    words: Sequence[str], rule_sets: Sequence[str]
) -> tuple[type[Command], Sequence[str]] | None:
    for length in (2, 1):
        verb = " ".join(map(plain, words[:length]))
        for rule_set in rule_sets:
            if command := verbs_of(rule_set).get(verb):
                return command, words[length:]
    return None


def option_in(word: str) -> tuple[str, str | None] | None:
    """The option that `word` is, and its value after `=`. A negative number is not one."""
    match = None if type(word) is Quoted else _OPTION.fullmatch(word)
    return (match[1], match[2]) if match else None


def options_typed(command: Command) -> set[str]:
    """The fields that its line gave as options, as against those that were worked out."""
    by_name = form_of(type(command)).by_name
    names = (plain(option[0]) for option in map(option_in, split(command.line)) if option)
    return {by_name[name].field for name in names if name in by_name}


def parse(line: str | Sequence[str], scope: Scope) -> Command:
    """Read a line, or the words that a shell has already split."""
    words = without_program(split(line)) if isinstance(line, str) else list(map(tidy, line))
    typed = tidy(line.strip() if isinstance(line, str) else join(words))
    command, rest = find_command(words, scope.state.table.card.system)
    try:
        _require_own_game(command, rest, scope)
        values = _read(_share_out(form_of(command), rest), scope)
        return command(line=typed, **values).resolved(scope)
    except BadUsage as mistake:
        mistake.facts.setdefault("command", command)
        raise


def _require_own_game(command: type[Command], words: Sequence[str], scope: Scope) -> None:
    """Checked first, since the rest of the line then follows the other game's notation."""
    arguments = form_of(command).arguments
    if command.game == "table" or not (words and arguments and arguments[0].kind is CHARACTER):
        return
    if not option_in(words[0]):
        who = scope.state.find(words[0])
        if who.card.system != command.game:
            raise wrong_game(who, command.game, command.verb)


Given = dict[str, tuple[Parameter, list[str]]]


def _share_out(form: Form, words: Sequence[str]) -> Given:
    """Give each word to its parameter."""
    options, loose = _take_options(form, words)
    given: Given = {}
    for argument in form.arguments:
        size = len(loose) if argument.many or argument.joined else 1
        if loose:
            given[argument.field], loose = (argument, loose[:size]), loose[size:]
    if loose:
        raise BadUsage("usage.extra", text=" ".join(loose))
    given |= options
    for parameter in form.required:
        if parameter.field not in given:
            raise BadUsage("usage.missing", parameter=parameter)
    return given


def _take_options(form: Form, words: Sequence[str]) -> tuple[Given, list[str]]:
    given: Given = {}
    loose: list[str] = []
    left = list(reversed(words))
    while left:
        word = left.pop()
        if word == "--" and type(word) is not Quoted:
            return given, loose + left[::-1]
        if word[:1].isalnum() or not (typed := option_in(word)):
            loose.append(word)
            continue
        name, value = typed
        option = form.by_name.get(plain(name))
        if option is None:
            close = [f"--{near}" for near in nearest(name, form.by_name)]
            raise BadUsage("usage.option", "near" if close else "", text=word, choices=close)
        if option.field in given and not option.many:
            raise BadUsage("usage.twice", option=name)
        if option.kind is None and value is not None:
            raise BadUsage("usage.value", "flag", option=name)
        if option.kind is not None and value is None:
            value = _take_value(form, option, name, left)
        given.setdefault(option.field, (option, []))[1].append(value or "")
    return given, loose


def _take_value(form: Form, option: Parameter, name: str, left: list[str]) -> str:
    following = option_in(left[-1]) if left else None
    if not left or (following and plain(following[0]) in form.by_name):
        raise BadUsage("usage.value", option=name)
    value = left.pop()
    # Unquoted, `3, 5, 6` and `14 mars 2026` are still one value each.
    while value.endswith(",") and left and left[-1][:1].isdecimal() and option.kind is not DATE:
        value += left.pop()
    if option.kind is DATE and len(re.findall(r"[0-9]+", value)) < 2:
        while left and not re.search(r"[0-9]{4}", value) and not option_in(left[-1]):
            value += f" {left.pop()}"
    return value


def _read(given: Given, scope: Scope) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for field, (parameter, words) in given.items():
        if parameter.kind is None:
            values[field] = True
        elif parameter.many:
            values[field] = tuple([parameter.kind.read(word, scope) for word in words])
        else:
            values[field] = parameter.kind.read(" ".join(words), scope)
    return values
