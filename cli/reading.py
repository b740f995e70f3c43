"""`status`, `log` and `explain`."""

from itertools import chain

from cli import options
from cli.app import App
from cli.screen import out
from projections import objects
from projections.cast import cast_of
from projections.explanation import explanation
from projections.log import select
from projections.pages.status import status_page


@options.command
@options.argument("name", options.CHARACTER, required=False)
@options.option("at", "a", options.ENTRY)
@options.players
@options.as_json
def status(app: App, name: str | None, at: int | None, players: bool, as_json: bool) -> None:
    voice = app.voice(players, at)
    entry, state = voice.view.history.last, voice.view.state()
    if as_json:
        out().json(objects.status_object(state, entry, cast_of(state, name), voice))
    else:
        out().show(status_page(state, entry, name, voice))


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
    voice = app.voice(players, until)
    entries = select(voice, session, who, grep, last)
    if as_json:
        out().json_lines(objects.entry_object(entry, voice) for entry in entries)
    elif first := next(entries, None):
        out().show(map(voice.tell, chain([first], entries)))
    else:
        out().say(app.words("page.log.none"))


@options.command
@options.argument("entry", options.ENTRY)
@options.players
@options.as_json
def explain(app: App, entry: int, players: bool, as_json: bool) -> None:
    voice = app.voice(players)
    found = voice.view.entry(entry)
    if as_json:
        out().json(objects.explained_object(found, voice))
    else:
        out().show([voice.tell(found)._replace(notes=()), *explanation(found, voice)])
