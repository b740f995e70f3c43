"""What would have differed: the changed and the impossible entries, and the final difference."""

from collections.abc import Iterator, Sequence

from ledger.events import Event, PoolMoved
from ledger.rerun import WhatIf, line_in_force
from ledger.state import NOBODY, Subject
from projections.blocks import Block, Line, Table
from projections.objects import Object
from projections.refusals import cause
from projections.voice import Voice


def whatif_page(found: WhatIf, voice: Voice) -> Iterator[Block]:
    words = voice.words
    # A supposed line may bring in a character or a context that the record has never had.
    for key, subject in found.supposed.subjects.items():
        voice.view.cards.setdefault(key, subject.card)
    if found.changed:
        yield Line(words("page.whatif.changed"), "heading")
    for number, (before, after) in found.changed.items():
        yield Line(f"#{number}", indent=2)
        yield Line(words("page.whatif.was", story=_story(number, before, voice)), "quiet", indent=4)
        yield Line(words("page.whatif.would", story=_story(number, after, voice)), indent=4)
    if found.impossible:
        yield Line(words("page.whatif.impossible"), "heading")
    for number, refusal in found.impossible.items():
        command = line_in_force(voice.view.history, number)
        yield Line(f"#{number} {command.line if command else ''}", indent=2)
        yield Line(cause(refusal, words), "bad", indent=4)
    if not found.changed and not found.impossible:
        yield Line(words("page.whatif.same"))
    if found.gone:
        yield Line(words("page.whatif.gone", entries=found.gone))
    rows = list(_differences(found, voice))
    yield Line(
        words("page.whatif.final" if rows else "page.whatif.no-difference"),
        "heading" if rows else "",
    )
    if rows:
        yield Table(rows, words("page.whatif.head").split("|"), right=(1, 2), indent=2)


def whatif_object(found: WhatIf) -> Object:
    pools: Object = {}
    statuses: Object = {}
    for name, was, would in _characters(found):
        if moved := _moved(was, would):
            pools[name] = {p: {"recorded": was.pool(p), "whatif": would.pool(p)} for p in moved}
        if was.statuses.keys() != would.statuses.keys():
            statuses[name] = {"recorded": sorted(was.statuses), "whatif": sorted(would.statuses)}
    entries = {"changed": sorted(found.changed), "impossible": sorted(found.impossible)}
    return entries | {"pools": pools, "statuses": statuses}


def _characters(found: WhatIf) -> Iterator[tuple[str, Subject, Subject]]:
    for key in sorted(found.recorded.subjects.keys() | found.supposed.subjects.keys()):
        was, would = (s.subjects.get(key, Subject(key)) for s in (found.recorded, found.supposed))
        card = would.card if was.card is NOBODY else was.card
        if card.kind == "character":
            yield card.name, was, would


def _moved(was: Subject, would: Subject) -> list[str]:
    return [pool for pool in was.pools | would.pools if was.pool(pool) != would.pool(pool)]


def _differences(found: WhatIf, voice: Voice) -> Iterator[tuple[str, str, str]]:
    answers = voice.words("word.no"), voice.words("word.yes")
    for name, was, would in _characters(found):
        for pool in _moved(was, would):
            yield f"{name} {voice.pool(was.id, pool)}", str(was.pool(pool)), str(would.pool(pool))
        for status in sorted(was.statuses.keys() ^ would.statuses.keys()):
            held = status in was.statuses
            yield f"{name} {voice.status(was.id, status)}", answers[held], answers[not held]


def _story(number: int, events: Sequence[Event], voice: Voice) -> str:
    entry = voice.view.entry(number)._replace(events=tuple(events))
    told = f"{voice.story(entry)}  {voice.moves(entry.all(PoolMoved))}".strip()
    return told or voice.words("page.whatif.nothing")
