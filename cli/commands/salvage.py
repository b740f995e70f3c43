"""The `salvage` command."""

from cli.terminal import options
from cli.terminal.app import App
from cli.terminal.progress import progress
from cli.terminal.screen import out
from ledger import Campaign


@options.command
@options.argument("file", options.PATH)
@options.argument("new", options.PATH)
@options.as_json
def salvage(app: App, file: str, new: str, as_json: bool) -> None:
    """Copy what can be recovered of a damaged campaign into a new one, and report the losses."""
    from projections.reports.salvage import Salvaged  # help loads this module too

    with progress(app.words("page.progress.salvage"), 100) as watch:
        outcome = Campaign.salvage(file, new, watch)
    with Campaign.open(new) as sound:
        out().report(Salvaged(app.words, outcome, sound.store.label), as_json)
