"""Each character's balances and statuses after each entry, worked out for the HTML export."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.engine.registry import GAMES, game_named
from ledger.model.clock import ROUND
from ledger.model.events import Introduced
from ledger.model.own_pools import holds_balances, is_table_pool
from ledger.model.state import Card, Change, State, Subject
from projections.language.narrator import Narrator
from projections.language.safe_text import inert
from projections.language.teller import teller_named
from projections.reports.cast import conditions, maximum, pools_held, shown_pools


@cache
def bands() -> list[str]:
    """Return the statuses and pools, such as death or debt, that charts show as a shaded period."""
    tellers = map(teller_named, GAMES)
    return list(dict.fromkeys(band for teller in tellers for band in (*teller.grave, *teller.owed)))


class Look(NamedTuple):
    """A snapshot of a character for the HTML export: its name, balances and conditions.

    A context or the table has only a name.
    """

    name: str
    gauges: tuple[tuple[int, int | None] | None, ...] = ()
    """The balance and the maximum of each pool that is defined; none if the reader may not know."""
    conditions: tuple[str, ...] = ()
    bands: tuple[str, ...] = ()
    """What a chart shades."""


@dataclass
class Track:
    """The timeline of one character in the HTML export: when its snapshot changes, and to which.

    `places` are positions among the page's entries, from 0. `looks` are indexes of snapshots.
    """

    card: Card
    places: list[int] = field(default_factory=list)
    looks: list[int] = field(default_factory=list)
    pools: set[str] = field(default_factory=set)
    """Those that `status` would show at one moment or another."""


class Balances:
    """Collects each character's balances and statuses after each entry, for the HTML export."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._tracks: dict[int, Track] = {}
        self._looks: dict[Look | None, int] = {}
        """Each distinct look, with its index in the list that the page gets."""
        self._own: dict[str, None] = {}
        """The GM's own pools so far, each of which keeps its place among a look's gauges."""
        self._place = 0
        self._next_number = 0

    def add(self, entry: Entry, before: State) -> None:
        """Take a snapshot of each character or other subject that the next entry changes."""
        touched = {event.subject for event in entry.events if isinstance(event, Change)}
        if entry.number != self._next_number:  # entries that the page skips may have moved anyone
            touched |= before.subjects.keys() | self._tracks.keys()
        definitions = {definition.id for definition in before.defined_pools()}
        if touched & definitions or any(card.kind == "pool" for card in entry.all(Introduced)):
            touched |= before.subjects.keys()
        known = (touched | definitions) & before.subjects.keys()
        after = State({key: before.subjects[key].copy() for key in known}).fold(entry.events)
        self._own |= dict.fromkeys(definition.name for definition in after.defined_pools())
        for key in touched:
            self._note(key, after)
        self._place += 1
        self._next_number = entry.number + 1

    def data(self, hues: Mapping[int, int]) -> dict[str, object]:
        """Return each character's timeline of balances and statuses, as JSON for the page."""
        view, name = self._narrator.view, self._narrator.name
        ordered = sorted(self._tracks.items(), key=lambda pair: (pair[1].card.npc, pair[0]))
        tracks = [
            {
                "id": key,
                "kind": track.card.kind,
                "name": inert(name(key)),
                "former": sorted(map(inert, view.names_of(key) - {name(key)})),
                "npc": track.card.npc,
                "hue": hues.get(key),
                "pools": list(self._pools(track)),
                "places": track.places,
                "looks": track.looks,
            }
            for key, track in ordered
        ]
        return {"tracks": tracks, "looks": list(self._looks)}

    def _note(self, key: int, state: State) -> None:
        who = state.subjects.get(key)
        look = self._look(who, state) if who and not who.card.retired else None
        if who and look and key not in self._tracks:
            self._tracks[key] = Track(who.card)
        track, index = self._tracks.get(key), self._looks.setdefault(look, len(self._looks))
        if track and track.looks[-1:] != [index]:
            track.places.append(self._place)
            track.looks.append(index)
            if who and look and look.gauges:
                track.pools.update(shown_pools(who.card.system, [who], state))

    def _look(self, who: Subject, state: State) -> Look | None:
        narrator, system = self._narrator, who.card.system
        if who.card.kind == "table":
            if not who.has(ROUND):
                return None
            return Look(narrator.words("page.status.round", round=who.count(ROUND)))
        if who.card.kind == "context":
            return Look(inert(f"{narrator.name(who.id)} {who.number('score')}"))
        if not holds_balances(who.card):
            return None
        pools = self._gauged(who.card) if narrator.view.shows_balances(who.id) else []
        teller, defined = teller_named(system), pools_held(who, state)
        gauges = tuple(
            (who.pool(pool), maximum(who, pool, state)) if pool in defined else None
            for pool in pools
        )
        shaded = [status for status in teller.grave if status in who.statuses]
        shaded += [pool for pool in teller.owed if pool in pools and who.pool(pool)]
        said = tuple(map(inert, conditions(who, narrator)))
        return Look(inert(who.name), gauges, said, tuple(shaded))

    def _gauged(self, card: Card) -> list[str]:
        return [card.name] if is_table_pool(card) else [*game_named(card.system).pools, *self._own]

    def _pools(self, track: Track) -> Iterator[dict[str, object]]:
        system = track.card.system
        for gauge, pool in enumerate(self._gauged(track.card)):
            if pool in track.pools:
                label = self._narrator.words.pool(pool, system)
                game = system if pool in game_named(system).pools else ""
                yield {"key": inert(pool), "game": game, "label": inert(label), "gauge": gauge}
