"""Adds to the GM's forms about pools: raising a score with a spend, and retiring a pool."""

from cli.web.common.pages import part
from cli.web.common.streams import Part
from ledger.engine.values import read_number, require_amount
from ledger.games.common.characters import SetCharacter
from ledger.games.common.own_pools import RetirePool, SetPool
from ledger.games.common.pools import Spend
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Subject
from projections.assist.actions import label_of, start
from projections.assist.forms import Chip, CommandForm
from projections.assist.past_forms import PastForm
from projections.assist.preview import Preview, preview
from projections.assist.widgets import Widget
from projections.language.narrator import Narrator
from projections.language.sheet_wording import key_text

_SCORE, _BY = "raises", "raises-by"


def pool_fields(form: CommandForm) -> list[Part]:
    """Return what a form about a pool has beside the fields of its command, if anything."""
    words = form.words
    if form.command is SetPool and form.value("name") and not isinstance(form, PastForm):
        button = label_of(RetirePool, words), start(RetirePool, name=form.value("name"))
        return [Part.of("retire", part(words, "forms.advised", [button]))]
    if not (who := _learner(form)):
        return []
    scores = [
        Chip(key, key_text(key, who.card.system, words), str(value))
        for key, value in _scores(who).items()
    ]
    none = Chip("", words("label-table.spend.raises-none"))
    boxes = [Widget(_SCORE, "chips", words("label-table.spend.raises"), chips=[none, *scores])]
    if form.value(_SCORE):
        label = words("label-table.spend.raises-by")
        boxes.append(Widget(_BY, "text", label, numeric=True, example="1"))
    return [Part.of(box.field, part(words, "forms.field", box, form), repr(box)) for box in boxes]


class _Raise(CommandForm):
    """The form of the `character set` that raises a score, which has no boxes to fill in."""

    boxes = None


def raise_with(form: CommandForm) -> CommandForm | None:
    """Return the form that raises the score which was chosen in a spend's form, if one was."""
    if not (form.value(_SCORE) and (who := _learner(form))):
        return None
    words, key, step = form.words, form.value(_SCORE), form.value(_BY).strip() or "1"
    if key not in _scores(who):
        raise BadUsage("usage.missing", "field", label=words("label-table.spend.raises"))
    require_amount(by := read_number(step))
    values = start(SetCharacter, who, values=f"{key}+={by}", by=form.value("by"))
    return _Raise(values, form.scope, words)


def preview_raise(found: Preview, form: CommandForm, narrator: Narrator) -> None:
    """Add to a spend's preview the score that it raises, or the reason why it cannot."""
    try:
        second = raise_with(form)
    except Refused as refusal:
        found.refusal = found.refusal or refusal
        return
    if second:
        of_raise = preview(second, form.scope, narrator)
        found.refusal = found.refusal or of_raise.refusal
        if not found.refusal:
            found.result = f"{found.cost}\n{of_raise.result}"


def _learner(form: CommandForm) -> Subject | None:
    """Return the character who spends from a pool of the GM's own, if it has a score to raise."""
    if form.command is not Spend or isinstance(form, PastForm) or not form.actor:
        return None
    is_own = any(pool.name == form.value("pool") for pool in form.scope.state.defined_pools())
    return form.actor if is_own and _scores(form.actor) else None


def _scores(who: Subject) -> dict[str, int]:
    return {key: value for key, value in who.sheet.items() if isinstance(value, int)}
