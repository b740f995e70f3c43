"""`record`: a session file, all of it or none."""

import gc
import sys
from collections.abc import Iterator
from pathlib import Path

from cli.commands.dispatch import DONE, REFUSED, silence_output
from cli.commands.writing import answer
from cli.terminal import options
from cli.terminal.app import App
from cli.terminal.errors import refusal_object
from cli.terminal.progress import watched
from cli.terminal.screen import err, out
from ledger.notation.files import lines_of, read_stream, read_text
from ledger.writing import session_files
from ledger.writing.session_files import MOST_REPORTED, BadLines, Recording
from projections.audience.view import View
from projections.language import refusals
from projections.language.blocks import Block, Line
from projections.language.narrator import Narrator
from projections.reports.entries import entry_object

_ENTRIES_SHOWN = 500


@options.command
@options.argument("file", options.PATH)
@options.flag("dry-run", "essai")
@options.flag("draw", "tirer")
@options.flag("again", "encore")
@options.as_json
def record(app: App, file: str, dry_run: bool, draw: bool, again: bool, as_json: bool) -> int:
    campaign, piped = app.campaign, file == "-"
    text = read_stream(sys.stdin.buffer, file) if piped else read_text(Path(file))
    label = app.words("page.progress.record")
    gc.disable()  # the waiting rows are many and hold no cycle: scanning them is all cost
    try:
        done = session_files.record(
            campaign,
            lines_of(text),
            name="" if piped else Path(file).name.encode(errors="replace").decode(),
            draw=draw,
            again=again,
            dry_run=dry_run,
            watch=lambda lines: watched(lines, label),
        )
    except BadLines as bad:
        if as_json:
            out().json_lines(
                refusal_object(r, app) | {"line": line.number} for line, r in bad.mistakes
            )
        else:
            err().show(_mistakes(bad, file, app))
        return REFUSED
    finally:
        gc.enable()
    narrator = Narrator(View(done.history), app.words)
    try:
        if as_json:
            entries = done.history.entries(done.entries.start)
            out().json_lines(entry_object(entry, narrator) for entry in entries)
        else:
            out().show(_summary(done, dry_run, narrator))
    except OSError:
        silence_output()
        err().show(_totals(done, dry_run, narrator))
    return DONE


def _mistakes(bad: BadLines, file: str, app: App) -> Iterator[Block]:
    for line, refusal in bad.mistakes:
        cause, *advice = refusals.lines_of(refusal, app.words)
        yield Line(f"{file}:{line.number}: {cause} ({refusal.rule})", "bad")
        yield Line(f"> {refusals.excerpt(line.text.strip())}", indent=2)
        yield from (Line(text, "quiet", indent=2) for text in advice)
    stopped = len(bad.mistakes) == MOST_REPORTED
    yield Line(app.words("page.record.stopped") if stopped else refusals.describe(bad, app.words))


def _summary(done: Recording, dry_run: bool, narrator: Narrator) -> Iterator[Block]:
    shown = done.entries[-1:] if len(done.entries) > _ENTRIES_SHOWN else done.entries
    for entry in done.history.entries(shown.start):
        # A dry run's receipt would vouch for entries that do not exist.
        yield from [narrator.tell(entry)] if dry_run else answer(entry, narrator, prompting=False)
    yield from _totals(done, dry_run, narrator)


def _totals(done: Recording, dry_run: bool, narrator: Narrator) -> Iterator[Block]:
    entries = done.entries
    if done.known:
        yield Line(narrator.words("page.record.grown", count=done.known))
    key = "none" if not entries else "dry" if dry_run else "one" if len(entries) == 1 else "done"
    facts = {"count": len(entries), "first": entries.start, "last": entries.stop - 1}
    yield Line(narrator.words(f"page.record.{key}", **facts), "good")
