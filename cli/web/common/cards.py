"""Builds the character cards, and the current session, scene and round, for the pages."""

from collections.abc import Iterator, Sequence
from math import cos, sin, tau
from typing import Literal, NamedTuple

from cli.web.common.access import CampaignAccess
from cli.web.common.pages import part
from cli.web.common.streams import Part
from ledger.engine.registry import game_named
from ledger.model.clock import ASIDE, ROUND, SCENE, is_present, order_of
from ledger.model.own_pools import MOST_SEGMENTS
from ledger.model.state import ALIAS, State, Subject
from projections.assist.actions import Values, awaited_action, first_action, steps_of
from projections.exports.html.passages import HUES
from projections.language.narrator import Narrator
from projections.language.teller import teller_named
from projections.reports.cast import conditions, maximum, shown_pools
from projections.reports.turns import acted_this_round


def _slice(start: float, stop: float) -> str:
    """Return the SVG path of a slice of the unit circle, between two fractions of a turn."""
    turns = (start, (start + stop) / 2, stop)  # two arcs, since one cannot be a whole circle
    first, *others = (f"{sin(tau * turn):.3f} {-cos(tau * turn):.3f}" for turn in turns)
    return f"M0 0L{first}{''.join(f'A1 1 0 0 1 {point}' for point in others)}Z"


class Gauge(NamedTuple):
    """One pool on a character's card: its balance, its maximum, and its − and + buttons."""

    label: str
    value: int
    most: int | None
    is_fixed: bool
    """Whether only a rule moves it, as with a level."""
    steps: Sequence[Values]

    @property
    def segments(self) -> list[tuple[str, bool]]:
        """The SVG path of each slice of a clock, and whether it is filled.

        There are none for a gauge that a clock cannot show.
        """
        most = self.most or 0
        if not 0 < most <= MOST_SEGMENTS or self.value < 0:
            return []
        return [(_slice(n / most, (n + 1) / most), n < self.value) for n in range(most)]


class CastCard(NamedTuple):
    """The data for a character's card on a web page: pools, conditions and default action."""

    who: Subject
    hue: int
    alias: str | None
    gauges: Sequence[Gauge]
    conditions: Sequence[str]
    is_out: bool
    is_away: bool
    is_unknown: bool
    """Whether players have yet to learn of this character."""
    action: Values | None


class Place(NamedTuple):
    """A character in the initiative order, with where it stands in the round."""

    name: str
    hue: int
    stage: Literal["waiting", "turn", "acted", "out"] = "waiting"
    note: str = ""


class Clock(NamedTuple):
    """The current session, scene and round, with the initiative order and the contexts in play."""

    title: str
    session: int
    scene: str | None
    round: int | None
    is_aside: bool
    order: Sequence[Sequence[Place]]
    contexts: Sequence[tuple[str, int]]


def card_of(
    who: Subject,
    state: State,
    narrator: Narrator,
    hues: dict[int, int],
    awaited: Values | None = None,
) -> CastCard:
    """Return the card of a character or of a pool of the table, with what the reader may see."""
    view, system = narrator.view, who.card.system
    gauges = []
    for pool in shown_pools(system, [who], state) if view.shows_balances(who.id) else ():
        balance, steps = (who.pool(pool), maximum(who, pool, state)), steps_of(who, pool, state)
        label = narrator.pool(who.id, pool)
        gauges.append(Gauge(label, *balance, not steps, () if view.players else steps))
    if who.card.npc:  # a cast of 15 must fit on a screen
        gauges = [each for each in gauges if each.value or each.most] or gauges
    return CastCard(
        who,
        hues.get(who.id, HUES),
        who.marked(ALIAS),
        gauges,
        conditions(who, narrator),
        is_out=any(status in who.statuses for status in teller_named(system).grave),
        is_away=not is_present(who),
        is_unknown=not view.players and view.is_unrevealed(who.id),
        action=None if view.players else first_action(who, state, awaited),
    )


def cast_parts(access: CampaignAccess, narrator: Narrator) -> list[Part]:
    """Return the rendered cards of the table's pools and active characters, and count the rest."""

    def make() -> list[Part]:
        state, hues = access.scope().state, access.hues(narrator)
        words, cast, awaited = narrator.words, _on_cards(access), awaited_action(state)
        holders = (*state.in_play("table-pool"), *cast)
        cards = (card_of(who, state, narrator, hues, awaited) for who in holders)
        parts = [Part.of(card.who.id, part(words, "cards.card", card)) for card in cards]
        if others := sum(1 for _ in state.in_play("character")) - len(cast + access.prepared()):
            html = part(words, "cards.others", others, narrator.view.players)
            parts.append(Part.of("others", html))
        return parts

    return access.cached(("cast", narrator.words.lang), make)


def fit_to_fight(access: CampaignAccess) -> list[str]:
    """Return the names of those who have a card on Play, and are present and alive."""
    return [who.name for who in _on_cards(access) if is_present(who) and not _out_as(who)]


def _on_cards(access: CampaignAccess) -> list[Subject]:
    prepared = {who.id for who in access.prepared()}
    return [who for who in access.active_cast() if who.id not in prepared]


def _out_as(who: Subject) -> str:
    """Return the status, such as `dead`, that puts a character out of the fight, or `""`."""
    system = who.card.system
    teller = teller_named(system)
    statuses = (*teller.grave, *teller.implied, *game_named(system).out_of_groups)
    return next((status for status in statuses if status in who.statuses), "")


def _places(state: State, narrator: Narrator, hues: dict[int, int]) -> Iterator[list[Place]]:
    """Yield each rank of the initiative order. The turn is the first's that has yet to act."""
    order, words = order_of(state.table), narrator.words
    acted, is_found = acted_this_round(narrator.view) if order else set(), False
    for rank in order:
        places = []
        for key in rank:
            who, place = state.subjects.get(key), Place(narrator.name(key), hues.get(key, HUES))
            if who and (status := _out_as(who)):
                place = place._replace(stage="out", note=words.status(status, who.card.system))
            elif key in acted:
                place = place._replace(stage="acted", note=words("play.order.acted"))
            elif not is_found:
                place = place._replace(stage="turn", note=words("play.order.turn"))
            places.append(place)
        is_found = is_found or any(place.stage == "turn" for place in places)
        yield places


def clock_of(access: CampaignAccess, narrator: Narrator) -> Clock:
    """Return the current session, scene and round."""

    def make() -> Clock:
        state, hues = access.scope().state, access.hues(narrator)
        table = state.table
        ranks = list(_places(state, narrator, hues))
        contexts = [(each.name, each.number("score")) for each in state.in_play("context")]
        moment = narrator.view.session, table.marked(SCENE), table.marked(ROUND)
        return Clock(table.name, *moment, table.has(ASIDE), ranks, contexts)

    return access.cached(("clock", narrator.words.lang), make)
