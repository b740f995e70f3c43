"""`register`, `debts`, `hors-jeu` and `rules`."""

from cli import options
from cli.app import App
from cli.screen import out
from projections import objects, pools
from projections.blocks import Line
from projections.house_rules import rules_in_force
from projections.pages import books


@options.command
@options.argument("name", options.CHARACTER)
@options.argument("pool", options.Value("pool"), required=False)
@options.until
@options.players
@options.as_json
def register(
    app: App, name: str, pool: str | None, until: int | None, players: bool, as_json: bool
) -> None:
    voice = app.voice(players, until)
    movements = pools.register(voice.view, name, pool)
    if as_json:
        out().json_lines(objects.movement_object(movement, voice) for movement in movements)
    else:
        title = Line(voice.name(voice.view.character(name)), "title")
        out().show([title, books.register_table(movements, voice)])


@options.command
@options.players
@options.as_json
def debts(app: App, players: bool, as_json: bool) -> None:
    from projections import debt  # loads Drama, which `register` may not need

    voice = app.voice(players)
    found = debt.debts(voice.view)
    if as_json:
        out().json({"debts": [objects.debt_object(owed, voice) for owed in found]})
    else:
        out().show(books.debts_page(found, voice))


@options.command
@options.players
@options.as_json
def hors_jeu(app: App, players: bool, as_json: bool) -> None:
    from projections.hors_jeu import spells  # loads Ardeur, likewise

    voice = app.voice(players)
    found = spells(voice.view)
    if as_json:
        out().json({"spells": [objects.spell_object(spell, voice) for spell in found]})
    else:
        out().show(books.spells_page(found, voice))


@options.command
@options.players
@options.as_json
def rules(app: App, players: bool, as_json: bool) -> None:
    voice = app.voice(players)
    in_force = rules_in_force(voice.view)
    if as_json:
        out().json({"rules": in_force})
    else:
        out().show([books.rules_table(in_force, voice)])
