"""The commands that create, verify, copy and rebuild campaign files."""

import os
import re
from pathlib import Path

from cli.terminal import options
from cli.terminal.app import App, campaigns_here
from cli.terminal.errors import DONE, REFUSED
from cli.terminal.examples import preset_lines
from cli.terminal.progress import progress
from cli.terminal.screen import out
from ledger import Campaign
from ledger.engine.registry import GAMES
from ledger.history.verification import verify_archive, verify_store
from ledger.storage.archive import read_archive
from ledger.storage.places import holds_campaign
from ledger.writing.copying import copy_rows, rebuild_snapshots, restore_file
from projections.audience import Reader
from projections.caching import clear_cache
from projections.queries import Queries
from projections.reports.verify import Verified


@options.command
@options.argument("file", options.PATH)
@options.option("system", "systeme", options.one_of(GAMES), required=True)
@options.option("title", "titre", options.TEXT, default="")
@options.option("preset", "modele", options.LABEL)
@options.as_json
def init(app: App, file: str, system: str, title: str, preset: str | None, as_json: bool) -> None:
    """Create a campaign, and suggest the first command to type."""
    lines = preset_lines(system, preset, app.words.lang) if preset else ()
    with Campaign.create(file, system, title, lines=lines) as campaign:
        ask = Queries(campaign.history(), Reader("gm", app.words.lang))
        for entry in campaign.entries():
            out().report(ask.answer(entry), as_json)
        if not as_json:
            # A preset's second line shows the sheet that its definitions expect.
            first = lines[1].partition(": ")[2] if lines else app.words(f"{system}.first-character")
            example = _file_option(campaign.store.label) + first
            out().say(app.words("page.init.next", example=example), "quiet")


def _file_option(label: str) -> str:
    """Return the `-f` option that the next command needs to find this campaign, if any."""
    if campaigns_here() == [label] and not os.environ.get("GREFFIER_FILE"):
        return ""
    return f"-f {label} " if re.fullmatch(r"[\w./-]+", label) else f'-f "{label}" '


@options.command
@options.players
@options.as_json
def receipt(app: App, players: bool, as_json: bool) -> None:
    """Print the campaign's receipt, which can prove later that its past has not changed.

    It takes `--players` as every reading command does, though a receipt is the same for all.
    """
    app.check_ahead()
    found = app.campaign.history().receipt()
    if as_json:
        out().json({"receipt": str(found), "entry": found.entry})
    else:
        out().say(str(found))


@options.command
@options.argument("archive", options.PATH, required=False)
@options.option("receipt", "recu", options.Value("receipt"), multiple=True)
@options.as_json
def verify(app: App, archive: str | None, receipt: tuple[str, ...], as_json: bool) -> int:
    """Check the hash chain of a campaign or an archive, and any receipts given."""
    label = app.words("page.progress.verify")
    is_archive = bool(archive and not holds_campaign(archive))
    if archive and is_archive:
        opened = read_archive(Path(archive))
        with progress(label, opened.header.entries) as watch:
            found, path = verify_archive(opened, receipt, watch), archive
    else:
        with (
            Campaign.open(archive or app.place) as campaign,
            progress(label, campaign.history().last) as watch,
        ):
            found, path = verify_store(campaign.store, receipt, watch), campaign.store.label
    out().report(Verified(app.words, found, is_archive, path), as_json)
    return DONE if found.ok else REFUSED


@options.command
@options.argument("path", options.PATH)
@options.as_json
def backup(app: App, path: str, as_json: bool) -> None:
    """Copy the campaign to a new file."""
    with progress(app.words("page.progress.copy"), app.campaign.history().last) as watch:
        copy_rows(app.campaign.store.campaign, app.campaign.history().rows(), path, watch)
    _copied(app, path, "backup", as_json)


@options.command
@options.argument("archive", options.PATH)
@options.argument("file", options.PATH)
@options.until
@options.as_json
def restore(app: App, archive: str, file: str, until: int | None, as_json: bool) -> None:
    """Create a campaign from an archive or a backup."""
    with progress(app.words("page.progress.copy"), 100) as watch:
        restore_file(Path(archive), file, until, watch)
    _copied(app, file, "restore", as_json)


def _copied(app: App, place: str, how: str, as_json: bool) -> None:
    with Campaign.open(place) as copy:
        history, path = copy.history(), copy.store.label
        if as_json:
            out().json({"entries": history.last, "receipt": str(history.receipt())})
        else:
            out().say(app.words(f"page.copy.{how}", path=path, count=history.last), "good")


@options.command
@options.as_json
def rebuild(app: App, as_json: bool) -> None:
    """Recompute the campaign's snapshots, and delete its cache."""
    with progress(app.words("page.progress.copy"), app.campaign.history().last) as watch:
        rebuild_snapshots(app.campaign.store, watch)
    clear_cache(app.campaign)
    if as_json:
        out().json({"ok": True})
    else:
        out().say(app.words("page.copy.rebuild"), "good")
