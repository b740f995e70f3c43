"""What a report is made of. Each front end and each export lays these out in its own way."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, Protocol

Tone = Literal["", "title", "heading", "quiet", "good", "bad", "warning"]


class Line(NamedTuple):
    text: str = ""
    tone: Tone = ""
    indent: int = 0


class Table(NamedTuple):
    """`right` has the columns of numbers. `rows` may be long, and is read once."""

    rows: Iterable[Sequence[str]]
    head: Sequence[str] = ()
    right: Sequence[int] = ()
    indent: int = 0


class Told(NamedTuple):
    """An entry in a few sentences."""

    number: int
    story: str
    moves: str
    why: str
    notes: Sequence[str]
    """What came of it later, or sets it apart: voided, amended, disputed, secret."""
    voided: bool = False


class Section(NamedTuple):
    kind: str
    title: str
    blocks: Sequence[Line | Table | Told]


Block = Line | Table | Told | Section


Object = dict[str, Any]
"""Its keys are the same in every language."""


class Report(Protocol):
    """The result of a query. A long one is read once, as either of these."""

    def blocks(self) -> Iterable[Block]: ...

    def data(self) -> Object | Iterator[Object]:
        """For scripts: one object, or one a line."""
