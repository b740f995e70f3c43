"""Warns the GM of a damaged or replaced campaign file, and salvages a damaged one."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode

from starlette.responses import Response

from cli.web.common.pages import part
from cli.web.common.streams import Part
from cli.web.common.visits import Visit, done
from cli.web.gm.folder import Folder
from cli.web.gm.table import Table
from ledger import Campaign, Refused
from ledger.storage import journals
from ledger.storage.places import name_of
from projections.language.catalogue import Words
from projections.reports.replacement import replacement_lines, rollback_lines


def notices(table: Table, words: Words) -> Iterator[Part]:
    """Yield the inbox's notices about the file: damage, a check, a replacement or a rollback."""
    if entry := table.checking.damaged:
        yield Part.of("damage", part(words, "gm.damaged", entry))
    elif (percent := table.checking.percent) is not None:
        yield Part.of("checking", part(words, "gm.checking", percent))
    if (found := table.gm.replacement) and found is not table.acknowledged:
        yield Part.of("replaced", part(words, "gm.replaced", replacement_lines(found, words)))
    if kept := journals.unreported.get(Path(table.place).resolve()):
        yield Part.of("rolled-back", part(words, "gm.replaced", rollback_lines(kept, words)))


def acknowledge(table: Table) -> Response:
    """Dismiss the notices that the file was replaced or that a write was rolled back."""
    table.acknowledged = table.gm.replacement
    journals.unreported.pop(Path(table.place).resolve(), None)
    table.changed()
    return done()


def salvage(visit: Visit, folder: Folder) -> Response:
    """Salvage a campaign into a new one of the folder, and go to Home, which shows the report."""
    name = visit.value("campaign")
    if (place := folder.places().get(name)) is None:
        raise Refused("web.missing")

    def make(path: Path) -> None:
        folder.salvaged[name_of(path)] = Campaign.salvage(place, path)

    title = visit.words("damage.web.name", name=name[:30])
    path = folder.made_once(visit.value("submission"), title, make)
    return done(go=f"/home?{urlencode({'salvaged': name_of(path)})}")
