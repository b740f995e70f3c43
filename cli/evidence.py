"""`import`, `rolls` and `dice`."""

import re
import sys
from pathlib import Path

from cli import options
from cli.app import App
from cli.dispatch import DONE, REFUSED
from cli.progress import progress
from cli.refusals import refusal_object, refusal_page
from cli.screen import err, out
from cli.writing import written
from ledger.notation.dates import read_date
from ledger.notation.kinds import read_name
from ledger.notation.words import join, tidy
from ledger.refusals import BadUsage, Refused
from projections.dice import census
from projections.pages.dice import dice_object, dice_page
from projections.pages.rolls import roll_object, rolls_page
from projections.rolls import select


def _read_die(text: str) -> int:
    if not (found := re.fullmatch(r"1?[dD]([1-9][0-9]{0,6})|([1-9][0-9]{0,6})", text)):
        raise BadUsage("usage.die", text=text)
    return int(found[1] or found[2])


def _read_reason(text: str) -> str:
    if not (reason := tidy(text).strip()):
        raise BadUsage("usage.empty")
    return reason


_NAME = options.Value("label", lambda text: read_name(tidy(text)))
_ORIGIN = options.one_of({"typed": "saisis", "drawn": "tires", "imported": "importes"})
_die = options.option("die", "de", options.Value("die", _read_die))


@options.command
@options.argument("file", options.PATH)
@options.option("why", "pourquoi", options.Value("text", _read_reason), "--motif")
@options.option("by", "par", _NAME)
@options.flag("secret")
@options.as_json
def import_log(
    app: App, file: str, why: str | None, by: str | None, secret: bool, as_json: bool
) -> int:
    from ledger.vtt.importing import import_rolls
    from ledger.vtt.logs import NothingReadable, read_log
    from projections.pages import imports

    campaign = app.campaign
    line = join(["import", (Path(file).name or file).encode(errors="replace").decode()])
    try:
        log = read_log(sys.stdin.buffer if file == "-" else Path(file))
        done = import_rolls(campaign, log, line=line, why=why or "", by=by or "", secret=secret)
    except Refused as refusal:
        refusal.facts["unwritten"] = refusal.rule != "file.unconfirmed"
        if not isinstance(refusal, NothingReadable):
            raise
        skipped = refusal.log.skipped
        if as_json:
            out().json(refusal_object(refusal, app) | imports.skipped_object(skipped))
        else:
            err().show([*imports.skipped_page(skipped, app.words), *refusal_page(refusal, app)])
        return REFUSED
    with written(app, done.entry):
        if as_json:
            out().json(imports.import_object(done))
        else:
            out().show(imports.import_page(done, app.voice()))
    return DONE


@options.command
@options.option("speaker", "qui", _NAME, "--who")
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
    view = app.voice(players).view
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
    voice = app.voice(players)
    with progress(app.words("evidence.dice.progress"), voice.view.history.last) as watch:
        counted = census(voice, name, sides=die, origin=origin, watch=watch)
    if as_json:
        out().json(dice_object(counted))
    else:
        out().show(dice_page(counted, app.words))
