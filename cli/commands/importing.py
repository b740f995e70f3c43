"""The `import` command, which reads the dice rolls of a chat log."""

import sys
from pathlib import Path
from typing import Any

from cli.commands.writing import note_unwritten, written
from cli.terminal import options
from cli.terminal.app import App
from cli.terminal.errors import DONE, REFUSED
from cli.terminal.screen import err, out
from ledger.model.refusals import Refused
from ledger.vtt.logs import NothingReadable, read_log
from ledger.writing.imports import LogImport
from projections.reports import imports
from projections.reports.refusal import Refusal


@options.command
@options.argument("file", options.PATH)
@options.option("why", "pourquoi", options.TEXT, "--motif")
@options.option("by", "par", options.LABEL)
@options.flag("secret")
@options.as_json
def import_log(app: App, file: str, as_json: bool, **header: Any) -> int:
    """Record the rolls of a Foundry or Roll20 chat log, and print a summary."""
    campaign = app.campaign
    name = (Path(file).name or file).encode(errors="replace").decode()
    try:
        log = read_log(sys.stdin.buffer if file == "-" else Path(file))
        done = campaign.write(LogImport(log, name, **header).fill)
    except Refused as refusal:
        note_unwritten(refusal)
        if not isinstance(refusal, NothingReadable):
            raise
        report = Refusal(app.words, refusal)
        if as_json:
            out().json(report.data() | imports.left_out_object(refusal.log))
        else:
            err().show([*imports.left_out_page(refusal.log, app.words), *report.blocks()])
        return REFUSED
    with written(app, done.entry):
        out().report(imports.ImportSummary(app.ask().narrator, done), as_json)
    return DONE
