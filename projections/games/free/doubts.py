"""Warns the GM of a free-game roll or move that may not do what was meant."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from ledger.engine.entry import Entry
from ledger.games.common.formula_rolls import DiceRead
from ledger.games.free.moves import MoveDefinition
from ledger.games.free.rolls import Attempted, Judged, Roll, Taken, TargetRead, TargetSet
from ledger.model.events import Term
from projections.language.catalogue import Words
from projections.language.teller import sum_of


def cautions_about(entry: Entry, words: Words) -> Iterator[str]:
    """Yield a warning if a roll's count of dice came to 0, and nothing was rolled instead."""
    rolled = list(takewhile(lambda event: not isinstance(event, Judged), entry.events))
    groups = [event for event in rolled if isinstance(event, DiceRead)]
    if groups and not any(group.faces for group in groups):
        for attempt in entry.all(Attempted):
            yield words(f"free.doubt.no-dice{'_move' if attempt.move else ''}", move=attempt.move)


def doubts_about(entry: Entry, words: Words) -> Iterator[str]:
    """Yield a hint for each likely mistake in the line that made an entry."""
    yield from cautions_about(entry, words)
    line = entry.command
    if isinstance(line, MoveDefinition):
        yield from _of_the_notation([line.formula], words)
    if not isinstance(line, Roll) or not (summed := sum_of(entry, line.who, "free.roll")):
        return
    taken = [term for each in entry.all(Taken) for term in each.terms]
    scores = [term.name for term in (*summed.terms, *taken) if term.origin == "score"]
    if twice := [name for name in scores if scores.count(name) > 1]:
        yield words("free.doubt.twice", name=twice[0])
    if not taken:
        is_move = entry.all(Attempted)[0].move
        yield from _of_the_notation([*([] if is_move else [line.what]), *line.terms], words)
        yield from _of_the_target(line, entry, scores, words)


def _of_the_notation(typed: list[str], words: Words) -> Iterator[str]:
    for one, other in pairwise(typed):
        if re.fullmatch(r"(?i)d([0-9]+|%|f)", other) and re.search(r"(?:^|[-+])[0-9]+$", one):
            count = re.split("[-+]", one)[-1]
            yield words("free.doubt.count", count=count, die=other)
        kept = re.search(r"(?i)([0-9]+)d[0-9]+$", one)
        dropped = re.fullmatch(r"(?i)d([0-9]+)", other)
        if kept and dropped and int(dropped[1]) < int(kept[1]):
            yield words("free.doubt.drop", dice=kept[0], die=other, count=int(dropped[1]))
    if any(re.search(r"(?i)(?<![^\W\d])d66(?![0-9])", word) for word in typed):
        yield words("free.doubt.d66")


def _of_the_target(roll: Roll, entry: Entry, scores: list[str], words: Words) -> Iterator[str]:
    target = next(iter(entry.all(TargetSet)), None)
    is_percentile = any(read.reading.sides == 100 for read in entry.all(DiceRead))
    linked = {after for sign, after in pairwise(roll.terms) if sign[-1] in "*/(,"}
    bare = [term for term in roll.terms if term.isdecimal() and term not in linked]
    if bare and not roll.dice:
        yield words("free.doubt.number", text=bare[0])
    elif target and target.under and roll.mod:
        under = roll.under or _spelt(target)
        yield words("free.doubt.mod", mod=roll.mod, target=f"{under}{roll.mod:+}")
    elif target and target.under and roll.terms:
        yield words("free.doubt.added")
    elif is_percentile and scores and not target:
        yield words("free.doubt.under", name=scores[0])
    elif is_percentile and isinstance(target, TargetRead) and not target.under:
        yield words("free.doubt.under", name=_spelt(target))


def _spelt(target: TargetSet) -> str:
    """Return the name of the one score or pool that a target is, or else its value."""
    terms: tuple[Term, ...] = target.terms if isinstance(target, TargetRead) else ()
    is_a_name = len(terms) == 1 and terms[0].origin in ("score", "pool")
    return terms[0].name if is_a_name else str(target.value)
