"""The warning for a forgotten session that was recorded in the middle of another."""

from projections.language.blocks import Line
from projections.language.narrator import Narrator
from projections.models.outline import PROLOGUE


def takeover_warning(narrator: Narrator, before: int, inserted: range) -> list[Line]:
    """Warn if the entry `before` now belongs to a session that the `inserted` entries start.

    A session runs until the next one starts, so it takes in the rest of the one that it interrupts.
    """
    outline, remarks, words = narrator.view.outline, narrator.view.remarks, narrator.words
    session = outline.session_at(remarks.rank(remarks.slot_of(before)))
    if session.entry not in inserted:
        return []
    others = [s for s in outline.sessions if s.entry not in inserted and s is not PROLOGUE]
    earlier = [each.entry for each in others if each.rank < session.rank]
    later = [each.entry for each in others if each.rank > session.rank]
    lines = [Line(words("prompt.takeover", entry=before, number=session.number), "warning")]
    if starts := [str(entry) for entry in (*earlier[-1:], *later[:1])]:
        lines.append(Line(words("prompt.takeover-advice", starts=", ".join(starts))))
    return lines
