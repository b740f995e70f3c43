"""The data of a what-if: a proposed change to the past, and the consequences that it would have."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.engine.audience import Setting
from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.model.events import Event
from ledger.model.refusals import Refused
from ledger.model.remarks import Remark
from ledger.model.state import State


class Proposal(NamedTuple):
    """A change to the past that is not recorded yet: the entries that it cancels or changes, and
    any new command.
    """

    remarks: Sequence[Remark]
    line: Command | None = None
    waiting: Sequence[int] = ()
    """The amendments that were written just before it, whose consequences it settles too."""


class Divergence(NamedTuple):
    """The events of one entry before and after a proposed change to the past."""

    before: Sequence[Event]
    after: Sequence[Event]


@dataclass
class WhatIf:
    """The result of rerunning the history without and with a proposed change: both final states,
    and the entries that differ or become impossible.
    """

    recorded: State
    supposed: State
    line: Draft | None = None
    """The proposed line, as decided in its place."""
    changed: dict[int, Divergence] = field(default_factory=dict)
    impossible: dict[int, Refused] = field(default_factory=dict)
    gone: list[int] = field(default_factory=list)
    """Corrections that go with the entry that they ruled on."""
    settings: list[Setting] = field(default_factory=list)
    """Each name, status and sheet value that the supposed rerun set."""
    concealed: dict[int, frozenset[int]] = field(default_factory=dict)
    """The entries that would have had fewer readers, had they been typed so, and those readers."""

    def copy(self) -> "WhatIf":
        """Return an independent copy, with which a rerun can continue without changing
        this one.
        """
        parts = vars(self).items()
        return WhatIf(**{name: part if name == "line" else part.copy() for name, part in parts})


class Depends(Refused):
    """The error for a change to the past that would alter later entries, or make
    them impossible.
    """

    def __init__(self, found: WhatIf, changed: list[int]) -> None:
        super().__init__("void.depends", changed=changed, impossible=list(found.impossible))
        self.found = found


class PausedWhatIf(NamedTuple):
    """The saved progress of comparing the history with and without a change, so that a retry after
    a write conflict need not start over.
    """

    proposal: Proposal
    found: WhatIf
    gone: tuple[set[int], set[int]]
    verdicts: dict[int, object]
    before_line: State | None
