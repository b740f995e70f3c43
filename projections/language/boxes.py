"""Describes a form of input boxes and rows of boxes, and reads what was typed in them.

A box that was not edited is not sent, and holds what is stored. The field names are:

    values:KEY            a box             values:LIST/=ID/PART   a part of a stored row
    values:ROW/removed    a removed row     values:LIST/+3/PART    a part of an added row
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, NamedTuple

from ledger.engine.values import is_number, read_number
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import State
from ledger.notation.tokens import tidy
from projections.language.catalogue import Words

FIELD = "values"
"""What the name of every box begins with."""


class Spec(NamedTuple):
    """What a box asks for. `kind` is `number`, `signed`, `choice`, or any other word for text."""

    key: str
    label: str
    kind: str = "text"
    choices: Mapping[str, str] = {}
    """The first is the default."""
    is_required: bool = False
    suggestions: Sequence[str] = ()


class Stored(NamedTuple):
    """The texts of a row by part, and the rows that are inside it."""

    texts: Mapping[str, str]
    inner: Mapping[str, "Stored"] = {}


class ListSpec(NamedTuple):
    """What the rows of a list ask for. `label` is what one row is called."""

    key: str
    label: str
    parts: Sequence[Spec]
    inner: "ListSpec | None" = None
    needs_a_row: bool = False


@dataclass
class Box:
    """One box. Its `repr` lacks what was typed, so that typing never redraws the form."""

    name: str
    spec: Spec
    stored: str
    value: str = field(repr=False)

    @property
    def is_edited(self) -> bool:
        """Whether it differs from what is stored."""
        return self.value != self.stored


@dataclass
class Row:
    """One row of boxes. `id` is that of the stored row, or `None` for a row that was added."""

    name: str
    id: str | None
    boxes: Sequence[Box]
    inner: "Rows | None"
    is_removed: bool = field(repr=False)

    @property
    def is_edited(self) -> bool:
        """Whether it was removed, or anything in it differs from what is stored."""
        is_inner_edited = bool(self.inner and self.inner.is_edited)
        return self.is_removed or is_inner_edited or any(box.is_edited for box in self.boxes)


@dataclass
class Rows:
    """A list of rows. `next` is the name of the row that its button adds."""

    label: str
    rows: Sequence[Row]
    next: str
    is_narrow: bool = False

    @property
    def is_edited(self) -> bool:
        """Whether any row was added, changed or removed."""
        return any(row.is_edited for row in self.rows)

    def kept(self) -> list[Row]:
        """Return the rows that count: not those that were removed, or added and left blank."""
        rows = (row for row in self.rows if not row.is_removed)
        return [row for row in rows if row.id is not None or row.is_edited]


class Group(NamedTuple):
    """A titled part of a form: some boxes, then perhaps a list."""

    title: str
    boxes: Sequence[Box] = ()
    rows: Rows | None = None
    hint: str = ""
    hidden: Sequence[str] = ()
    """The names of hidden fields that are set, and must be sent again."""

    @property
    def is_narrow(self) -> bool:
        """Whether it is only a list of names and numbers, which needs half a wide form."""
        return not self.boxes and bool(self.rows and self.rows.is_narrow)


class Boxes:
    """The base class of a set of input boxes that replaces some of a command's fields in a form.

    Values that are given to those fields as on a line, as when an entry is amended, fill the boxes.
    """

    fields: ClassVar[Sequence[str]]
    """The command's fields that the boxes stand for."""

    def __init__(self, values: Mapping[str, Sequence[str]], state: State, words: Words) -> None:
        self.values, self.state, self.words = values, state, words
        start = f"{FIELD}:"
        names = (name for name in values if name.startswith(start))
        self.sent = {name.removeprefix(start): self.value(name) for name in names}

    def shown_first(self) -> Sequence[str]:
        """Return the form's fields to show at once, in order, with `FIELD` for the boxes."""
        return ("name", FIELD)

    def build(self) -> list[Group]:
        """Lay out the boxes."""
        raise NotImplementedError

    def read(self) -> Mapping[str, Sequence[str]]:
        """Return what the line gives to each of `fields`. Refuse a box that is wrongly filled."""
        raise NotImplementedError

    @cached_property
    def groups(self) -> list[Group]:
        """The boxes, with what they now hold."""
        return self.build()

    @cached_property
    def given(self) -> Mapping[str, Sequence[str]]:
        """What the line gives to each of `fields`."""
        return self.read()

    def value(self, name: str) -> str:
        """Return the last value of one of the form's fields, or `""`."""
        return tidy(next(reversed(self.values.get(name, ())), "")).strip()

    def box(self, spec: Spec, stored: str = "", row: str = "") -> Box:
        """Return a box, alone or in the row of that name."""
        name = f"{row}/{spec.key}" if row else spec.key
        stored = stored or next(iter(spec.choices), "")
        return Box(name, spec, stored, self.sent.get(name, stored))

    def rows(self, spec: ListSpec, stored: Mapping[str, Stored], outer: str = "") -> Rows:
        """Return a list's stored rows, then those that were added."""
        name = f"{outer}/{spec.key}" if outer else spec.key
        found = map(re.compile(rf"{re.escape(name)}/\+([0-9]{{1,3}})/").match, self.sent)
        numbers = sorted({int(match[1]) for match in found if match})
        if spec.needs_a_row and not (stored or numbers):
            numbers = [0]
        rows = [self._row(spec, f"{name}/={key}", key, each) for key, each in stored.items()]
        added = (self._row(spec, f"{name}/+{n}", None, Stored({})) for n in numbers)
        rows += (row for row in added if not row.is_removed)
        is_narrow = len(spec.parts) == 2 and not spec.inner
        return Rows(spec.label, rows, f"{name}/+{max(numbers, default=-1) + 1}", is_narrow)

    def _row(self, spec: ListSpec, name: str, key: str | None, stored: Stored) -> Row:
        boxes = [self.box(part, stored.texts.get(part.key, ""), name) for part in spec.parts]
        inner = self.rows(spec.inner, stored.inner, name) if spec.inner else None
        return Row(name, key, boxes, inner, bool(self.sent.get(f"{name}/removed")))

    def fill_rows(
        self,
        spec: ListSpec,
        stored: Mapping[str, Stored],
        wanted: Mapping[str, Stored],
        outer: str = "",
    ) -> None:
        """Fill a list's boxes as if the GM had edited its `stored` rows into the `wanted` ones."""
        name = f"{outer}/{spec.key}" if outer else spec.key
        self.sent |= {f"{name}/={key}/removed": "on" for key in stored if key not in wanted}
        for number, (key, each) in enumerate(wanted.items()):
            row = f"{name}/={key}" if key in stored else f"{name}/+{number}"
            self.sent |= {f"{row}/{part}": text for part, text in each.texts.items()}
            if spec.inner:
                self.fill_rows(spec.inner, stored.get(key, Stored({})).inner, each.inner, row)

    def checked(self, box: Box, owner: str = "") -> str:
        """Return a box's text. Refuse it if it is missing, or is not what the box asks for."""
        spec, text = box.spec, box.value
        label = self.words("boxes.part", part=spec.label, row=owner) if owner else spec.label
        if spec.is_required and not text:
            raise BadUsage("usage.missing", "field", label=label)
        if text and spec.kind in ("number", "signed"):
            if die := re.fullmatch(r"(?i)1?d([0-9]+)", text):
                raise self.refusal("die", label=label, sides=die[1])
            if not is_number(text):
                raise self.refusal("number", label=label, text=text)
            return str(read_number(text))
        if spec.choices and box.is_edited and text not in spec.choices:
            raise BadUsage("usage.missing", "field", label=label)
        return text

    def texts(self, row: Row, owner: str) -> dict[str, str]:
        """Return the checked texts of a row, by part. `owner` names the row in a refusal."""
        return {box.spec.key: self.checked(box, owner) for box in row.boxes}

    def refusal(self, case: str, **facts: object) -> Refused:
        """Return the error that the catalogue words under `boxes.refused.CASE`."""
        return Refused("usage.box", said=self.words(f"boxes.refused.{case}", **facts))

    def unchanged(self) -> Refused:
        """Return the error for a form that edits something, while no box has been edited."""
        return BadUsage("usage.box", said=self.words("boxes.refused.unchanged"))
