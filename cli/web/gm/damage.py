"""Warns the GM of a damaged or replaced campaign file."""

from collections.abc import Iterator
from pathlib import Path

from starlette.responses import Response

from cli.web.common.pages import part
from cli.web.common.routing import done
from cli.web.common.streams import Part
from cli.web.gm.served import ServedCampaign
from ledger.model.losses import HiddenInDoubt
from ledger.storage import journals
from projections.language.catalogue import Words
from projections.reports.replacement import replacement_lines, rollback_lines


def notices(served: ServedCampaign, words: Words) -> Iterator[Part]:
    """Yield the inbox's notices about the file: damage, a check, a replacement or a rollback."""
    if entry := served.checking.damaged:
        yield Part.of("damage", part(words, "gm.damaged", entry))
    elif (percent := served.checking.percent) is not None:
        yield Part.of("checking", part(words, "gm.checking", percent))
    if (found := served.gm.replacement) and found is not served.acknowledged:
        yield Part.of("replaced", part(words, "gm.replaced", replacement_lines(found, words)))
    if kept := journals.unreported.get(Path(served.place).resolve()):
        yield Part.of("rolled-back", part(words, "gm.replaced", rollback_lines(kept, words)))


def salvage_notice(served: ServedCampaign, words: Words) -> Iterator[Part]:
    """Yield an offer to show again what a salvage has just hidden. Call it with the lock held."""
    for entry in served.gm.latest_entries():
        if entry.all(HiddenInDoubt):
            yield Part.of("in-doubt", part(words, "gm.in_doubt", entry.number))


def acknowledge(served: ServedCampaign) -> Response:
    """Dismiss the notices that the file was replaced or that a write was rolled back."""
    served.acknowledged = served.gm.replacement
    journals.unreported.pop(Path(served.place).resolve(), None)
    served.changed()
    return done()
