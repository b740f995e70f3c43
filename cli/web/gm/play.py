"""The Play screen, with the routes that preview and record a form or a typed line."""

from collections.abc import Iterator, Sequence
from datetime import date
from urllib.parse import urlencode

from starlette.responses import JSONResponse, Response

from cli.terminal.app import SUFFIX
from cli.terminal.directory import LISTED
from cli.web.common.cards import cast_parts, clock_of, fit_to_fight
from cli.web.common.pages import part
from cli.web.common.panel import panel_of
from cli.web.common.routing import done
from cli.web.common.streams import Part, Regions, as_data
from cli.web.gm import proposals
from cli.web.gm.advised import advised_forms
from cli.web.gm.context import CampaignContext
from cli.web.gm.mending import amendment_fields
from cli.web.gm.pool_extras import pool_fields, preview_raise, raise_with
from cli.web.gm.prepared import entrance_box, entrance_line, tray_parts
from cli.web.gm.retelling import recap_offer
from cli.web.gm.summaries import summary_fields, summary_with
from cli.web.gm.whispers import apply_switch
from cli.web.gm.writes import ReadersUnknown, readers_on_switch, write
from ledger.engine.entry import Entry
from ledger.engine.past import Scope
from ledger.engine.registry import commands_of
from ledger.games.common.amendments import Amendment
from ledger.games.common.cuts import Cut
from ledger.games.common.entrances import Enter
from ledger.history.proposal import Depends
from ledger.model.clock import CUTS
from ledger.model.dice import Drawn
from ledger.model.names import plain
from ledger.model.refusals import Refused
from ledger.notation.tokens import is_hash, join, split_unfinished, words_of_line
from ledger.writing.submission import Submission
from projections.assist.actions import Values, awaited_action, command_named, label_of, start
from projections.assist.completion import offers, usage_after
from projections.assist.forms import CommandForm
from projections.assist.guessing import form_for_misread
from projections.assist.past_forms import PLACES, PastForm, form_for
from projections.assist.preview import drawn_die_warning, preview
from projections.assist.vocabulary import Vocabulary
from projections.language.blocks import Block
from projections.language.manual import HELP_WORDS, find_topic
from projections.language.narrator import Narrator
from projections.language.refusals import explain, lines_of
from projections.queries import Queries
from projections.reports.asides import aside_names
from projections.reports.cast import awaited_in

_MOST_OFFERED = 12


def page(context: CampaignContext) -> Response:
    """Render the Play screen."""
    with context.served.gm.querying(context.words):
        state = context.served.gm.scope().state
        subjects = state.table, *state.in_play("character")
        systems = dict.fromkeys(who.card.system for who in subjects)
    commands = [
        (rule_set, [(label_of(c, context.words), start(c)) for c in commands_of(rule_set)])
        for rule_set in (*systems, "table")
    ]
    ordering = (c for system in systems for c in commands_of(system) if c.verb == "initiative")
    initiative = next(map(start, ordering), None)
    facts = {"commands": commands, "initiative": initiative, "restored": _restored(context)}
    return context.page("play", regions(context), **facts)


def _restored(context: CampaignContext) -> list[str]:
    """Return the sentences that greet the GM who has just restored this campaign."""
    if not context.request.value("restored"):
        return []
    said = [context.words("web.home.restored", file=f"{context.served.name}{SUFFIX}")]
    if other := context.sharing.shown_instead_of(context.served):
        said.append(context.words("web.home.restored-unshared", name=other.name))
    return said


def regions(context: CampaignContext) -> Regions:
    """Render the Play screen's live sections: session bar, Undo, characters and latest entries."""
    access = context.served.gm
    with access.querying(context.words) as ask:
        return access.cached(("play", context.words.lang), lambda: _regions(context, ask.narrator))


def _regions(context: CampaignContext, narrator: Narrator) -> Regions:
    access, words = context.served.gm, context.words
    state, clock = access.scope().state, clock_of(access, narrator)
    awaited = awaited_in(state, narrator), awaited_action(state)
    split = state.table.marked(CUTS), aside_names(state.table, narrator)
    is_under_way = access.is_session_under_way(narrator)
    return {
        "previously": recap_offer(access, narrator, is_under_way),
        "clock": [
            Part.of("bar", part(words, "gm.clock", clock, is_under_way, *split)),
            Part.of("order", part(words, "cards.order", clock)),
            Part.of("awaited", part(words, "gm.awaited", *awaited)),
        ],
        "undo": [Part.of("undo", part(words, "gm.undo", narrator.view.last))],
        "cast": cast_parts(access, narrator),
        "prepared": tray_parts(access, narrator),
        "story": access.story(narrator),
    }


def form(context: CampaignContext) -> Response:
    """Render a command's form with a preview of its result, as JSON for the page.

    The preview of an amendment can be slow, so it takes no lock.
    """
    access, request = context.served.gm, context.request
    command = command_named(request.value("command"))
    is_slow = issubclass(command, Amendment) or any(map(request.value, PLACES))
    with (access.querying_unlocked if is_slow else access.querying)(context.words) as ask:
        view = ask.narrator.view
        scope = view.scope(view.state()) if is_slow else access.scope()
        filled = _form_of(context, request.values, scope)
        found, consequences = preview(filled, scope, ask.narrator), None
        if found.amendment:
            try:
                consequences = ask.whatif(found.amendment)
                found.refusal = None  # a rerun drops the dice that it no longer needs
            except Refused as refusal:
                found.refusal = refusal
        if summary := summary_with(filled):
            of_summary = preview(summary, scope, ask.narrator)
            found.warnings = [*found.warnings, *of_summary.warnings]
            found.refusal = found.refusal or of_summary.refusal
        preview_raise(found, filled, ask.narrator)
        seats = context.served.seating.read()
        everyone = () if is_slow else fit_to_fight(access)
        regions = dict(panel_of(filled, found, ask.narrator, consequences, everyone))
        regions["panel-outlook"] = [
            *proposals.notice_for(filled, seats),
            *regions["panel-outlook"],
            *advised_forms(filled, found.refusal),
        ]
        regions["panel-entrance"] = entrance_box(filled, found.prepared)
        regions["panel-fields"] = [*summary_fields(filled), *regions["panel-fields"]]
        regions["panel-fields"] = [*regions["panel-fields"], *pool_fields(filled)]
        if isinstance(filled, PastForm):
            regions["panel-fields"] = [*regions["panel-fields"], *amendment_fields(filled)]
        replacement = proposals.replacement_for(filled, seats)
        return done(regions=as_data(regions, {}), seen=ask.last, replacement=replacement)


def record(context: CampaignContext) -> Response:
    """Record the command that the GM submitted, and respond with the resulting entry.

    It may come from a form, a button, a typed line, or a player's proposal that the GM accepts.
    """
    request, served = context.request, context.served
    values, key, proposal = request.values, request.value("submission"), None
    with served.gm.writing() as campaign:
        if request.value("proposal"):
            seat, proposal = served.seating.proposal(request.value("proposal"))
            values, key = values | {"by": [seat.name]}, proposal.submission_key
        before, is_typed = campaign.history().last, "line" in values
        with served.gm.querying(context.words) as ask:
            filled = None if is_typed else _form_of(context, values, served.gm.scope())
            if filled:
                proposals.refuse_if_overlooked(filled, served.seating.read())
            line = filled.line() if filled else request.value("line")
            second = (summary_with(filled) or raise_with(filled)) if filled else None
            entrance = entrance_line(filled, ask.narrator) if filled else []
        in_french = context.words.lang == "fr"
        submission = Submission(line, Drawn(), request.number("seen"), key, in_french, not is_typed)
        submission.then = second.line() if second else ()
        submission.before = entrance
        try:
            entry = write(context, submission.fill, bool(filled and filled.command is Enter))
        except ReadersUnknown:
            again = {name: given for name, given in request.values.items() if name != "submission"}
            pcs = [who for who in campaign.scope().state.in_play("character") if not who.card.npc]
            text = plain(f"{request.value('line')} {request.value('text')}")
            named = [who for who in pcs if plain(who.name) in text]
            question = part(context.words, "gm.ask_readers", again, key, named)
            return JSONResponse({"refused": "web.readers", "said": question}, 422)
        except Refused as refusal:
            if is_typed and (guessed := _form_to_check(refusal, context)):
                return guessed
            if any(said.steps for said in explain(refusal, context.words)):
                return _refused_with_steps(refusal, context)
            raise filled.reworded(refusal) if filled else _as_typed(refusal, context) from None
        served.changed()
        written = campaign.written if entry and entry.number > before else ()
        if proposal and entry:
            served.seating.settle(proposal, proposals.recorded_as(proposal, filled, entry, written))
            served.changed()
        with served.gm.querying(context.words) as ask:
            said = part(context.words, "entries.blocks", list(_answers(ask, written, entry)))
            awaited = (
                awaited_action(served.gm.scope().state)
                if entry and entry.header.game != "table"
                else None
            )
        following = urlencode(awaited, doseq=True) if awaited and not proposal else None
        # The aside of a cut keeps its own secrets, and going back must find the switch off.
        is_aside = bool(entry and isinstance(entry.command, Cut) and entry.command.aside)
        return done(said, next=following, ends_secrecy=is_aside)


def decline(context: CampaignContext) -> Response:
    """Reject an action that a player proposed from a phone."""
    seating = context.served.seating
    seating.settle(seating.proposal(context.request.value("proposal"))[1], None)
    context.served.changed()
    return done()


def complete(context: CampaignContext) -> Response:
    """Answer with the completions of a partly typed line."""
    line, access = context.request.value("line"), context.served.gm
    before, typed, length = split_unfinished(line)
    with access.querying(context.words):
        vocabulary = Vocabulary(context.words, access.scope())
        found = [o for o in offers(before, typed, vocabulary) if o.text not in HELP_WORDS]
        lines = [
            (offer, f"{line[: len(line) - length]}{join([offer.text])}{' ' if offer.whole else ''}")
            for offer in found[:_MOST_OFFERED]
        ]
        warning = drawn_die_warning(line, access.scope(), context.words)
        usage = usage_after(before, vocabulary)
        return done(part(context.words, "gm.offers", usage, lines, warning))


def _form_of(context: CampaignContext, values: Values, scope: Scope) -> CommandForm:
    """Build the form. An amendment is accepted only as of the entry that its form had `seen`."""
    filled = form_for(values, scope, context.words)
    if filled.value("today"):  # a page may stay open past midnight, so its buttons hold no date
        filled.values["date"] = [date.today().isoformat()]
    if not filled.command.pinned:
        filled.values["accept"] = [] if context.request.number("seen") is None else ["on"]
    switch = readers_on_switch(context.request, scope.state)
    apply_switch(filled, switch, context.served.seating.read())
    return filled


def _form_to_check(refusal: Refused, context: CampaignContext) -> Response | None:
    """Answer a line that was not understood with its likeliest form, if it has one."""
    typed, words = context.request.value("line"), context.words
    if _as_typed(refusal, context) is not refusal:
        return None
    with context.served.gm.querying(words):
        guessed = form_for_misread(typed, refusal, context.served.gm.scope(), words)
    if not guessed:
        return None
    is_a_slip = (refusal.rule, refusal.case) == ("name.unknown", "near")
    said = part(words, "gm.guessed", typed, is_a_slip and lines_of(refusal, words))
    answer = {"refused": refusal.rule, "said": said, "next": urlencode(guessed.given(), doseq=True)}
    return JSONResponse(answer, 422)


def _as_typed(refusal: Refused, context: CampaignContext) -> Refused:
    """Reword the refusal of a typed reading command, which the ledger takes for a misspelling."""
    if refusal.rule == "usage.command" and (
        found := find_topic(context.request.value("line").split(), LISTED)
    ):
        return Refused("web.question", text=found[0].name(context.words))
    return refusal


def _refused_with_steps(refusal: Refused, context: CampaignContext) -> Response:
    """Answer a refusal that has a next step. A typed line gets it as a button.

    A form offers the step in its own preview, so there it is not said a second time.
    """
    typed, words = context.request.value("line"), context.words
    cause, *advice = explain(refusal, words)
    shown: list[Block] = []
    if typed and isinstance(refusal, Depends):
        with context.served.gm.querying(words) as ask:
            shown += ask.consequences(refusal.found).blocks()
    shown += (said for said in advice if typed or not said.steps)
    line = typed if _takes_an_option(typed) else ""
    html = part(words, "entries.refused", cause.text, shown, line)
    return JSONResponse({"refused": refusal.rule, "said": html}, 422)


def _takes_an_option(line: str) -> bool:
    """Return whether an option added at the end of a line would reach the refused command.

    It would not after a comment or a `--`.
    """
    return not any(is_hash(word) or word == "--" for word in words_of_line(line))


def _answers(ask: Queries, written: Sequence[int], last: Entry | None) -> Iterator[Block]:
    for entry in (*map(ask.narrator.view.entry, written[:-1]), last):
        yield from ask.answer(entry)._replace(prompting=False).blocks()
