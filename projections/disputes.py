"""Complaints about entries, and their verdicts."""

from dataclasses import dataclass

from ledger.entries import Entry
from ledger.margins import DisputeOpened, DisputeSettled
from projections.audience import View


@dataclass
class Dispute:
    entry: int
    text: str
    opened: Entry
    settled: Entry | None = None
    verdict: str | None = None

    @property
    def is_open(self) -> bool:
        return self.settled is None


def disputes(view: View) -> list[Dispute]:
    """A verdict settles every complaint then open on its entry."""
    found: list[Dispute] = []
    for number, remarks in view.margins.on.items():
        waiting: list[Dispute] = []
        for by, remark in remarks:
            if isinstance(remark, DisputeOpened):
                waiting.append(Dispute(number, remark.text, view.entry(by)))
                found.append(waiting[-1])
            elif isinstance(remark, DisputeSettled):
                for dispute in waiting:
                    dispute.settled, dispute.verdict = view.entry(by), remark.verdict
                waiting = []
    return sorted(found, key=lambda dispute: dispute.opened.number)
