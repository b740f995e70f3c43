"""The pages that read the past: sessions, search, registers, case files and the audit.

They can be long, so each reads through `querying_unlocked`, which holds up no write.
"""

from collections.abc import Iterator

from starlette.responses import Response

from cli.web.common import reading
from cli.web.common.access import CampaignAccess
from cli.web.gm.context import CampaignContext
from cli.web.gm.files import access_asked_for
from ledger.engine.entry import Entry
from ledger.history.rerun import line_in_force
from ledger.model.refusals import Refused
from ledger.model.remarks import DISPUTED, DisputeSettled
from ledger.model.state import State, Subject
from projections.assist.actions import awaited_action, first_action
from projections.assist.past_forms import scope_before, values_to_amend
from projections.games.common.movements import register_table
from projections.models.outline import Scene
from projections.queries import Queries
from projections.reports.cast import cast_of
from projections.reports.chapters import scene_title, session_title, walk_with_headings
from projections.reports.disputes import complaint_lines, disputes
from projections.reports.register import last_movements

_NPCS = 10
_DISPUTES_SHOWN = 20
MOST_SHOWN = 300
"""How many of a search's latest entries, or of a register's latest movements, are shown."""


def page(context: CampaignContext) -> Response:
    """Render the History page: one session, or the results of a search."""
    request, access, words = context.request, context.served.gm, context.words
    story, query = not request.value("record"), request.value("q").strip()
    with access.querying(words) as ask:
        outline, hues = ask.narrator.view.outline, access.hues(ask.narrator)
        sessions = [(each.number, session_title(each, words)) for each in outline.sessions]
        number = request.number("session")
        number = ask.narrator.view.session if number is None else number
        cast = [(who.id, who.name) for who in access.active_cast()]
    with access.querying_unlocked(words) as ask:
        found = ask.find([query]) if query else None
        rows = [] if found else list(_session(ask, number, story, hues))
        if found:
            found.entries = found.entries[-MOST_SHOWN:]
        blocks = found and [b for b in found.blocks() if getattr(b, "tone", "") != "quiet"]
        facts = {"sessions": sessions, "number": number, "story": story, "query": query}
        return context.page("history", rows=rows, found=blocks, cast=cast, **facts)


def _session(
    ask: Queries, number: int, story: bool, hues: dict[int, int]
) -> Iterator[tuple[Scene | None, str]]:
    """Yield a session's rows: a scene with its title, or None with an entry's HTML."""
    replay = ask.replay(number, story=story)
    for each, _, narrator in walk_with_headings(replay.narrator, replay.stretch):
        if isinstance(each, Scene):
            yield each, scene_title(each, narrator.words)
        elif isinstance(each, Entry):
            yield None, CampaignAccess.passage(each, narrator, hues).html


def replay(context: CampaignContext) -> Response:
    """Answer with the replay page of the campaign, or of one session."""
    request = context.request
    with access_asked_for(context).querying_unlocked(context.words) as ask:
        export = ask.export("html", request.number("session"), story=not request.value("record"))
        return reading.replay_page(export)


def register(context: CampaignContext) -> Response:
    """Render the latest changes to one character's pools."""
    with context.served.gm.querying_unlocked(context.words) as ask:
        card = ask.narrator.view.cards.get(key := context.request.number("who") or 0)
        if not card or card.kind != "character":
            raise Refused("web.missing")
        latest = last_movements(ask.narrator, key, None, MOST_SHOWN, ask.last)
        movements = register_table(reversed(latest), ask.narrator, stamped=True)
        is_cut = len(latest) == MOST_SHOWN
        return context.page("register", name=card.name, blocks=[movements], is_cut=is_cut)


def case_file(context: CampaignContext) -> Response:
    """Render an entry's case file, with the forms that dispute or amend it."""
    access, number = context.served.gm, context.request.number("entry") or 0
    with access.querying_unlocked(context.words) as ask:
        view = ask.narrator.view
        scope = view.scope(view.state())
        entry = view.entry(number)
        in_force = line_in_force(scope.history, view.remarks.slot_of(number))
        then = scope_before(view.remarks.slot_of(number), scope).state if number > 1 else State()
        awaited = awaited_action(then)
        facts = {
            "number": number,
            "line": in_force.line if in_force and in_force.amendable else "",
            "amending": values_to_amend(number, scope, context.words),
            "missed": [
                (who.name, {**first_action(who, awaited), "before": [str(number)]})
                for who in _likeliest(then)
            ],
            "is_disputed": scope.state.table.has(DISPUTED.about(number)),
            "is_secret": view.is_secret(entry),
            "voided_by": view.remarks.voided.get(number),
        }
        _, *blocks = ask.case_file(number).blocks()
        return context.page("entry", blocks=blocks, **facts)


def _likeliest(state: State) -> list[Subject]:
    """Return the characters to offer for a missed action: the PCs, and the newest NPCs."""
    cast = cast_of(state)
    return [who for who in cast if not who.card.npc] + [w for w in cast if w.card.npc][-_NPCS:]


def dispute_list(context: CampaignContext) -> Response:
    """Render the latest disputes, the open ones first."""
    with context.served.gm.querying_unlocked(context.words) as ask:
        view = ask.narrator.view
        marks = view.state().table
        settled = [r.entry for _, r in view.remarks.all if isinstance(r, DisputeSettled)]
        open_ = sorted(map(int, marks.marked_about(DISPUTED)))
        shown = [*reversed(open_[-_DISPUTES_SHOWN:]), *reversed(settled[-_DISPUTES_SHOWN:])]
        found = (each for number in dict.fromkeys(shown) for each in disputes(view, [number]))
        listed = [(each, list(complaint_lines(each, ask.narrator))) for each in found]
        is_cut = max(len(open_), len(settled)) > _DISPUTES_SHOWN
        return context.page("disputes", disputes=listed, session=view.session, is_cut=is_cut)


def audit(context: CampaignContext) -> Response:
    """Run the audit of the campaign, or of one session, and render its findings."""
    with context.served.gm.querying_unlocked(context.words) as ask:
        blocks = list(ask.audit(context.request.number("session")).blocks())
    return context.page("audit", blocks=blocks)
