"""Tab completion for bash, zsh and fish. click writes the scripts that call it."""

import os
import re
import shlex
from collections.abc import Sequence
from contextlib import closing, suppress

from click.shell_completion import CompletionItem

from cli.terminal.app import App
from cli.terminal.directory import LISTED
from ledger import Refused
from projections.assist.completion import cursor_after, offers
from projections.assist.vocabulary import Vocabulary
from projections.language.safe_text import inert


def completions(app: App, before: Sequence[str], typed: str) -> list[CompletionItem]:
    """Return the completions of the word being typed, given the words before it."""
    with closing(app):
        vocabulary = Vocabulary(app.words, queries=LISTED)
        with suppress(Refused):  # the commands are worth offering even with no campaign
            vocabulary.scope = app.campaign.scope()
        cursor = cursor_after(before, vocabulary)
        kind = cursor and cursor.slot and cursor.slot.kind
        if kind and kind.name == "path" and not typed.startswith("-"):
            return [CompletionItem(typed, type="file")]
        # A shell puts a space after whatever it completes, which would cut `theme:` short.
        return [
            CompletionItem(_spelt(offer.text), help=inert(offer.note))
            for offer in offers(before, typed, vocabulary)
            if offer.whole and offer.text.isprintable()
        ]


def _spelt(word: str) -> str:
    """Quote a completion for bash if it needs that. The other shells quote it themselves."""
    in_bash = os.environ.get("_GREFFIER_COMPLETE", "").startswith("bash")
    return shlex.quote(word) if in_bash and re.search(r"[^\w’+,./=:@-]", word) else word
