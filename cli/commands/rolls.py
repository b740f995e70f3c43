"""`rolls` and `dice`."""

import re

from cli.terminal import options
from cli.terminal.app import App
from cli.terminal.progress import progress
from cli.terminal.screen import out
from ledger.engine.dates import read_date
from ledger.model.refusals import BadUsage
from projections.reports.dice import census, dice_object, dice_page
from projections.reports.rolls import roll_object, rolls_page, select


def _read_die(text: str) -> int:
    if not (found := re.fullmatch(r"1?[dD]([1-9][0-9]{0,6})|([1-9][0-9]{0,6})", text)):
        raise BadUsage("usage.die", text=text)
    return int(found[1] or found[2])


_ORIGIN = options.one_of({"typed": "saisis", "drawn": "tires", "imported": "importes"})
_die = options.option("die", "de", options.Value("die", _read_die))


@options.command
@options.option("speaker", "qui", options.LABEL, "--who")
@_die
@options.option("date", "", options.Value("date", read_date))
@options.flag("unused", "libres")
@options.option("last", "derniers", options.COUNT)
@options.players
@options.as_json
def rolls(
    app: App,
    speaker: str | None,
    die: int | None,
    date: str | None,
    unused: bool,
    last: int | None,
    players: bool,
    as_json: bool,
) -> None:
    view = app.narrator(players).view
    found = select(view, speaker=speaker, sides=die, day=date, unused=unused, last=last)
    if as_json:
        out().json_lines(map(roll_object, found))
    else:
        filtered = any((speaker, die, date, unused, last == 0))
        out().show(rolls_page(found, filtered, app.words))


@options.command
@options.argument("name", options.CHARACTER, required=False)
@_die
@options.option("origin", "origine", _ORIGIN)
@options.players
@options.as_json
def dice(
    app: App, name: str | None, die: int | None, origin: str | None, players: bool, as_json: bool
) -> None:
    narrator = app.narrator(players)
    with progress(app.words("rolls.dice.progress"), narrator.view.history.last) as watch:
        counted = census(narrator, name, sides=die, origin=origin, watch=watch)
    if as_json:
        out().json(dice_object(counted))
    else:
        out().show(dice_page(counted, app.words))
