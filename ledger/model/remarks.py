"""Remarks: the events that cancel, amend, dispute, hide or reveal an earlier entry."""

from typing import Literal

from ledger.model.events import Event
from ledger.model.marks import Mark

DISPUTED = Mark("dispute", bool)
"""The table's mark for each entry whose dispute is open."""


class Remark(Event):
    """The base class of events that say something about an earlier `entry`."""

    entry: int


class Voided(Remark):
    """The event that an earlier entry no longer counts.

    The GM `asked` for that, or it became `impossible`, or the entry that it corrected is `gone`.
    """

    topic = "voided.v1"
    cause: Literal["asked", "impossible", "gone"]


class Restored(Remark):
    """The event that a cancelled entry counts again, because its cancellation was undone."""

    topic = "restored.v1"


class Replaced(Remark):
    """The event that an earlier entry's command was replaced by the one given to `amend`."""

    topic = "replaced.v1"


class Inserted(Remark):
    """The event that a forgotten command was inserted just before an earlier entry."""

    topic = "inserted.v1"


class Affected(Remark):
    """The event that a change to the past gave another entry a new result, and the GM
    accepted it.
    """

    topic = "affected.v1"


class Corrected(Remark):
    """The event that the GM corrected a balance or a status because of an earlier entry."""

    topic = "corrected.v1"


class DisputeOpened(Remark):
    """The event that someone contested an earlier entry."""

    topic = "dispute-opened.v1"
    text: str


class DisputeSettled(Remark):
    """The event that the GM ruled on a contested entry."""

    topic = "dispute-settled.v1"
    verdict: Literal["stands", "overturned"]


class Covered(Remark):
    """The event that a verdict names an earlier amendment or correction as part of its answer."""

    topic = "covered.v1"


class Starred(Remark):
    """The event that an earlier entry was marked as worth retelling, or had that mark taken off."""

    topic = "starred.v1"
    starred: bool


class Revealed(Remark):
    """The event that a secret entry was shown to players."""

    topic = "revealed.v1"


class RevealedTo(Remark):
    """The event that a secret entry was shown to the player of one PC."""

    topic = "revealed-to.v1"
    subject: int


class Concealing(Remark):
    """The base class of events that leave an earlier entry to the GM alone."""


class Hidden(Concealing):
    """The event that a public entry was made secret."""

    topic = "hidden.v1"


class WhisperWithdrawn(Concealing):
    """The event that a whispered entry was taken back from its readers.

    Unlike `Hidden`, it is in no players' archive, as the entry was not either.
    """

    topic = "whisper-withdrawn.v1"
    gm_only = True


Amending = Voided | Replaced | Inserted
Tying = Voided | Affected | Restored | Inserted | Covered
"""The remarks that, in a public entry, would show that a secret one bears on what is amended."""
