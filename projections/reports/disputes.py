"""`dispute list`: the complaints that were raised against entries, and the GM's ruling on each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.remarks import DisputeOpened, DisputeSettled
from projections.audience.view import View
from projections.language.blocks import Line, Object
from projections.language.narrator import Narrator


@dataclass
class Dispute:
    """A complaint about an entry, with its verdict once it is settled."""

    entry: int
    text: str
    opened: Entry
    settled: Entry | None = None
    verdict: str | None = None

    @property
    def is_open(self) -> bool:
        """Whether the complaint still awaits a verdict."""
        return self.settled is None


class Disputes(NamedTuple):
    """The report that lists the complaints about entries, and their verdicts."""

    narrator: Narrator
    disputes: list[Dispute]

    def blocks(self) -> list[Line]:
        lines = [line for each in self.disputes for line in complaint_lines(each, self.narrator)]
        return lines or [Line(self.narrator.words("page.dispute.none"))]

    def data(self) -> Object:
        return {"disputes": [dispute_object(dispute) for dispute in self.disputes]}


def disputes(view: View, entries: Iterable[int] | None = None) -> list[Dispute]:
    """Return the disputes about these entries, or about any, in the order they were opened.

    A verdict settles every complaint then open on its entry.
    """
    found: list[Dispute] = []
    for number in list(view.remarks.on) if entries is None else entries:
        waiting: list[Dispute] = []
        for by, remark in view.remarks.on.get(number, ()):
            if isinstance(remark, DisputeOpened):
                waiting.append(Dispute(number, remark.text, view.entry(by)))
                found.append(waiting[-1])
            elif isinstance(remark, DisputeSettled):
                for dispute in waiting:
                    dispute.settled, dispute.verdict = view.entry(by), remark.verdict
                waiting = []
    return sorted(found, key=lambda dispute: dispute.opened.number)


def dispute_object(dispute: Dispute) -> Object:
    """Return a dispute as a JSON object."""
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
    """Yield a dispute as two lines: the complaint, then its verdict or that it is still open."""
    words, opened, settled = narrator.words, dispute.opened, dispute.settled
    facts = {"entry": dispute.entry, "text": dispute.text, "by": opened.number}
    name = opened.header.by
    yield Line(words(f"page.dispute.complaint{'_named' if name else ''}", name=name, **facts))
    if settled:
        facts = {"verdict": dispute.verdict, "by": settled.number, "why": settled.header.why}
        key = "page.dispute.settled" if settled.header.why else "page.dispute.settled_bare"
        yield Line(words(key, **facts), "good", indent=2)
    else:
        yield Line(words("page.dispute.open"), "warning", indent=2)
