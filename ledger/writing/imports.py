"""Writes a log's new rolls into a campaign, as one entry."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ledger.engine.entry import Entry
from ledger.engine.values import LABEL, TEXT
from ledger.games.common.imports import Import
from ledger.model.dice import TypedOnly
from ledger.model.rolls import RollImported
from ledger.notation.tokens import join, tidy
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


@dataclass
class LogImport:
    log: ChatLog
    name: str = ""
    why: str | None = None
    by: str | None = None
    secret: bool = False

    def fill(self, batch: Batch) -> Imported:
        asked = {"why": (self.why, TEXT), "by": (self.by, LABEL)}
        said: dict[str, Any] = {
            option: kind.read(tidy(text), batch.scope)
            for option, (text, kind) in asked.items()
            if text is not None
        }
        line = join(["import", self.name])
        command = Import(rolls=tuple(self.log.rolls), line=line, secret=self.secret, **said)
        news = command.resolved(batch.scope)
        return Imported(self.log, batch.enter(news, TypedOnly()) if news.rolls else None)
