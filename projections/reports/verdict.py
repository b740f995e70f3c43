"""`verdict`: how a dispute was settled, in a few lines to send to the group."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.events import FellShort
from ledger.model.refusals import Refused
from ledger.model.remarks import Affected, Replaced, Voided
from ledger.model.state import TABLE
from projections.audience.covers import covered_by
from projections.games.common.verdicts import effect_of, shortened
from projections.language.blocks import Line, Object
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.reports.disputes import Dispute, disputes

LONGEST = 2000
"""The most characters that the text has, as Discord takes no longer message."""
_MOST_LATER = 3


class Balance(NamedTuple):
    """A balance that the verdict moved. `after` is where it stood at the verdict."""

    subject: int
    name: str
    pool: str
    label: str
    before: int
    after: int


class Row(NamedTuple):
    """One part of the verdict, with its heading."""

    label: str
    text: str


class Verdict:
    """A verdict on an entry, from only what the reader may see: the latest, unless one is named."""

    def __init__(self, narrator: Narrator, number: int, settled: Entry | None = None) -> None:
        self._narrator, view = narrator, narrator.view
        entry, opened = view.find_entry(number), disputes(view, [number])
        if entry is None or (view.players and not opened):
            raise Refused("dispute.unsettled", "secret", entry=number)
        self.entry: Entry = entry
        verdicts = [dispute.settled for dispute in opened if dispute.settled]
        if not verdicts:
            raise Refused("dispute.unsettled", "" if opened else "none", entry=number)
        self.settled: Entry = settled or verdicts[-1]
        self.claims: list[Dispute] = [each for each in opened if each.settled == self.settled]
        self.decision = self.claims[0].verdict
        self.covers = covered_by(self.settled, view)
        self.balances = list(self._balances())

    @cached_property
    def receipt(self) -> str:
        """The receipt of the entry that gave the verdict. It takes a check of the whole chain."""
        return str(self._narrator.view.receipt(self.settled.number))

    @property
    def title(self) -> str:
        """The heading, with the campaign's name and the disputed entry."""
        campaign = self._narrator.view.cards[TABLE].name
        return self._narrator.words("verdict.title", campaign=campaign, entry=self.entry.number)

    @property
    def outcome(self) -> str:
        """The sentence that says who was right."""
        names = list(dict.fromkeys(c.opened.header.by for c in self.claims if c.opened.header.by))
        key = f"verdict.{self.decision}{'_named' if names else ''}"
        return self._narrator.words(key, names=names[:2], count=len(names))

    def rows(self) -> Iterator[Row]:
        """Yield the claim, the reason, and what the entry said and says now."""
        words = self._narrator.words
        for claim in self.claims[:2]:
            yield Row(
                claim_label(claim, words), words("verdict.quoted", text=shortened(claim.text))
            )
        yield from self.findings()

    def findings(self) -> Iterator[Row]:
        """Yield the rows that follow the claims."""
        words = self._narrator.words
        if why := self.settled.header.why:
            yield Row(words("verdict.why"), shortened(why))
        said, now = self._said(self.entry), self._now(self.entry)
        if len(self._alike) > 1:
            yield from self._told_together(said)
        else:
            yield Row(words("verdict.said" if now else "verdict.says"), said)
            if now:
                yield Row(words("verdict.now"), now)
        if others := list(self._other_changes()):
            yield Row(words("verdict.also"), shortened(" ".join(others)))
        if later := list(self._later_changes()):
            yield Row(words("verdict.later"), shortened(" ".join(later)))
        voided = self._narrator.view.remarks.voided
        if undone := [entry.number for entry in self.covers if entry.number in voided]:
            yield Row(words("verdict.since"), words("verdict.undone", entries=undone[:8]))

    def lines(self, receipt: str) -> list[Line]:
        """Lay out the verdict. Balances are left out if the text would be too long for a chat."""
        words = self._narrator.words
        head = [Line(self.title, "title"), Line(self.outcome, "heading")]
        head += [Line(words("word.labelled", **row._asdict())) for row in self.rows()]
        foot = Line(words("word.labelled", label=words("verdict.receipt"), text=receipt), "quiet")
        moved = [Line(words("verdict.balance", **each._asdict())) for each in self.balances]
        shown = moved or [Line(words("verdict.unmoved"))]
        while moved and sum(len(line.text) + 1 for line in (*head, *shown, foot)) > LONGEST:
            moved.pop()
            shown = [*moved, Line(words("verdict.more", count=len(self.balances) - len(moved)))]
        return [*head, *shown, foot]

    def blocks(self) -> list[Line]:
        """Lay out the verdict, with its receipt."""
        return self.lines(self.receipt)

    def data(self) -> Object:
        """Return the verdict as JSON."""
        pools: dict[str, Object] = {}
        for each in self.balances:
            pools.setdefault(each.name, {})[each.pool] = {
                "before": each.before,
                "after": each.after,
            }
        return {
            "entry": self.entry.number,
            "claim": " ".join(claim.text for claim in self.claims),
            "verdict": self.decision,
            "why": self.settled.header.why or None,
            "covers": [entry.number for entry in self.covers],
            "receipt": self.receipt,
            "pools": pools,
        }

    def _balances(self) -> Iterator[Balance]:
        narrator, effect = self._narrator, effect_of(self.covers)
        cast = narrator.view.state(self.settled.number).subjects if effect else {}
        for (key, pool), change in effect.items():
            after = cast[key].pool(pool) if key in cast else 0
            label = narrator.pool(key, pool)
            yield Balance(key, narrator.name(key), pool, label, after - change, after)

    @cached_property
    def _alike(self) -> list[Entry]:
        """The entry, with the other changed entries that said the same and now say the same."""
        changed = {number for change in self.covers for number in change.header.about}

        def texts(entry: Entry) -> tuple[str, str]:
            return self._said(entry), self._now(entry, self._shortfalls(entry))

        said, now = texts(self.entry)
        if now in ("", said):
            return [self.entry]
        entries = self._narrator.view.entries_among(sorted({*changed, self.entry.number}))
        return [entry for entry in entries if texts(entry) == (said, now)]

    def _told_together(self, said: str) -> Iterator[Row]:
        """Yield what the alike entries said and say now, with the shortfall of any that has one."""
        words, numbers = self._narrator.words, [entry.number for entry in self._alike]
        times = words("verdict.times", text=said, count=len(numbers))
        yield Row(words("verdict.said_several", entries=numbers), times)
        short = (
            words("verdict.at", entry=entry.number, text=sentence)
            for entry in self._alike
            for sentence in self._shortfalls(entry)
        )
        now = self._now(self.entry, self._shortfalls(self.entry))
        yield Row(words("verdict.now_several"), shortened(" ".join([now, *short])))

    def _shortfalls(self, entry: Entry) -> list[str]:
        """Return the sentences that say what a pool lacked in an entry, once it was amended."""
        amended, then = self._narrator.view.as_amended(entry), self._narrator.as_of(entry)
        return [then.say(each) for each in amended.all(FellShort)] if amended else []

    def _told(self, entry: Entry, without: Sequence[str] = ()) -> str:
        sentences = (each for each in self._narrator.sentences(entry) if each not in without)
        told = " ".join(sentences) or self._narrator.words("event.offstage")
        return shortened(f"{told} ({entry.header.why})" if entry.header.why else told)

    def _said(self, entry: Entry) -> str:
        """Tell an entry as it read before this verdict's changes, after any earlier ones."""
        view = self._narrator.view.record
        first = self.covers[0].number if self.covers else 0
        earlier = (remark for by, remark in view.remarks.on.get(entry.number, ()) if by < first)
        if any(isinstance(remark, Affected | Replaced) for remark in earlier):
            entry = view.before(first).as_amended(entry) or entry
        return self._told(entry)

    def _now(self, entry: Entry, without: Sequence[str] = ()) -> str:
        """Say what an entry has become, or nothing if it is unchanged."""
        view = self._narrator.view
        if entry.number in view.remarks.voided:
            return self._narrator.words("verdict.void")
        amended = view.as_amended(entry)
        return self._told(amended, without) if amended else ""

    def _other_changes(self) -> Iterator[str]:
        """Tell what the covered changes did to other entries. Those alike are told once."""
        narrator, view = self._narrator, self._narrator.view
        alike: dict[tuple[str, str], list[int]] = {}
        told = {entry.number for entry in self._alike}
        for change in self.covers:
            if change.verb not in ("amend", "void", "undo"):
                yield narrator.story(change)
                continue
            for target in view.entries_among(sorted({*change.header.about} - told)):
                amended = view.as_amended(target) if change.verb == "amend" else None
                key = "verdict.amended" if amended else "verdict.voided"
                if amended and narrator.story(amended) == narrator.story(target):
                    yield narrator.story(change)  # which says what differs, such as a score
                    continue
                alike.setdefault((key, narrator.story(amended or target)), []).append(target.number)
        for (key, text), entries in alike.items():
            yield narrator.words(key, entries=entries, count=len(entries), text=text)

    def _later_changes(self) -> Iterator[str]:
        """Tell the later entries that the covered changes gave another result, or ruled out."""
        narrator, view = self._narrator, self._narrator.view
        aimed_at = {number for change in self.covers for number in change.header.about}
        remarks = (
            each for change in self.covers for each in change.excerpt().all(Affected, Voided)
        )
        numbers = {remark.entry for remark in remarks} - aimed_at - {self.entry.number}
        for entry in view.entries_among(sorted(numbers)[:_MOST_LATER]):
            amended = view.as_amended(entry)
            key = "verdict.voided" if entry.number in view.remarks.voided else "verdict.amended"
            if amended or key == "verdict.voided":
                text = narrator.story_and_moves(amended or entry)
                yield narrator.words(key, entries=[entry.number], count=1, text=text)


def claim_label(claim: Dispute, words: Words) -> str:
    """Return the heading of a claim, which names whoever made it."""
    by = claim.opened.header.by
    return words("verdict.claim_named", name=by) if by else words("verdict.claim")


def verdict_shown(narrator: Narrator, number: int, settled: int) -> Verdict | None:
    """Return the verdict on an entry, if entry `settled` gave the latest that the reader sees."""
    verdicts = [each.settled.number for each in disputes(narrator.view, [number]) if each.settled]
    is_shown = verdicts[-1:] == [settled] and narrator.view.find_entry(number)
    return Verdict(narrator, number) if is_shown else None
