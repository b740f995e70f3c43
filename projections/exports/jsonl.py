"""The lossless archive of a campaign, in JSON Lines."""

from typing import BinaryIO

from projections.exports import Export
from projections.exports.common import write_lines
from projections.language.safe_text import escaped_json


def write(export: Export, out: BinaryIO) -> None:
    """Write the campaign's archive as JSON Lines."""
    write_lines(map(escaped_json, export.narrator.view.archive(export.watch)), out)
