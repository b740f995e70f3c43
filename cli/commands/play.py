"""The `play` command, which runs one line after another, from a terminal or from a pipe."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import BinaryIO

from cli.commands.dispatch import run
from cli.prompt.loop import PromptApp
from cli.terminal import options
from cli.terminal.app import App
from cli.terminal.backups import Backups
from cli.terminal.errors import DONE, REFUSED
from cli.terminal.screen import err
from ledger.model import limits
from ledger.model.refusals import BadUsage, Refused
from ledger.notation.files import read_stream
from projections.language.refusals import describe


@options.command
def play(app: App) -> int:
    """Run the prompt until the GM leaves or the pipe ends."""
    if app.is_prompt:
        raise BadUsage("usage.playing")
    runner = _Runner(Backups(app.place, lambda: None))
    prompt = PromptApp(app.place, app.words.lang, runner.run)
    try:
        runner.follow(prompt)
        if sys.stdin.isatty() and sys.stdout.isatty():
            from cli.prompt.editor import converse  # a pipe needs no prompt_toolkit

            converse(prompt)
            return DONE
        err().show(prompt.alerts())
        _read_pipe(prompt, sys.stdin.buffer)
        # A script has no other way to learn that a line was refused.
        return REFUSED if prompt.refusals else DONE
    finally:
        runner.finish(prompt)
        prompt.close()


class _Runner:
    """Runs the prompt's commands, and backs up each session that is closed meanwhile."""

    def __init__(self, backups: Backups) -> None:
        self._backups = backups
        self._last: int | None = None

    def run(self, prompt: App, words: Sequence[str]) -> int:
        """Run one command, start any backup that it calls for, and return its exit code."""
        code = run(prompt, words)
        self.follow(prompt)
        return code

    def follow(self, prompt: App) -> None:
        """Back up any session that has ended since the last call, and warn if a backup failed."""
        with suppress(Refused):  # the next command meets the same trouble, and says what it is
            history = prompt.campaign.history()
            before, self._last = self._last, history.last
            if before is not None and before < history.last:
                self._backups.follow(history.entries(before + 1))
        self._warn(prompt)

    def finish(self, prompt: App) -> None:
        """Wait for the last backups, and warn if one failed."""
        self.follow(prompt)
        self._backups.finish()
        self._warn(prompt)

    def _warn(self, prompt: App) -> None:
        prompt.report_rollbacks()
        if failure := self._backups.failure:
            self._backups.failure = None
            cause = describe(failure, prompt.words)
            err().say(f"{prompt.words('web.inbox.backup')} {cause}", "warning")


def _read_pipe(prompt: PromptApp, stream: BinaryIO) -> None:
    for data in _piped_lines(stream):
        try:
            text = read_stream(io.BytesIO(data), "-")
        except Refused as refusal:
            prompt.refuse(refusal)
        else:
            if not prompt.enter(text):
                return


def _piped_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Yield each line as soon as it arrives, since the sender may be waiting for its answer."""
    while data := stream.readline(limits.FILE_BYTES + 1):
        if b"\0" in data:  # UTF-16 cannot be cut at the byte of a line feed
            data += stream.read(limits.FILE_BYTES)
        limits.require_within("file", len(data), limits.FILE_BYTES)
        if not data.isspace():
            yield data
