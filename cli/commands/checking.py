"""Verifies the hash chain before a receipt is given, with a progress bar if that is long."""

from contextlib import suppress

from cli.terminal.app import App
from cli.terminal.progress import progress
from ledger import Refused


def check_ahead(app: App, until: int | None = None) -> None:
    """Verify the hash chain now, with a progress bar, so that a later receipt is instant.

    Damage is not reported here: whatever asks for the receipt finds it.
    """
    with suppress(Refused):
        history = app.campaign.history()
        history = history.until(until) if until else history
        with progress(app.words("page.progress.verify"), history.last) as watch:
            history.check(watch)
