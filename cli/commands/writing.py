"""Every command that writes an entry. The ledger reads the line; this prints the answer."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cli.commands.dispatch import own_words, silence_output
from cli.terminal.app import App
from cli.terminal.screen import err, out
from ledger import Entry, Refused
from ledger.engine.registry import GAMES, RULE_SETS
from ledger.notation.parser import find_command, match_verb
from projections.language.blocks import Block, Line
from projections.language.narrator import Narrator


def write(app: App, words: Sequence[str]) -> None:
    as_json = "--json" in own_words(words)
    line = [word for word in words if not (as_json and word == "--json")]
    try:
        entry = app.campaign.execute(line)
    except Refused as refusal:
        if refusal.rule.startswith("file.") and not match_verb(line, RULE_SETS):
            find_command(line, GAMES[0])  # an unknown command is bad usage, campaign or not
        note_unwritten(refusal)
        raise
    with written(app, entry):
        acknowledge(app, entry, as_json)


def note_unwritten(refusal: Refused) -> None:
    """Has the message say that nothing was recorded, unless a server left that in doubt."""
    refusal.facts["unwritten"] = refusal.rule != "file.unconfirmed"


@contextmanager
def written(app: App, entry: Entry | None) -> Iterator[None]:
    """The entry is safe. Failing to say so would have the GM type it a second time."""
    try:
        yield
    except (OSError, Refused):
        silence_output()
        if entry:
            err().say(app.words("page.write.unseen", entry=entry.number))


def acknowledge(app: App, entry: Entry | None, as_json: bool) -> None:
    if as_json:
        out().json(_answer_object(entry, app.narrator()) if entry else {"ok": True})
    elif entry:
        out().show(answer(entry, app.narrator()))
    else:
        out().say(app.words("page.write.expected"), "good")


def _answer_object(entry: Entry, narrator: Narrator) -> dict[str, object]:
    from projections.reports.entries import (
        entry_object,  # an answer in words starts sooner without it
    )

    receipt = _receipt(entry, narrator)
    return entry_object(entry, narrator) | ({"receipt": receipt} if receipt else {})


def answer(entry: Entry, narrator: Narrator, prompting: bool = True) -> Iterator[Block]:
    told = narrator.tell(entry)
    if prompting and narrator.words.has(hint := f"{entry.header.game}.next.{entry.verb}"):
        told = told._replace(story=f"{told.story} {narrator.words(hint)}")
    yield told
    if not entry.secret:
        yield from _unrevealed(entry, narrator)
    if receipt := _receipt(entry, narrator):
        yield Line(narrator.words("page.write.receipt"), "quiet")
        yield Line(receipt)


def _unrevealed(entry: Entry, narrator: Narrator) -> Iterator[Line]:
    """A public entry does not give away a name that came in secret, which may surprise the GM."""
    named = {key for event in entry.events if not event.gm_only for key in event.subjects()}
    for key in sorted(named & narrator.view.unrevealed):
        yield Line(
            narrator.words("page.write.unrevealed", name=narrator.name(key), entry=key), "quiet"
        )


def _receipt(entry: Entry, narrator: Narrator) -> str | None:
    if entry.verb == "session end":
        return str(narrator.view.history.until(entry.number).receipt())
    return None
