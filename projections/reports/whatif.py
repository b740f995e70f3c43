"""`whatif`: reports how a proposed correction would change later entries and today's balances."""

from collections.abc import Iterator, Sequence

from ledger.engine.past import Past
from ledger.games.common.amendments import Amendment, Void
from ledger.games.common.rewordings import Amend, Insert
from ledger.history.proposal import WhatIf
from ledger.history.rerun import line_in_force
from ledger.model.events import Event
from ledger.model.own_pools import holds_balances
from ledger.model.refusals import BadUsage
from ledger.model.state import NOBODY, Subject
from ledger.notation.tokens import join
from projections.language.blocks import Block, Line, Object, Table
from projections.language.narrator import Narrator
from projections.language.refusals import cause


class Consequences:
    """The report of what an amendment would do to later entries and to today's balances."""

    def __init__(self, narrator: Narrator, history: Past, found: WhatIf) -> None:
        # A supposed line may bring in a character or a context that the record has never had.
        supposed = {key: subject.card for key, subject in found.supposed.subjects.items()}
        self._narrator = Narrator(narrator.view, narrator.words, supposed)
        self._history, self.found = history, found

    def blocks(self) -> Iterator[Block]:
        words = self._narrator.words
        if self.found.changed:
            yield Line(words("page.whatif.changed"), "heading")
        for number, was, would in self.changes():
            yield Line(f"#{number}", indent=2)
            yield Line(words("page.whatif.was", story=was), "quiet", indent=4)
            yield Line(words("page.whatif.would", story=would), indent=4)
        yield from self.aftermath()

    def changes(self) -> Iterator[tuple[int, str, str]]:
        """Yield each entry that would change: its number, how it reads, and how it would read."""
        for number, events in self.found.changed.items():
            was, would = (_story(number, each, self._narrator) for each in events)
            yield number, was, would

    def aftermath(self) -> Iterator[Line | Table]:
        """Yield the entries that would become impossible, then how today's state would differ."""
        narrator, found = self._narrator, self.found
        words = narrator.words
        if found.impossible:
            yield Line(words("page.whatif.impossible"), "heading")
        for number, refusal in found.impossible.items():
            command = line_in_force(self._history, number)
            yield Line(f"#{number} {command.line if command else ''}", indent=2)
            yield Line(cause(refusal, words), "bad", indent=4)
        if not found.changed and not found.impossible:
            yield Line(words("page.whatif.same"))
        if found.gone:
            yield Line(words("page.whatif.gone", entries=found.gone))
        if rows := list(_differences(found, narrator)):
            yield Line(words("page.whatif.final"), "heading")
            yield Table(rows, words("page.whatif.head").split("|"), right=(1, 2), indent=2)
        else:
            yield Line(words("page.whatif.no-difference"))

    def data(self) -> Object:
        found = self.found
        pools: Object = {}
        statuses: Object = {}
        for name, was, would in _characters(found):
            if moved := _moved(was, would):
                pools[name] = {p: {"recorded": was.pool(p), "whatif": would.pool(p)} for p in moved}
            if was.statuses.keys() != would.statuses.keys():
                before, after = sorted(was.statuses), sorted(would.statuses)
                statuses[name] = {"recorded": before, "whatif": after}
        entries = {"changed": sorted(found.changed), "impossible": sorted(found.impossible)}
        return entries | {"pools": pools, "statuses": statuses}


def supposition(
    entry: int, without: bool, instead: str | None, insert: str | None, rule: tuple[str, str] | None
) -> Amendment:
    """Return the hypothetical correction that the options of the `whatif` command describe.

    Refuse unless exactly one of them is given.
    """
    if [without, instead is not None, insert is not None, rule is not None].count(True) != 1:
        raise BadUsage("usage.whatif")
    if instead is not None:
        return Amend(entry=entry, text=instead)
    if insert is not None:
        return Insert(entry=entry, text=insert)
    if rule:
        return Insert(entry=max(entry, 2), text=join(["rule", *rule]))
    return Void(entries=(entry,))


def _characters(found: WhatIf) -> Iterator[tuple[str, Subject, Subject]]:
    for key in found.recorded.differing(found.supposed):
        was, would = (s.subjects.get(key, Subject(key)) for s in (found.recorded, found.supposed))
        card = would.card if was.card is NOBODY else was.card
        if holds_balances(card):
            yield card.name, was, would


def _moved(was: Subject, would: Subject) -> list[str]:
    return [pool for pool in was.pools | would.pools if was.pool(pool) != would.pool(pool)]


def _differences(found: WhatIf, narrator: Narrator) -> Iterator[tuple[str, str, str]]:
    no, yes = narrator.words("word.no"), narrator.words("word.yes")
    for name, was, would in _characters(found):
        for pool in _moved(was, would):
            label = f"{name} {narrator.pool(was.id, pool)}"
            yield label, str(was.pool(pool)), str(would.pool(pool))
        for status in sorted(was.statuses.keys() ^ would.statuses.keys()):
            before, after = (yes, no) if status in was.statuses else (no, yes)
            yield f"{name} {narrator.status(was.id, status)}", before, after


def _story(number: int, events: Sequence[Event], narrator: Narrator) -> str:
    entry = narrator.view.entry(number)._replace(events=tuple(events))
    return narrator.story_and_moves(entry) or narrator.words("page.whatif.nothing")
