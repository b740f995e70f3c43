"""An audit's findings, by kind."""

from collections.abc import Iterator
from typing import get_args

from ledger.events import Overridden, PoolMoved
from projections.audit import Audit, Kind, Note
from projections.blocks import Block, Line
from projections.objects import Object
from projections.refusals import cause
from projections.voice import Voice

_NUMBERS_A_LINE = 12


def audit_page(audit: Audit, voice: Voice) -> Iterator[Block]:
    verdict = "page.audit.sound" if audit.ok else "page.audit.unsound"
    yield Line(voice.words(verdict, count=audit.checked), "good" if audit.ok else "bad")
    for kind in get_args(Kind):
        notes = [(note, numbers) for note, numbers in audit.findings.items() if note.kind == kind]
        if notes:
            title = voice.words(f"page.audit.kind.{kind}")
            yield Line()
            yield Line(f"{title} ({sum(len(numbers) for _, numbers in notes)})", "heading")
        for note, numbers in notes:
            if len(numbers) == 1 or kind == "amendment":
                yield from (Line(f"#{n} {message(note, voice)}", indent=2) for n in numbers)
                continue
            yield Line(message(note, voice), indent=2)
            for start in range(0, len(numbers), _NUMBERS_A_LINE):
                some = numbers[start : start + _NUMBERS_A_LINE]
                yield Line(" ".join(f"#{number}" for number in some), indent=4)


def finding_objects(audit: Audit, voice: Voice) -> Iterator[Object]:
    for kind in get_args(Kind):
        for note, numbers in audit.findings.items():
            if note.kind == kind:
                said = message(note, voice)
                yield from ({"kind": kind, "entry": number, "message": said} for number in numbers)


def message(note: Note, voice: Voice) -> str:
    facts = voice.facts(note.event) if note.event else {}
    if isinstance(note.event, Overridden):
        facts["name"] = voice.rule_name(note.event.rule)
    if isinstance(note.event, PoolMoved):
        facts["change"] = note.event.change
    if note.refusal:
        facts["cause"] = cause(note.refusal, voice.words)
    return voice.words(note.key, **facts)
