"""`record`: a session file, all of it or none."""

import gc
import sys
from collections.abc import Iterator
from pathlib import Path

from cli import options
from cli.app import App
from cli.dispatch import DONE, REFUSED, silence_output
from cli.progress import watched
from cli.refusals import refusal_object
from cli.screen import err, out
from cli.writing import answer
from ledger import recording
from ledger.notation.files import lines_of, read_stream, read_text
from ledger.recording import BadLines, Recording
from projections import refusals
from projections.audience import View
from projections.blocks import Block, Line
from projections.objects import entry_object
from projections.voice import Voice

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
        done = recording.record(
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
    voice = Voice(View(done.history), app.words)
    try:
        if as_json:
            entries = done.history.entries(done.entries.start)
            out().json_lines(entry_object(entry, voice) for entry in entries)
        else:
            out().show(_summary(done, dry_run, voice))
    except OSError:
        silence_output()
        err().show(_totals(done, dry_run, voice))
    return DONE


def _mistakes(bad: BadLines, file: str, app: App) -> Iterator[Block]:
    for line, refusal in bad.mistakes:
        cause, *advice = refusals.lines_of(refusal, app.words)
        yield Line(f"{file}:{line.number}: {cause} ({refusal.rule})", "bad")
        yield Line(f"> {refusals.excerpt(line.text.strip())}", indent=2)
        yield from (Line(text, "quiet", indent=2) for text in advice)
    stopped = len(bad.mistakes) == recording.MOST_REPORTED
    yield Line(app.words("page.record.stopped") if stopped else refusals.describe(bad, app.words))


def _summary(done: Recording, dry_run: bool, voice: Voice) -> Iterator[Block]:
    shown = done.entries[-1:] if len(done.entries) > _ENTRIES_SHOWN else done.entries
    for entry in done.history.entries(shown.start):
        # A dry run's receipt would vouch for entries that do not exist.
        yield from [voice.tell(entry)] if dry_run else answer(entry, voice, prompting=False)
    yield from _totals(done, dry_run, voice)


def _totals(done: Recording, dry_run: bool, voice: Voice) -> Iterator[Block]:
    entries = done.entries
    if done.known:
        yield Line(voice.words("page.record.grown", count=done.known))
    key = "none" if not entries else "dry" if dry_run else "one" if len(entries) == 1 else "done"
    facts = {"count": len(entries), "first": entries.start, "last": entries.stop - 1}
    yield Line(voice.words(f"page.record.{key}", **facts), "good")
