"""Presents a command as a web form, and turns the filled form back into a command line."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ledger.engine.command import Command
from ledger.engine.past import Scope
from ledger.engine.registry import GAMES
from ledger.engine.values import GROUP, is_number, read_number
from ledger.model.own_pools import holds_balances
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Subject
from ledger.notation.forms import Parameter, form_of
from ledger.notation.parser import as_value
from ledger.notation.table_pools import form_for_the_table
from ledger.notation.tokens import tidy
from projections.assist.actions import Values, command_named, is_anothers_turn, label_of
from projections.assist.boxed_commands import boxes_for
from projections.assist.chip_labels import chip_label
from projections.assist.vocabulary import Vocabulary
from projections.language import manual
from projections.language.boxes import Boxes
from projections.language.catalogue import Words
from projections.language.labels import field_label, form_wording
from projections.language.teller import RollShape, teller_named

_TYPED = ("entry", "line", "date")
NEVER_SHOWN = ("accept", "secret", "by")
_LINE_BREAKS = re.compile(r"[\r\n]+")
"""A box for a paragraph lets them in, and a line of play has none."""
_THE_GMS = ("override", "as_played", "denied", "total", "successes", "botch", "pool")


class Chip(NamedTuple):
    """One choice that can be tapped in a form: its value, its label and a note."""

    value: str
    label: str
    note: str = ""


class CommandForm:
    """A web form for one command, with its current values. It builds the command line to record.

    A form that is `proposing` is a player's: it acts for one character, and lacks the GM's options.
    """

    def __init__(self, values: Values, scope: Scope, words: Words, proposing: bool = False) -> None:
        self.values = {field: [v for v in given if v.strip()] for field, given in values.items()}
        self.command: type[Command] = command_named(self.value("command"))
        self.scope, self.words, self.proposing = scope, words, proposing
        self._form, self.topic = form_of(self.command), manual.topic_of(self.command)
        self.actor = self._actor()
        self.carried = {
            f: self.value(f) for f in ("proposal", "by") if self.value(f) and not proposing
        }
        """The values that go from one of a character's actions to another, and are not shown."""
        if "proposal" in self.carried and self.value("whisper"):  # it is for the GM's eyes only
            self.carried |= {"whisper": self.value("whisper")}
        self.whisper: list[str] = []
        """The names of those to whom it is whispered, unless the form itself names any."""
        if self.value("about"):  # its entry was chosen by a tap
            self.carried |= {"about": "on", "entry": self.value("entry")}
        if self.actor and "who" in self._form.by_field:
            self.values["who"] = [self.actor.name]
        if scope.state.table_pool(self.value("who")):
            self._form = form_for_the_table(self._form) or self._form
        pool = self._form.by_field.get("pool")
        if pool and pool.required and len(chips := self.chips(pool)) == 1:
            self.values.setdefault("pool", [chips[0].value])
        if move := teller_named(self.command.game).usual_move(self.command, scope.state):
            self.values.setdefault("what", [move])

    @cached_property
    def boxes(self) -> Boxes | None:
        """The boxes that stand for some of the command's fields, such as those of a sheet."""
        return boxes_for(self.command, self.values, self.scope, self.words)

    @cached_property
    def roll_shape(self) -> RollShape | None:
        """What the chosen move leaves to be asked, if the form is that of a roll with moves."""
        return self.shape_of(self.value("what"))

    def shape_of(self, what: str) -> RollShape | None:
        """Return what a move or a formula would leave to be asked, if the form has moves."""
        return teller_named(self.command.game).roll_shape(self.command, what, self.scope.state)

    @property
    def title(self) -> str:
        """The form's heading, which is its command's label, or a player's words for a contest."""
        if self._is_contest:
            return self.words("web.phone.contest-title")
        return label_of(self.command, self.words)

    @property
    def summary(self) -> str:
        """One sentence that says what the form's command does."""
        if self._is_contest:
            return self.words("web.phone.contest-hint")
        return self.topic.brief(self.words)

    @property
    def _is_contest(self) -> bool:
        return self.proposing and self.value("command") == "table.dispute open"

    def value(self, field: str) -> str:
        """Return the last value submitted for a field, or `""`.

        A field's text box comes after its buttons, so typed text wins.
        """
        return next(reversed(self.values.get(field, ())), "")

    def given(self) -> dict[str, list[str]]:
        """Return the form's values, without those that its command does not use."""
        used = {field: [self.value(field)] for field in ("command", "actor") if self.value(field)}
        for parameter in self.parameters():
            if values := self.values.get(parameter.field):
                last = values[-1] if parameter.kind else "on"
                used[parameter.field] = values if _takes_several(parameter) else [last]
        return used

    def spoken(self) -> str:
        """Return the filled form as a phrase with no command syntax: `Roll · Force · Dice 9`."""
        if self.command.verb == "dispute open":
            return self.words("seats.contest", entry=self.value("entry"), text=self.value("text"))
        said = [self.title]
        for parameter in self.parameters():
            values = ", ".join(self._given(parameter))
            if values and parameter.field == "why":
                said.append(self.words("verdict.quoted", text=values))
            elif parameter.field == "whisper":
                said += [self.words("whisper.private")] if self.value("whisper") else []
            elif values and parameter.field != "who":
                label = self.label(parameter) if parameter.names else ""
                shown = f"#{values}" if parameter.field == "entry" else values
                said.append(f"{label} {shown}".strip() if parameter.kind else label)
        return " · ".join(said)

    def reworded(self, refusal: Refused) -> Refused:
        """Return an error reworded for the form: it names a field's label, not an argument."""
        missing = refusal.facts.get("parameter") if refusal.rule == "usage.missing" else None
        if isinstance(missing, Parameter):
            return BadUsage("usage.missing", "field", label=self.label(missing))
        refusal.facts["form"] = self.command  # whose fields the message then names
        return refusal

    def line(self) -> list[str]:
        """Return the command line that submitting the form would record, as a list of words."""
        return self.own_line()

    def own_line(self, without: tuple[str, ...] = ()) -> list[str]:
        """Return the form's command as a list of words, leaving out the fields in `without`.

        Unlike `line`, it is never wrapped in an `amend` or an `insert` by a subclass.
        """
        command, words = self.command, self.words
        if self.actor and is_anothers_turn(command, self.actor, self.scope.state):
            raise Refused("web.turn", name=self.actor.name)
        line = (
            [] if command.game in ("table", self.scope.state.table.card.system) else [command.game]
        )
        line += self.topic.name(words).split()
        for parameter in self.parameters():
            # Tidied first, since that can make a value look like an option.
            given = [] if parameter.field in without else list(map(tidy, self._given(parameter)))
            if parameter.required and not given and parameter.field not in without:
                raise BadUsage("usage.missing", "field", label=self.label(parameter))
            if not parameter.names:
                line += map(as_value, given)
                continue
            option = f"--{manual.name_of(parameter, words)}"
            for value in given:
                line += [option, as_value(value)] if parameter.kind else [option]
        return line

    def _actor(self) -> Subject | None:
        if not (key := self.value("actor")):
            return None
        who = self.scope.state.subjects.get(int(key)) if _is_id(key) else None
        if who is None or not holds_balances(who.card) or who.card.retired:
            raise Refused("name.unknown", "gone", entry=key[:12])
        return who

    def parameters(self) -> list[Parameter]:
        """Return the command's arguments, then the options that this user may fill in."""
        options = sorted(self._form.options, key=self.topic.is_common)
        if self.proposing:
            withheld = (*_THE_GMS, *NEVER_SHOWN)
            options = [o for o in options if o.field not in withheld and "defence" not in o.field]
        return [*self._form.arguments, *options]

    def _given(self, parameter: Parameter) -> Iterator[str]:
        values, kind = self.values.get(parameter.field, []), parameter.kind
        if self.boxes and parameter.field in self.boxes.fields:
            yield from self.boxes.given.get(parameter.field, ())
            return
        if parameter.field in ("under", "mod") and (target := self._modified_target()):
            yield from [target] if parameter.field == "under" else []
            return
        if kind and kind.name == "award":
            yield from self._awards(parameter)
        if parameter.field == "whisper":
            values = values or self.whisper
        if not values:
            return
        if self.proposing and kind and kind.name == "faces" and re.search("[@rR]", values[-1]):
            # It would name an imported roll, which may be a whispered one.
            raise BadUsage("usage.faces", text=values[-1])
        if parameter.many:
            yield from values
        elif kind is GROUP or (kind and kind.name == "terms"):
            yield ("," if kind is GROUP else "+").join(values)
        else:
            yield _LINE_BREAKS.sub(" ", values[-1]).strip()

    def _modified_target(self) -> str:
        """Return the target of a roll-under with the modifier added to it, or `""`.

        Added to the dice, a bonus would make the roll harder.
        """
        shape, mod = self.roll_shape, self.value("mod").strip()
        if shape is None or shape.takes or self.value("vs") or not is_number(mod):
            return ""
        under = self.value("under").strip() or shape.under
        return f"{under}{read_number(mod):+}" if under else ""

    def _awards(self, parameter: Parameter) -> Iterator[str]:
        for name, *_ in self.pairs(parameter):
            if value := self.value(f"{parameter.field}:{name}").strip():
                yield f"{name}={value}"

    def pairs(self, parameter: Parameter) -> list[Chip]:
        """Return a box for each character who may get an award: the PCs, and any who has one."""
        return [
            Chip(who.name, who.name)
            for who in self.scope.state.in_play("character")
            if not who.card.npc or self.value(f"{parameter.field}:{who.name}")
        ]

    def chips(self, parameter: Parameter) -> list[Chip]:
        """Return the choices that can be tapped for a field, or none if it must be typed."""
        kind, field, words = parameter.kind, parameter.field, self.words
        if kind is None or kind.name in _TYPED:
            return []
        if field == "whisper":
            cast = self.scope.state.in_play("character")
            return [Chip(who.name, who.name) for who in cast if not who.card.npc]
        if kind.choices:
            return [
                Chip(words.spelling(word, french), self._choice(word))
                for word, french in kind.choices.items()
            ]
        if kind.name == "number":
            usual = range(1, 7) if parameter.required or field == "count" else range(0)
            numbers = teller_named(self.command.game).numbers.get(f"{self.command.verb}.{field}")
            if field.endswith("mod"):
                return [Chip(f"{n:+}", f"{n:+}") for n in (-3, -2, -1, 1, 2, 3)]
            return [Chip(str(n), str(n)) for n in numbers or usual]
        # With no house rule chosen yet, its value has no choices.
        given = {"key": "", **{name: self.value(name) for name in self.values}}
        offers = Vocabulary(words, self.scope).of(self.topic, parameter, given, "")
        who = self.actor or self.scope.state.named(self.value("who"))
        own = self.actor.name if self.actor and field != "like" else ""
        chips = []
        for offer in offers:
            if offer.whole and not (kind.name == "character" and offer.text == own):
                chips.append(Chip(offer.text, chip_label(offer, kind.name, who, words), offer.note))
        return chips

    def _choice(self, word: str) -> str:
        return self.words(f"label-{word}.name") if word in GAMES else self.wording(f"choice.{word}")

    def label(self, parameter: Parameter) -> str:
        """Return the translated label of one of the form's fields."""
        return field_label(self.command, parameter.field, self.words)

    def wording(self, key: str) -> str:
        """Return the translated form label for `key`: the game's, or the shared one, or `""`."""
        return form_wording(self.command, key, self.words)


def _takes_several(parameter: Parameter) -> bool:
    kind = parameter.kind
    return bool(kind and (parameter.many or kind is GROUP or kind.name == "terms"))


def _is_id(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 13
