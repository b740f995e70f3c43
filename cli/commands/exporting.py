"""The `export` command."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from cli.terminal import options, saving
from cli.terminal.app import App
from cli.terminal.progress import progress
from cli.terminal.screen import err, out
from ledger.model.refusals import BadUsage, Refused
from projections.exports import FOR_PLAYERS, FORMATS, Export
from projections.exports.discord import messages


@options.command
@options.argument("kind", options.one_of(FORMATS))
@options.option("output", "sortie", options.PATH, "-o")
@options.option("session", "seance", options.SESSIONS)
@options.until
@options.telling
@options.flag("brief", "bref")
@options.players_or_gm
@options.flag("force", "forcer")
def export(
    app: App, output: str | None, until: int | None, players: bool | None, force: bool, **what: Any
) -> None:
    """Write the campaign, or one session, to a file or to standard output, in the chosen format."""
    kind, character = what["kind"], what.pop("character")
    path = None if output is None or output == "-" else Path(output)
    if output and "://" in output:  # not repeated, as it may hold a password
        raise BadUsage("export.address")
    if kind == "xlsx" and path is None and sys.stdout.isatty():
        raise Refused("export.terminal")
    if kind == "pdf" and path is None and sys.stdout.isatty():
        raise Refused("export.terminal", "book")
    app.check_ahead(until)
    for_players = kind in FOR_PLAYERS if players is None else players
    asked = app.ask(for_players, until, character).export(**what)
    warnings: list[str] = []
    if asked.holds_secrets():
        warnings.append(app.words(f"export.secrets.{'gm' if kind in FOR_PLAYERS else 'players'}"))
    if character:
        warnings.append(app.words("whisper.export", name=character))
    if kind == "discord" and path:
        with _watched(asked) as watched:
            count = saving.save_messages(path, force, messages(watched))
        done = app.words("export.done.messages", path=path, count=count)
    else:
        saving.save(path, force, partial(_write, asked, warnings))
        done = app.words("export.done.file", path=path)
    if path and (path.is_file() or path.is_dir()):  # else it may be standard output itself
        out().say(done, "good")
    for warning in warnings:
        err().say(warning, "warning")


def _write(export: Export, warnings: list[str], file: BinaryIO) -> None:
    with _watched(export) as watched:
        warnings += watched.write(file)


@contextmanager
def _watched(export: Export) -> Iterator[Export]:
    """Yield a copy of the export that shows a progress bar as it is written."""
    span = export.narrator.view.span(export.session)
    with progress(export.narrator.words("export.progress"), len(span)) as watch:
        yield export._replace(watch=lambda entry: watch(entry - span.start))
