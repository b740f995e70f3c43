"""The reports of `sheet`, which shows one character in full, and of `character list`."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.model.clock import AWAY
from ledger.model.state import State, Subject
from projections.language.blocks import Block, Line, Object, Section, Table
from projections.language.narrator import Narrator
from projections.reports.cast import (
    cast_of,
    character_object,
    conditions,
    gauge,
    label_of,
    sheet_groups,
    shown_pools,
)


class Sheet(NamedTuple):
    """The report of one character: its pools, its statuses and the values of its sheet."""

    narrator: Narrator
    state: State
    who: Subject

    def blocks(self) -> Iterator[Block]:
        narrator, state, who = self
        words, system = narrator.words, who.card.system
        yield Line(f"{label_of(who, narrator)} · {words(f'{system}.name')}", "title")
        if not narrator.view.shows_balances(who.id):
            yield Line(words("sheet.withheld"), "quiet")
        else:
            pools = shown_pools(system, [who], state)
            rows = [
                (narrator.pool(who.id, pool), gauge(who, pool, state, narrator)) for pool in pools
            ]
            if rows:
                yield Section("pools", words("sheet.pools"), [Table(rows, right=(1,))])
        if held := conditions(who, narrator):
            yield Section("statuses", words("sheet.statuses"), [Line(", ".join(held))])
        for label, values in sheet_groups(who, words).items():
            yield Section("values", label.capitalize() or words("sheet.values"), [Table(values)])

    def data(self) -> Object:
        narrator, state, who = self
        return {"name": who.name} | character_object(who, state, narrator.view.players)


class CastList(NamedTuple):
    """The report that lists the characters in play, with their game, player and statuses."""

    narrator: Narrator
    state: State

    def blocks(self) -> list[Block]:
        narrator, words = self.narrator, self.narrator.words
        away, head = words("sheet.away"), words("sheet.head").split("|")
        rows = [
            (
                label_of(who, narrator),
                words(f"{who.card.system}.name"),
                str(who.sheet.get("player", "")),
                ", ".join(conditions(who, narrator) + ([away] if who.has(AWAY) else [])),
            )
            for who in cast_of(self.state)
        ]
        return [Table(rows, head) if rows else Line(words("sheet.nobody"))]

    def data(self) -> Object:
        state, players = self.state, self.narrator.view.players
        found = {who.name: character_object(who, state, players) for who in cast_of(state)}
        return {"characters": found}
