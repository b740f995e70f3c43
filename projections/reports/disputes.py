"""Complaints about entries, and their verdicts."""

from collections.abc import Iterator
from dataclasses import dataclass

from ledger.engine.entry import Entry
from ledger.model.remarks import DisputeOpened, DisputeSettled
from projections.audience.view import View
from projections.language.blocks import Block, Line, Object
from projections.language.narrator import Narrator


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
    for number, remarks in view.remarks.on.items():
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


def list_page(found: list[Dispute], narrator: Narrator) -> Iterator[Block]:
    if not found:
        yield Line(narrator.words("page.dispute.none"))
    for dispute in found:
        yield from complaint_lines(dispute, narrator)


def dispute_object(dispute: Dispute) -> Object:
    settled = dispute.settled
    return {
        "entry": dispute.entry,
        "text": dispute.text,
        "opened": dispute.opened.number,
        "settled": settled.number if settled else None,
        "verdict": dispute.verdict,
        "why": settled.header.why if settled else None,
    }


def complaint_lines(dispute: Dispute, narrator: Narrator) -> Iterator[Line]:
    words, opened, settled = narrator.words, dispute.opened, dispute.settled
    facts = {"entry": dispute.entry, "text": dispute.text, "by": opened.number}
    yield Line(words("page.dispute.complaint", recorder=narrator.recorder(opened), **facts))
    if settled:
        facts = {"verdict": dispute.verdict, "by": settled.number, "why": settled.header.why}
        yield Line(words("page.dispute.settled", **facts), "good", indent=2)
    else:
        yield Line(words("page.dispute.open"), "warning", indent=2)
