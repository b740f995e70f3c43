"""Writes a log's new rolls into a campaign, as one entry."""

from typing import NamedTuple

from ledger.campaign import Campaign
from ledger.engine.entry import Entry
from ledger.games.common.imports import Import
from ledger.model.dice import TypedOnly
from ledger.model.rolls import RollImported
from ledger.vtt.chat import ChatLog
from ledger.writing.batch import Batch


class Imported(NamedTuple):
    log: ChatLog
    entry: Entry | None
    """`None` if every roll was known, and so nothing was written."""

    @property
    def new(self) -> list[RollImported]:
        return self.entry.all(RollImported) if self.entry else []

    @property
    def known(self) -> int:
        return len(self.log.rolls) - len(self.new)


def import_rolls(
    campaign: Campaign,
    log: ChatLog,
    *,
    line: str = "",
    why: str = "",
    by: str = "",
    secret: bool = False,
) -> Imported:
    command = Import(rolls=tuple(log.rolls), line=line, why=why, by=by, secret=secret)

    def enter(batch: Batch) -> Entry | None:
        news = command.resolved(batch.scope)
        return batch.enter(news, TypedOnly()) if news.rolls else None

    return Imported(log, campaign.write(enter))
