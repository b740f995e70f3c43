"""Renders the live-updating sections of a player's phone or a shared screen, without secrets."""

from cli.web.common.access import CampaignAccess
from cli.web.common.cards import cast_parts, clock_of
from cli.web.common.pages import part
from cli.web.common.seats import Seat, Seats
from cli.web.common.streams import Part, Regions
from cli.web.common.verdicts import latest_verdict
from cli.web.phones.awaited import scope_for
from cli.web.phones.fates import fate_parts
from ledger.model.remarks import RevealedTo
from ledger.model.state import State, Subject
from projections.assist.actions import actions_of, awaited_action, command_named, label_of, start
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.reports.cast import awaited_in, cast_of
from projections.reports.sheet_sections import sheet_sections

_WHISPER_SHOWN_FOR = 4
"""The latest whisper heads the page while it is among this many latest entries."""


def heroes_of(state: State) -> list[Subject]:
    """Return the player characters who are in play, leaving out NPCs."""
    return [who for who in cast_of(state) if not who.card.npc]


def hero_of(seat: Seat, state: State) -> Subject | None:
    """Return the character that a player's phone has claimed, or None if it has left play."""
    return next((who for who in heroes_of(state) if who.id == seat.character), None)


def regions_for(access: CampaignAccess, words: Words, seat: Seat | None = None) -> Regions:
    """Render the live sections of the players' page.

    A phone with a `seat` also gets its own character's card, sheet and proposed actions.
    """
    with access.querying(words) as ask:
        narrator, state = ask.narrator, access.scope().state
        shared = access.cached(("regions", words.lang), lambda: _shared(access, narrator))
        if seat is None:
            return shared
        who = hero_of(seat, state) if seat.admitted else None
        mine = [card for card in shared["cast"] if who and card.key == str(who.id)]
        offered = actions_of(who, state, proposing=True) if who else []
        actions = [(label_of(command, words), start(command)) for command in offered]
        sheet = sheet_sections(who, state, words, "none") if who else []
        return {
            **shared,
            "mine": mine,
            "seat": [Part.of("seat", part(words, "phone.seat", seat, who, actions, sheet))],
            "awaited": _awaited(access, narrator, seat) if who else [],
            "proposals": fate_parts(access, narrator, seat),
            "cast": [card for card in shared["cast"] if card not in mine],
        }


def taken_region(
    access: CampaignAccess, words: Words, seats: Seats, seat: Seat | None
) -> list[Part]:
    """Return who already plays each PC, or only the PC that a waiting `seat` has asked for."""
    if seat and seat.admitted:
        return []
    with access.querying(words):
        heroes = heroes_of(access.scope().state)
    return [
        Part.of(who.id, part(words, "phone.taken", who.name, players))
        for who in heroes
        if seat is None or seat.character == who.id
        if (players := [holder.name for holder in seats.holders(who.id)])
    ]


def _awaited(access: CampaignAccess, narrator: Narrator, seat: Seat) -> list[Part]:
    """Return the step that play awaits from a seat's character, unless it is already proposed."""
    words, state = narrator.words, scope_for(access, narrator.view, seat.character).state
    step = awaited_action(state)
    if not step or any(each.values["command"] == step["command"] for each in seat.waiting()):
        return []
    label = label_of(command_named(step["command"][0]), words)
    html = part(words, "phone.awaited", awaited_in(state, narrator), label, step)
    return [Part.of("step", html)]


def _fresh_whisper(access: CampaignAccess, narrator: Narrator) -> list[Part]:
    """Return the entry that was just whispered to the reader, even if it is an earlier one."""
    view = narrator.view
    for entry in reversed(access.latest_entries()[-_WHISPER_SHOWN_FOR:]):
        if view.whispered_to(entry.number):
            earlier = view.entries_among(shown.entry for shown in entry.all(RevealedTo))
            return [access.passage(next(earlier, entry), narrator, access.hues(narrator))]
    return []


def _shared(access: CampaignAccess, narrator: Narrator) -> Regions:
    words = narrator.words
    receipt = access.latest_receipt()
    heroes = [(who.id, who.name) for who in heroes_of(access.scope().state)]
    story = access.story(narrator)
    return {
        "clock": [Part.of("clock", part(words, "cards.clock", clock_of(access, narrator)))],
        "cast": cast_parts(access, narrator),
        "story": story,
        "verdict": latest_verdict(access, narrator),
        "latest": story[:1],
        "whisper": _fresh_whisper(access, narrator),
        "heroes": [Part.of("heroes", part(words, "phone.heroes", heroes))],
        "receipt": [Part.of("receipt", part(words, "phone.receipt", receipt))],
    }
