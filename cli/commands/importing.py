"""`import`: the rolls of a chat log."""

import sys
from pathlib import Path

from cli.commands.dispatch import DONE, REFUSED
from cli.commands.writing import note_unwritten, written
from cli.terminal import options
from cli.terminal.app import App
from cli.terminal.errors import refusal_object, refusal_page
from cli.terminal.screen import err, out
from ledger.model.refusals import BadUsage, Refused
from ledger.notation.tokens import join, tidy
from ledger.vtt.logs import NothingReadable, read_log
from ledger.writing.imports import import_rolls
from projections.reports import imports


def _read_reason(text: str) -> str:
    if not (reason := tidy(text).strip()):
        raise BadUsage("usage.empty")
    return reason


@options.command
@options.argument("file", options.PATH)
@options.option("why", "pourquoi", options.Value("text", _read_reason), "--motif")
@options.option("by", "par", options.LABEL)
@options.flag("secret")
@options.as_json
def import_log(
    app: App, file: str, why: str | None, by: str | None, secret: bool, as_json: bool
) -> int:

    campaign = app.campaign
    line = join(["import", (Path(file).name or file).encode(errors="replace").decode()])
    try:
        log = read_log(sys.stdin.buffer if file == "-" else Path(file))
        done = import_rolls(campaign, log, line=line, why=why or "", by=by or "", secret=secret)
    except Refused as refusal:
        note_unwritten(refusal)
        if not isinstance(refusal, NothingReadable):
            raise
        skipped = refusal.log.skipped
        if as_json:
            out().json(refusal_object(refusal, app) | imports.skipped_object(skipped))
        else:
            err().show([*imports.skipped_page(skipped, app.words), *refusal_page(refusal, app)])
        return REFUSED
    with written(app, done.entry):
        if as_json:
            out().json(imports.import_object(done))
        else:
            out().show(imports.import_page(done, app.narrator()))
    return DONE
