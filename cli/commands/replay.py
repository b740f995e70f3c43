"""The commands `recap` and `replay`, which prints at once, a key at a time or at a set pace."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import click

from cli.terminal import options
from cli.terminal.app import App
from cli.terminal.screen import err, out
from ledger.model.refusals import BadUsage
from projections.language.blocks import Block, Line, Told
from projections.language.catalogue import Words

_SECONDS_AN_ENTRY = 1.5
_BACK = ("b", "B", "r", "R", "\x7f", "\x08", "\x1b[D", "\x1b[A", "\xe0K", "\xe0H")
"""The keys that go back: B, R (retour), Backspace, and the left and up arrows of each system."""


def _read_speed(text: str) -> float:
    with suppress(ValueError):
        if (speed := float(text.lower().removesuffix("x").replace(",", "."))) >= 0.01:
            return speed
    raise BadUsage("usage.speed", text=text)


@options.command
@options.argument("session", options.COUNT, required=False)
@click.option("--session", "--seance", "numbered", type=options.COUNT)  # as other commands take it
@options.option("scene", "", options.TEXT)
@options.flag("step", "pas-a-pas")
@options.option("speed", "vitesse", options.Value("number", _read_speed))
@options.until
@options.telling
@options.players
@options.as_player
def replay(
    app: App, step: bool, speed: float | None, until: int | None, players: bool, **asked: Any
) -> None:
    """Print the entries of the campaign, a session or a scene, in order."""
    if (numbered := asked.pop("numbered")) is not None:
        if asked["session"] is not None:
            raise BadUsage("usage.twice", option="session")
        asked["session"] = numbered
    ask = app.ask(players, until, asked.pop("character"))
    found = ask.replay(**asked)
    if sys.stdout.isatty() and found.holds_secrets():
        err().say(app.words("story.replay.secrets"), "warning")
    if step and sys.stdin.isatty():
        err().say(app.words("page.replay.keys"), "quiet")
    blocks = found.blocks()
    if step:
        blocks = _stepped(blocks, app.words)
    elif speed:
        blocks = _paced(blocks, speed)
    out().show(blocks)


@options.command
@options.session
@options.players_or_gm
@options.as_json
def recap(
    app: App, session: int | None, players: bool | None, character: str | None, as_json: bool
) -> None:
    """Print "Previously…". It is the players' view unless the GM asks."""
    out().report(app.ask(players is not False, character=character).recap(session), as_json)


def _paced(blocks: Iterable[Block], speed: float) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Told):
            sys.stdout.flush()
            time.sleep(_SECONDS_AN_ENTRY / speed)


def _stepped(blocks: Iterable[Block], words: Words) -> Iterator[Block]:
    """Yield the blocks, waiting for a key after each entry. A back key repeats the entry before."""
    told: list[Told] = []
    for block in blocks:
        yield block
        if isinstance(block, Told):
            place = len(told)
            told.append(block)
            while place < len(told):
                sys.stdout.flush()
                key = _key().strip()
                if key.lower() in ("q", "\x04"):
                    return
                place = max(0, place - 1) if key in _BACK else place + 1
                if key in _BACK:
                    yield Line(words("story.replay.back"), "quiet")
                yield from told[place : place + 1]


def _key() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline()
    try:
        return click.getchar()
    except (KeyboardInterrupt, EOFError):
        return "q"
