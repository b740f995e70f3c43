"""Forms that correct the past, by replacing an entry's command or inserting a missed one."""

from ledger.engine.past import Scope
from ledger.engine.values import read_entry
from ledger.games.common.rewordings import Amend, Insert
from ledger.history.rerun import line_in_force
from ledger.notation.forms import form_of
from ledger.notation.parser import as_value, find_command, words_of
from ledger.notation.table_pools import share_out_in
from ledger.notation.tokens import Quoted, join, tidy
from projections.assist.actions import Values, name_of
from projections.assist.forms import CommandForm
from projections.assist.widgets import Widget
from projections.language import manual
from projections.language.catalogue import Words

PLACES: dict[str, type[Amend | Insert]] = {"instead": Amend, "before": Insert}
"""The fields that give the entry, each with the amendment that it makes."""
REASON, HIDE = "amendment-why", "amendment-hide"
"""The fields of the amendment itself. The command's own `why` describes the action."""


class PastForm(CommandForm):
    """A form whose command replaces that of an earlier entry, or is inserted before one.

    It offers the characters and values that existed at that point.
    """

    def __init__(self, place: str, values: Values, scope: Scope, words: Words) -> None:
        self.amendment = PLACES[place]
        entry = scope.history.require(read_entry(values[place][-1]))
        self.entry = self.amendment(entry=entry, text="").target(scope.history)
        super().__init__(values, scope_before(self.entry, scope), words)
        self.carried |= {place: str(entry)}

    def line(self) -> list[str]:
        words, options = self.words, form_of(self.amendment).by_field
        given = {"secret": "secret", "accept": "accept", "hide": HIDE}
        flags = [
            f"--{manual.name_of(options[option], words)}"
            for option, field in given.items()
            if self.value(field) and option in options
        ]
        # With no reason, the ledger would take the action's description for one.
        unexplained = words("mending.no-reason") if self.value("why") else ""
        if reason := tidy(self.value(REASON)).strip() or unexplained:
            flags += [f"--{manual.name_of(options['why'], words)}", as_value(reason)]
        line = Quoted(join(self.own_line(without=("secret",))))
        return [manual.topic_of(self.amendment).name(words), str(self.entry), line, *flags]

    def amendment_widgets(self) -> list[Widget]:
        """Return the fields of the amendment: its reason, and whether to hide the former text."""
        reason = Widget(REASON, "text", self.words("mending.reason"))
        hide = Widget(HIDE, "flag", self.words("mending.hide"))
        return [reason, hide] if self.amendment is Amend else [reason]


def form_for(values: Values, scope: Scope, words: Words) -> CommandForm:
    """Return the GM's form for these values: a `PastForm` if they name an entry to amend."""
    place = next((place for place in PLACES if any(values.get(place, ())[-1:])), None)
    return PastForm(place, values, scope, words) if place else CommandForm(values, scope, words)


def scope_before(entry: int, scope: Scope) -> Scope:
    """Return the state and history just before an entry, to parse a command inserted there."""
    return scope._replace(state=scope.history.state_before(entry), before=entry)


def values_to_amend(entry: int, scope: Scope, words: Words) -> Values | None:
    """Return form values prefilled with an entry's command, so that the GM can edit it.

    Return `None` for an entry that cannot be amended.
    """
    entry = scope.history.remarks.slot_of(entry)
    command = line_in_force(scope.history, entry)
    if entry == 1 or command is None or not command.amendable:
        return None
    then = scope_before(entry, scope)
    _, rest = find_command(words_of(command, then), then.state.table.card.system)
    values = {"command": [name_of(type(command))], "instead": [str(entry)]}
    typed, _ = share_out_in(then.state, form_of(type(command)), rest)
    for field, (parameter, given) in typed.items():
        kind = parameter.kind
        if kind is None:
            given = ["on"]
        elif kind.name == "award":
            awards = (award.rpartition("=") for award in given)
            values |= {f"{field}:{name}": [amount] for name, _, amount in awards}
            continue
        elif kind.name == "terms":
            given = given[0].split("+")
        values[field] = [words.spelling(v, kind.choices.get(v, "")) if kind else v for v in given]
    if isinstance(who := vars(command).get("who"), int):
        values["actor"] = [str(who)]
    return values
