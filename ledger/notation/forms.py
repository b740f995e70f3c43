"""Lists a command's arguments and options, and assigns the words of a typed line to them."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from ledger.engine.command import Command
from ledger.engine.fields import Argument, Flag, Option, ValueType, aliases
from ledger.engine.values import DATE
from ledger.model.names import nearest, plain
from ledger.model.refusals import BadUsage
from ledger.notation.tokens import Quoted, join, split

_OPTION = re.compile(r"(?:--|[-–—−]{1,2})([^\W\d][^\s=]*)(?:=(.*))?", re.DOTALL)


_NEVER_THE_LINES = ("accept", "by", "secret", "hide")


class Parameter(NamedTuple):
    """One argument or option of a command: its names, its type, and whether it is required. A flag
    has no `kind`.
    """

    field: str
    names: tuple[str, ...]
    """For an option: its English name, then its French ones."""
    kind: ValueType | None
    required: bool
    many: bool = False
    joined: bool = False
    short: tuple[str, ...] = ()


class Form:
    """The arguments and options that one command takes."""

    def __init__(self, parameters: Sequence[Parameter]) -> None:
        self.arguments = [each for each in parameters if not each.names]
        self.options = [each for each in parameters if each.names]
        self.required = [each for each in (*self.arguments, *self.options) if each.required]
        kinds = [each.kind and each.kind.name for each in self.arguments]
        self.line_at = kinds.index("line") if "line" in kinds else None
        """Which argument is itself a line, if one is."""
        self.by_field = {each.field: each for each in parameters}
        self.by_name = {plain(name): o for o in self.options for name in (*o.names, *o.short)}


Given = dict[str, tuple[Parameter, list[str]]]
"""By field, each parameter that a line gives, with its words."""


@cache
def form_of(command: type[Command]) -> Form:
    """Return a command's arguments and options, as its fields declare them."""
    parameters = []
    for field, info in command.model_fields.items():
        name, needed = field.replace("_", "-"), info.is_required()
        match info.metadata:
            case [Argument(kind, many, joined)]:
                parameters.append(Parameter(field, (), kind, needed, many, joined))
            case [Option(kind, french, many, other_name)]:
                names = (other_name or name, *aliases(french))
                parameters.append(Parameter(field, names, kind, needed, many))
            case [Flag(french)]:
                parameters.append(Parameter(field, (name, *aliases(french)), None, needed))
    return Form(parameters)


def option_in(word: str) -> tuple[str, str | None] | None:
    """Parse a word such as `--dice=4` into the option's name and any value, or return `None` if it
    is no option.

    A negative number is no option.
    """
    match = None if type(word) is Quoted else _OPTION.fullmatch(word)
    return (match[1], match[2]) if match else None


def typed_number(command: Command) -> int | None:
    """Return the `--number` that the GM typed in a command, or `None`.

    The first release stored a session's number even if none was typed, so the line is looked at
    too. Words after `--` count there, which keeps the meaning of the entries of that release.
    """
    number: int | None = vars(command).get("number")
    if number is None:
        return None
    by_name = form_of(type(command)).by_name
    options = filter(None, map(option_in, split(command.read_as or command.line)))
    fields = {by_name[plain(name)].field for name, _ in options if plain(name) in by_name}
    return number if "number" in fields else None


def share_out(form: Form, words: Sequence[str], partial: bool = False) -> Given:
    """Assign each word of a line to one of a command's arguments or options.

    A `partial` line is still being typed. Its mistakes are passed over, and an option that waits
    for its value is given an empty list.
    """
    options, loose = _take_options(form, words, partial)
    given: Given = {}
    for argument in form.arguments:
        size = len(loose) if argument.many or argument.joined else 1
        if loose:
            given[argument.field], loose = (argument, loose[:size]), loose[size:]
    if loose and not partial:
        raise BadUsage("usage.extra", "roll" if loose[0][:1] == "@" else "", text=" ".join(loose))
    given |= options
    for parameter in form.required:
        if parameter.field not in given and not partial:
            raise BadUsage("usage.missing", parameter=parameter)
    return given


def _take_options(form: Form, words: Sequence[str], partial: bool) -> tuple[Given, list[str]]:
    given: Given = {}
    loose: list[str] = []
    left = list(reversed(words))
    while left:
        word = left.pop()
        if word == "--" and type(word) is not Quoted:
            return given, loose + left[::-1]
        if word[:1].isalnum() or not (typed := option_in(word)):
            if len(loose) == form.line_at:
                word, left = _take_line(form, word, left)
            loose.append(word)
            continue
        name, value = typed
        option = form.by_name.get(plain(name))
        if partial and option and option.kind and value is None and not left:
            return given | {option.field: (option, [])}, loose
        try:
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
        except BadUsage:
            if not partial:
                raise
    return given, loose


def _take_line(form: Form, verb: str, left: list[str]) -> tuple[str, list[str]]:
    """Join unquoted words into the line that an amendment holds.

    Return it, and the words still left.
    """
    line, outer, words = [verb], [], iter(reversed(left))
    for word in words:
        typed = option_in(word)
        option = typed and form.by_name.get(plain(typed[0]))
        if word == "--":
            line += [word, *words]
        elif typed and option and option.field in _NEVER_THE_LINES:
            outer += [word, *islice(words, 1)] if option.kind and typed[1] is None else [word]
        else:
            line.append(word)
    if type(verb) is Quoted or len(verb.split()) != 1 or not line[1:] or option_in(line[1]):
        return verb, left
    return join(line), outer[::-1]


def _take_value(form: Form, option: Parameter, name: str, left: list[str]) -> str:
    following = option_in(left[-1]) if left else None
    if not left or (following and plain(following[0]) in form.by_name):
        raise BadUsage("usage.value", option=name)
    value = left.pop()
    # Unquoted, `3, 5, 6` and `14 mars 2026` are still one value each.
    while value.endswith(",") and left and left[-1][:1].isdecimal() and option.kind is not DATE:
        value += left.pop()
    if option.kind is DATE and len(re.findall(r"[0-9]+", value)) < 2:
        parts = [value]
        while left and not re.search(r"[0-9]{4}", parts[-1]) and not option_in(left[-1]):
            parts.append(left.pop())
        return " ".join(parts)
    return value
