"""Downloads, and the files that the GM brings: a chat log, a session file, a spreadsheet."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.responses import JSONResponse, Response

from cli.terminal.app import SUFFIX
from cli.web.common import reading
from cli.web.common.pages import part, render
from cli.web.common.sides import Side
from cli.web.common.streams import Part, Regions
from cli.web.common.visits import Visit, done
from cli.web.gm import worlds
from cli.web.gm.desk import Desk
from cli.web.gm.upload_checks import NeedsAnswer, require_no_hidden_name, require_no_new_session
from cli.web.gm.writes import write
from ledger import Campaign, Refused
from ledger.engine.values import read_choice
from ledger.history.proposal import Depends
from ledger.model.limits import FILE_BYTES
from ledger.notation.files import read_text
from ledger.vtt.logs import NothingReadable, read_log
from ledger.writing.batch import Batch
from ledger.writing.cast import CastFile, CastImported
from ledger.writing.imports import LogImport
from ledger.writing.session_files import BadLines, Recording, SessionFile
from projections.exports import BRIEF, FORMATS, TELLS_THE_STORY
from projections.language.blocks import Block, Line
from projections.language.refusals import cause
from projections.reports.answer import FileAnswer
from projections.reports.chapters import session_title
from projections.reports.imports import ImportSummary, cast_notices, left_out_page
from projections.reports.refusal import Mistakes, Refusal

_SUFFIXES = {"discord": "txt"}
_ROLLS_SHOWN = 200
_ITEMS_SHOWN = 20


def page(desk: Desk) -> Response:
    with desk.table.gm.asking(desk.words) as ask:
        latest_first = ask.narrator.view.outline.sessions[:0:-1]
        sessions = [(each, session_title(each, desk.words)) for each in latest_first]
    backups = desk.table.backups
    facts = {"folder": str(backups.folder), "backups": [path.name for path in backups.files()]}
    sending = {"world": worlds, "most": FILE_BYTES}
    return desk.page("files", regions(desk), formats=FORMATS, sessions=sessions, **facts, **sending)


def regions(desk: Desk) -> Regions:
    """Return the live part of the Files page: the receipt, which changes with each entry."""
    with desk.table.gm.asking(desk.words):
        return {
            "receipt": [Part.of("receipt", part(desk.words, "gm.receipt", desk.table.gm.receipt()))]
        }


def side_asked_for(desk: Desk) -> Side:
    """Return the players' side of the campaign, unless the GM asked for the secrets."""
    return desk.table.gm if desk.visit.value("for") == "gm" else desk.table.players


def export(desk: Desk) -> Response:
    visit, table = desk.visit, desk.table
    kind, side = read_choice(visit.value("kind"), FORMATS), side_asked_for(desk)
    for_gm = side is table.gm
    session = None if kind == "jsonl" else visit.number("session")
    story = visit.value("telling") != "record" if kind in TELLS_THE_STORY else None
    brief = visit.value("telling") == "brief" and kind in BRIEF
    with side.asking_at_length(desk.words) as ask:
        data = reading.exported(ask.export(kind, session, story, brief))
    parts = table.name, session, desk.words(f"web.files.{'gm' if for_gm else 'players'}-suffix")
    name = "-".join(str(each) for each in parts if each is not None)
    return reading.download(data, f"{name}.{_SUFFIXES.get(kind, kind)}")


def backup(desk: Desk) -> Response:
    with TemporaryDirectory() as folder, Campaign.open(desk.table.place) as campaign:
        campaign.backup(copy := Path(folder, "copy"))
        return reading.download(copy.read_bytes(), f"{desk.table.name}{SUFFIX}")


def rolls(desk: Desk) -> Response:
    speaker = desk.visit.value("speaker").strip()
    with desk.table.gm.asking_at_length(desk.words) as ask:
        try:
            blocks = list(ask.rolls(speaker or None, last=_ROLLS_SHOWN).blocks())
        except Refused as refusal:
            if not refusal.rule.startswith("name."):
                raise
            blocks = list(Refusal(desk.words, refusal).blocks())
    return desk.page("rolls", blocks=blocks, speaker=speaker, most=_ROLLS_SHOWN)


def upload(desk: Desk) -> Response:
    visit, words = desk.visit, desk.words
    kind = visit.value("kind")
    take = IMPORTERS.get(kind)
    if take is None:
        raise Refused("web.missing")
    try:
        with uploaded(visit, is_folder=kind == "world") as path:
            blocks = list(take(desk, path))
    except BadLines as bad:
        blocks = list(Mistakes(words, bad, visit.value("name")).blocks())
    except NothingReadable as empty:
        blocks = [*left_out_page(empty.log, words), *Refusal(words, empty).blocks()]
    except NeedsAnswer as stop:
        key, items = f"web.files.{stop.question}", map(Line, stop.items[:_ITEMS_SHOWN])
        blocks = [Line(words(key), "bad"), *items, Line(words(f"{key}-hint"))]
    except Depends as depends:
        with desk.table.gm.asking_at_length(words) as ask:
            blocks = [
                *ask.consequences(depends.found).blocks(),
                Line(words("web.files.depends"), "bad"),
            ]
    except Refused as refusal:
        if refusal.rule != "record.again":
            raise
        # The shell's advice is an option, which here is a box.
        advice = words("web.files.again-edited" if refusal.case else "web.files.again-hint")
        said = render("refused.html", words, lines=[cause(refusal, words), advice])
        return JSONResponse({"refused": refusal.rule, "said": said}, 422)
    else:
        desk.table.changed()
        return done(part(words, "entries.blocks", blocks))
    return JSONResponse({"refused": "upload", "said": part(words, "entries.blocks", blocks)}, 422)


@contextmanager
def uploaded(visit: Visit, is_folder: bool = False) -> Iterator[Path]:
    """As a file, or a world's folder. A refusal speaks of it by the name that the GM knows."""
    name = re.sub(r"[^\w. -]", "_", visit.value("name"))[-60:].strip(". ") or "file"
    name = re.sub(
        r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?= *\.|$)", r"\1_", name
    )  # Windows's devices
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        if is_folder:
            worlds.unpack(visit.upload, path)
        else:
            path.write_bytes(visit.upload)
        try:
            yield path
        except Refused as refusal:
            if (named := Path(str(refusal.facts.get("path")))).is_relative_to(path):
                refusal.facts["path"] = named.relative_to(folder).as_posix()
            raise


def _chat_log(desk: Desk, path: Path) -> Iterable[Block]:
    log = read_log(path)  # a large world takes seconds, during which play goes on
    imported = write(desk, LogImport(log, path.name).fill)
    with desk.table.gm.asking_at_length(desk.words) as ask:
        return list(ImportSummary(ask.narrator, imported, "web.files.rolls-next").blocks())


def _session_file(desk: Desk, path: Path) -> Iterable[Block]:
    visit, place = desk.visit, desk.visit.value("before")
    file = SessionFile(
        read_text(path),
        path.name,
        draw=bool(visit.value("draw")),
        again=bool(visit.value("again")),
        before=None if place == "end" else visit.number("before"),
        accept=bool(visit.value("accept")),
        in_french=desk.words.lang == "fr",
    )

    def fill(batch: Batch) -> Recording:
        with desk.table.gm.asking(desk.words) as ask:
            needs_place = not place and desk.table.gm.is_session_under_way(ask.narrator)
        found = file.fill(batch)
        if needs_place:
            require_no_new_session(found.history, found.entries)
        if not visit.value("readers"):
            require_no_hidden_name(found.history, found.entries)
        return found

    recorded = write(desk, fill)
    with desk.table.gm.asking_at_length(desk.words) as ask:
        answer = FileAnswer(ask.narrator, recorded.entries, recorded.known, False)
        return list(answer.blocks())


def _spreadsheet(desk: Desk, path: Path) -> Iterable[Block]:
    kind = desk.visit.value("rows")

    def fill(batch: Batch) -> CastImported:
        found = CastFile(path, npc=kind == "npc").fill(batch)
        if found.kind_assumed and kind not in ("pc", "npc"):
            raise NeedsAnswer("pc-or-npc", found.kind_assumed)
        return found

    imported = write(desk, fill)
    with desk.table.gm.asking_at_length(desk.words) as ask:
        answer = FileAnswer(ask.narrator, imported.entries, 0, False)
        return [*answer.blocks(), *cast_notices(imported, desk.words)]


IMPORTERS = {"log": _chat_log, "world": _chat_log, "session": _session_file, "cast": _spreadsheet}
"""By the `kind` of an upload."""
