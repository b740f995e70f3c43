"""A proposed amendment, and what a what-if finds that it would change."""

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
    """An amendment that is not written yet, with its line if it has one."""

    remarks: Sequence[Remark]
    line: Command | None = None
    waiting: Sequence[int] = ()
    """The amendments that were written just before it, whose consequences it settles too."""


class Divergence(NamedTuple):
    """The events of one entry, without the proposal and with it."""

    before: Sequence[Event]
    after: Sequence[Event]


@dataclass
class WhatIf:
    """The result of two reruns, without and with a proposal. Both apply the earlier amendments."""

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
    concealed: list[int] = field(default_factory=list)
    """The entries that would have been secret, had they been typed so."""

    def copy(self) -> "WhatIf":
        """Return a copy that a rerun can go on with, leaving this one as it is."""
        parts = vars(self).items()
        return WhatIf(**{name: part if name == "line" else part.copy() for name, part in parts})


class Depends(Refused):
    """Refuses an amendment that would change later entries, or make them impossible."""

    def __init__(self, found: WhatIf, changed: list[int]) -> None:
        super().__init__("void.depends", changed=changed, impossible=list(found.impossible))
        self.found = found


class PausedWhatIf(NamedTuple):
    """A what-if near its end, from which a writer that has lost a race goes on."""

    proposal: Proposal
    found: WhatIf
    gone: tuple[set[int], set[int]]
    verdicts: dict[int, object]
    before_line: State | None
