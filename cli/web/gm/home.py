"""The Home page, which lists the folder's campaigns and creates or restores one."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from starlette.responses import Response

from cli.terminal.app import SUFFIX
from cli.terminal.examples import example_sessions, preset_lines, presets_of, record_example
from cli.web.common.routing import WebRequest, done
from cli.web.gm.context import address_of
from cli.web.gm.files import uploaded
from cli.web.gm.folder import Folder
from ledger import Campaign, Refused
from ledger.engine.registry import GAMES
from ledger.engine.values import read_name
from ledger.model.events import Introduced
from ledger.model.refusals import BadUsage
from ledger.notation.tokens import tidy
from ledger.storage.places import name_of
from ledger.writing.copying import restore_file
from projections.language.catalogue import Words
from projections.language.refusals import cause
from projections.reports.salvage import Salvaged


def page(request: WebRequest, folder: Folder) -> Response:
    """Render the Home page."""
    words = request.words
    games = [(game, list(presets_of(game, words.lang))) for game in GAMES]
    campaigns = list(_campaigns(folder, words))
    salvaged = _salvaged(request.value("salvaged"), folder, words)
    facts = {"folder": str(folder.path), "names": list(folder.places()), "salvaged": salvaged}
    return request.html("gm/home.html", campaigns=campaigns, games=games, **facts)


def create(request: WebRequest, folder: Folder) -> Response:
    """Create a campaign from Home's form, and go to its Play screen."""
    words, (game, _, preset) = request.words, request.value("game").partition(" ")
    for field, given in (("title", request.value("title").strip()), ("game", game in GAMES)):
        if not given:
            raise BadUsage("usage.missing", "field", label=words(f"web.home.{field}"))
    title = read_name(tidy(request.value("title")))
    lines = preset_lines(game, preset, words.lang) if preset else ()

    def make(path: Path) -> None:
        Campaign.create(path, game, title, lines=lines).close()

    return _open(folder.made_once(request.value("submission"), title, make))


def demo(request: WebRequest, folder: Folder) -> Response:
    """Add to the folder each demo campaign that it lacks."""
    for game in example_sessions(request.words.lang):
        if not (path := folder.path / f"demo-{game}{SUFFIX}").exists():
            record_example(game, path, request.words(f"demo.title.{game}"), request.words.lang)
    return done(go="/home")


def restore(request: WebRequest, folder: Folder) -> Response:
    """Create a campaign from an uploaded archive or backup, and go to its Play screen."""
    with uploaded(request) as source:
        key = request.value("submission")
        path = folder.made_once(key, source.stem, partial(restore_file, source))
    return _open(path, "?restored=1")


def _open(path: Path, query: str = "") -> Response:
    return done(go=f"{address_of(name_of(path))}play{query}")


def _campaigns(folder: Folder, words: Words) -> Iterator[tuple[str, str, str]]:
    """Yield each campaign's address, title and summary, or the reason why it cannot be opened."""
    for name, place in folder.places().items():
        try:
            with Campaign.open(place) as campaign:
                (history := campaign.history()).check_end()
                [card] = history.entry(1).all(Introduced)
                facts = {"system": card.system, "count": history.last, "name": name}
                yield address_of(name), card.name, words("web.home.about", **facts)
        except Refused as refusal:
            yield address_of(name), name, cause(refusal, words)


def _salvaged(name: str, folder: Folder, words: Words) -> dict[str, object] | None:
    if not (outcome := folder.salvaged.get(name)):
        return None
    lines = [line.text for line in Salvaged(words, outcome, f"{name}{SUFFIX}", "web").blocks()]
    return {"address": address_of(name), "lines": lines}
