"""Groups the entries of a scene into moments: a note, an action, or a whole exchange."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal, NamedTuple

from ledger.engine.entry import Entry
from ledger.model.events import Introduced, StatusSet
from ledger.model.state import State
from projections.language.catalogue import Words
from projections.language.teller import teller_named
from projections.tale.prose import Prose, run_together

_BALANCE_VERBS = ("spend", "gain", "lose", "hurt", "heal")


class Moment(NamedTuple):
    """One passage of the story, which is also one step of a replay."""

    kind: Literal["narration", "action", "fight"]
    """A `fight` is the sentence that sums one up. It comes before the fight's own moments."""
    entries: tuple[Entry, ...]
    text: str
    figures: tuple[str, ...] = ()
    """The sums, dice and balances that go beside the text."""
    state: State | None = None
    """What the reader knew just after it, if the chapter was asked to keep states."""
    summed_up: tuple[Entry, ...] = ()
    """For a `fight`, all the entries of that fight."""

    @property
    def covered(self) -> tuple[Entry, ...]:
        """The entries that it tells of, which for a `fight` are more than its own."""
        return self.summed_up or self.entries

    @property
    def entry(self) -> int:
        """The number of its first entry."""
        return self.entries[0].number

    @property
    def is_secret(self) -> bool:
        """Whether any of it is kept from players. It never is in their own view."""
        return any(entry.secret for entry in self.entries)


Telling = list[tuple[Entry, Prose]]
"""Entries in the order of the story, each with its prose."""


def moments_of(told: Telling, words: Words) -> Iterator[Moment]:
    """Yield the moments of a scene. The steps of an exchange make one, with any note between."""
    groups: list[Telling] = []
    for entry, prose in told:
        start = (
            len(groups) - 1 if _repeats(entry, prose, groups) else _group_joined_by(entry, groups)
        )
        groups[start:] = [[*chain.from_iterable(groups[start:]), (entry, prose)]]
    for group in groups:
        entries = tuple(entry for entry, _ in group)
        sentences = [sentence for _, prose in group for sentence in prose.sentences]
        text = run_together(sentences, words)
        if len(entries) > 1 and entries[0].verb in _BALANCE_VERBS:
            text = words("tale.repeated", text=sentences[0].text[:-1], count=len(sentences))
        elif len(sentences) > 1 and all(map(_is_arrival, entries)):
            text = words("tale.arrivals", names=[sentence.subject for sentence in sentences])
        if text:
            figures = tuple(figure for _, prose in group for figure in prose.figures)
            yield Moment(
                "narration" if entries[0].verb == "note" else "action", entries, text, figures
            )


def _group_joined_by(entry: Entry, groups: list[Telling]) -> int:
    """Return the place of the group that an entry carries on, or else the place of a new one."""
    teller = teller_named(entry.header.game)
    answered = teller.follows(entry) if entry.verb in teller.answers else ()
    for place in reversed(range(len(groups) if answered else 0)):
        if any(earlier.number in answered for earlier, _ in groups[place]):
            return place
    last = groups[-1][-1][0] if groups else None
    if last and _is_arrival(last) and _is_arrival(entry) and last.secret == entry.secret:
        return len(groups) - 1
    return len(groups)


def _repeats(entry: Entry, prose: Prose, groups: list[Telling]) -> bool:
    """Return whether an entry repeats the change to a balance that the last group made."""
    if not groups or entry.verb not in _BALANCE_VERBS or len(prose.sentences) != 1:
        return False
    first, said = groups[-1][0]
    is_same = (first.verb, first.secret, said.sentences) == (
        entry.verb,
        entry.secret,
        prose.sentences,
    )
    return is_same and not entry.header.why


def _is_arrival(entry: Entry) -> bool:
    """Return whether an entry only brings on one NPC, as each of a group's does."""
    cards = entry.all(Introduced)
    return (
        entry.verb == "character add"
        and cards[0].npc
        and not (entry.header.why or entry.all(StatusSet))
    )
