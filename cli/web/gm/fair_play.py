"""The Fair play page, in the frame of the GM's pages."""

from starlette.responses import Response

from cli.web.common import fair_play
from cli.web.gm.context import CampaignContext
from cli.web.gm.downloads import access_asked_for


def page(context: CampaignContext) -> Response:
    """Render Fair play in the players' view, which is safe to show, unless the GM asks for more."""
    access = access_asked_for(context)
    return context.page("fair_play", content=fair_play.content(context.request, access))
