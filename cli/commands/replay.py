"""`replay`: at once, a key at a time, or at a reading pace."""

import sys
import time
from collections.abc import Iterable, Iterator

import click

from cli.terminal import options
from cli.terminal.app import App
from cli.terminal.screen import err, out
from ledger.model.refusals import BadUsage
from projections.language.blocks import Block, Told

_SECONDS_AN_ENTRY = 1.5


def _read_speed(text: str) -> float:
    try:
        speed = float(text.lower().removesuffix("x").replace(",", "."))
    except ValueError:
        speed = 0
    if not speed >= 0.01:
        raise BadUsage("usage.speed", text=text)
    return speed


@options.command
@options.argument("session", options.COUNT, required=False)
@options.flag("step", "pas-a-pas")
@options.option("speed", "vitesse", options.Value("number", _read_speed))
@options.until
@options.players
def replay(
    app: App, session: int | None, step: bool, speed: float | None, until: int | None, players: bool
) -> None:
    page = app.ask(players, until).replay(session).blocks()
    if step and sys.stdin.isatty():
        err().say(app.words("page.replay.keys"), "quiet")
    out().show(_paced(page, step, speed) if step or speed else page)


def _paced(page: Iterable[Block], step: bool, speed: float | None) -> Iterator[Block]:
    for block in page:
        yield block
        if isinstance(block, Told):
            sys.stdout.flush()
            if not step:
                time.sleep(_SECONDS_AN_ENTRY / (speed or 1))
            elif _key().lower()[:1] in ("q", "\x04"):
                return


def _key() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline()
    try:
        return click.getchar()
    except (KeyboardInterrupt, EOFError):
        return "q"
