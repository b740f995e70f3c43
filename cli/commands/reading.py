"""`status`, `log` and `explain`."""

from itertools import chain

import projections.games.drama.debts
import projections.reports.register
from cli.terminal import options
from cli.terminal.app import App
from cli.terminal.screen import out
from projections import reports
from projections.games.ardeur.hors_jeu import spell_object, spells_page
from projections.games.common.movements import movement_object, register_table
from projections.games.drama.debts import debt_object, debts_page
from projections.language.blocks import Line
from projections.reports.cast import cast_of
from projections.reports.entries import entry_object
from projections.reports.explain import explained_object, explanation
from projections.reports.log import select
from projections.reports.rules import rules_in_force, rules_table
from projections.reports.status import status_object, status_page


@options.command
@options.argument("name", options.CHARACTER, required=False)
@options.option("at", "a", options.ENTRY)
@options.players
@options.as_json
def status(app: App, name: str | None, at: int | None, players: bool, as_json: bool) -> None:
    narrator = app.narrator(players, at)
    entry, state = narrator.view.history.last, narrator.view.state()
    if as_json:
        out().json(status_object(state, entry, cast_of(state, name), narrator))
    else:
        out().show(status_page(state, entry, name, narrator))


@options.command
@options.session
@options.option("who", "qui", options.CHARACTER)
@options.option("grep", "chercher", options.TEXT)
@options.option("last", "derniers", options.COUNT)
@options.until
@options.players
@options.as_json
def log(
    app: App,
    session: int | None,
    who: str | None,
    grep: str | None,
    last: int | None,
    until: int | None,
    players: bool,
    as_json: bool,
) -> None:
    narrator = app.narrator(players, until)
    entries = select(narrator, session, who, grep, last)
    if as_json:
        out().json_lines(entry_object(entry, narrator) for entry in entries)
    elif first := next(entries, None):
        out().show(map(narrator.tell, chain([first], entries)))
    else:
        out().say(app.words("page.log.none"))


@options.command
@options.argument("entry", options.ENTRY)
@options.players
@options.as_json
def explain(app: App, entry: int, players: bool, as_json: bool) -> None:
    narrator = app.narrator(players)
    found = narrator.view.entry(entry)
    if as_json:
        out().json(explained_object(found, narrator))
    else:
        out().show([narrator.tell(found)._replace(notes=()), *explanation(found, narrator)])


@options.command
@options.argument("name", options.CHARACTER)
@options.argument("pool", options.Value("pool"), required=False)
@options.until
@options.players
@options.as_json
def register(
    app: App, name: str, pool: str | None, until: int | None, players: bool, as_json: bool
) -> None:
    narrator = app.narrator(players, until)
    movements = reports.register.register(narrator.view, name, pool)
    if as_json:
        out().json_lines(movement_object(movement, narrator) for movement in movements)
    else:
        title = Line(narrator.name(narrator.view.character(name)), "title")
        out().show([title, register_table(movements, narrator)])


@options.command
@options.players
@options.as_json
def debts(app: App, players: bool, as_json: bool) -> None:

    narrator = app.narrator(players)
    found = projections.games.drama.debts.debts(narrator.view)
    if as_json:
        out().json({"debts": [debt_object(owed, narrator) for owed in found]})
    else:
        out().show(debts_page(found, narrator))


@options.command
@options.players
@options.as_json
def hors_jeu(app: App, players: bool, as_json: bool) -> None:
    from projections.games.ardeur.hors_jeu import spells  # loads Ardeur, likewise

    narrator = app.narrator(players)
    found = spells(narrator.view)
    if as_json:
        out().json({"spells": [spell_object(spell, narrator) for spell in found]})
    else:
        out().show(spells_page(found, narrator))


@options.command
@options.players
@options.as_json
def rules(app: App, players: bool, as_json: bool) -> None:
    narrator = app.narrator(players)
    in_force = rules_in_force(narrator.view)
    if as_json:
        out().json({"rules": in_force})
    else:
        out().show([rules_table(in_force, narrator)])
