"""The export formats: one module each, whose `write(export, out)` writes bytes to `out`."""

from importlib import import_module
from typing import BinaryIO, NamedTuple

from ledger.history.reader import Watch, unwatched
from projections.language.narrator import Narrator
from projections.models.outline import Sessions

FORMATS = {
    "pdf": "",
    "html": "",
    "md": "md, markdown",
    "discord": "",
    "csv": "",
    "xlsx": "xlsx, excel",
    "journal": "",
    "jsonl": "",
}
FOR_PLAYERS = ("pdf", "discord")
"""The formats that are made to be shared, and so are the players' unless the GM asks."""
TELLS_THE_STORY = {"md": True, "discord": True, "html": False, "csv": False, "xlsx": False}
"""The formats that can tell the story, and whether they do unless asked for the record."""
ONLY_THE_STORY = ("pdf",)
BRIEF = ("pdf", "md", "discord")


class Export(NamedTuple):
    """A request to export a campaign in one format, for one reader. `session` is `None` for all."""

    narrator: Narrator
    kind: str
    session: Sessions = None
    brief: bool = False
    watch: Watch = unwatched

    @property
    def tells_the_story(self) -> bool:
        """Whether the entries are given as amended, and not as they were typed."""
        return self.narrator.view is not self.narrator.view.record

    @property
    def sessions_title(self) -> str:
        """The words for the sessions that it covers, or nothing if it covers them all."""
        words, session = self.narrator.words, self.session
        if isinstance(session, range):
            return words("export.sessions", first=session[0], last=session[-1])
        return "" if session is None else words("page.replay.session", number=session)

    def holds_secrets(self) -> bool:
        """Return whether the export has something that players may not see."""
        return self.narrator.view.holds_secrets(self.session)

    def write(self, out: BinaryIO) -> list[str]:
        """Write the export to a binary file, and return any warnings to show to whoever asked."""
        return import_module(f"projections.exports.{self.kind}").write(self, out) or []
