"""Runs any command that records an entry: passes the line to the ledger, and prints the result."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cli.terminal.app import App
from cli.terminal.errors import own_words, silence_output, without_json_flag
from cli.terminal.screen import err, out
from ledger import Entry, Refused
from ledger.engine.registry import GAMES, RULE_SETS
from ledger.notation.parser import find_command, match_verb


def write(app: App, words: Sequence[str]) -> None:
    """Record one typed command in the campaign, and print the resulting entry."""
    as_json = "--json" in own_words(words)
    line = without_json_flag(words)
    try:
        entry = app.campaign.submit(line, seen=app.seen, in_french=app.words.lang == "fr")
    except Refused as refusal:
        if refusal.rule.startswith("file.") and not match_verb(line, RULE_SETS):
            # An unknown command is bad usage, whether or not there is a campaign.
            find_command(line, next(iter(GAMES)))
        note_unwritten(refusal)
        raise
    with written(app, entry):
        if entry and entry.verb == "session end":
            app.check_ahead()
        ask = app.ask()
        others = app.campaign.written[:-1] if entry else ()  # a line may make several entries
        for each in [*map(ask.narrator.view.entry, others), entry]:
            answer = ask.answer(each)
            out().report(answer, as_json)
            if as_json:
                err().show(answer.warnings())


def note_unwritten(refusal: Refused) -> None:
    """Flag an error so that it says that nothing was recorded, unless that is uncertain."""
    refusal.facts["unwritten"] = refusal.rule != "file.unconfirmed"


@contextmanager
def written(app: App, entry: Entry | None) -> Iterator[None]:
    """Catch a failure to print the answer, and say on standard error that the entry was recorded.

    Otherwise the GM would type it a second time.
    """
    try:
        yield
    except (OSError, Refused):
        silence_output()
        if entry:
            err().say(app.words("page.write.unseen", entry=entry.number))
