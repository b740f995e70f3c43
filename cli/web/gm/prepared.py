"""Shows the characters that the GM prepared in secret, and brings them on from any form."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.web.common.access import CampaignAccess
from cli.web.common.cards import CastCard, card_of
from cli.web.common.pages import part
from cli.web.common.streams import Part
from ledger.games.common.entrances import Enter
from ledger.model.state import SQUAD, Subject
from projections.assist.actions import Values, start
from projections.assist.forms import CommandForm
from projections.assist.preview import BRING_ON, preview
from projections.language.narrator import Narrator

_MOST_GROUPS = 12


class Group(NamedTuple):
    """A row of the tray: numbered NPCs who share a name, or one character alone."""

    name: str
    cards: Sequence[CastCard]
    entrance: Values
    """The values of the form that brings them all on."""


def tray_parts(access: CampaignAccess, narrator: Narrator) -> list[Part]:
    """Return the rows of the tray on Play: the latest groups, then a count of the others."""
    state, words, hues = access.scope().state, narrator.words, access.hues(narrator)
    groups: dict[tuple[str, bool], list[Subject]] = {}
    for who in access.prepared():
        groups.setdefault((who.marked(SQUAD) or who.name, who.has(SQUAD)), []).append(who)
    parts, listed = [], list(groups.items())
    for (name, _), members in listed[-_MOST_GROUPS:]:
        cards = [card_of(who, state, narrator, hues) for who in members]
        group = Group(name, cards, _entrance(members))
        parts.append(Part.of(members[0].id, part(words, "prepared.row", group)))
    if others := sum(len(members) for _, members in listed[:-_MOST_GROUPS]):
        parts.append(Part.of("others", part(words, "cards.others", others, False)))
    return parts


def entrance_box(form: CommandForm, prepared: Sequence[Subject]) -> list[Part]:
    """Return the box that brings on the `prepared` characters whom a form names, if any."""
    if not (names := [who.name for who in prepared]):
        return []
    html = part(form.words, "prepared.box", BRING_ON, names, bool(form.value(BRING_ON)))
    return [Part.of(BRING_ON, html, repr(names))]


def entrance_line(form: CommandForm, narrator: Narrator) -> list[str]:
    """Return the line to record just before a form's own if its box is ticked, or an empty one."""
    prepared = preview(form, form.scope, narrator).prepared if form.value(BRING_ON) else []
    return CommandForm(_entrance(prepared), form.scope, form.words).line() if prepared else []


def _entrance(characters: Sequence[Subject]) -> Values:
    return start(Enter, who=[who.name for who in characters])
