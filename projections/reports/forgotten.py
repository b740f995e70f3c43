"""Warns the GM when a session that was recorded late has been inserted in the middle of another."""

from projections.language.blocks import Line
from projections.language.narrator import Narrator
from projections.models.outline import PROLOGUE


def takeover_warning(narrator: Narrator, before: int, inserted: range) -> list[Line]:
    """Return a warning if inserting a session's start has moved entry `before` into that session.

    A session runs until the next one starts, so it absorbs the rest of the one that it interrupts.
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
