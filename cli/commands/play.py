"""`play`: one line after another, from a terminal or from a pipe."""

import io
import sys
from collections.abc import Iterator
from typing import BinaryIO

from cli.commands.dispatch import run
from cli.prompt.loop import PromptApp
from cli.terminal import options
from cli.terminal.app import App
from cli.terminal.errors import DONE, REFUSED
from cli.terminal.screen import err
from ledger.model import limits
from ledger.model.refusals import BadUsage, Refused
from ledger.notation.files import read_stream


@options.command
def play(app: App) -> int:
    if app.is_prompt:
        raise BadUsage("usage.playing")
    prompt = PromptApp(app.place, app.words.lang, run)
    try:
        if sys.stdin.isatty() and sys.stdout.isatty():
            from cli.prompt.editor import converse  # a pipe needs no prompt_toolkit

            converse(prompt)
            return DONE
        err().show(prompt.alerts())
        _read_pipe(prompt, sys.stdin.buffer)
        # A script has no other way to learn that a line was refused.
        return REFUSED if prompt.refusals else DONE
    finally:
        prompt.close()


def _read_pipe(prompt: PromptApp, stream: BinaryIO) -> None:
    for data in _pieces(stream):
        try:
            text = read_stream(io.BytesIO(data), "-")
        except Refused as refusal:
            prompt.refuse(refusal)
        else:
            if not prompt.enter(text):
                return


def _pieces(stream: BinaryIO) -> Iterator[bytes]:
    """Each line as it comes, since the other end may be waiting for its answer."""
    while data := stream.readline(limits.FILE_BYTES + 1):
        if b"\0" in data:  # UTF-16 cannot be cut at the byte of a line feed
            data += stream.read(limits.FILE_BYTES)
        limits.require_within("file", len(data), limits.FILE_BYTES)
        yield data
