"""The layout blocks of a report: lines, tables, entries and sections.

The terminal, the browser and each export render them in their own way.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

Tone = Literal["", "title", "heading", "quiet", "good", "bad", "warning"]


class NextStep(NamedTuple):
    """A ready-to-run command that an error message or a hint suggests to the user."""

    name: str
    """Its table in the catalogue's `step` section, which has its line and its button's label."""
    command: str
    """As `GAME.VERB`. It is empty for the refused line again, with `values` added."""
    values: Mapping[str, object]
    """By field, as a form would give them."""
    line: str = ""
    """As the reader would type it."""
    label: str = ""
    sentence: str = ""
    """What is said beside its button, in place of the text that spells the command."""


class Line(NamedTuple):
    """A line of text in a report, with its style and its indentation."""

    text: str = ""
    tone: Tone = ""
    indent: int = 0
    steps: Sequence[NextStep] = ()
    """The commands that it suggests, for a front end with buttons. `text` ends with the first."""
    on_screen: str = ""
    """What the browser shows in place of `text`, if that has a command line or a rule's id."""


class Table(NamedTuple):
    """A table in a report.

    `right` lists the columns that are aligned right. `rows` may be long, and is read once.
    """

    rows: Iterable[Sequence[str]]
    head: Sequence[str] = ()
    right: Sequence[int] = ()
    indent: int = 0


class Told(NamedTuple):
    """An entry as display text: what happened, its pool changes, its reason and any notes."""

    number: int
    story: str
    moves: str
    why: str
    notes: Sequence[str]
    """What came of it later, or sets it apart: voided, amended, disputed, secret."""
    voided: bool = False


class Section(NamedTuple):
    """A titled group of blocks in a report. `kind` names it for styles and filters."""

    kind: str
    title: str
    blocks: Sequence[Line | Table | Told]


Block = Line | Table | Told | Section


Object = dict[str, Any]
"""Its keys are the same in every language."""


class Report(Protocol):
    """The result of a query, which can be shown as blocks or as JSON.

    A long one can be read only once, in either form.
    """

    def blocks(self) -> Iterable[Block]:
        """Return the report as lines, tables and sections, for a person to read."""

    def data(self) -> Object | Iterator[Object]:
        """Return the report as JSON for scripts: one object, or a stream of objects."""
