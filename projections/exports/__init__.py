"""The export formats: one module each, whose `write(export, out)` writes bytes to `out`."""

from importlib import import_module
from typing import BinaryIO, NamedTuple

from ledger.history.reader import Watch, unwatched
from projections.language.narrator import Narrator

FORMATS = {
    "html": "",
    "md": "md, markdown",
    "discord": "",
    "csv": "",
    "xlsx": "xlsx, excel",
    "journal": "",
    "jsonl": "",
}
FOR_PLAYERS = ("discord",)
"""The formats that are made to be shared, and so are the players' unless the GM asks."""
TELLS_THE_STORY = {"md": True, "discord": True, "html": False}
"""The formats that can tell the story, and whether they do unless asked for the record."""
BRIEF = ("md", "discord")


class Export(NamedTuple):
    """A request to export a campaign in one format, for one reader. `session` is `None` for all."""

    narrator: Narrator
    kind: str
    session: int | None = None
    brief: bool = False
    watch: Watch = unwatched

    def holds_secrets(self) -> bool:
        """Return whether the export has something that players may not see."""
        return self.narrator.view.holds_secrets(self.session)

    def write(self, out: BinaryIO) -> None:
        """Write the export to a binary file, through the module of its format."""
        import_module(f"projections.exports.{self.kind}").write(self, out)
