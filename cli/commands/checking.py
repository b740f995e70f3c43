"""The check that comes before a receipt, with a bar if it is long."""

from contextlib import suppress

from cli.terminal.app import App
from cli.terminal.progress import progress
from ledger import Refused


def check_ahead(app: App, until: int | None = None) -> None:
    """Whatever then asks for the receipt finds the work done, or meets the damage itself."""
    with suppress(Refused):
        history = app.campaign.history()
        history = history.until(until) if until else history
        with progress(app.words("page.progress.verify"), history.last) as watch:
            history.check(watch)
