"""The page that settles a dispute, with the routes that preview it and record it.

A "mending" is all that one tap on it records: the claim, the changes and the verdict.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from markupsafe import Markup
from starlette.responses import JSONResponse, Response

from cli.web.common.pages import digest, part
from cli.web.common.routing import done
from cli.web.common.streams import Part, Regions, as_data
from cli.web.gm import proposals
from cli.web.gm.context import CampaignContext
from cli.web.gm.writes import ReadersUnknown, readers_on_switch, write
from ledger import Campaign
from ledger.engine.entry import Entry, Grouped, Submitted
from ledger.engine.past import Scope
from ledger.engine.values import read_name
from ledger.model.refusals import Refused
from ledger.model.remarks import Affected, DisputeSettled, Voided
from ledger.notation.tokens import tidy
from ledger.writing.batch import Batch
from projections.assist.actions import Values, label_of, name_of
from projections.assist.mending import ANSWERS, MOST_ENTRIES, Contest, Mending
from projections.assist.past_forms import PastForm
from projections.assist.preview import preview as preview_of
from projections.assist.widgets import widgets_of
from projections.audience import Reader
from projections.caching import use_cache
from projections.language.narrator import Narrator
from projections.language.refusals import cause
from projections.queries import Queries
from projections.reports.disputes import disputes
from projections.reports.verdict import Verdict, verdict_shown
from projections.runtime.cache import Cache

_MOST_TOLD = 8
_REPEAT_WITHIN_ROWS = 20_000


class Outcome(NamedTuple):
    """What a mending would record. `public` is None if players would not get the verdict."""

    whole: Verdict
    public: Verdict | None
    later: list[tuple[int, str, str]]
    """The first few other entries that change: each one's number, its text, and its new text.
    That is empty for an entry that would be voided."""
    later_count: int
    warnings: list[str]


class _Fields(NamedTuple):
    """A command form's values, under the prefixed names that its fields have in this page."""

    values: dict[str, list[str]]

    def value(self, field: str) -> str:
        return next(reversed(self.values.get(field, ())), "")


def page(context: CampaignContext) -> Response:
    """Render the form for the ticked entries. Its script asks for the preview."""
    with context.served.gm.querying_unlocked(context.words) as ask:
        narrator, view = ask.narrator, ask.narrator.view
        scope = view.scope(view.state())
        mending = _mending(context, scope)
        told = [narrator.tell(entry) for entry in view.entries_among(mending.entries)]
        answers = ANSWERS if mending.disputed or mending.wrong == "mended" else ANSWERS[:-1]
        regions = {**_fields(context, mending, scope, narrator), **_reason(context, mending, True)}
        alike = _identical_around(mending.entries[0], narrator) if len(told) == 1 else []
    return context.page("mend", regions, mending=mending, told=told, answers=answers, alike=alike)


def _identical_around(number: int, narrator: Narrator) -> list[int]:
    """Return the entries that read like this one, in an unbroken run before and after it."""
    view = narrator.view

    def reading(other: int) -> object:
        if not 1 < other <= view.last or other in view.remarks.voided:
            return None
        entry = view.entry(other)
        now = view.as_amended(entry) or entry
        return narrator.story(now), now.header.why, view.is_secret(entry)

    if not (own := reading(number)):
        return []
    reach = MOST_ENTRIES // 2
    sides = range(number - 1, number - reach, -1), range(number + 1, number + reach)
    return sorted(n for side in sides for n in takewhile(lambda n: reading(n) == own, side))


def preview(context: CampaignContext) -> Response:
    """Answer with the form's fields and with what it would record. Nothing is written or locked."""
    words = context.words
    # The balances can be shown before the claim and the reason are typed.
    blanks = {f: ["(…)"] for f in ("claim", "reason") if not context.request.value(f).strip()}
    with Campaign.open(context.served.place) as campaign:
        cache = use_cache(campaign)
        batch = campaign.begin()
        batch.readers = readers_on_switch(context.request, batch.state)
        narrator = Queries(
            batch.history, Reader("gm", words.lang), cache=cache, words=words
        ).narrator
        scope = Scope(batch.state.copy(), batch.history)
        typed, mending = _mending(context, scope), _mending(context, scope, blanks)
        regions = dict(_fields(context, typed, scope, narrator))
        offers_as_played, is_public = mending.as_played, True
        try:
            outcome = _outcome(mending, batch, narrator, cache)
        except Refused as refusal:
            summary, detail = part(words, "mending.refused", cause(refusal, words)), Markup()
            offers_as_played |= refusal.rule == "pool.short"
        else:
            is_public = bool(outcome.public)
            previewed = scope.history.last, _digest_of(context, mending)
            summary = part(words, "mending.summary", outcome, *previewed)
            detail = part(words, "mending.outcome", outcome)
    as_played = Part.of("as-played", part(words, "mending.as_played", mending), "as-played")
    shown = {
        **_reason(context, typed, is_public),
        "mend-summary": [Part.of("summary", summary), *([as_played] if offers_as_played else [])],
        "mend-outcome": [Part.of("outcome", detail)],
    }
    return done(regions=as_data({**regions, **shown}, {}))


def record(context: CampaignContext) -> Response:
    """Record the dispute, its changes and its verdict, if they are those that were previewed."""
    request, words = context.request, context.words
    submitted = Submitted(key=read_name(tidy(request.value("submission"))))
    opened: dict[Contest, Entry] = {}

    def fill(batch: Batch) -> int | None:
        opened.clear()  # this runs again if another writer gets there first
        history, seen = batch.history, request.number("seen")
        since = max(0, history.tip.position - _REPEAT_WITHIN_ROWS)
        for number, _, _ in history.events(Submitted, where=("key", submitted.key), after=since):
            return _verdict_of(history.entry(number), batch)
        if seen and seen < history.last:
            raise Refused("void.unseen", entry=history.last)
        mending = _mending(context, Scope(batch.state.copy(), history))
        if seen != history.last or request.value("previewed") != _digest_of(context, mending):
            return None
        mended = mending.fill(batch, [submitted])
        opened.update(zip(mending.contests, batch.history.entries(seen + 1), strict=False))
        return mended.entry

    try:
        entry = write(context, fill)
    except ReadersUnknown:
        return _refusal("web.readers", part(words, "mending.said", words("mending.private")))
    if entry is None:
        return _refusal("void.unseen", part(words, "mending.said", words("mending.unseen")))
    proposals.accept_contests(opened, context.served.seating)
    context.served.changed()
    return done(go=f"verdict?entry={entry}")


def amendment_fields(form: PastForm) -> Iterator[Part]:
    """Yield the fields that a what-if form has besides those of its command."""
    for widget in form.amendment_widgets():
        yield Part.of(widget.field, part(form.words, "forms.field", widget, form), repr(widget))


def _mending(context: CampaignContext, scope: Scope, defaults: Values | None = None) -> Mending:
    waiting = proposals.waiting_contests(context.served.seating.read())
    return Mending({**context.request.values, **(defaults or {})}, scope, context.words, waiting)


def _reason(context: CampaignContext, mending: Mending, is_required: bool) -> Regions:
    html = part(context.words, "mending.reason", mending, is_required)
    return {"mend-reason": [Part.of("reason", html, str(is_required))]}


def _refusal(rule: str, said: str) -> Response:
    return JSONResponse({"refused": rule, "said": said}, 422)


def _verdict_of(last: Entry, batch: Batch) -> int | None:
    """Return the disputed entry of a mending that is already recorded, given its last entry."""
    group = (batch.history.entry(n) for g in last.all(Grouped) for n in range(g.first, last.number))
    return next((s.entry for entry in (*group, last) for s in entry.all(DisputeSettled)), None)


def _digest_of(context: CampaignContext, mending: Mending) -> str:
    switch = bool(context.request.value("secret")), context.request.values.get("confide")
    return digest(repr([mending.choices(), switch]))


def _outcome(mending: Mending, batch: Batch, now: Narrator, cache: Cache | None) -> Outcome:
    """Fill a batch that is never appended, and read the campaign as it would then be."""
    number, changes = mending.fill(batch)
    unsaved = cache and cache._replace(is_read_only=True)
    gm, players = (
        Queries(
            batch.history, Reader(audience, now.words.lang), cache=unsaved, words=now.words
        ).narrator
        for audience in ("gm", "players")
    )
    others: dict[int, bool] = {}
    for change in gm.view.entries_among(changes):
        others |= {each.entry: True for each in change.all(Affected)}
        others |= {each.entry: False for each in change.all(Voided) if each.cause != "asked"}
    meant = {*changes, *(mending.entries if mending.wrong != "missed" else ())}
    numbers = sorted(others.keys() - meant)
    later = [(n, _told(n, now), _told(n, gm) if others[n] else "") for n in numbers[:_MOST_TOLD]]
    warnings = [w for f in mending.forms.values() for w in preview_of(f, f.scope, now).warnings]
    whole = Verdict(gm, number)
    public = verdict_shown(players, number, whole.settled.number)
    return Outcome(whole, public, later, len(numbers), warnings)


def _told(number: int, narrator: Narrator) -> str:
    entry = narrator.view.entry(number)
    return narrator.story_and_moves(narrator.view.as_amended(entry) or entry)


def _fields(context: CampaignContext, mending: Mending, scope: Scope, told: Narrator) -> Regions:
    """Return the fields that depend on the answers. One is redrawn only if its choices change."""
    words, wrong = context.words, mending.wrong
    asked: list[Part] = []
    if candidates := mending.candidates():
        html = part(words, "mending.actors", mending, candidates)
        asked.append(Part.of(f"actor {wrong}", html, wrong))
    try:
        forms = mending.forms
    except Refused:  # the preview says why
        forms = {}
    for prefix, form in forms.items():
        if actions := {name: label_of(c, words) for name, c in mending.actions().items()}:
            html = part(words, "mending.actions", actions, name_of(form.command))
            asked.append(Part.of("action", html, repr((actions, mending.value("actor")))))
        asked += _form_parts(prefix, form)
    if mending.needs_claim:
        html = part(words, "mending.claim", mending, _likely_claimant(context, mending, scope))
        claim = Part.of("claim", html, f"claim {mending.contests}")
    else:
        claims = [each for each in disputes(told.view, mending.disputed) if each.is_open]
        claim = Part.of("claims", part(words, "mending.claims", claims, mending.contests))
    hide = [Part.of("hide", part(words, "mending.hide", mending), "hide")] * mending.can_hide
    return {"mend-fields": asked, "mend-claim": [claim], "mend-hide": hide}


def _form_parts(prefix: str, form: PastForm) -> Iterator[Part]:
    """Yield the form of a corrected or missed action: a heading, usual fields, then the rest."""
    words = form.words
    fields = _Fields({prefix + field: given for field, given in form.values.items()})
    yield Part.of(prefix, part(words, "mending.form_head", form, prefix), prefix)
    folded = []
    for own in widgets_of(form):
        widget = own._replace(field=prefix + own.field)
        if widget.kind == "dice":
            widget = widget._replace(kind="text")
        if widget.at_once or own.field == "dice":
            yield Part.of(widget.field, part(words, "forms.field", widget, fields), repr(widget))
        else:
            folded.append(widget)
    if folded:
        yield Part.of(f"{prefix}…", part(words, "mending.more", folded, fields), repr(folded))


def _likely_claimant(context: CampaignContext, mending: Mending, scope: Scope) -> str:
    """Return the name of whoever plays the character in question, or else that character's."""
    key = context.request.number("who") or mending.recorded_actor() or 0
    who = scope.state.subjects.get(key)
    if not who or who.card.npc or who.card.kind != "character":
        return ""
    seated = (seat.name for seat in context.served.seating.read().holders(key))
    return next(seated, str(who.sheet.get("player", who.name)))
