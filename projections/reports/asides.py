"""Words the GM's reminder that an aside is under way."""

from ledger.model.clock import CUTS, aside_readers
from ledger.model.state import Subject
from projections.language.narrator import Narrator


def aside_names(table: Subject, narrator: Narrator) -> list[str]:
    """Return the names of the PCs whose players may read the present aside."""
    return [narrator.name(key) for key in sorted(aside_readers(table) or ())]


def aside_notice(table: Subject, narrator: Narrator) -> str:
    """Return the sentence that says who reads the present aside, or what ends it."""
    if names := aside_names(table, narrator):
        return narrator.words("whisper.aside", names=names)
    cuts = table.marked(CUTS)
    return narrator.words("cut.aside" if cuts and not cuts.scene.aside else "story.aside.on")
