"""Offers, under a form's refusal, a button to each form that its advice names."""

from cli.web.common.pages import part
from cli.web.common.streams import Part
from ledger.model.refusals import Refused
from ledger.notation.forms import form_of
from projections.assist.actions import label_of, start
from projections.assist.forms import CommandForm
from projections.assist.past_forms import PastForm
from projections.language.refusals import key_of
from projections.language.screen_words import ScreenWords


def advised_forms(form: CommandForm, refusal: Refused | None) -> list[Part]:
    """Return the buttons to the advised forms that can open ready: for the character whom the
    refusal names, or with nothing to fill in.
    """
    words = form.words
    if not (refusal and isinstance(words, ScreenWords)) or isinstance(form, PastForm):
        return []
    who, buttons = form.scope.state.named(str(refusal.facts.get("name", ""))), []
    for command in words.commands_named(key_of(refusal)):
        if who and who.card.kind == "character" and "who" in form_of(command).by_field:
            buttons.append((label_of(command, words), start(command, who)))
        elif not form_of(command).required:
            buttons.append((label_of(command, words), start(command)))
    return [Part.of("advised", part(words, "forms.advised", buttons))] if buttons else []
