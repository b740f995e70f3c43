"""The GM's pages about past play: History with its search, the replay page and the audit.

They can be slow, so each reads through `querying_unlocked`, which lets play go on meanwhile.
"""

from collections.abc import Iterator
from itertools import groupby

from starlette.responses import Response

from cli.web.common import reading
from cli.web.common.access import CampaignAccess
from cli.web.gm.context import CampaignContext
from cli.web.gm.downloads import access_asked_for
from ledger.engine.entry import Entry
from projections.language.blocks import Told
from projections.models.outline import Scene
from projections.queries import Queries
from projections.reports.chapters import scene_title, session_title, walk_with_headings
from projections.reports.register_page import register_owners
from projections.tale.summaries import summary_entries

MOST_SHOWN = 300
"""How many of a search's latest entries are shown."""


def page(context: CampaignContext) -> Response:
    """Render the History page: one session, or the results of a search."""
    request, access, words = context.request, context.served.gm, context.words
    story, query = not request.value("record"), request.value("q").strip()
    with access.querying(words) as ask:
        outline, hues = ask.narrator.view.outline, access.hues(ask.narrator)
        sessions = [(each.number, session_title(each, words)) for each in outline.sessions]
        number = request.number("session")
        number = ask.narrator.view.session if number is None else number
    with access.querying_unlocked(words) as ask:
        found = list(_found(ask, query)) if query else []
        rows = [] if query else list(_session(ask, number, story, hues))
        cast = register_owners(ask.narrator.view, query) or register_owners(ask.narrator.view)
        facts = {"sessions": sessions, "number": number, "story": story, "query": query}
        view = ask.narrator.view
        by, summary = summary_entries(view).get(number, (0, ""))
        facts |= {"summed_up": summary, "is_secret": by and view.is_secret(view.entry(by))}
        facts |= {"is_starred": view.remarks.is_starred}
        return context.page("history", rows=rows, found=found, cast=cast, **facts)


def _found(ask: Queries, query: str) -> Iterator[tuple[str, int, int | None, list[Told]]]:
    """Yield a search's results, grouped by scene.

    Each group has a title, its session's number, the number of the entry that began its scene (or
    None between scenes), and the entries that were found.
    """
    outline, words = ask.narrator.view.outline, ask.narrator.words
    found = ask.find([query]).entries[-MOST_SHOWN:]
    by_scene = groupby(found, lambda each: (outline.session_at(each[0]), outline.scene_at(each[0])))
    for (session, scene), entries in by_scene:
        titles = session_title(session, words), scene_title(scene, words) if scene else ""
        told = [each for _, _, each in entries]
        yield " › ".join(filter(None, titles)), session.number, scene.entry if scene else None, told


def _session(
    ask: Queries, number: int, story: bool, hues: dict[int, int]
) -> Iterator[tuple[Scene | None, str]]:
    """Yield a session in order: `(scene, title)` for a heading, `(None, html)` for an entry."""
    replay = ask.replay(number, story=story)
    for each, _, narrator in walk_with_headings(replay.narrator, replay.stretch):
        if isinstance(each, Scene):
            yield each, scene_title(each, narrator.words)
        elif isinstance(each, Entry):
            yield None, CampaignAccess.passage(each, narrator, hues).html


def replay(context: CampaignContext) -> Response:
    """Answer with the replay page of the campaign, or of one session."""
    request, session = context.request, context.request.number("session")
    with access_asked_for(context).querying_unlocked(context.words) as ask:
        export = ask.export("html", session, story=not request.value("record"))
        back = "history" if session is None else f"history?session={session}"
        return reading.replay_page(export, back, context.words("retell.history.back"))


def audit(context: CampaignContext) -> Response:
    """Run the audit of the campaign, or of one session, and render its findings."""
    with context.served.gm.querying_unlocked(context.words) as ask:
        blocks = list(ask.audit(context.request.number("session")).blocks())
    return context.page("audit", blocks=blocks)
