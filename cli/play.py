"""`play`: one line after another, from a terminal or from a pipe."""

import io
import sys
from collections.abc import Iterator
from typing import BinaryIO

from cli import options
from cli.app import App
from cli.dispatch import DONE, REFUSED
from cli.evening import Evening
from ledger import limits
from ledger.notation.files import read_stream
from ledger.refusals import BadUsage, Refused


@options.command
def play(app: App) -> int:
    if isinstance(app, Evening):
        raise BadUsage("usage.playing")
    evening = Evening(app.place, app.words.lang)
    try:
        evening.begin()
        if sys.stdin.isatty() and sys.stdout.isatty():
            from cli.prompt import converse  # a pipe needs no prompt_toolkit

            converse(evening)
            return DONE
        _read_pipe(evening, sys.stdin.buffer)
        # A script has no other way to learn that a line was refused.
        return REFUSED if evening.refusals else DONE
    finally:
        evening.close()


def _read_pipe(evening: Evening, stream: BinaryIO) -> None:
    for data in _pieces(stream):
        try:
            text = read_stream(io.BytesIO(data), "-")
        except Refused as refusal:
            evening.refuse(refusal)
        else:
            if not evening.enter(text):
                return


def _pieces(stream: BinaryIO) -> Iterator[bytes]:
    """Each line as it comes, since the other end may be waiting for its answer."""
    while data := stream.readline(limits.FILE_BYTES + 1):
        if b"\0" in data:  # UTF-16 cannot be cut at the byte of a line feed
            data += stream.read(limits.FILE_BYTES)
        limits.require_within("file", len(data), limits.FILE_BYTES)
        yield data
