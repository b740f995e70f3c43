"""The pages of a dispute: a character's register, an entry's case file, and the verdict.

They can be slow, so each reads through `querying_unlocked`, which holds up no write.
"""

from starlette.responses import Response

from cli.web.common import verdicts
from cli.web.common.access import CampaignAccess
from cli.web.gm.context import CampaignContext
from ledger.games.common.reassignment import actor_field
from ledger.history.rerun import line_in_force
from ledger.model.remarks import DISPUTED, DisputeSettled
from ledger.model.state import State, Subject
from projections.assist.actions import awaited_action, first_action
from projections.assist.past_forms import scope_before, values_to_amend
from projections.exports.html.dice import shown_dice_in
from projections.exports.html.passages import HUES
from projections.reports.cast import cast_of
from projections.reports.chapters import scene_title, session_title
from projections.reports.disputes import complaint_lines, disputes
from projections.reports.explain import steps_before
from projections.reports.register_page import RegisterPage, register_owners
from projections.reports.verdict import verdict_shown

_NPCS = 10
_STEPS_TOLD = 1
_DISPUTES_SHOWN = 20


def register(context: CampaignContext) -> Response:
    """Render one page of a character's register, with a box to tick on each movement."""
    request, access = context.request, context.served.gm
    who, place = request.number("who") or 0, (request.number("until"), request.number("session"))
    hue = _hues(access, context).get(who, HUES)
    with access.querying_unlocked(context.words) as ask:
        shown = RegisterPage(ask.narrator, who, request.value("pool"), *place)
        return context.page("register", register=shown, hue=hue)


def _hues(access: CampaignAccess, context: CampaignContext) -> dict[int, int]:
    with access.querying(context.words) as ask:
        return access.hues(ask.narrator)


def case_file(context: CampaignContext) -> Response:
    """Render an entry's case file, with the ways to settle a dispute about it."""
    access, number, words = context.served.gm, context.request.number("entry") or 0, context.words
    hues = _hues(access, context)
    with access.querying_unlocked(words) as ask:
        narrator, view, case = ask.narrator, ask.narrator.view, ask.case_file(number)
        scope, slot = view.scope(view.state()), view.remarks.slot_of(number)
        in_force = line_in_force(scope.history, slot)
        then = scope_before(slot, scope).state if number > 1 else State()
        awaited, standing = awaited_action(then), view.as_amended(case.entry) or case.entry
        steps = [view.as_amended(each) or each for each in steps_before(standing, narrator)]
        rank = view.remarks.rank(number)
        session, scene = view.outline.session_at(rank), view.outline.scene_at(rank)
        titles = session_title(session, words), scene and scene_title(scene, words)
        facts = {
            "number": number,
            "case": case,
            "told": narrator.tell(standing),
            "notes": case.notes(),
            "steps": [narrator.tell(step) for step in steps[-_STEPS_TOLD:]],
            "throws": [d for e in (*steps, standing) for d in shown_dice_in(e, narrator.as_of(e))],
            "balances": case.balances(standing),
            "hues": hues,
            "place": (" › ".join(filter(None, titles)), session.number, scene and scene.entry),
            "last": view.last,
            "line": in_force.line if in_force and in_force.amendable else "",
            "has_actor": bool(in_force and actor_field(in_force)),
            "amending": values_to_amend(number, scope, words),
            "missed": [
                (who.name, {**first_action(who, then, awaited), "before": [str(number)]})
                for who in _likeliest(then)
            ],
            "is_disputed": scope.state.table.has(DISPUTED.about(number)),
            "is_secret": view.is_secret(case.entry),
            "is_whispered": bool(view.whispered_to(case.entry.number)),
            "voided_by": view.remarks.voided.get(number),
        }
        return context.page("entry", **facts)


def _likeliest(state: State) -> list[Subject]:
    """Return the characters to offer for a missed action: the PCs, and the newest NPCs."""
    cast = cast_of(state)
    return [who for who in cast if not who.card.npc] + [w for w in cast if w.card.npc][-_NPCS:]


def verdict(context: CampaignContext) -> Response:
    """Render the card of an entry's latest verdict: the players' one, unless they get none."""
    served, number, words = context.served, context.request.number("entry") or 0, context.words
    with (
        served.gm.querying_unlocked(words) as gm,
        served.players.querying_unlocked(words) as players,
    ):
        whole = gm.verdict(number)
        public = verdict_shown(players.narrator, number, whole.settled.number)
        with served.gm.querying(words):
            receipt = served.gm.receipt(whole.settled.number)
        facts = {"verdict": public or whole, "is_public": bool(public), "receipt": receipt}
        return context.page("verdict", hearers=gm.narrator.whispered_to(whole.settled), **facts)


def picture(context: CampaignContext) -> Response:
    """Answer with the picture of a verdict, as players see it."""
    return verdicts.picture(context.request, context.served.players)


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
        facts = {"session": view.session, "is_cut": is_cut, "cast": register_owners(view)}
        return context.page("disputes", disputes=listed, **facts)
