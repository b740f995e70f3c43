"""The commands `rolls` and `dice`."""

import re
from typing import Any

from cli.terminal import options
from cli.terminal.progress import progress
from ledger.engine.dates import read_date
from ledger.model.dice import FATE
from ledger.model.refusals import BadUsage
from projections.language.blocks import Report
from projections.queries import Queries


def _read_die(text: str) -> int:
    if named := {"df": FATE, "d%": 100}.get(text.lower()):
        return named
    if not (found := re.fullmatch(r"1?[dD]([1-9][0-9]{0,6})|([1-9][0-9]{0,6})", text)):
        raise BadUsage("usage.die", text=text)
    return int(found[1] or found[2])


_ORIGIN = options.one_of({"typed": "saisis", "drawn": "tires", "imported": "importes"})
_die = options.option("die", "de", options.Value("die", _read_die))


@options.query
@options.option("speaker", "qui", options.LABEL, "--who")
@_die
@options.option("date", "", options.Value("date", read_date))
@options.flag("unused", "libres")
@options.option("last", "derniers", options.COUNT)
def rolls(ask: Queries, die: int | None, date: str | None, **filters: Any) -> Report:
    """List the rolls that were imported from chat logs."""
    return ask.rolls(sides=die, day=date, **filters)


@options.query
@options.argument("name", options.CHARACTER, required=False)
@_die
@options.option("origin", "origine", _ORIGIN)
def dice(ask: Queries, name: str | None, die: int | None, origin: str | None) -> Report:
    """Show statistics on the faces that the dice have given."""
    with progress(ask.narrator.words("rolls.dice.progress"), ask.last) as watch:
        return ask.dice(name, die, origin, watch)
