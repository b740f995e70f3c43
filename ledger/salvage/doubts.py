"""Decides which entries to hide from players after recovery, because a lost entry may have made
them secret.
"""

from collections.abc import Sequence

from ledger.engine.entry import Whispered
from ledger.model.events import Introduced, SideChanged
from ledger.model.records import TYPES
from ledger.model.remark_index import Remarks
from ledger.model.remarks import Hidden, Revealed, RevealedTo, Voided, WhisperWithdrawn
from ledger.salvage.losses import Loss, Survey
from ledger.salvage.remains import Remains

_MAY_AMEND = ("", "undo", "void", "amend", "insert")


def is_public(loss: Loss) -> bool:
    """Return whether players may see the placeholder for a lost entry.

    They may only for the first entry, and for one that is known to have created a character or
    entity in public.
    """
    if loss.number == 1:
        return True
    own = (h for e, h in loss.records() if isinstance(e, Introduced) and e.subject == loss.number)
    return loss.verb not in _MAY_AMEND and next(own, None) == "all"


def to_hide(
    found: Survey, remains: Remains, remarks: Remarks, entered_secret: Sequence[bool], blindly: bool
) -> list[int]:
    """Return the public and the whispered entries that a lost entry may have hidden.

    `entered_secret` says of each entry, from the first, whether it was entered so. `blindly` hides
    every one.
    """
    doubt, last = _Doubt(found, remains), len(found.entries)
    # A PC who became an NPC has secret balances too, which an amendment can also bring about.
    anything = last + 1
    if not blindly:
        amended = doubt.latest(Introduced.topic, among=_MAY_AMEND)
        anything = max(doubt.latest(Hidden.topic), doubt.latest(SideChanged.topic), amended)
    # A void may have taken back a `reveal`, or the void of a `hide`.
    voids = [
        loss.number for loss in found.losses if any(r.topic == Voided.topic for r in loss.rows)
    ]
    unsettled = max([doubt.latest(Voided.topic), *voids])
    lost = {loss.number for loss in found.losses}
    shaky = {
        remark.entry
        for by, remark in remarks.all
        if isinstance(remark, Hidden | Revealed)
        if by <= unsettled or (remark.entry in lost and entered_secret[remark.entry - 1])
    }
    public = {
        number
        for number, secret in enumerate(entered_secret[1:], 2)
        if (number < anything or number in shaky) and not remarks.is_secret(number, secret)
    }
    if whispered := _ever_whispered(found, remarks):
        withdrawn = max(anything, unsettled, doubt.latest(WhisperWithdrawn.topic))
        return sorted(public.union(number for number in whispered if number < withdrawn))
    return sorted(public)


def _ever_whispered(found: Survey, remarks: Remarks) -> set[int]:
    """Return the entries that were entered as whispers, or shown to one player afterwards."""
    rows = (row for entry in found.entries if not isinstance(entry, Loss) for row in entry)
    shown = {remark.entry for _, remark in remarks.all if isinstance(remark, RevealedTo)}
    return shown.union(row.entry for row in rows if row.topic == Whispered.topic)


class _Doubt:
    """Works out which types of record the lost entries may have held."""

    def __init__(self, found: Survey, remains: Remains) -> None:
        self._found, self._remains = found, remains

    def latest(self, topic: str, among: Sequence[str] = ()) -> int:
        """Return the last lost entry that may have held a record of type `topic`, or 0. `among`
        limits it to some commands.
        """
        found = self._found
        if found.open_end and self._may_follow(topic, among):
            return len(found.entries) + 1
        cleared = range(0)  # losses that cannot be told apart share their span
        for loss in reversed(found.losses):
            if loss.span != cleared and (not among or loss.verb in among):
                if any(self._may_be(topic, at) for at in loss.span if at in found.missing):
                    return loss.number
                cleared = loss.span
        return 0

    def _may_follow(self, topic: str, among: Sequence[str]) -> bool:
        """Return whether a row of this topic may have come after the last row that is known of."""
        may_follow, end = self._remains.may_follow, self._found.end
        commands = [f"command.table.{verb}.v1" for verb in among if verb]
        return may_follow(topic, end) and (not among or any(may_follow(c, end) for c in commands))

    def _may_be(self, topic: str, position: int) -> bool:
        told = (self._remains.topic_at(position) or b"").decode("latin-1")
        if told in TYPES:
            return told == topic
        # An index that has no gap, and yet lacks the row, is not to be believed.
        return not self._remains.blind or self._remains.is_blind_to(topic, position, position)
