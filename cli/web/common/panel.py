"""Builds the dialog in which a command's form is filled in, for the GM and for phones."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from cli.web.common.pages import part
from cli.web.common.streams import Part, Regions
from ledger.model.dice import dice_names, faces_of
from ledger.model.refusals import BadUsage, Refused
from projections.assist.actions import actions_of, label_of, start
from projections.assist.forms import CommandForm
from projections.assist.preview import Preview
from projections.assist.widgets import Widget, widgets_of
from projections.language.blocks import Line
from projections.language.catalogue import Words, faces_shown
from projections.language.narrator import Narrator
from projections.language.refusals import explain
from projections.language.teller import Odds, teller_named
from projections.reports.whatif import Consequences

_LARGEST_PAD = 20


class Outlook(NamedTuple):
    """The preview above a form's submit button: the expected result, the odds, or an error."""

    preview: Preview
    odds: Sequence[tuple[str, str]]
    refusal: Sequence[Line]
    is_unfinished: bool
    consequences: Consequences | None


def panel_of(
    form: CommandForm,
    found: Preview,
    narrator: Narrator,
    consequences: Consequences | None = None,
    everyone: Sequence[str] = (),
) -> Regions:
    """Render a command's form as named HTML sections: its heading, fields, dice and preview.

    `everyone` has the names of those who are fit to fight, for an initiative.
    """
    words, proposing = narrator.words, narrator.view.players
    refusal = found.refusal
    lines = explain(refusal, words) if refusal else []
    if proposing:  # a next step is the GM's to take
        lines = [line for line in lines if not line.steps]
    widgets = widgets_of(form, _demanded(refusal, lines))
    fields = [(w, p) for w in widgets if (p := _field(w, form, found, proposing, everyone))]
    dice = [
        p for w, p in fields if w.kind == "dice" and (w.field in found.dice or w.field == "dice")
    ]
    at_once = [p for w, p in fields if w.at_once and p not in dice]
    actions = actions_of(form.actor, form.scope.state, proposing) if form.actor else []
    tabs = [
        (label_of(c, words), start(c, form.actor, **form.carried), c is form.command)
        for c in actions
    ]
    is_unfinished = isinstance(refusal, BadUsage) or bool(refusal and refusal.rule == "dice.count")
    outlook = Outlook(
        found,
        list(_odds(found.odds, words)),
        lines,
        is_unfinished,
        consequences,
    )
    doubted = refusal.facts.get("keep") if refusal else None
    keep = [Part.of("keep", part(words, "sheets.keep", doubted))] if doubted else []
    return {
        "panel-head": [Part.of("head", part(words, "forms.head", form, tabs))],
        "panel-fields": [*at_once, *([] if proposing else _new_move_buttons(form))],
        "panel-more": [p for _, p in fields if p not in (*at_once, *dice)],
        "panel-dice": dice,
        "panel-outlook": [Part.of("outlook", part(words, "forms.outlook", outlook)), *keep],
    }


def _field(
    widget: Widget, form: CommandForm, found: Preview, proposing: bool, everyone: Sequence[str]
) -> Part | None:
    """Render one field, or return None for dice that are not needed.

    The part's digest changes with its choices, not with its value, so that typing is never
    disturbed.
    """
    key, words = f"{form.value('command')} {form.value('actor')} {widget.field}", form.words
    if (form.command.verb, widget.field) == ("initiative", "who"):
        ranks = part(words, "tapping.ranks", widget, form.values.get("who", []), everyone)
        return Part.of(key, ranks, repr((widget, everyone)))
    if widget.kind != "dice":
        return Part.of(key, part(words, "forms.field", widget, form), repr(widget))
    dice, typed = found.dice.get(widget.field, []), form.value(widget.field)
    if not (dice or typed or (proposing and not found.is_decided)):
        return None
    sides = dice[min(len(typed.replace(",", " ").split()), len(dice) - 1)] if dice else 0
    faces = faces_of(sides) if sides <= _LARGEST_PAD else range(0)
    pad = list(zip(faces, faces_shown(faces, sides), strict=True))
    labels = found.die_labels.get(widget.field, [])
    names = dice_names(found.handfuls.get(widget.field, ()))
    shown = (names, labels, pad, sides == 100, widget.field in found.open_ended)
    html: Markup = part(words, "forms.dice", widget, typed, *shown)
    return Part.of(key, html, repr((widget, dice, shown)))


def _new_move_buttons(form: CommandForm) -> list[Part]:
    """Offer to define a move for each score that cannot be rolled, until a move is chosen."""
    if not (form.actor and form.roll_shape) or form.value("what") or form.carried:
        return []
    game, words = form.command.game, form.words
    missing = teller_named(game).missing_moves(form.actor, form.scope.state)
    buttons = [(words(f"{game}.boxes.new-move", name=n), values) for n, values in missing.items()]
    html = part(words, "forms.advised", buttons, "field chips")
    return [Part.of("new-moves", html)] if buttons else []


def _odds(odds: Odds | None, words: Words) -> Iterator[tuple[str, str]]:
    if odds and odds.chance is not None:
        yield words(f"web.odds.{odds.goal}"), words.percent(float(odds.chance))
    for label, chance in ((odds and odds.bands) or {}).items():
        yield label, words.percent(float(chance))


def _demanded(refusal: Refused | None, lines: Sequence[Line]) -> list[str]:
    """Return the fields that would overcome a refusal, which the form then shows at once."""
    if refusal and refusal.facts.get("overridable"):
        return ["override"]
    steps = (step for line in lines for step in line.steps)
    return [field for step in steps if not step.command for field in step.values]
