"""The Fair play page: changes, rerolls, dice and receipts. The GM and the players share it."""

from itertools import islice
from typing import NamedTuple

from markupsafe import Markup

from cli.web.common.access import CampaignAccess
from cli.web.common.pages import part
from cli.web.common.routing import WebRequest
from ledger.model.refusals import Refused
from projections.exports.html.dice import shown_dice_in
from projections.games.common.imported_rolls import speaker_of
from projections.language.narrator import Narrator
from projections.reports.census import census
from projections.reports.changes import Change, Changes
from projections.reports.dice import heading_of, verdict_in_words
from projections.reports.fairness import Sample
from projections.reports.receipts import check_receipts

TABS = ("changes", "rerolls", "dice", "receipt")
CHANGES_SHOWN = 20
CHARTS_SHOWN = 12


class Chart(NamedTuple):
    """A chart of how often each face of a die came up, for one character or the whole table."""

    name: str
    sample: Sample
    heading: str
    verdict: str


def content(request: WebRequest, access: CampaignAccess) -> Markup:
    """Render the tab that was asked for, with the GM's secrets only if `access` is the GM's."""
    on_phone = request.raw.app.state.is_shared
    tab, who, words = request.value("tab") or TABS[0], request.number("who"), request.words
    with access.querying_unlocked(words) as ask:
        narrator, view = ask.narrator, ask.narrator.view
        cast = {key: card for key, card in view.cards.items() if card.kind == "character"}
        if tab not in TABS or (who and who not in cast):
            raise Refused("web.missing")
        heroes = {key: card.name for key, card in cast.items() if not card.npc or key == who}
        chosen = {"tab": tab, "who": who or "", **({} if view.players else {"for": "gm"})}
        if tab == "receipt":
            message = request.value("message")
            checked = check_receipts(message, access.campaign_id, view)
            was_sent = "message" in request.values
            with access.querying(words):
                current = access.latest_receipt()
            body = part(words, "fair_play.receipt", message, was_sent, checked, current, on_phone)
        elif tab == "dice":
            charts, skip = _charts(narrator, who, set(heroes.values()), request.number("skip") or 0)
            body = part(words, "fair_play.dice", chosen, charts, skip)
        else:
            until = request.number("until")
            latest = Changes(narrator, who, None).latest(until, only_rerolls=tab == "rerolls")
            found = list(islice(latest, CHANGES_SHOWN + 1))
            earlier = found.pop().entry.number if len(found) > CHANGES_SHOWN else None
            rows = [_change(change, narrator) for change in found]
            body = part(words, "fair_play.changes", chosen, rows, until, earlier)
        return part(words, "fair_play.page", chosen, TABS, heroes, body, on_phone)


def _change(change: Change, narrator: Narrator) -> Markup:
    rerolls = [
        (
            reroll.told(narrator),
            [(entry.number, shown_dice_in(entry, narrator)) for entry in reroll],
        )
        for reroll in change.rerolls
    ]
    details = change._replace(rerolls=[]).details(narrator)
    facts = change.told(narrator), change.entry.session, details, rerolls
    return part(narrator.words, "fair_play.change", *facts)


def _charts(
    narrator: Narrator, who: int | None, heroes: set[str], skip: int
) -> tuple[list[Chart], int | None]:
    """Return a page of charts, and the `skip` of the next page if there is one.

    The whole table's most thrown die comes first, then the PCs' dice, then all the rest.
    """
    words, tallies = narrator.words, census(narrator).tallies
    own = [(name, sample) for tally in tallies for name, sample in tally.by_who.items()]
    own.sort(key=lambda pair: (pair[0] not in heroes, -pair[1].count, pair[0]))
    if who:
        samples = [(name, sample) for name, sample in own if name == narrator.name(who)]
    else:
        whole = [(words("fair.dice.table"), tally.all) for tally in tallies]
        samples = [*whole[:1], *own, *whole[1:]]
    charts = [
        Chart(speaker_of(name, words), each, heading_of(each, words), verdict_in_words(each, words))
        for name, each in samples[skip : skip + CHARTS_SHOWN]
    ]
    return charts, skip + CHARTS_SHOWN if len(samples) > skip + CHARTS_SHOWN else None
