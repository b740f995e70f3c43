"""Adds a session's summary to the GM's forms: a box in the one that ends a session."""

from cli.web.common.pages import part
from cli.web.common.streams import Part
from ledger.games.common.clock import EndSession
from ledger.games.common.retelling import Summarise
from projections.assist.actions import start
from projections.assist.forms import CommandForm
from projections.assist.past_forms import PastForm
from projections.assist.widgets import Widget


def summary_fields(form: CommandForm) -> list[Part]:
    """Return the fields that this form has beside those of its command, if any.

    A secret summary that is being reworded stays secret, however the Secret switch stands.
    """
    words = form.words
    if _ends_the_session(form):
        box = Widget("summary", "paragraph", words("retell.summary.optional"))
        return [Part.of("summary", part(words, "forms.field", box, form), repr(box))]
    if form.command is Summarise and form.value("readers") == "gm":
        return [Part.of("readers", part(words, "replay.stays_secret"))]
    return []


def summary_with(form: CommandForm) -> CommandForm | None:
    """Return the form of the summary that was typed in the one that ends a session, if any."""
    if not (_ends_the_session(form) and form.value("summary")):
        return None
    values = start(Summarise, text=form.value("summary"), secret=form.value("secret"))
    return CommandForm(values, form.scope, form.words)


def _ends_the_session(form: CommandForm) -> bool:
    return form.command is EndSession and not isinstance(form, PastForm)
