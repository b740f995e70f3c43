"""The GM's side of retelling: the page that drives a replay, and "Previously…"."""

from starlette.responses import Response

from cli.web.common.access import GMAccess
from cli.web.common.pages import part
from cli.web.common.routing import done
from cli.web.common.slides import Selection
from cli.web.common.streams import Part, Regions
from cli.web.gm.context import CampaignContext, address_of
from ledger.model.refusals import Refused
from projections.language.narrator import Narrator
from projections.tale.chat import chat_message
from projections.tale.prose import is_bookkeeping


def page(context: CampaignContext) -> Response:
    """Render the page on which the GM drives the replay, and sees what the table sees."""
    return context.page("retell", regions(context), is_shared=bool(context.link))


def regions(context: CampaignContext) -> Regions:
    """Render that page's live sections: the present step, and the button that plays or pauses."""
    replay, words = context.served.replay, context.words
    shown = replay.parts(words)
    return {
        "replay": shown,
        "pace": [Part.of("pace", part(words, "replay.pace", replay.is_playing))],
    }


def drive(context: CampaignContext) -> Response:
    """Handle a button that starts, steps, plays, pauses or ends the replay."""
    request, replay = context.request, context.served.replay
    match to := request.value("to"):
        case "session" | "scene" | "recap":
            replay.start(Selection(to, request.number("number")), context.words)
            return done(go=f"{address_of(context.served.name)}retell")
        case "back":
            replay.move(-1)
        case "next":
            replay.move(1)
        case "pause":
            replay.move(0)
        case "play":
            replay.play()
        case "live":
            replay.stop()
        case _:
            raise Refused("web.missing")
    return done()


def chat_text(context: CampaignContext) -> Response:
    """Answer with the players' recap of a session, as a message for the group's chat."""
    with context.served.players.querying_unlocked(context.words) as ask:
        return done(text=chat_message(ask.recap(context.request.number("number")), ask.narrator))


def recap_offer(access: GMAccess, narrator: Narrator, is_under_way: bool) -> list[Part]:
    """Return the offer of "Previously…", between sessions and until play begins in a new one.

    Call it with the lock held.
    """
    session = narrator.view.session
    has_play = any(
        entry.session == session and not is_bookkeeping(entry) and entry.verb != "character add"
        for entry in access.latest_entries()
    )
    is_due = session > 1 and not has_play if is_under_way else session > 0 or has_play
    return [Part.of("offer", part(narrator.words, "replay.offer"))] if is_due else []
