"""The types with which a game declares its character sheet: sections, fields and lists.

The form, the sheet on a screen, the book's page and a spreadsheet's headings all follow it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

Kind = Literal["number", "signed", "text", "choice", "score", "pool"]
"""What a field holds. A `signed` number may be below 0, and a `score` is the name of one."""


class Label(NamedTuple):
    """A text in each language."""

    en: str
    fr: str

    @classmethod
    def same(cls, text: str) -> "Label":
        """Return a label that is not translated."""
        return cls(text, text)

    def of(self, lang: str) -> str:
        """Return the text in one language."""
        return self.fr if lang == "fr" else self.en


class Field(NamedTuple):
    """One value of a sheet, or one part of a row. A score's `key` is `score:NAME`."""

    key: str
    label: Label
    kind: Kind = "number"
    choices: Mapping[str, Label] = {}
    """The first is the default."""
    is_required: bool = False
    maximum: str = ""
    """For a pool, the key of the field that follows the slash in `POOL=4/6`."""
    other_names: Sequence[str] = ()
    """For a score, the other names under which the rules read it."""
    lookalikes: Sequence[str] = ()
    """The names that likely mean this field, when given to a score of an NPC."""


class Parts(NamedTuple):
    """A row's value, split into texts by part. `repeats` has those of each repeated group."""

    texts: Mapping[str, str]
    repeats: Sequence[Mapping[str, str]] = ()


VALUE = "value"
"""The key of the part of a row that has only one."""


class Listing(NamedTuple):
    """A list of named rows, such as weapons. Each is stored under `FAMILY:NAME`."""

    family: str
    label: Label
    """What one row is called."""
    parts: Sequence[Field] = (Field(VALUE, Label("Score", "Score"), is_required=True),)
    split: Callable[[str], Parts] = lambda stored: Parts({VALUE: stored})
    join: Callable[[Parts], str] = lambda parts: parts.texts[VALUE]
    repeated: Sequence[Field] = ()
    """The parts that a row has once or several times. The last one's label names the group."""
    also: str = ""
    """Another family whose rows count as this one's."""


class Section(NamedTuple):
    """A titled part of a sheet: some fields, then perhaps a list."""

    label: Label
    fields: Sequence[Field] = ()
    listing: Listing | None = None


class Layout(NamedTuple):
    """A game's sheet. `for_npcs` has the keys and the families that an NPC needs first."""

    sections: Sequence[Section]
    for_npcs: Sequence[str] = ()

    def fields(self) -> Iterator[Field]:
        """Yield the fields of every section."""
        return (field for section in self.sections for field in section.fields)

    def listings(self) -> Iterator[Listing]:
        """Yield the lists of every section."""
        return (section.listing for section in self.sections if section.listing)


def score(french: str, english: str = "", other_names: Sequence[str] = ()) -> Field:
    """Return the field of a score that a game's sheet always has."""
    return Field(f"score:{french}", Label(english or french, french), other_names=other_names)


NOTES = Section(
    Label("Notes", "Notes"),
    [Field("player", Label("Player", "Joueur"), "text")],
    Listing(
        "note",
        Label("Note", "Note"),
        [Field(VALUE, Label("Text", "Texte"), "text", is_required=True)],
    ),
)
"""The last section of every sheet."""
