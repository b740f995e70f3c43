"""The Files page, and its uploads: chat logs, session files and spreadsheets."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.responses import JSONResponse, Response

from cli.web.common.pages import part, render
from cli.web.common.routing import WebRequest, done
from cli.web.common.streams import Part, Regions
from cli.web.gm import worlds
from cli.web.gm.cast_table import TableToCheck, import_cast
from cli.web.gm.context import CampaignContext
from cli.web.gm.upload_checks import NeedsAnswer, require_no_hidden_name, require_no_new_session
from cli.web.gm.writes import write
from ledger import Refused
from ledger.history.proposal import Depends
from ledger.model.limits import FILE_BYTES
from ledger.notation.files import read_text
from ledger.vtt.logs import NothingReadable, read_log
from ledger.writing.batch import Batch
from ledger.writing.imports import LogImport
from ledger.writing.session_files import BadLines, Recording, SessionFile
from projections.exports import BRIEF, ONLY_THE_STORY, TELLS_THE_STORY
from projections.language.blocks import Block, Line
from projections.language.refusals import cause
from projections.reports.answer import FileAnswer
from projections.reports.chapters import session_title
from projections.reports.imports import ImportSummary, left_out_page
from projections.reports.refusal import Mistakes, Refusal

_ROLLS_SHOWN = 200
_ITEMS_SHOWN = 20


def page(context: CampaignContext) -> Response:
    """Render the Files page."""
    tellings = {
        "story": (*TELLS_THE_STORY, *ONLY_THE_STORY),
        "brief": BRIEF,
        "record": TELLS_THE_STORY,
    }
    facts = {"folder": str(context.served.backups.folder), "world": worlds, "most": FILE_BYTES}
    return context.page("files", regions(context), tellings=tellings, **facts)


def regions(context: CampaignContext) -> Regions:
    """Render the Files page's live sections: its lists of sessions and backups, and the receipt."""
    words = context.words
    with context.served.gm.querying(words) as ask:
        receipt = context.served.gm.receipt()
        latest_first = ask.narrator.view.outline.sessions[:0:-1]
        sessions = [(each, session_title(each, words)) for each in latest_first]
    shown = {
        "covered": part(words, "files.covered", sessions),
        "places": part(words, "files.places", sessions),
        "backups": part(words, "files.backups", [p.name for p in context.served.backups.files()]),
        "receipt": part(words, "gm.receipt", receipt),
    }
    return {name: [Part.of(name, html)] for name, html in shown.items()}


def rolls(context: CampaignContext) -> Response:
    """Render the page of imported rolls."""
    speaker = context.request.value("speaker").strip()
    with context.served.gm.querying_unlocked(context.words) as ask:
        try:
            blocks = list(ask.rolls(speaker or None, last=_ROLLS_SHOWN).blocks())
        except Refused as refusal:
            if not refusal.rule.startswith("name."):
                raise
            blocks = list(Refusal(context.words, refusal).blocks())
    return context.page("rolls", blocks=blocks, speaker=speaker, most=_ROLLS_SHOWN)


def upload(context: CampaignContext) -> Response:
    """Import an uploaded file, and answer with what was recorded, or why nothing was."""
    request, words = context.request, context.words
    kind = request.value("kind")
    take = IMPORTERS.get(kind)
    if take is None:
        raise Refused("web.missing")
    try:
        with uploaded(request, is_folder=kind == "world") as path:
            blocks = list(take(context, path))
    except BadLines as bad:
        blocks = list(Mistakes(words, bad, request.value("name")).blocks())
    except NothingReadable as empty:
        blocks = [*left_out_page(empty.log, words), *Refusal(words, empty).blocks()]
    except TableToCheck as table:
        return JSONResponse({"refused": "upload", "said": table.html}, 422)
    except NeedsAnswer as stop:
        key, items = f"web.files.{stop.question}", map(Line, stop.items[:_ITEMS_SHOWN])
        blocks = [Line(words(key), "bad"), *items, Line(words(f"{key}-hint"))]
    except Depends as depends:
        with context.served.gm.querying_unlocked(words) as ask:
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
        context.served.changed()
        return done(part(words, "entries.blocks", blocks))
    return JSONResponse({"refused": "upload", "said": part(words, "entries.blocks", blocks)}, 422)


@contextmanager
def uploaded(request: WebRequest, is_folder: bool = False) -> Iterator[Path]:
    """Save the upload as a temporary file, or as a world's folder, and yield its path.

    A refusal names it as the GM knows it, without the temporary folder.
    """
    name = re.sub(r"[^\w. -]", "_", request.value("name"))[-60:].strip(". ") or "file"
    # Windows reserves these names for devices.
    name = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?= *\.|$)", r"\1_", name)
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        if is_folder:
            worlds.unpack(request.upload, path)
        else:
            path.write_bytes(request.upload)
        try:
            yield path
        except Refused as refusal:
            if (named := Path(str(refusal.facts.get("path")))).is_relative_to(path):
                refusal.facts["path"] = named.relative_to(folder).as_posix()
            raise


def _chat_log(context: CampaignContext, path: Path) -> Iterable[Block]:
    log = read_log(path)  # a large world takes seconds, during which play goes on
    imported = write(context, LogImport(log, path.name).fill)
    with context.served.gm.querying_unlocked(context.words) as ask:
        return list(ImportSummary(ask.narrator, imported, "web.files.rolls-next").blocks())


def _session_file(context: CampaignContext, path: Path) -> Iterable[Block]:
    request, place = context.request, context.request.value("before")
    file = SessionFile(
        read_text(path),
        path.name,
        draw=bool(request.value("draw")),
        again=bool(request.value("again")),
        before=None if place == "end" else request.number("before"),
        accept=bool(request.value("accept")),
        in_french=context.words.lang == "fr",
    )

    def fill(batch: Batch) -> Recording:
        with context.served.gm.querying(context.words) as ask:
            needs_place = not place and context.served.gm.is_session_under_way(ask.narrator)
        found = file.fill(batch)
        if needs_place:
            require_no_new_session(found.history, found.entries)
        if not request.value("readers"):
            require_no_hidden_name(found.history, found.entries)
        return found

    recorded = write(context, fill)
    with context.served.gm.querying_unlocked(context.words) as ask:
        answer = FileAnswer(ask.narrator, recorded.entries, recorded.known, False)
        return list(answer.blocks())


IMPORTERS = {"log": _chat_log, "world": _chat_log, "session": _session_file, "cast": import_cast}
"""The function that imports each `kind` of upload."""
