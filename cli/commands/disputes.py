"""The commands `dispute show`, `dispute list`, `verdict`, `changes`, `whatif` and `audit`."""

from pathlib import Path
from typing import Any

from cli.terminal import options, saving
from cli.terminal.app import App
from cli.terminal.errors import DONE, REFUSED
from cli.terminal.progress import progress
from cli.terminal.screen import out
from ledger.engine.values import read_pair
from ledger.model.refusals import BadUsage
from projections.language.blocks import Report
from projections.queries import Queries
from projections.reports.whatif import supposition

_LINE = options.Value("line")


@options.query
@options.argument("entry", options.ENTRY)
def show(ask: Queries, entry: int) -> Report:
    """Show an entry's case file: what is needed to settle a dispute about it."""
    return ask.case_file(entry)


@options.query
def list_disputes(ask: Queries) -> Report:
    """List the disputes."""
    return ask.disputes()


@options.command
@options.argument("entry", options.ENTRY)
@options.option("output", "sortie", options.PATH, "-o")
@options.flag("force", "forcer")
@options.players_or_gm
@options.as_json
def verdict(
    app: App,
    entry: int,
    output: str | None,
    force: bool,
    players: bool | None,
    character: str | None,
    as_json: bool,
) -> None:
    """Print a verdict, or save its picture. It is the players' view unless the GM asks."""
    if output is not None and Path(output).suffix.lower() != ".png":
        raise BadUsage("export.picture", text=output)
    found = app.ask(players is not False, character=character).verdict(entry)
    if output:
        from projections.exports.typeset import verdict_picture

        picture = verdict_picture(found, app.words)
        saving.save(Path(output), force, lambda file: file.writelines([picture]))
    if output and not as_json:
        out().say(app.words("verdict.saved", path=output), "good")
    else:
        out().report(found, as_json)


@options.query
@options.argument("name", options.CHARACTER, required=False)
@options.session
def changes(ask: Queries, name: str | None, session: int | None) -> Report:
    """List what was changed after it was entered."""
    return ask.changes(name, session)


@options.command
@options.argument("entry", options.ENTRY)
@options.flag("without", "sans")
@options.option("instead", "plutot", _LINE)
@options.option("insert", "inserer", _LINE)
@options.option("rule", "regle", options.Value("pair", read_pair))
@options.as_json
def whatif(app: App, as_json: bool, **supposed: Any) -> None:
    """Show what would change if an entry or a rule were different. Nothing is written."""
    amendment = supposition(**supposed)
    app.campaign.history().require(supposed["entry"])
    out().report(app.ask().whatif(amendment), as_json)
    if not as_json:
        out().say(app.words("page.whatif.unwritten"), "quiet")


@options.command
@options.session
@options.as_json
def audit(app: App, session: int | None, as_json: bool) -> int:
    """Decide every entry again and print the findings. Exit with 1 if the audit fails."""
    ask = app.ask()
    with progress(app.words("page.progress.audit"), ask.last) as watch:
        found = ask.audit(session, watch)
    out().report(found, as_json)
    return DONE if found.ok else REFUSED
