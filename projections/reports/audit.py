"""`audit`: runs every entry through the rules again, and lists mismatches and unusual rulings."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import pairwise
from typing import get_args

from ledger.history.audit import for_audit
from ledger.history.reader import History, Watch
from ledger.model.remarks import DisputeOpened
from ledger.storage.sqlite import SQLiteStore
from projections.audience.gm import GmView
from projections.language.blocks import Block, Line, Object
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.reports.audit_process import checking
from projections.reports.disputes import disputes
from projections.reports.findings import Checked, Finding, FindingKind, Listed, check, listed

SHORTEST_STRETCH = 5000
"""Fewer entries than this are not worth a process of their own."""
_MOST_PROCESSES = 4
_NUMBERS_A_LINE = 12


class Audit:
    """The report of checking a campaign's entries, or one session's, against the rules again.

    It takes nothing from any cache.
    """

    def __init__(self, history: History, words: Words, session: int | None, watch: Watch) -> None:
        self._words, self._history = words, for_audit(history)
        self._narrator = Narrator(view := GmView(self._history), words)
        span, stretches = view.span(session), None
        if session is None and isinstance(history.source, SQLiteStore):
            stretches = self._check_in_parallel(history.source.label, watch)
        stretches = stretches or [check(self._narrator, self._history, span, session, watch)]
        self.checked = sum(stretch.entries for stretch in stretches)
        found = [finding for stretch in stretches for finding in stretch.findings]
        for dispute in disputes(view):
            if dispute.is_open and (dispute.entry in span or dispute.opened.number in span):
                complaint = DisputeOpened(entry=dispute.entry, text=dispute.text)
                finding = Finding("dispute", "page.audit.dispute", complaint)
                found.append(listed(finding, [dispute.entry], self._narrator))
        merged: dict[tuple[str, ...], Listed] = {}
        for each in sorted(found, key=lambda each: get_args(FindingKind).index(each.kind)):
            merged.setdefault(each[:3], each._replace(entries=[])).entries.extend(each.entries)
        self.findings = list(merged.values())

    def _check_in_parallel(self, path: str, watch: Watch) -> list[Checked] | None:
        """Check a long campaign in stretches, each of which starts from the file's snapshots.

        Return `None` unless every process succeeds, and starts from the state in which the one
        before it ends. The whole campaign is then checked in one walk, which reports any damage.
        """
        last = self._history.last
        count = min(os.cpu_count() or 1, _MOST_PROCESSES, last // SHORTEST_STRETCH)
        if count < 2:
            return None
        first, *others = (
            range(*p) for p in pairwise(1 + last * n // count for n in range(count + 1))
        )
        with ExitStack() as stack:
            waiting = [stack.enter_context(checking(path, last, self._words, o)) for o in others]
            done = [check(self._narrator, self._history, first, None, lambda n: watch(n * count))]
            for wait in waiting:
                if (checked := wait()) is None or checked.start != done[-1].end:
                    return None
                done.append(checked)
        return done

    @property
    def ok(self) -> bool:
        """Whether every recorded result matches what the rules give."""
        return all(finding.kind != "fault" for finding in self.findings)

    def blocks(self) -> Iterator[Block]:
        """Yield whether the audit passed, then its findings grouped by kind."""
        verdict = "page.audit.sound" if self.ok else "page.audit.unsound"
        yield Line(self._words(verdict, count=self.checked), "good" if self.ok else "bad")
        for kind in dict.fromkeys(finding.kind for finding in self.findings):
            found = [finding for finding in self.findings if finding.kind == kind]
            title = self._words(f"page.audit.kind.{kind}")
            total = sum(len(finding.entries) for finding in found)
            yield from (Line(), Line(f"{title} ({total})", "heading"))
            for _, message, _, numbers in found:
                if len(numbers) == 1 or kind == "amendment":
                    yield from (Line(f"#{number} {message}", indent=2) for number in numbers)
                    continue
                yield Line(message, indent=2)
                for start in range(0, len(numbers), _NUMBERS_A_LINE):
                    some = numbers[start : start + _NUMBERS_A_LINE]
                    yield Line(" ".join(f"#{number}" for number in some), indent=4)

    def data(self) -> Object:
        """Return the audit as JSON. `findings` may be very long, so it is an iterator."""
        objects = (
            {"kind": finding.kind, "entry": number, "message": finding.message}
            for finding in self.findings
            for number in finding.entries
        )
        return {"ok": self.ok, "entries": self.checked, "findings": objects}
