"""The cards that a reader knows of, kept up entry by entry."""

from collections.abc import Callable

from ledger.model.events import CardChange, Introduced
from ledger.model.state import NOBODY, Card, Subject


class Cards:
    def __init__(self) -> None:
        self.latest: dict[int, Card] = {}
        """One that has left the state stays here, as retired."""
        self.pools: dict[str, int] = {}
        """Each name that one of the GM's own pools has had, with the entry that first gave it."""
        self._courses: dict[int, list[tuple[int, Card]]] = {}
        self._last = 0

    def learn(self, entry: int, change: CardChange) -> None:
        key, self._last = change.subject, max(entry, self._last)
        if isinstance(change, Introduced) or key in self.latest:
            subject = Subject(key, self.latest.get(key, NOBODY))
            change.apply(subject)
            gone = subject.card is NOBODY
            self.latest[key] = self.latest[key]._replace(retired=True) if gone else subject.card
            if subject.card.kind == "pool":
                self.pools.setdefault(subject.name, entry)
            self._courses.setdefault(key, []).append((entry, self.latest[key]))

    def before(self, key: int, entry: int, ordered: bool = True) -> Card | None:
        """Unless entries came in the order of their numbers, `entry` is the latest learnt."""
        course = reversed(self._courses.get(key, ()))
        return next((card for n, card in course if (n < entry if ordered else n != entry)), None)

    def names(self, key: int) -> set[str]:
        return {card.name for _, card in self._courses.get(key, ())}

    def named(self, fits: Callable[[str], bool]) -> set[int]:
        courses = self._courses.items()
        return {key for key, course in courses if any(fits(card.name) for _, card in course)}

    def until(self, last: int) -> "Cards":
        """As they were known just after entry `last`."""
        if last >= self._last:
            return self
        earlier = Cards()
        earlier.pools = {name: entry for name, entry in self.pools.items() if entry <= last}
        for key, course in self._courses.items():
            if course := [step for step in course if step[0] <= last]:
                earlier._courses[key], earlier.latest[key] = course, course[-1][1]
        earlier._last = last
        return earlier
