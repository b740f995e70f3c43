"""Tells the events that every game shares."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ledger.difference import AMENDMENT
from ledger.entries import Entry
from ledger.events import (
    Event,
    Gained,
    HouseRuleSet,
    Introduced,
    Lost,
    PoolMoved,
    Renamed,
    Reported,
    Retired,
    Rolled,
    SheetChanged,
    StatusChange,
    StatusSet,
    Summed,
    Withdrawn,
)
from ledger.evidence import RollImported
from ledger.margins import Affected, Hidden, Inserted, Remark, Replaced, Voided
from ledger.rules import GAMES
from ledger.rules.table.imports import LogImported
from ledger.rules.table.spans import OrderSet, SceneStarted, SessionStarted
from ledger.state import Change
from projections.audience import WITHHELD
from projections.blocks import Line, Table
from projections.games.teller import Teller, itemised, order_line
from projections.pages.rolls import provenance
from projections.sheets import house_rule_spelling, key_spelling, sheet_pair
from projections.wording import scoped

if TYPE_CHECKING:
    from projections.voice import Voice

_BY_HAND = ("pool.correct", AMENDMENT, WITHHELD)


class TableTeller(Teller):
    rules = dict.fromkeys((Voided, Replaced, Inserted), (AMENDMENT,))

    def sentence(self, event: Event, entry: Entry, voice: "Voice") -> str:
        match event:
            case PoolMoved():
                return _movement(event, voice)
            case StatusChange():
                return _status(event, voice)
            case Introduced() | Withdrawn() | Retired() | SheetChanged():
                return _card_or_sheet(event, entry, voice)
            case Renamed() if was := voice.view.card_before(event.subject, entry.number):
                return voice.say(event, "from", former=was.name)
            case Replaced() | Inserted() if line := _untold_line(entry):
                return voice.say(event, "quoted", line=line)
            case Hidden():
                hidden = [remark.entry for remark in entry.all(Hidden)]
                return voice.say(event, entries=hidden, count=len(hidden))
            case SessionStarted() | SceneStarted():
                return _start(event, voice)
            case OrderSet():
                return voice.say(event, order=order_line(event.order, voice.name))
            case Voided():
                voided = [void.entry for void in entry.all(Voided) if void.cause == event.cause]
                return voice.say(event, event.cause, entries=voided, count=len(voided))
            case Affected():
                affected = [remark.entry for remark in entry.all(Affected)]
                return voice.say(event, entries=affected, count=len(affected))
            case LogImported():
                return voice.say(event, count=len(entry.all(RollImported)))
        return voice.say(event)

    def working(self, event: Event, entry: Entry, voice: "Voice") -> Iterator[Line | Table]:
        match event:
            case Rolled():
                origin = voice.words(f"event.origin.{event.origin}", source=event.source)
                slot = scoped("slot", f"{event.rule.partition('.')[0]}.{event.slot}")
                rule = voice.words(slot) if voice.words.has(slot) else voice.rule_name(event.rule)
                count = len(event.faces)
                yield Line(voice.say(event, "working", count=count, origin=origin, rule=rule))
                # A roll that several characters shared is cited once, after the last of them.
                sharing = [each for each in entry.all(Rolled) if each.source == event.source]
                if event.source is not None and event is sharing[-1]:
                    yield from provenance(event.source, voice)
            case Summed():
                yield Line(voice.words(scoped("sum", event.rule), **voice.facts(event)))
                yield itemised(event.terms, voice)
            case Reported():
                yield Line(voice.say(event, "working"))
            case OrderSet(totals=()):
                yield Line(voice.say(event, "fixed"))
            case OrderSet():
                ranks = (order_line([rank], voice.name) for rank in event.order)
                totals = [
                    f"{rank} {total}" for rank, total in zip(ranks, event.totals, strict=True)
                ]
                yield Line(voice.say(event, "working", totals=totals))
            case HouseRuleSet() if entry.number > 1:
                yield Line(_house_rule(event, entry, voice))


def _house_rule(change: HouseRuleSet, entry: Entry, voice: "Voice") -> str:
    was = voice.view.state(entry.number - 1).table.sheet.get(change.key)
    key, before = house_rule_spelling(change.key, was, voice.words)
    meanings = (f"{game}.house.{change.key}" for game in GAMES)
    meaning = voice.words(next(filter(voice.words.has, meanings)))
    return voice.say(change, "working", key=key, before=before, meaning=meaning)


def _movement(move: PoolMoved, voice: "Voice") -> str:
    excess = move.excess if isinstance(move, Gained | Lost) else 0
    way = "up" if isinstance(move, Gained) or move.change > 0 else "down"
    key = f"{scoped('move', move.rule)}_{way}"
    said = ""
    emptied = () if move.after else (f"{key}_emptied",)
    for exact in (*emptied, f"{key}_{move.pool}", key):
        if voice.words.has(exact):
            pool = voice.pool(move.subject, move.pool)
            amounts = {"amount": abs(move.change) + excess, "moved": abs(move.change)}
            said = voice.words(exact, **voice.facts(move) | amounts | {"pool": pool})
            break
    if excess and isinstance(move, Gained):
        return f"{said} {voice.say(move, 'excess')}".strip()
    return said


def _status(change: StatusChange, voice: "Voice") -> str:
    way = "set" if isinstance(change, StatusSet) else "lifted"
    if change.rule in _BY_HAND:
        return voice.say(change, status=voice.status(change.subject, change.status))
    family, _, name = change.status.partition(":")
    games = [voice.system(change.subject), change.rule.partition(".")[0]]
    ways = ("lapsed", way) if change.rule == "clock.lapse" else (way,)
    keys = (f"{game}.{way}.{family}" for game in games if game for way in ways)
    facts = {"subject": voice.name(change.subject), "name": name}
    return next((voice.words(key, **facts) for key in keys if voice.words.has(key)), "")


def _card_or_sheet(
    event: Introduced | Withdrawn | Retired | SheetChanged, entry: Entry, voice: "Voice"
) -> str:
    card = voice.view.cards.get(event.subject)
    if isinstance(event, Introduced):
        if event.subject != entry.number:
            return _restated(event, entry, voice)
        return voice.say(event, "npc" if event.npc else event.kind)
    if isinstance(event, HouseRuleSet):
        key, value = house_rule_spelling(event.key, event.after, voice.words)
        return voice.say(event, key=key, after=value) if entry.number > 1 else ""
    if not isinstance(event, SheetChanged):
        return voice.say(event, "context" if card and card.kind == "context" else "")
    if not card or card.kind == "context" or event.subject == entry.number:
        return ""
    changes = [
        sheet_pair(change.key, change.after, card.system, voice.words)
        if change.after is not None
        else voice.words("event.removed", key=key_spelling(change.key, card.system, voice.words))
        for change in entry.all(SheetChanged)
        if change.subject == event.subject
    ]
    return voice.say(event, changes=changes)


def _untold_line(entry: Entry) -> str:
    """For the GM, an amendment's line if it left nothing to tell but its difference."""
    if not all(isinstance(event, Remark | Change) for event in entry.events):
        return ""
    return getattr(entry.command, "text", "")


def _restated(card: Introduced, entry: Entry, voice: "Voice") -> str:
    """An amendment gives the whole card again: say what differs."""
    was = voice.view.card_before(card.subject, entry.number)
    if was is None or card.kind != "character":
        return voice.say(card, "restated")
    differences = {
        "renamed": card.name != was.name,
        "gone" if card.retired else "back": card.retired != was.retired,
        "now-npc" if card.npc else "now-pc": card.npc != was.npc,
        "system": card.system != was.system,
    }
    cases = [case for case, differs in differences.items() if differs] or ["restated"]
    return " ".join(voice.say(card, case, former=was.name) for case in cases)


def _start(event: SessionStarted | SceneStarted, voice: "Voice") -> str:
    said = [voice.say(event, "titled" if event.title else "")]
    if isinstance(event, SessionStarted) and event.date:
        said.append(voice.say(event, "dated", date=voice.words.date(event.date)))
    if isinstance(event, SceneStarted) and event.absent:
        said.append(voice.say(event, "absent", absent=[voice.name(key) for key in event.absent]))
    return " ".join(said)


TELLER = TableTeller()
