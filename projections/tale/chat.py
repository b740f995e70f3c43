"""Writes a recap as one plain-text message for the group's chat."""

from projections.language.narrator import Narrator
from projections.language.safe_text import chat_length, inert
from projections.reports.cast import balance_tables
from projections.reports.verdict import LONGEST
from projections.tale.recap import Recap

_SHORTEST_CUT = 200
"""The length below which no highlight is cut. Past that, highlights are left out instead."""
_SUMMARY_CUT = 1200
"""The length to which the summary is cut before any highlight is left out."""


def chat_message(recap: Recap, narrator: Narrator) -> str:
    """Return a recap as a message that mentions nobody, and is short enough for Discord.

    If it is too long, these give way in turn: the balances, the ends of long highlights, the end
    of the summary, then whole highlights, the starred ones last.
    """
    words, highlights = narrator.words, recap.chapter.highlights
    title = " ".join(filter(None, [words("tale.previously"), _cut(recap.title, _SHORTEST_CUT)]))
    ranked = sorted(range(len(highlights)), key=lambda place: highlights[place].kind != "starred")

    def message(summary_length: int, length: int, count: int, standing: str = "") -> str:
        lines = [f"• {_cut(highlights[place].text, length)}" for place in sorted(ranked[:count])]
        if left_out := len(highlights) - count:
            lines.append(words("retell.chat.more", count=left_out))
        summary = _cut(recap.chapter.summary, summary_length)
        return "\n\n".join(filter(None, [title, summary, "\n".join(lines), standing]))

    count = len(highlights)
    attempts = (
        (LONGEST, LONGEST, count, _standing(recap, narrator)),
        (LONGEST, LONGEST, count, ""),
        (LONGEST, _SHORTEST_CUT, count, ""),
        *((_SUMMARY_CUT, _SHORTEST_CUT, n, "") for n in range(min(count, LONGEST // 10), -1, -1)),
    )
    return next(text for each in attempts if chat_length(text := message(*each)) <= LONGEST)


def standing_lines(recap: Recap, narrator: Narrator) -> list[str]:
    """Return a line for each PC, with their balances and statuses at the session's end."""
    lines, words = [], narrator.words
    for table in balance_tables(recap.pcs, recap.chapter.closing, narrator):
        for name, *balances, conditions in table.rows:
            pools = map(" ".join, zip(table.head[1:-1], balances, strict=True))
            text = ", ".join(filter(None, [*pools, conditions]))
            lines.append(words("word.labelled", label=name, text=text) if text else name)
    return lines


def _standing(recap: Recap, narrator: Narrator) -> str:
    lines = [f"• {_cut(line, LONGEST)}" for line in standing_lines(recap, narrator)]
    return "\n".join([narrator.words("tale.standing"), *lines]) if lines else ""


def _cut(text: str, longest: int) -> str:
    """Return a text that mentions nobody, cut after a word if it is longer than `longest`."""
    text = inert(text).replace("@", "@\u200b")
    if chat_length(text) <= longest:
        return text
    start = text.encode("utf-16-le")[: 2 * (longest - 1)].decode("utf-16-le", "ignore")
    return f"{start.rpartition(' ')[0] or start}…"
