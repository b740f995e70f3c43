"""The error reports for a refused command, and for a session file that has bad lines."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ledger.model.refusals import Refused
from ledger.writing.session_files import MOST_REPORTED, BadLines
from projections.language.blocks import Block, Line, Object
from projections.language.catalogue import Words
from projections.language.refusals import describe, excerpt, explain, lines_of

_ERRORS = ("file", "chain", "archive", "usage", "internal", "entry", "session", "export", "secret")
"""The families of refusals that are shown as errors, since no rule of the game was broken."""


class Refusal(NamedTuple):
    """The report shown when a command is refused: the cause, any details, and the next step."""

    words: Words
    refusal: Refused
    found: Callable[[], Iterable[Block]] = tuple
    """What is shown between the cause and the next step."""

    def blocks(self) -> Iterator[Block]:
        words, refusal, found = self
        cause, *advice = explain(refusal, words)
        kind = "error" if refusal.rule.partition(".")[0] in _ERRORS else "refused"
        kind = "unwritten" if refusal.facts.get("unwritten") else kind
        yield Line(words(f"refused.frame.{kind}", cause=cause.text, rule=refusal.rule), "bad")
        yield from (*found(), *advice)

    def data(self) -> Object:
        words, refusal, _ = self
        entries: Object = {
            k: refusal.facts[k] for k in ("changed", "impossible") if k in refusal.facts
        }
        return {"refused": refusal.rule, "message": describe(refusal, words), **entries}


class Mistakes(NamedTuple):
    """The report that lists the bad lines of a session file, each with its cause and advice."""

    words: Words
    bad: BadLines
    file: str

    def blocks(self) -> Iterator[Block]:
        words, bad, file = self
        for line, refusal in bad.mistakes:
            cause, *advice = lines_of(refusal, words)
            yield Line(f"{file}:{line.number}: {cause} ({refusal.rule})", "bad")
            yield Line(f"> {excerpt(line.text.strip())}", indent=2)
            yield from (Line(text, "quiet", indent=2) for text in advice)
        stopped = len(bad.mistakes) == MOST_REPORTED
        yield Line(words("page.record.stopped") if stopped else describe(bad, words))

    def data(self) -> Iterator[Object]:
        for line, refusal in self.bad.mistakes:
            yield Refusal(self.words, refusal).data() | {"line": line.number}
