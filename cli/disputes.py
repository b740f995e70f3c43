"""`dispute show`, `dispute list`, `whatif` and `audit`."""

from cli import options
from cli.app import App
from cli.dispatch import DONE, REFUSED
from cli.progress import progress
from cli.screen import out
from ledger.notation.kinds import read_pair
from ledger.notation.words import join
from ledger.refusals import BadUsage
from ledger.rerun import what_if
from ledger.rules.table.amendments import Amend, Amendment, Insert, Void
from projections import audit as auditing
from projections.disputes import disputes
from projections.pages.audit import audit_page, finding_objects
from projections.pages.disputes import case_object, case_page, dispute_object, list_page
from projections.pages.whatif import whatif_object, whatif_page

_LINE = options.Value("line")


@options.command
@options.argument("entry", options.ENTRY)
@options.players
@options.as_json
def show(app: App, entry: int, players: bool, as_json: bool) -> None:
    voice = app.voice(players)
    found = voice.view.entry(entry)
    if as_json:
        out().json(case_object(found, voice))
    else:
        out().show(case_page(found, voice))


@options.command
@options.players
@options.as_json
def list_disputes(app: App, players: bool, as_json: bool) -> None:
    voice = app.voice(players)
    found = disputes(voice.view)
    if as_json:
        out().json({"disputes": [dispute_object(dispute) for dispute in found]})
    else:
        out().show(list_page(found, voice))


@options.command
@options.argument("entry", options.ENTRY)
@options.flag("without", "sans")
@options.option("instead", "plutot", _LINE)
@options.option("insert", "inserer", _LINE)
@options.option("rule", "regle", options.Value("pair", read_pair))
@options.as_json
def whatif(
    app: App,
    entry: int,
    without: bool,
    instead: str | None,
    insert: str | None,
    rule: tuple[str, str] | None,
    as_json: bool,
) -> None:
    if without + sum(given is not None for given in (instead, insert, rule)) != 1:
        raise BadUsage("usage.whatif")
    scope = app.campaign.scope()
    scope.history.require(entry)
    amendment: Amendment = Void(entries=(entry,))
    if instead is not None:
        amendment = Amend(entry=entry, text=instead)
    elif insert is not None:
        amendment = Insert(entry=entry, text=insert)
    elif rule:
        amendment = Insert(entry=max(entry, 2), text=join(["rule", *rule]))
    found = what_if(scope.history, amendment.bound(scope).proposal(scope.history))
    if as_json:
        out().json(whatif_object(found))
    else:
        out().show(whatif_page(found, app.voice()))
        out().say(app.words("page.whatif.unwritten"), "quiet")


@options.command
@options.session
@options.as_json
def audit(app: App, session: int | None, as_json: bool) -> int:
    voice = app.voice()
    with progress(app.words("page.progress.audit"), voice.view.history.last) as watch:
        found = auditing.audit(voice.view, session, watch)
    if as_json:
        head: dict[str, object] = {"ok": found.ok, "entries": found.checked}
        out().json_with(head, "findings", finding_objects(found, voice))
    else:
        out().show(audit_page(found, voice))
    return DONE if found.ok else REFUSED
