"""`App`, the context object that gives each command its language and its open campaign."""

import os
from contextlib import suppress
from pathlib import Path

from cli.terminal.home import from_home
from cli.terminal.progress import progress
from cli.terminal.screen import err
from ledger import Campaign, Refused
from ledger.storage import journals
from projections.audience import Reader, player_of
from projections.caching import use_cache
from projections.language.catalogue import Words
from projections.queries import Queries

SUFFIX = ".greffier"


class App:
    """The context passed to every command. It opens the campaign on first use."""

    is_prompt = False

    def __init__(self, place: str | None, lang: str) -> None:
        self.words = Words(lang)
        self.seen: int | None = None
        """The last entry that the GM was shown, where that is known."""
        self._place = place and from_home(place)
        self._campaign: Campaign | None = None

    @property
    def named(self) -> str | None:
        """The campaign given by `-f` or GREFFIER_FILE, if any."""
        return self._place or from_home(os.environ.get("GREFFIER_FILE", "")) or None

    @property
    def place(self) -> str:
        """The campaign's path or URL: the one named, or else the only one in the current folder."""
        if self._place is None:
            self._place = self.named or _only_campaign_here()
        return self._place

    @property
    def campaign(self) -> Campaign:
        """The campaign, opened on first use."""
        if self._campaign is None:
            self._campaign = Campaign.open(self.place)
            use_cache(self._campaign)
        return self._campaign

    @property
    def system(self) -> str:
        """The name of the campaign's game if it is already open, or else "". Help opens nothing."""
        return self._campaign.scope().state.table.card.system if self._campaign else ""

    @property
    def label(self) -> str:
        """The campaign's path or URL as messages show it, or "" if it is not open."""
        return self._campaign.store.label if self._campaign else ""

    def ask(
        self, players: bool = False, until: int | None = None, character: str | None = None
    ) -> Queries:
        """Return the object that runs read queries on the campaign, as the GM or as the players.

        Given the name of a PC, it reads as that `character`'s player.
        """
        history = self.campaign.history()
        label = self.words("page.progress.index")
        cache = use_cache(self.campaign, lambda: progress(label, history.last))
        reader = Reader("players" if players else "gm", self.words.lang)
        if character is not None:
            reader = player_of(character, self.words.lang, history, cache)
        return Queries(history, reader, until, cache=cache)

    def check_ahead(self, until: int | None = None) -> None:
        """Verify the hash chain now, with a progress bar, so that a later receipt is instant.

        Damage is not reported here: whatever asks for the receipt finds it.
        """
        with suppress(Refused):
            history = self.campaign.history()
            history = history.until(until) if until else history
            with progress(self.words("page.progress.verify"), history.last) as watch:
                history.check(watch)

    def report_rollbacks(self) -> None:
        """Warn, once, of each interrupted write that was undone."""
        for path in list(journals.unreported):
            from projections.reports.replacement import rollback_lines  # seldom needed

            for line in rollback_lines(journals.unreported.pop(path), self.words):
                err().say(line, "warning")

    def close(self) -> None:
        """Report any rollbacks, and close the campaign if it was opened."""
        self.report_rollbacks()
        if self._campaign:
            self._campaign.close()


def campaigns_here(folder: Path = Path()) -> list[str]:
    """Return the names of a folder's campaign files.

    It skips the `._` file that macOS leaves beside each file on a foreign disk.
    """
    names = (path.name for path in folder.glob(f"*{SUFFIX}"))
    return sorted(name for name in names if not name.startswith("._"))


def _only_campaign_here() -> str:
    found = campaigns_here()
    if not found:
        raise Refused("file.which")
    if len(found) > 1:
        raise Refused("file.which", "several", choices=found, choice=found[-1])
    return found[0]


def usual_language() -> str:
    """Return "fr" or "en", according to GREFFIER_LANG or the system's locale."""
    settings = ("GREFFIER_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, settings)), None)
    if setting is None and os.name == "nt":
        import locale  # only Windows keeps the language out of the environment

        setting = locale.getlocale()[0]
    return "fr" if (setting or "").lower().startswith("fr") else "en"
