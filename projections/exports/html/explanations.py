"""Each entry's explanation, as data that the page lays out when the entry is opened."""

from collections.abc import Hashable, Sequence

from projections.language.blocks import Line, Section, Table, Told
from projections.language.safe_text import inert

_SHOWN_IN_PLACE = ("later", "amended")


class Explanations:
    """Collects each entry's explanation for the HTML export, storing repeated parts once.

    An entry lists indexes of `sections`, and a section lists indexes of `blocks`.
    """

    def __init__(self) -> None:
        self._entries: list[list[int]] = []
        self._sections: dict[Hashable, int] = {}
        self._blocks: dict[Hashable, int] = {}

    def add(self, sections: Sequence[Section]) -> None:
        """Append the explanation of the next entry."""
        self._entries.append([self._intern(s) for s in sections if s.kind not in _SHOWN_IN_PLACE])

    def data(self) -> dict[str, object]:
        """Return all the explanations as JSON for the page's script."""
        return {
            "entries": self._entries,
            "sections": list(self._sections),
            "blocks": list(self._blocks),
        }

    def _intern(self, section: Section) -> int:
        """Return a section's index. A section or a block that is new gets the next one."""
        sections, blocks = self._sections, self._blocks
        parts = tuple(blocks.setdefault(_flattened(each), len(blocks)) for each in section.blocks)
        return sections.setdefault((section.kind, section.title, parts), len(sections))


def _flattened(block: Line | Table | Told) -> Hashable:
    match block:
        case Line():
            return "line", block.indent, inert(block.text), block.tone
        case Table():
            rows = tuple(tuple(map(inert, row)) for row in block.rows)
            return "table", block.indent, rows, tuple(block.right)
        case Told():
            asides = tuple(map(inert, filter(None, (block.why, block.moves, *block.notes))))
            return "told", 0, block.number, inert(block.story), asides
