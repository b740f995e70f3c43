"""Making, checking and copying campaigns."""

from pathlib import Path

from cli import options
from cli.app import App
from cli.dispatch import DONE, REFUSED
from cli.progress import progress
from cli.screen import out
from ledger import Campaign
from ledger.copying import copy_rows, rebuild_snapshots, restore_archive
from ledger.rules import GAMES
from ledger.storage.archive import read_archive
from ledger.verification import verify_archive, verify_store
from projections.audience import View
from projections.blocks import Line
from projections.objects import entry_object
from projections.pages.verification import verification_object, verification_page
from projections.voice import Voice


@options.command
@options.argument("file", options.PATH)
@options.option("system", "systeme", options.one_of(dict.fromkeys(GAMES, "")), required=True)
@options.option("title", "titre", options.TEXT, default="")
@options.as_json
def init(app: App, file: str, system: str, title: str, as_json: bool) -> None:
    with Campaign.create(file, system, title) as campaign:
        voice, entry = Voice(View(campaign.history()), app.words), campaign.entry(1)
        if as_json:
            return out().json(entry_object(entry, voice))
        label = campaign.store.label
        prefix = (
            "" if label.endswith(".greffier") and Path(label).parent == Path() else f"-f {label} "
        )
        example = prefix + app.words(f"{system}.first-character")
        return out().show(
            [voice.tell(entry), Line(app.words("page.init.next", example=example), "quiet")]
        )


@options.command
@options.players
@options.as_json
def receipt(app: App, players: bool, as_json: bool) -> None:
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
    if archive and archive.endswith(".greffier"):
        app, archive = App(archive, app.words.lang), None
    if archive:
        found = verify_archive(Path(archive), receipt)
    else:
        with progress(app.words("page.progress.verify"), app.campaign.history().last) as watch:
            found = verify_store(app.campaign.store, receipt, watch)
    if as_json:
        out().json(verification_object(found))
    else:
        out().show(verification_page(found, app.words, archive=bool(archive)))
    return DONE if found.ok else REFUSED


@options.command
@options.argument("path", options.PATH)
@options.as_json
def backup(app: App, path: str, as_json: bool) -> None:
    with progress(app.words("page.progress.copy"), app.campaign.history().last) as watch:
        copy_rows(app.campaign.store.campaign, app.campaign.history().rows(), path, watch)
    with Campaign.open(path) as copy:
        _copied(app, copy, "backup", as_json)


@options.command
@options.argument("archive", options.PATH)
@options.argument("file", options.PATH)
@options.as_json
def restore(app: App, archive: str, file: str, as_json: bool) -> None:
    entries = read_archive(Path(archive))[0].entries
    with progress(app.words("page.progress.copy"), entries) as watch:
        restore_archive(Path(archive), file, watch)
    with Campaign.open(file) as copy:
        _copied(app, copy, "restore", as_json)


def _copied(app: App, copy: Campaign, how: str, as_json: bool) -> None:
    found = copy.history().receipt()
    if as_json:
        out().json({"entries": found.entry, "receipt": str(found)})
    else:
        out().say(app.words(f"page.copy.{how}", path=copy.store.label, count=found.entry), "good")


@options.command
def rebuild(app: App) -> None:
    with progress(app.words("page.progress.copy"), app.campaign.history().last) as watch:
        rebuild_snapshots(app.campaign.store, watch)
    out().say(app.words("page.copy.rebuild"), "good")
