"""Imports a spreadsheet of characters, once the GM has seen what each column will become."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from markupsafe import Markup

from cli.web.common.pages import part
from cli.web.gm.context import CampaignContext
from cli.web.gm.upload_checks import NeedsAnswer
from cli.web.gm.writes import write
from ledger import Refused
from ledger.writing.batch import Batch
from ledger.writing.cast import CastFile, CastImported
from ledger.writing.columns import Headings
from projections.language.blocks import Block
from projections.language.refusals import cause
from projections.reports.answer import FileAnswer
from projections.reports.imports import cast_notices


class TableToCheck(Exception):
    """Stops an import, with the table that the GM is to check first."""

    def __init__(self, html: Markup) -> None:
        self.html = html


def import_cast(context: CampaignContext, path: Path) -> Iterable[Block]:
    """Record a spreadsheet's characters, and return the answer.

    With `check`, raise `TableToCheck` instead, until the form comes back from that very table.
    """
    request, words = context.request, context.words
    npc = {"pc": False, "npc": True}.get(request.value("rows"))
    file = CastFile(path, turned=bool(request.value("turned")), sheet=request.value("sheet"))
    shown = sha256(repr((request.upload, file.turned, file.sheet)).encode()).hexdigest()
    if request.value("shown") == shown:
        file = file._replace(chosen=dict(enumerate(request.values.get("column", ()))))

    def table_to_check(problem: str = "") -> TableToCheck:
        with context.served.gm.querying(words) as ask:
            state = ask.narrator.view.state()
        table, proposed = file._replace(chosen={}).read(state)
        targets = {key: words.pool(key, state.table.card.system) for key in Headings(state).targets}
        facts = file, table, proposed, targets, shown, problem
        return TableToCheck(part(words, "cast_table.table", *facts))

    def fill(batch: Batch) -> CastImported:
        found = file._replace(npc=bool(npc)).fill(batch)
        if found.kind_assumed and npc is None:
            raise NeedsAnswer("pc-or-npc", found.kind_assumed)
        return found

    if request.value("check") and request.value("shown") != shown:
        raise table_to_check()
    try:
        imported = write(context, fill)
    except (NeedsAnswer, Refused) as stop:
        if not request.value("check") or (isinstance(stop, Refused) and stop.is_of_the_store):
            raise
        if isinstance(stop, Refused):
            stop.facts["path"] = path.name
        problem = cause(stop, words) if isinstance(stop, Refused) else words("web.files.pc-or-npc")
        raise table_to_check(problem) from None
    with context.served.gm.querying_unlocked(words) as ask:
        answer = FileAnswer(ask.narrator, imported.entries, 0, False)
        return [*answer.blocks(), *cast_notices(imported, words)]
