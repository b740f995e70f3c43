"""`export`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from cli.terminal import options, saving
from cli.terminal.app import App
from cli.terminal.progress import progress
from cli.terminal.screen import err, out
from ledger.model.refusals import BadUsage, Refused
from projections.exports import Request
from projections.exports.discord import messages
from projections.exports.secrecy import holds_secrets
from projections.reports.sessions import span_of

FORMATS = {
    "html": "",
    "md": "md, markdown",
    "discord": "",
    "csv": "",
    "xlsx": "xlsx, excel",
    "journal": "",
    "jsonl": "",
}


@options.command
@options.argument("kind", options.one_of(FORMATS))
@options.option("output", "sortie", options.PATH, "-o")
@options.session
@options.until
@options.players
@options.flag("gm", "mj")
@options.flag("force", "forcer")
def export(
    app: App,
    kind: str,
    output: str | None,
    session: int | None,
    until: int | None,
    players: bool,
    gm: bool,
    force: bool,
) -> None:
    path = None if output is None or output == "-" else Path(output)
    if output and "://" in output:  # not repeated, as it may hold a password
        raise BadUsage("export.address")
    if players and gm:
        raise BadUsage("usage.either", one="players", other="gm")
    if kind == "jsonl" and session is not None:
        raise BadUsage("export.session")
    if kind == "xlsx" and path is None and sys.stdout.isatty():
        raise Refused("export.terminal")
    narrator = app.narrator(players or (kind == "discord" and not gm), until)
    narrator.view.history.check_end()
    request = Request(narrator, session)
    secret = holds_secrets(request)
    if kind == "discord" and path:
        count = _save_messages(request, path, force)
        done = app.words("export.done.messages", path=path, count=count)
    else:
        saving.save(path, force, _writer(kind, request))
        done = app.words("export.done.file", path=path)
    if path and (path.is_file() or path.is_dir()):  # else it may be standard output itself
        out().say(done, "good")
    if secret:
        advice = "discord" if kind == "discord" else "players"
        err().say(app.words(f"export.secrets.{advice}"), "warning")


def _writer(kind: str, request: Request) -> Callable[[BinaryIO], None]:
    def write(file: BinaryIO) -> None:
        with _watched(request) as watched:
            import_module(f"projections.exports.{kind}").write(watched, file)

    return write


def _save_messages(request: Request, folder: Path, force: bool) -> int:
    with _watched(request) as watched:
        return saving.save_messages(folder, force, messages(watched))


@contextmanager
def _watched(request: Request) -> Iterator[Request]:
    span = span_of(request.narrator.view.history, request.session)
    with progress(request.narrator.words("export.progress"), len(span)) as watch:
        yield request._replace(watch=lambda entry: watch(entry - span.start))
