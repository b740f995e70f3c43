"""Lists the actions offered on a character's card in the browser, and prefills their forms."""

from collections.abc import Mapping, Sequence

from ledger.engine.command import Command
from ledger.engine.registry import RULE_SETS, commands_of
from ledger.engine.steps import verbs_that_move
from ledger.model.own_pools import is_table_pool
from ledger.model.refusals import BadUsage
from ledger.model.state import State, Subject
from ledger.notation.forms import form_of
from projections.language.catalogue import Words
from projections.language.labels import command_label
from projections.language.teller import teller_named

Values = Mapping[str, Sequence[str]]
"""A form's, by field. `command` reads `GAME.VERB`, and `actor` is a character's id."""

_ANYONES = ("spend", "gain", "lose", "pay", "mark", "unmark", "character set", "character retire")
_PROPOSED = ("spend", "pay")
_THE_TABLES = ("gain", "spend", "lose", "pay")


def name_of(command: type[Command]) -> str:
    """Return the id of a command class in web forms: `GAME.VERB`, such as `table.spend`."""
    return f"{command.game}.{command.verb}"


def command_named(name: str) -> type[Command]:
    """Return the command class for a `GAME.VERB` name. Refuse an unknown name."""
    game, _, verb = name.partition(".")
    for command in commands_of(game) if game in RULE_SETS else ():
        if command.verb == verb:
            return command
    raise BadUsage("usage.command", text=name)


def label_of(command: type[Command], words: Words) -> str:
    """Return a command's translated label, for a button or a form's title."""
    return command_label(command, words)


def actions_of(who: Subject, state: State, proposing: bool = False) -> list[type[Command]]:
    """Return the commands to offer as buttons for a character, the commonest first.

    A player, who is only `proposing` an action to the GM, gets fewer. Paying is offered once the
    GM has defined a pool for characters.
    """
    if is_table_pool(who.card):
        return [command_named(f"table.{verb}") for verb in _THE_TABLES]
    system = who.card.system
    teller = teller_named(system)
    own = [verb for verb in teller.actions if not (proposing and verb in teller.rulings)]
    verbs = _PROPOSED if proposing else _ANYONES
    common = [f"table.{verb}" for verb in verbs if verb != "pay" or state.defined_pools()]
    return [command_named(name) for name in (*(f"{system}.{verb}" for verb in own), *common)]


def start(command: type[Command] | str, actor: Subject | None = None, /, **given: object) -> Values:
    """Return the initial values of a command's form, for a character if one is given.

    A list gives a field several values.
    """
    name = command if isinstance(command, str) else name_of(command)
    values = {"command": name, "actor": actor and actor.id, **given}
    return {
        field: list(map(str, value)) if isinstance(value, list) else [str(value)]
        for field, value in values.items()
        if value is not None
    }


def awaited_action(state: State) -> Values | None:
    """Return prefilled form values for the action that the rules expect next, or `None`.

    After an attack, for instance, it may be the defender's reaction.
    """
    for system in state.systems():
        if found := teller_named(system).next_action(state):
            return start(f"{system}.{found[0]}", state.subjects.get(found[1] or 0))
    return None


def is_anothers_turn(command: type[Command], who: Subject, state: State) -> bool:
    """Return whether the rules expect this command from a character other than `who`.

    A command that takes no character's name acts for whoever's turn it is.
    """
    awaited = awaited_action(state)
    if not awaited or "who" in form_of(command).by_field:
        return False
    is_theirs = awaited.get("actor") in (None, [str(who.id)])
    return awaited["command"] == [name_of(command)] and not is_theirs


def first_action(who: Subject, state: State, awaited: Values | None) -> Values:
    """Return the values of the form that opens when a character's name is tapped.

    It is the action that the rules expect of that character, or else its commonest one.
    """
    if awaited and awaited.get("actor") == [str(who.id)]:
        return awaited
    return start(actions_of(who, state)[0], who)


def steps_of(who: Subject, pool: str, state: State) -> list[Values]:
    """Return the form values that a pool's −1 and +1 buttons submit.

    The list is empty for a pool that cannot be changed by hand, such as a level.
    """
    system, steps = who.card.system, []
    for line in verbs_that_move(who, pool, state):
        verb, _, flag = line.partition(" ")
        command = command_named(f"{'table' if verb in _ANYONES else system}.{verb}")
        given = {"pool": pool} if "pool" in form_of(command).by_field else {}
        if flag:
            given[flag] = "on"
        steps.append(start(command, who, amount=1, **given))
    return steps
