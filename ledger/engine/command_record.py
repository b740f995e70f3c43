"""The stored part of a command: its verb, and the options that every command takes."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from ledger.engine.fields import Flag, Option
from ledger.engine.past import Past
from ledger.engine.values import GROUP, LABEL, TEXT
from ledger.model.dice import Throw
from ledger.model.records import Record


class CommandRecord(Record):
    """The stored data of a command: the text that was typed, and the options common to all
    commands.

    Its topic reads `command.GAME.VERB.v1`, with `_` between the words of a verb.
    """

    game: ClassVar[str]
    verb: ClassVar[str]
    french: ClassVar[str] = ""
    """The verb in French if it differs, then any other spellings, with commas between them."""
    writes: ClassVar[bool] = True
    amendable: ClassVar[bool] = True
    """False for a remark about the record, which has no place in the past."""
    implied: ClassVar[bool] = False
    """Whether the last word of its verb may be left out, where nothing else would fit."""
    pinned: ClassVar[bool] = False
    """Whether it means "the last entry", and so keeps its first reading after a race."""
    yields_to_a_name: ClassVar[bool] = False
    """Whether `VERB gagne 2` is about a character called VERB, as it was before this command."""

    line: str = ""
    read_as: str = ""
    """The line as it was understood, if it did not follow the notation."""
    why: Annotated[str, Option(TEXT, "pourquoi, motif")] = ""
    by: Annotated[str, Option(LABEL, "par")] = ""
    secret: Annotated[bool, Flag()] = False
    whisper: Annotated[tuple[int, ...], Option(GROUP, "confier", many=True)] = ()
    """The PCs whose players may read the entry, which is otherwise secret."""
    override: Annotated[str, Option(TEXT, "derogation")] = ""
    as_played: Annotated[bool, Flag("tel-que-joue")] = False

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: object) -> None:
        super().__pydantic_init_subclass__(**kwargs)
        if "topic" in vars(cls):
            _, cls.game, verb, _ = cls.topic.split(".")
            cls.verb = verb.replace("_", " ")

    def about(self) -> tuple[int, ...]:
        """Return the numbers of the earlier entries that this command refers to."""
        return ()

    def draws_on(self, history: Past) -> Sequence[int]:
        """Return the earlier entries whose content this command may repeat. If one of them is
        secret, this one must be too.
        """
        return self.about()

    def throws(self) -> dict[str, Throw]:
        """Return the dice faces that were typed, by the name of their option."""
        given = vars(self).items()
        return {key.replace("_", "-"): value for key, value in given if type(value) is Throw}
