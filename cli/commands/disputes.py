"""`dispute show`, `dispute list`, `whatif` and `audit`."""

from cli.commands.dispatch import DONE, REFUSED
from cli.terminal import options
from cli.terminal.app import App
from cli.terminal.progress import progress
from cli.terminal.screen import out
from ledger.engine.values import read_pair
from ledger.games.common.amendments import Amend, Amendment, Insert, Void
from ledger.history.rerun import what_if
from ledger.model.refusals import BadUsage
from ledger.notation.tokens import join
from projections.reports import audit as auditing
from projections.reports.audit import audit_page, finding_objects
from projections.reports.case_file import case_object, case_page
from projections.reports.disputes import dispute_object, disputes, list_page
from projections.reports.whatif import whatif_object, whatif_page

_LINE = options.Value("line")


@options.command
@options.argument("entry", options.ENTRY)
@options.players
@options.as_json
def show(app: App, entry: int, players: bool, as_json: bool) -> None:
    narrator = app.narrator(players)
    found = narrator.view.entry(entry)
    if as_json:
        out().json(case_object(found, narrator))
    else:
        out().show(case_page(found, narrator))


@options.command
@options.players
@options.as_json
def list_disputes(app: App, players: bool, as_json: bool) -> None:
    narrator = app.narrator(players)
    found = disputes(narrator.view)
    if as_json:
        out().json({"disputes": [dispute_object(dispute) for dispute in found]})
    else:
        out().show(list_page(found, narrator))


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
    found = what_if(scope.history, amendment.resolved(scope).proposal(scope.history))
    if as_json:
        out().json(whatif_object(found))
    else:
        out().show(whatif_page(found, app.narrator()))
        out().say(app.words("page.whatif.unwritten"), "quiet")


@options.command
@options.session
@options.as_json
def audit(app: App, session: int | None, as_json: bool) -> int:
    narrator = app.narrator()
    with progress(app.words("page.progress.audit"), narrator.view.history.last) as watch:
        found = auditing.audit(narrator.view, session, watch)
    if as_json:
        head: dict[str, object] = {"ok": found.ok, "entries": found.checked}
        out().json_with(head, "findings", finding_objects(found, narrator))
    else:
        out().show(audit_page(found, narrator))
    return DONE if found.ok else REFUSED
