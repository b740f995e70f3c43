"""The context object of the GM's routes for one campaign, and the parts that all its pages show."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from starlette.responses import Response

from cli.web.common.cards import clock_of
from cli.web.common.pages import part
from cli.web.common.routing import WebRequest
from cli.web.common.seats import Proposal, Seat
from cli.web.common.streams import Part, Regions
from cli.web.gm import damage
from cli.web.gm.served import ServedCampaign
from cli.web.gm.sharing import Sharing
from cli.web.gm.whispers import keep_its_author_reading
from ledger.model.refusals import Refused
from ledger.model.remarks import DISPUTED
from projections.assist.forms import CommandForm
from projections.assist.preview import preview
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.language.refusals import cause, lines_of


def address_of(name: str) -> str:
    """Return the URL path under which a campaign's pages are served."""
    return f"/c/{quote(name, safe='')}/"


@dataclass
class CampaignContext:
    """What a route of one campaign receives: the request, the campaign and the sharing state."""

    request: WebRequest
    served: ServedCampaign
    sharing: Sharing

    @property
    def words(self) -> Words:
        """The translated messages in the request's language."""
        return self.request.words

    @property
    def link(self) -> str | None:
        """The URL that players open to join, or None if this campaign is not being shared."""
        return self.sharing.url if self.sharing.shows(self.served) else None

    def page(self, name: str, regions: Regions | None = None, /, **facts: Any) -> Response:
        """Render one of the GM's pages from its template, with the common live sections."""
        access = self.served.gm
        with access.querying(self.words) as ask:
            title = clock_of(access, ask.narrator).title
        return self.request.html(
            f"gm/{name}.html",
            page=name,
            base=address_of(self.served.name),
            campaign=title,
            regions={**self.frame(), **(regions or {})},
            **facts,
        )

    def frame(self) -> Regions:
        """Render the live sections of every GM page: its inbox, its banners and its badge."""
        access, is_replaying = self.served.gm, self.served.is_replaying
        banner = [Part.of("banner", part(self.words, "replay.banner"))] if is_replaying else []
        with access.querying(self.words) as ask:
            disputed = sorted(map(int, access.scope().state.table.marked_about(DISPUTED)))
            badge = part(self.words, "gm.badge", len(disputed))
            inbox = list(self._inbox(ask.narrator))
            pcs = [(who.id, who.name) for who in access.active_cast() if not who.card.npc]
        readers = [Part.of("pcs", part(self.words, "gm.readers", pcs))]
        regions = {"inbox": inbox, "disputed": [Part.of("n", badge)], "replaying": banner}
        return regions | {"readers": readers, "panel-readers": readers}

    def _inbox(self, narrator: Narrator) -> Iterator[Part]:
        words, seats = self.words, self.served.seating.read()
        yield from damage.notices(self.served, words)
        yield from damage.salvage_notice(self.served, words)
        if failure := self.served.backups.failure:
            yield Part.of("backup", part(words, "gm.backup_failed", lines_of(failure, words)))
        if not self.link and any(seat.admitted for seat in seats.all):
            yield Part.of("share", part(words, "sharing.offer", words("web.inbox.unshared")))
        elif self.sharing.is_waiting:
            yield Part.of("share", part(words, "sharing.offer", words("seats.waiting")))
        for seat in seats.all:
            if not seat.admitted:
                name, holders = narrator.name(seat.character), seats.holders(seat.character)
                yield Part.of(seat.id, part(words, "sharing.knock", seat, name, holders))
            for proposal in seat.waiting():
                yield self._proposal(seat, proposal, narrator)

    def _proposal(self, seat: Seat, proposal: Proposal, narrator: Narrator) -> Part:
        scope, words = self.served.gm.scope(), self.words
        line, said = proposal.line, ""
        try:
            form = CommandForm(proposal.values, scope, words)
            keep_its_author_reading(form, seat, proposal)
            found, line = preview(form, scope, narrator), form.spoken()
            refusal, said = found.refusal, " ".join([found.result or found.cost, *found.warnings])
            if proposal.contested and not refusal:
                contested = narrator.view.entry(proposal.contested)
                line = words("web.inbox.contests", entry=contested.number, text=form.value("text"))
                said = narrator.story(contested)
        except Refused as gone:
            refusal = gone
        values = proposal.values | {"proposal": [proposal.id]}
        why_not = refusal and cause(refusal, words)
        facts = seat, line, said, why_not, values, proposal.contested
        return Part.of(proposal.id, part(words, "gm.proposal", *facts))
