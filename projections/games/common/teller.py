"""Tells the events that every game shares."""

from collections.abc import Iterator

from ledger.engine.entry import Entry
from ledger.history.difference import AMENDMENT
from ledger.model.clock import OrderSet, SceneStarted, SessionStarted
from ledger.model.events import (
    Event,
    Gained,
    HouseRuleSet,
    Introduced,
    Lost,
    Masked,
    PoolMoved,
    Renamed,
    Reported,
    Retired,
    Rolled,
    SheetChanged,
    SheetKept,
    StatusChange,
    StatusSet,
    Summed,
    Unmasked,
    Withdrawn,
)
from ledger.model.remarks import Affected, Hidden, Inserted, Remark, Replaced, Voided
from ledger.model.rolls import LogImported, RollImported
from ledger.model.state import Change
from projections.audience.players import WITHHELD
from projections.games.common.imported_rolls import provenance
from projections.language.blocks import Line, Table
from projections.language.catalogue import scoped
from projections.language.narrator import Narrator
from projections.language.spelling import (
    house_rule_meaning,
    house_rule_spelling,
    key_spelling,
    sheet_pair,
)
from projections.language.teller import Teller, itemised, order_line

_BY_HAND = ("pool.correct", AMENDMENT, WITHHELD)


class TableTeller(Teller):
    rules = dict.fromkeys((Voided, Replaced, Inserted), (AMENDMENT,))

    def sentence(self, event: Event, entry: Entry, narrator: Narrator) -> str:
        match event:
            case SheetChanged() if entry.all(SheetKept):
                return ""
            case PoolMoved():
                return _movement(event, narrator)
            case StatusChange():
                return _status(event, narrator)
            case Introduced() | Withdrawn() | Retired() | SheetChanged():
                return _card_or_sheet(event, entry, narrator)
            case Masked() | Unmasked():
                return narrator.say(event)
            case Renamed() if was := narrator.view.card_before(event.subject, entry.number):
                return narrator.say(event, "from", former=was.name)
            case Replaced() | Inserted() if line := _untold_line(entry):
                return narrator.say(event, "quoted", line=line)
            case Hidden():
                hidden = [remark.entry for remark in entry.all(Hidden)]
                return narrator.say(event, entries=hidden, count=len(hidden))
            case SessionStarted() | SceneStarted():
                return _start(event, narrator)
            case OrderSet():
                return narrator.say(event, order=order_line(event.order, narrator.name))
            case Voided():
                voided = [void.entry for void in entry.all(Voided) if void.cause == event.cause]
                return narrator.say(event, event.cause, entries=voided, count=len(voided))
            case Affected():
                affected = [remark.entry for remark in entry.all(Affected)]
                return narrator.say(event, entries=affected, count=len(affected))
            case LogImported():
                return narrator.say(event, count=len(entry.all(RollImported)))
        return narrator.say(event)

    def working(self, event: Event, entry: Entry, narrator: Narrator) -> Iterator[Line | Table]:
        match event:
            case Rolled():
                origin = narrator.words(f"event.origin.{event.origin}", source=event.source)
                slot = scoped("slot", f"{event.rule.partition('.')[0]}.{event.slot}")
                rule = (
                    narrator.words(slot)
                    if narrator.words.has(slot)
                    else narrator.rule_name(event.rule)
                )
                count = len(event.faces)
                yield Line(narrator.say(event, "working", count=count, origin=origin, rule=rule))
                # A roll that several characters shared is cited once, after the last of them.
                sharing = [each for each in entry.all(Rolled) if each.source == event.source]
                if event.source is not None and event is sharing[-1]:
                    yield from provenance(event.source, narrator)
            case Summed():
                yield Line(narrator.words(scoped("sum", event.rule), **narrator.facts(event)))
                yield itemised(event.terms, narrator)
            case Reported():
                yield Line(narrator.say(event, "working"))
            case OrderSet(totals=()):
                yield Line(narrator.say(event, "fixed"))
            case OrderSet():
                ranks = (order_line([rank], narrator.name) for rank in event.order)
                totals = [
                    f"{rank} {total}" for rank, total in zip(ranks, event.totals, strict=True)
                ]
                yield Line(narrator.say(event, "working", totals=totals))
            case HouseRuleSet() if not _opens_a_game(entry):
                yield Line(_house_rule(event, entry, narrator))


def _opens_a_game(entry: Entry) -> bool:
    """Then its house rules are only the defaults, put on record."""
    return entry.verb in ("init", "character add")


def _house_rule(change: HouseRuleSet, entry: Entry, narrator: Narrator) -> str:
    was = narrator.view.state(entry.number - 1).table.sheet.get(change.key)
    key, before = house_rule_spelling(change.key, was, narrator.words)
    meaning = house_rule_meaning(change.key, narrator.words)
    return narrator.say(change, "working", key=key, before=before, meaning=meaning)


def _movement(move: PoolMoved, narrator: Narrator) -> str:
    excess = move.excess if isinstance(move, Gained | Lost) else 0
    way = "up" if isinstance(move, Gained) or move.change > 0 else "down"
    key = f"{scoped('move', move.rule)}_{way}"
    said = ""
    emptied = () if move.after else (f"{key}_emptied",)
    for exact in (*emptied, f"{key}_{move.pool}", key):
        if narrator.words.has(exact):
            pool = narrator.pool(move.subject, move.pool)
            amounts = {"amount": abs(move.change) + excess, "moved": abs(move.change)}
            said = narrator.words(exact, **narrator.facts(move) | amounts | {"pool": pool})
            break
    if excess and isinstance(move, Gained):
        return f"{said} {narrator.say(move, 'excess')}".strip()
    return said


def _status(change: StatusChange, narrator: Narrator) -> str:
    way = "set" if isinstance(change, StatusSet) else "lifted"
    if change.rule in _BY_HAND:
        return narrator.say(change, status=narrator.status(change.subject, change.status))
    family, _, name = change.status.partition(":")
    games = [narrator.system(change.subject), change.rule.partition(".")[0]]
    ways = ("lapsed", way) if change.rule == "clock.lapse" else (way,)
    keys = (f"{game}.{way}.{family}" for game in games if game for way in ways)
    facts = {"subject": narrator.name(change.subject), "name": name}
    return next((narrator.words(key, **facts) for key in keys if narrator.words.has(key)), "")


def _card_or_sheet(
    event: Introduced | Withdrawn | Retired | SheetChanged, entry: Entry, narrator: Narrator
) -> str:
    card = narrator.card(event.subject)
    if isinstance(event, Introduced):
        if event.subject != entry.number:
            return _restated(event, entry, narrator)
        return narrator.say(event, "npc" if event.npc else event.kind)
    if isinstance(event, HouseRuleSet):
        if _opens_a_game(entry):
            return ""
        key, value = house_rule_spelling(event.key, event.after, narrator.words)
        return narrator.say(event, key=key, after=value)
    if not isinstance(event, SheetChanged):
        return narrator.say(event, "context" if card and card.kind == "context" else "")
    if not card or card.kind == "context" or event.subject == entry.number:
        return ""
    changes = [
        sheet_pair(change.key, change.after, card.system, narrator.words)
        if change.after is not None
        else narrator.words(
            "event.removed", key=key_spelling(change.key, card.system, narrator.words)
        )
        for change in entry.all(SheetChanged)
        if change.subject == event.subject
    ]
    return narrator.say(event, changes=changes)


def _untold_line(entry: Entry) -> str:
    """For the GM, an amendment's line if it left nothing to tell but its difference."""
    if not all(isinstance(event, Remark | Change) for event in entry.events):
        return ""
    return getattr(entry.command, "text", "")


def _restated(card: Introduced, entry: Entry, narrator: Narrator) -> str:
    """An amendment gives the whole card again: say what differs."""
    was = narrator.view.card_before(card.subject, entry.number)
    if was is None or card.kind != "character":
        return narrator.say(card, "restated")
    differences = {
        "renamed": card.name != was.name,
        "gone" if card.retired else "back": card.retired != was.retired,
        "now-npc" if card.npc else "now-pc": card.npc != was.npc,
        "system": card.system != was.system,
    }
    cases = [case for case, differs in differences.items() if differs] or ["restated"]
    return " ".join(narrator.say(card, case, former=was.name) for case in cases)


def _start(event: SessionStarted | SceneStarted, narrator: Narrator) -> str:
    said = [narrator.say(event, "titled" if event.title else "")]
    if isinstance(event, SessionStarted) and event.date:
        said.append(narrator.say(event, "dated", date=narrator.words.date(event.date)))
    if isinstance(event, SceneStarted) and event.absent:
        said.append(
            narrator.say(event, "absent", absent=[narrator.name(key) for key in event.absent])
        )
    return " ".join(said)


TELLER = TableTeller()
