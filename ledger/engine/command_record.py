"""A command is what the GM asked for. Its fields also declare how it is typed."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from ledger.engine.fields import Flag, Option
from ledger.engine.past import Past
from ledger.engine.values import LABEL, TEXT
from ledger.model.dice import Throw
from ledger.model.records import Record


class CommandRecord(Record):
    """x"""

    game: ClassVar[str]
    verb: ClassVar[str]
    french: ClassVar[str]
    """The verb in French, then any other spellings, with commas between them."""
    writes: ClassVar[bool] = True
    amendable: ClassVar[bool] = True
    """False for a remark about the record, which has no place in the past."""
    implied: ClassVar[bool] = False
    """Whether the last word of its verb may be left out, where nothing else would fit."""
    pinned: ClassVar[bool] = False
    """Whether it means "the last entry", and so keeps its first reading after a race."""

    line: str = ""
    read_as: str = ""
    """The line as it was understood, if it did not follow the notation."""
    why: Annotated[str, Option(TEXT, "pourquoi, motif")] = ""
    by: Annotated[str, Option(LABEL, "par")] = ""
    secret: Annotated[bool, Flag()] = False
    override: Annotated[str, Option(TEXT, "derogation")] = ""
    as_played: Annotated[bool, Flag("tel-que-joue")] = False

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: object) -> None:
        super().__pydantic_init_subclass__(**kwargs)
        if "topic" in vars(cls):
            _, cls.game, verb, _ = cls.topic.split(".")
            cls.verb = verb.replace("_", " ")

    def about(self) -> tuple[int, ...]:
        """The earlier entries that this one speaks of."""
        return ()

    def draws_on(self, history: Past) -> Sequence[int]:
        """The earlier entries of which it may repeat something."""
        return self.about()

    def throws(self) -> dict[str, Throw]:
        """The faces typed, by option."""
        given = vars(self).items()
        return {key.replace("_", "-"): value for key, value in given if type(value) is Throw}
