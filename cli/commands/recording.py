"""The commands that record a whole file or none of it: `record` and `character import`."""

import gc
import sys
from functools import partial
from pathlib import Path
from typing import Any

from cli.commands.dispatch import with_listed_commands
from cli.terminal import options
from cli.terminal.app import App
from cli.terminal.directory import LISTED
from cli.terminal.errors import DONE, REFUSED, silence_output
from cli.terminal.progress import watched
from cli.terminal.screen import err, out
from ledger.history.reader import History
from ledger.model.refusals import BadUsage, Refused
from ledger.notation.files import read_stream, read_text
from ledger.notation.tokens import words_of_line
from ledger.writing.cast import CastFile
from ledger.writing.session_files import BadLines, SessionFile
from projections.audience import Reader
from projections.language.manual import find_topic
from projections.language.narrator import Narrator
from projections.queries import Queries
from projections.reports.answer import FileAnswer
from projections.reports.forgotten import takeover_warning
from projections.reports.imports import cast_notices
from projections.reports.refusal import Mistakes


@options.command
@options.argument("file", options.PATH)
@options.flag("dry-run", "essai")
@options.flag("draw", "tirer")
@options.flag("again", "encore")
@options.option("before", "avant", options.ENTRY)
@options.flag("accept", "accepter")
@options.as_json
def record(
    app: App, file: str, dry_run: bool, before: int | None, as_json: bool, **flags: Any
) -> int:
    """Record the lines of a session file, or report every bad line and record nothing."""
    if flags["accept"] and before is None:
        raise BadUsage("usage.needs", one="accept", other="before")
    campaign, piped, in_french = app.campaign, file == "-", app.words.lang == "fr"
    text = read_stream(sys.stdin.buffer, file) if piped else read_text(Path(file))
    watch = partial(watched, label=app.words("page.progress.record"))
    name = "" if piped else Path(file).name.encode(errors="replace").decode()
    lines = SessionFile(text, name, watch=watch, before=before, in_french=in_french, **flags)
    gc.disable()  # the waiting rows are many and hold no cycle: scanning them is all cost
    try:
        done = lines.fill(campaign.begin()) if dry_run else campaign.write(lines.fill)
    except BadLines as bad:
        bad.mistakes = [(line, _explained(line.text, why, app)) for line, why in bad.mistakes]
        (out() if as_json else err()).report(Mistakes(app.words, bad, file), as_json)
        return REFUSED
    finally:
        gc.enable()
    ends_session = done.entries and done.history.entry(done.entries[-1]).verb == "session end"
    if ends_session and not (dry_run or as_json):
        app.check_ahead()
    _answer(app, done.history, done.entries, done.known, dry_run, as_json)
    if before is not None:
        err().show(takeover_warning(_narrator(app, done.history), before, done.entries))
    return DONE


@options.command
@options.argument("file", options.PATH)
@options.flag("dry-run", "essai")
@options.either("npc", "pnj", "pc", "pj")
@options.flag("secret")
@options.as_json
def import_cast(
    app: App, file: str, dry_run: bool, npc: bool | None, secret: bool, as_json: bool
) -> None:
    """Add or update the characters of a spreadsheet."""
    cast = CastFile(Path(file), secret, npc)
    done = cast.fill(app.campaign.begin()) if dry_run else app.campaign.write(cast.fill)
    _answer(app, done.history, done.entries, 0, dry_run, as_json)
    for line in cast_notices(done, app.words):
        screen = out() if line.tone == "quiet" and not as_json else err()
        screen.show([line])


def _explained(line: str, refusal: Refused, app: App) -> Refused:
    """Reword an "unknown command" refusal: the line may be a reading command, or a misspelling."""
    if refusal.rule != "usage.command" or not (words := words_of_line(line)):
        return refusal
    if found := find_topic(words, LISTED):
        return BadUsage("usage.command", "reads", text=found[0].name(app.words))
    return with_listed_commands(refusal, words, app)


def _narrator(app: App, history: History) -> Narrator:
    """Return the GM's narrator for a history that may hold the unsaved entries of a dry run."""
    return Queries(history, Reader("gm", app.words.lang)).narrator


def _answer(
    app: App, history: History, entries: range, known: int, dry_run: bool, as_json: bool
) -> None:
    answer = FileAnswer(_narrator(app, history), entries, known, dry_run)
    try:
        out().report(answer, as_json)
    except OSError:
        silence_output()
        err().show(answer.totals())
