"""The Play screen, and the one route through which the GM's entries are written."""

from collections.abc import Iterator, Sequence
from datetime import date
from urllib.parse import urlencode

from starlette.responses import JSONResponse, Response

from cli.terminal.directory import LISTED
from cli.web.common.cards import cast_parts, clock_of
from cli.web.common.pages import part
from cli.web.common.panel import panel_of
from cli.web.common.streams import Part, Regions, as_data
from cli.web.common.visits import done
from cli.web.gm.desk import Desk
from cli.web.gm.writes import ReadersUnknown, write
from ledger.engine.entry import Entry
from ledger.engine.past import Scope
from ledger.engine.registry import commands_of
from ledger.games.common.amendments import Amendment
from ledger.history.proposal import Depends
from ledger.model.dice import Drawn
from ledger.model.refusals import Refused
from ledger.notation.tokens import is_hash, join, split_unfinished, words_of_line
from ledger.writing.submission import Submission
from projections.assist.actions import Values, awaited_action, command_named, label_of, start
from projections.assist.completion import offers, usage_after
from projections.assist.forms import CommandForm
from projections.assist.past_forms import PLACES, form_for
from projections.assist.preview import preview
from projections.assist.vocabulary import Vocabulary
from projections.language.blocks import Block
from projections.language.manual import HELP_WORDS, find_topic, topics_in
from projections.language.narrator import Narrator
from projections.language.refusals import explain
from projections.queries import Queries
from projections.reports.cast import awaited_in

_MOST_OFFERED = 12


def page(desk: Desk) -> Response:
    with desk.table.gm.asking(desk.words):
        state = desk.table.gm.scope().state
        systems = dict.fromkeys(
            who.card.system for who in (state.table, *state.in_play("character"))
        )
    commands = [
        (rule_set, [(label_of(c, desk.words), start(c)) for c in commands_of(rule_set)])
        for rule_set in (*systems, "table")
    ]
    ordering = (c for system in systems for c in commands_of(system) if c.verb == "initiative")
    initiative = next(map(start, ordering), None)
    return desk.page("play", regions(desk), commands=commands, initiative=initiative)


def regions(desk: Desk) -> Regions:
    side = desk.table.gm
    with side.asking(desk.words) as ask:
        return side.kept(("play", desk.words.lang), lambda: _regions(desk, ask.narrator))


def _regions(desk: Desk, narrator: Narrator) -> Regions:
    side, words = desk.table.gm, desk.words
    state, clock = side.scope().state, clock_of(side, narrator)
    awaited = awaited_in(state, narrator), awaited_action(state)
    return {
        "clock": [
            Part.of("bar", part(words, "gm.clock", clock, side.is_session_under_way(narrator))),
            Part.of("order", part(words, "cards.order", clock)),
            Part.of("awaited", part(words, "gm.awaited", *awaited)),
        ],
        "undo": [Part.of("undo", part(words, "gm.undo", narrator.view.last))],
        "cast": cast_parts(side, narrator),
        "story": side.story(narrator),
    }


def form(desk: Desk) -> Response:
    """Draw a form and its preview. An amendment's can be slow, so it takes no lock."""
    side, visit = desk.table.gm, desk.visit
    command = command_named(visit.value("command"))
    is_slow = issubclass(command, Amendment) or any(map(visit.value, PLACES))
    with (side.asking_at_length if is_slow else side.asking)(desk.words) as ask:
        view = ask.narrator.view
        scope = view.scope(view.state()) if is_slow else side.scope()
        filled = _form_of(desk, visit.values, scope)
        found, consequences = preview(filled, scope, ask.narrator), None
        if found.amendment:
            try:
                consequences = ask.whatif(found.amendment)
                found.refusal = None  # a rerun drops the dice that it no longer needs
            except Refused as refusal:
                found.refusal = refusal
        regions = as_data(panel_of(filled, found, ask.narrator, consequences), {})
        return done(regions=regions, seen=ask.last)


def record(desk: Desk) -> Response:
    """From a form, a single tap, a proposal or a typed line."""
    visit, table = desk.visit, desk.table
    values, key, proposal = visit.values, visit.value("submission"), None
    with table.gm.writing() as campaign:
        if visit.value("proposal"):
            seat, proposal = table.seating.proposal(visit.value("proposal"))
            values, key = values | {"by": [seat.name]}, f"proposal {proposal.id}"
        before, is_typed = campaign.history().last, "line" in values
        with table.gm.asking(desk.words):
            filled = None if is_typed else _form_of(desk, values, table.gm.scope())
            line = filled.line() if filled else visit.value("line")
        in_french = desk.words.lang == "fr"
        submission = Submission(line, Drawn(), visit.number("seen"), key, in_french, not is_typed)
        try:
            entry = write(desk, submission.fill)
        except ReadersUnknown:
            again = {name: given for name, given in visit.values.items() if name != "submission"}
            question = part(desk.words, "gm.ask_readers", again, key)
            return JSONResponse({"refused": "web.readers", "said": question}, 422)
        except Refused as refusal:
            if any(said.steps for said in explain(refusal, desk.words)):
                return _refused_with_steps(refusal, desk)
            raise filled.reworded(refusal) if filled else _as_typed(refusal, desk) from None
        table.changed()
        if proposal:
            table.seating.settle(proposal, "accepted")
            table.changed()
        with table.gm.asking(desk.words) as ask:
            written = campaign.written if entry and entry.number > before else ()
            said = part(desk.words, "entries.blocks", list(_answers(ask, written, entry)))
            awaited = (
                awaited_action(table.gm.scope().state)
                if entry and entry.header.game != "table"
                else None
            )
        return done(said, next=urlencode(awaited, doseq=True) if awaited and not proposal else None)


def decline(desk: Desk) -> Response:
    seating = desk.table.seating
    seating.settle(seating.proposal(desk.visit.value("proposal"))[1], "declined")
    desk.table.changed()
    return done()


def complete(desk: Desk) -> Response:
    line, side = desk.visit.value("line"), desk.table.gm
    before, typed, length = split_unfinished(line)
    with side.asking(desk.words):
        vocabulary = Vocabulary(desk.words, side.scope())
        found = [o for o in offers(before, typed, vocabulary) if o.text not in HELP_WORDS]
        lines = [
            (offer, f"{line[: len(line) - length]}{join([offer.text])}{' ' * offer.whole}")
            for offer in found[:_MOST_OFFERED]
        ]
        return done(part(desk.words, "gm.offers", usage_after(before, vocabulary), lines))


def _form_of(desk: Desk, values: Values, scope: Scope) -> CommandForm:
    """Build the form. An amendment is accepted only as of the entry that its form had `seen`."""
    filled = form_for(values, scope, desk.words)
    if filled.value("today"):  # a page may stay open past midnight, so its buttons hold no date
        filled.values["date"] = [date.today().isoformat()]
    if not filled.command.pinned:
        filled.values["accept"] = ["on"] * (desk.visit.number("seen") is not None)
    if filled.command.pinned and not filled.value("why"):
        filled.values.pop("secret", None)
    elif filled.command.verb == "scene start" and filled.value("secret"):
        filled.values["aside"] = filled.values.pop("secret")
    return filled


def _as_typed(refusal: Refused, desk: Desk) -> Refused:
    """The ledger would take a question for a slip in the name of some command that writes."""
    if refusal.rule == "usage.command" and (
        found := find_topic(desk.visit.value("line").split(), LISTED)
    ):
        return Refused("web.question", text=found[0].name(desk.words))
    return refusal


def _refused_with_steps(refusal: Refused, desk: Desk) -> Response:
    """Answer a refusal that has a next step. A typed line gets it as a button.

    A form offers the step in its own preview, so there it is not said a second time.
    """
    typed, words = desk.visit.value("line"), desk.words
    cause, *advice = explain(refusal, words)
    shown: list[Block] = []
    if typed and isinstance(refusal, Depends):
        with desk.table.gm.asking(words) as ask:
            shown += ask.consequences(refusal.found).blocks()
    shown += (said for said in advice if typed or not said.steps)
    line = typed if _takes_an_option(typed, refusal) else ""
    html = part(words, "entries.refused", cause.text, shown, line)
    return JSONResponse({"refused": refusal.rule, "said": html}, 422)


def _takes_an_option(line: str, refusal: Refused) -> bool:
    """Return whether an option added at the end of a line would reach the refused command.

    It would not after a comment or a `--`, nor if what was refused is an amendment's new line.
    """
    typed = words_of_line(line)
    found = find_topic(typed, topics_in("table"))
    is_inner = found and found[0].form().line_at and not isinstance(refusal, Depends)
    return not is_inner and not any(is_hash(word) or word == "--" for word in typed)


def _answers(ask: Queries, written: Sequence[int], last: Entry | None) -> Iterator[Block]:
    for entry in (*map(ask.narrator.view.entry, written[:-1]), last):
        yield from ask.answer(entry)._replace(prompting=False).blocks()
