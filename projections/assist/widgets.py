"""Lays out a command's form: picks a widget for each field, and which fields start collapsed."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ledger.engine.values import GROUP
from ledger.notation.forms import Parameter
from projections.assist.forms import NEVER_SHOWN, Chip, CommandForm
from projections.language.boxes import FIELD, Group
from projections.language.teller import RollShape, teller_named

WidgetKind = Literal["flag", "chips", "text", "paragraph", "dice", "pairs", "boxes"]

_CLOSED = ("character", "contributor", "pool", "own-pool", "move", "weakness", "weapon", "purpose")
"""The kinds whose every value is offered."""
_ALL_TEXT = ("note", "dispute open", "summary", "session end")
"""One box for words is enough."""
_ON_DEMAND = ("override", "as_played")
_NAMING_READERS = ("scene start", "cut", "reveal")
"""Their forms ask whom to whisper to. The others leave that to the Secret switch."""


class Widget(NamedTuple):
    """The description of one field of a form: its kind of control, its label and its choices."""

    field: str
    kind: WidgetKind
    label: str
    hint: str = ""
    chips: Sequence[Chip] = ()
    """For `pairs`: the key and the label of each box."""
    many: bool = False
    is_open: bool = False
    """Whether another value can be typed beside the chips."""
    numeric: bool = False
    at_once: bool = True
    example: str = ""
    groups: Sequence[Group] = ()
    """For `boxes`."""
    is_required: bool = False
    """Whether its chip stays selected when it is tapped again."""
    move_kinds: Mapping[str, str] = {}
    """For the choice of a move: the `RollShape.kind` of each chip, and under `""`, of a formula."""
    blank_kind: str = ""
    """The `RollShape.kind` while nothing is chosen."""
    reopens: bool = False
    """Whether a chip opens another form: that of the move or the pool that it names."""


def widgets_of(form: CommandForm, demanded: Sequence[str] = ()) -> list[Widget]:
    """Return the widgets of a form's fields in order, each marked as visible or collapsed.

    `demanded` are fields that an error has just pointed to, which are always visible.
    """
    listed = teller_named(form.command.game).actions.get(form.command.verb)
    first = None if listed is None else listed.split()
    widgets, boxed = [], form.boxes.fields if form.boxes else ()
    if form.boxes:
        first = list(form.boxes.shown_first())
        widgets.append(Widget(FIELD, "boxes", "", groups=form.boxes.groups))
    for parameter in form.parameters():
        field = parameter.field
        if field in (*NEVER_SHOWN, *form.carried, *boxed) or (field == "who" and form.actor):
            continue
        if field == "why" and form.command.verb in _ALL_TEXT and not form.value(field):
            continue
        if field == "whisper":
            is_asked = form.command.verb in _NAMING_READERS or form.value(field)
            if is_asked and not form.proposing and (widget := _widget(form, parameter)):
                widgets.append(widget)
            continue
        usual = not form.topic.is_common(parameter) if first is None else field in first
        usual = usual and field != "system"
        at_once = usual or parameter.required or field in ("why", *demanded)
        at_once = at_once or (field in _ON_DEMAND and bool(form.value(field)))
        if widget := _widget(form, parameter):
            widgets.append(_for_a_roll(widget._replace(at_once=at_once), form))
    order = ["who", *(first or ())]
    return sorted(widgets, key=lambda w: order.index(w.field) if w.field in order else len(order))


def _for_a_roll(widget: Widget, form: CommandForm) -> Widget:
    """Show at once only what the chosen move leaves open: one row of skills at most."""
    shape, field = form.roll_shape, widget.field
    if shape and field == "what":
        kinds = {chip.value: (form.shape_of(chip.value) or shape).kind for chip in widget.chips}
        blank = form.shape_of("") or shape
        return widget._replace(move_kinds={**kinds, "": RollShape().kind}, blank_kind=blank.kind)
    if shape is None or field not in ("terms", "vs", "under", "mod"):
        return widget
    is_filled = bool(form.value(field))
    if field == "mod":
        steps = (-20, -10, 10, 20) if shape.is_percentile else ()
        chips = [Chip(f"{n:+}", f"{n:+}") for n in steps] or widget.chips
        is_usual = bool(shape.takes or shape.is_percentile or shape.is_sized)
        return widget._replace(chips=chips, at_once=widget.at_once or is_usual or is_filled)
    if shape.takes and field == "terms":
        label = shape.takes[0].upper() + shape.takes[1:]
        pools = {pool.name for pool in form.scope.state.defined_pools()}
        skills = [chip for chip in widget.chips if chip.value not in pools]
        return widget._replace(label=label, chips=skills, many=len(form.values.get(field, ())) > 1)
    if shape.takes or shape.is_sized:
        is_target = field == "vs" and not shape.has_goal
        return widget._replace(at_once=is_filled or is_target)
    if not shape.is_percentile:
        return widget
    if field == "under":
        label = form.wording("field.skill")
        return widget._replace(label=label, at_once=is_filled or not shape.under)
    label = form.wording("field.added") if field == "terms" else widget.label
    chosen = [chip for chip in widget.chips if chip.value in form.values.get(field, ())]
    return widget._replace(label=label, chips=chosen, at_once=is_filled)


def _widget(form: CommandForm, parameter: Parameter) -> Widget | None:
    kind, field, words = parameter.kind, parameter.field, form.words
    hint = form.topic.option_help(parameter, words) if parameter.names else ""
    widget = Widget(field, "flag", form.label(parameter), hint)
    if kind is None:
        return widget
    if (form.command.verb, field) == ("summary", "text"):
        return widget._replace(kind="paragraph")
    if kind.name == "faces":
        return widget._replace(kind="dice")
    if kind.name == "award":
        return widget._replace(kind="pairs", chips=form.pairs(parameter))
    chips = form.chips(parameter)
    is_closed = kind.name in _CLOSED or bool(kind.choices)
    if not chips and is_closed and not parameter.required:
        return None
    return widget._replace(
        kind="chips" if chips else "text",
        chips=chips,
        many=parameter.many or kind is GROUP or kind.name == "terms",
        is_open=not is_closed or field in ("against", "target"),
        numeric=kind.name in ("number", "entry") and field != "change",
        example=form.wording(f"example.{kind.name}"),
        is_required=parameter.required,
        reopens=bool(form.boxes and field == "name" and is_closed and not form.carried),
    )
