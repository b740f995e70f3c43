"""Finds the command that a line names, and reads its fields from the line's words."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any, cast

from ledger.engine.command import Command
from ledger.engine.fields import ValueType, aliases
from ledger.engine.past import Scope
from ledger.engine.registry import GAMES, commands_of, game_spelt, wrong_game
from ledger.engine.values import AWARD, CHARACTER, GROUP, read_number
from ledger.model.names import nearest, plain
from ledger.model.own_pools import TABLE_POOL
from ledger.model.refusals import BadUsage, Refused
from ledger.notation.forms import Given, Parameter, form_of, option_in
from ledger.notation.groups import members
from ledger.notation.readings import Reading, strict_reading
from ledger.notation.table_pools import form_for_the_table, share_out_in
from ledger.notation.tokens import Quoted, join


@cache
def verbs_of(rule_set: str) -> dict[str, type[Command]]:
    """Return a game's commands, or for `table` the shared ones, keyed by each English and French
    spelling of their names.
    """
    return {
        plain(verb): command
        for command in commands_of(rule_set)
        for verb in (command.verb, *aliases(command.french))
    }


def find_command(words: Sequence[str], system: str) -> tuple[type[Command], Sequence[str]]:
    """Return the command that `words` begin with, in a campaign of `system`, and the words left."""
    rule_sets = ["table", system]
    if len(words) > 1 and (game := game_spelt(words[0])):
        rule_sets, words = [game], words[1:]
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
    """Return the command that the first words name and the words left, or `None`."""
    for length in (2, 1):
        verb = " ".join(map(plain, words[:length]))
        for rule_set in rule_sets:
            if command := verbs_of(rule_set).get(verb):
                return command, words[length:]
    return None


def parse(line: str | Sequence[str], scope: Scope) -> Command:
    """Parse a line that makes a single entry into its command, with no attempt to correct its
    syntax.
    """
    [command] = commands_in(strict_reading(line), scope)
    return command


def commands_in(reading: Reading, scope: Scope) -> list[Command]:
    """Parse a line's words into commands, one for each entry that the line makes."""
    words, typed, forgiven = reading
    try:
        command, rest = find_command(words, scope.state.table.card.system)
    except Refused as refusal:
        if refusal.case == "prefix" and words[1:]:
            with suppress(Refused):  # the character's own game is the one to suggest
                system = scope.state.find(words[1]).card.system
                refusal.facts |= {"game": system} if match_verb(words, [system]) else {}
        raise
    if scope.before and form_of(command).line_at is not None:  # before its own line is read
        raise Refused("void.line", verb=command.verb)
    try:
        _require_own_game(command, rest, scope)
        if plain(words[0]) not in (*command.verb.split(), command.game, "new"):
            scope = scope._replace(in_french=True)
        given, shared = share_out_in(scope.state, form_of(command), rest)
        said: dict[str, Any] = {"line": typed, "read_as": join(words) if forgiven else ""}
        if shared:
            del given["who"]
            said |= {"who": shared.id, "pool": shared.name}
        each = _read(given, scope, command.game)
        return [one for values in each for one in command(**said, **values).spread(scope)]
    except BadUsage as mistake:
        mistake.facts.setdefault("command", command)
        raise


def words_of(command: Command, scope: Scope) -> list[str]:
    """Turn a command object back into the words that one would type for it.

    Parsing those words then validates a command that was built in code.
    """
    form, fields = form_of(type(command)), type(command).model_fields
    shared, shorter = None, form_for_the_table(form)
    for pool in scope.state.in_play(TABLE_POOL):
        if shorter and pool.id == vars(command).get("who"):
            shared, form = pool, shorter

    def spelt(parameter: Parameter) -> list[str]:
        if shared and parameter.field == "who":
            return [as_value(shared.name)]
        value, kind = getattr(command, parameter.field), parameter.kind
        values = value if parameter.many else [value]
        try:
            return [as_value(kind.spell(each, scope)) for each in values if kind]
        except (TypeError, AttributeError, LookupError) as error:
            raise BadUsage("usage.line") from error

    given = {name for name, info in fields.items() if getattr(command, name, ...) != info.default}
    if missing := [p for p in form.required if not hasattr(command, p.field)]:
        raise BadUsage("usage.missing", parameter=missing[0])
    arguments = list(form.arguments)
    while arguments and arguments[-1].field not in given:
        arguments.pop()
    words = [] if command.game in ("table", scope.state.table.card.system) else [command.game]
    words += [*command.verb.split(), *(word for each in arguments for word in spelt(each))]
    for option in (option for option in form.options if option.field in given):
        name = f"--{option.names[0]}"
        words += [word for value in spelt(option) for word in (name, value)] or [name]
    return words


def as_value(text: str) -> str:
    """Return a text as a word that cannot be taken for an option or a comment."""
    return Quoted(text) if text in ("--", "#") or option_in(text) else text


def _require_own_game(command: type[Command], words: Sequence[str], scope: Scope) -> None:
    """Refuse a command whose actor is of another game.

    This comes first, since the rest of the line then follows the other game's notation.
    """
    arguments = form_of(command).arguments
    kind = arguments[0].kind if arguments and words and not option_in(words[0]) else None
    if command.game == "table" or kind not in (CHARACTER, GROUP):
        return
    state = scope.state
    for who in members(words[0], state, command.game) if kind is GROUP else [state.find(words[0])]:
        if who.card.system != command.game:
            raise wrong_game(who, command.game, command.verb)


def _read(given: Given, scope: Scope, game: str) -> list[dict[str, Any]]:
    """Return the command's fields, once for each member of a group that stands for one name."""
    values: dict[str, Any] = {}
    each: list[dict[str, Any]] = [{}]
    for field, (parameter, words) in given.items():
        kind = parameter.kind
        try:
            if kind is None:
                values[field] = True
            elif parameter.many:
                values[field] = tuple(v for word in words for v in _values(kind, word, scope, game))
            elif kind.spreads:
                each = [
                    {field: one} for one in cast("list[int]", kind.read(" ".join(words), scope))
                ]
            elif kind is GROUP:
                each = [{field: key} for key in _values(kind, words[0], scope, game)]
            else:
                if words[1:] and words[0] == ":" and type(words[0]) is not Quoted:
                    words = words[1:]  # "note : il pleut"
                values[field] = kind.read(" ".join(words), scope)
        except Refused as refusal:
            if refusal.rule == "name.unknown" and field in ("against", "target"):
                system = [] if game == scope.state.table.card.system else ["--system", game]
                refusal.facts["new_npc"] = join([words[0], *system])
            raise
    for key in values.get("whisper", ()):
        if (who := scope.state.subjects[key]).card.npc:
            raise Refused("secret.reader", name=who.name)
    return [values | own for own in each]


def _values(kind: ValueType, word: str, scope: Scope, game: str) -> list[object]:
    if kind is GROUP:
        return [who.id for who in members(word, scope.state, game)]
    if kind is AWARD:
        names, _, amount = word.rpartition("=")
        if names:
            return [(who.id, read_number(amount)) for who in members(names, scope.state, game)]
    return [kind.read(word, scope)]
