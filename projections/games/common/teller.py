"""Turns the events that all games share into sentences and explanations."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledger.engine.entry import Entry
from ledger.engine.registry import game_named
from ledger.games.common.formula_rolls import DiceCounted, DiceRead, DiceSized, Worked
from ledger.games.common.own_pools import is_status_of
from ledger.history.difference import AMENDMENT
from ledger.model.clock import OrderSet, SceneStarted, SessionStarted, StoryCut, Summarised
from ledger.model.dice import imports_of
from ledger.model.events import (
    BroughtOn,
    Event,
    FellShort,
    Gained,
    HouseRuleSet,
    Introduced,
    KeyDoubted,
    Lost,
    Masked,
    Noted,
    Overridden,
    PoolMoved,
    Renamed,
    Reported,
    Retired,
    Rolled,
    SheetChanged,
    SheetKept,
    SheetWas,
    SideChanged,
    StatusChange,
    StatusSet,
    Summed,
    Unmasked,
    Withdrawn,
)
from ledger.model.losses import INFERRED, HiddenInDoubt, Salvaged
from ledger.model.own_pools import HELD
from ledger.model.remarks import (
    Affected,
    Concealing,
    DisputeOpened,
    DisputeSettled,
    Hidden,
    Inserted,
    Remark,
    Replaced,
    Starred,
    Voided,
)
from ledger.model.rolls import LogImported, RollImported
from ledger.model.state import Change, Score
from projections.audience.redaction import WITHHELD
from projections.games.common.definitions import defines, definition_sentence
from projections.games.common.formula_rolls import dice_shown, reading_lines, worths_of
from projections.games.common.imported_rolls import provenance
from projections.games.common.losses import salvage_sentences
from projections.games.common.pool_sentences import pool_sentence
from projections.games.common.verdicts import verdict_sentence
from projections.language.blocks import Line, Table
from projections.language.catalogue import Words, faces_shown, figure, scoped, valued
from projections.language.phraser import Phraser
from projections.language.sheet_wording import key_text, pair_text, value_text
from projections.language.spelling import (
    house_rule_meaning,
    house_rule_spelling,
    key_spelling,
    respelt,
)
from projections.language.teller import Teller, itemised, missing_scores, order_line, teller_named

_BY_HAND = ("pool.correct", AMENDMENT, WITHHELD, HELD, "status.own", INFERRED)


class TableTeller(Teller):
    """Describes to users the events that all games share: changes to pools, sheets and scenes."""

    rules = dict.fromkeys((Voided, Replaced, Inserted), (AMENDMENT,))

    def sentence(self, event: Event, entry: Entry, phraser: Phraser) -> str:
        if card := defines(event, phraser):
            return definition_sentence(vars(event)["subject"], card, entry, phraser)
        match event:
            case BroughtOn():
                brought = [each.subject for each in entry.all(BroughtOn)]
                return phraser.say_of_all("event.brought-on", brought, event.subject)
            case SheetChanged() if any(isinstance(e, SheetKept | BroughtOn) for e in entry.events):
                return ""
            case PoolMoved() | StatusChange() if _comes_or_goes(event.subject, entry, phraser):
                return ""
            case PoolMoved():
                return pool_sentence(event, entry, phraser) or _movement(event, entry, phraser)
            case StatusChange():
                return _status(event, entry, phraser)
            case Noted():
                amends = any(isinstance(other, Replaced | Inserted) for other in entry.events)
                return phraser.say(event, "quoted") if amends else event.text
            case Overridden() if phraser.words.has(f"{scoped('rule', event.rule)}.name"):
                return phraser.say(event, "named", name=phraser.rule_name(event.rule))
            case Introduced() | Withdrawn() | Retired() | SheetChanged():
                return _card_or_sheet(event, entry, phraser)
            case SideChanged():
                return phraser.say(event, "npc" if event.npc else "pc")
            case SheetWas(signed=True):
                key = key_spelling(event.key, phraser.system(event.subject), phraser.words)
                after = next(c.after for c in entry.all(SheetChanged) if c.key == event.key)
                return phraser.say(event, "signed", key=key, after=after)
            case KeyDoubted():
                return phraser.say(event, near=respelt(event.near, "key", phraser.words))
            case Masked() | Unmasked():
                return phraser.say(event)
            case Renamed() if was := phraser.view.card_before(event.subject, entry.number):
                return phraser.say(event, "from", former=was.name)
            case Replaced() | Inserted() if line := _untold_line(entry):
                return phraser.say(event, "quoted", line=line)
            case DisputeOpened() if entry.header.by:
                return phraser.say(event, "named", name=entry.header.by)
            case DisputeSettled():
                return verdict_sentence(event, entry, phraser)
            case Salvaged():
                return " ".join([phraser.say(event), *salvage_sentences(event, phraser.words)])
            case Hidden() if isinstance(entry.events[0], HiddenInDoubt):
                return ""  # there may be thousands, and that event counts them
            case Concealing():
                hidden = [remark.entry for remark in entry.all(type(event))]
                return phraser.say(event, entries=hidden, count=len(hidden))
            case SessionStarted() | SceneStarted():
                return _start(event, phraser)
            case StoryCut(back_to=int(heading)):
                rank = phraser.view.record.remarks.rank(entry.number)
                title = phraser.view.outline.title_of(heading, rank)
                return phraser.say(event, "back-to" if title else "back", title=title)
            case StoryCut():
                return phraser.say(event, "titled" if event.title else "")
            case Summed(rule="pool.formula"):
                dice, added = dice_shown(entry, event.subject), phraser.addition(event.terms)
                return phraser.say(event, "dice" if dice else "formula", dice=dice, sum=added)
            case Summed() | DiceCounted() | DiceSized() | Worked():
                return missing_scores(event.subject, event.terms, phraser)
            case OrderSet():
                return phraser.say(event, order=order_line(event.order, phraser.name))
            case Voided():
                voided = [void.entry for void in entry.all(Voided) if void.cause == event.cause]
                return phraser.say(event, event.cause, entries=voided, count=len(voided))
            case Affected():
                affected = [remark.entry for remark in entry.all(Affected)]
                return phraser.say(event, entries=affected, count=len(affected))
            case Starred():
                return phraser.say(event, "" if event.starred else "off")
            case Summarised():
                number = entry.session if event.session is None else event.session
                return phraser.say(event, number=number)
            case LogImported():
                return phraser.say(event, count=len(entry.all(RollImported)))
        return phraser.say(event)

    def working(self, event: Event, entry: Entry, phraser: Phraser) -> Iterator[Line | Table]:
        match event:
            case Rolled():
                yield from _dice_working(event, entry, phraser)
            case Summed():
                facts = phraser.facts(event)
                yield Line(phraser.words.sentence(scoped("sum", event.rule), **facts))
                yield itemised(event.terms, phraser)
            case DiceCounted() | DiceSized():
                yield Line(phraser.say(event, "working"))
                yield itemised(event.terms, phraser)
            case DiceRead():
                yield from reading_lines(event, phraser)
            case Reported():
                yield Line(phraser.say(event, "working"))
            case OrderSet(totals=()):
                yield Line(phraser.say(event, "fixed"))
            case OrderSet():
                ranks = (order_line([rank], phraser.name) for rank in event.order)
                totals = [
                    valued(rank, figure(total))
                    for rank, total in zip(ranks, event.totals, strict=True)
                ]
                yield Line(phraser.say(event, "working", totals=totals))
            case HouseRuleSet() if not _opens_a_game(entry):
                yield Line(_house_rule(event, entry, phraser))

    def worths(self, rolled: Rolled, entry: Entry) -> Sequence[str]:
        return worths_of(rolled, entry)


def _dice_working(rolled: Rolled, entry: Entry, phraser: Phraser) -> Iterator[Line]:
    """Yield the line that gives a roll's faces and origin, then the imported rolls that it used."""
    words, imports = phraser.words, imports_of(rolled)
    origin = words(f"event.origin.{rolled.origin}", source=", @".join(map(str, imports)))
    slot = scoped("slot", f"{rolled.rule.partition('.')[0]}.{rolled.slot}")
    rule = words(slot) if words.has(slot) else phraser.rule_name(rolled.rule)
    faces = faces_shown(rolled.faces, rolled.sides)
    facts = {"count": len(faces), "origin": origin, "rule": rule, "faces": faces}
    yield Line(phraser.say(rolled, "working", **facts))
    # A roll that several characters shared is cited once, after the last of them.
    for roll in imports:
        sharing = [each for each in entry.all(Rolled) if roll in imports_of(each)]
        if rolled is sharing[-1]:
            yield from provenance(roll, phraser)


def _comes_or_goes(key: int, entry: Entry, phraser: Phraser) -> bool:
    """Return whether the entry adds or removes this subject.

    Its pools, statuses and sheet then come or go with it, and are not told as changes.
    """
    gone = (withdrawn.subject for withdrawn in entry.all(Withdrawn))
    return key == entry.number or key in phraser.newcomers(entry) or key in gone


def _opens_a_game(entry: Entry) -> bool:
    """Return whether the entry may bring a game in, and so record its default house rules."""
    return entry.verb in ("init", "character add")


def _house_rule(change: HouseRuleSet, entry: Entry, phraser: Phraser) -> str:
    was = phraser.view.state(entry.number - 1).table.sheet.get(change.key)
    key, before = house_rule_spelling(change.key, was, phraser.words)
    meaning = house_rule_meaning(change.key, phraser.words)
    return phraser.say(change, "working", key=key, before=before, meaning=meaning)


def _movement(move: PoolMoved, entry: Entry, phraser: Phraser) -> str:
    excess = move.excess if isinstance(move, Gained | Lost) else 0
    unpaid = _unpaid(move, entry)
    facts = phraser.facts(move) | {
        "pool": phraser.pool(move.subject, move.pool),
        "amount": abs(move.change) + excess + unpaid,
        "moved": abs(move.change),
    }
    said = []
    if key := next(filter(phraser.words.has, _movement_keys(move, unpaid, phraser)), ""):
        alike = [
            other.subject
            for other in entry.all(PoolMoved)
            if (other.rule, other.pool, other.change) == (move.rule, move.pool, move.change)
        ]
        said.append(phraser.say_of_all(key, alike, move.subject, **facts))
    if excess and isinstance(move, Gained):
        said.append(phraser.say(move, "capped" if move.change else "full", **facts))
    return " ".join(said)


def _unpaid(move: PoolMoved, entry: Entry) -> int:
    """Return the part of a spend that the pool lacked, if it was recorded as played."""
    events = (event for event in entry.events if isinstance(event, PoolMoved | FellShort))
    following = next((then for event, then in pairwise(events) if event is move), None)
    if isinstance(following, FellShort) and following.subject == move.subject:
        return following.missing
    return 0


def _movement_keys(move: PoolMoved, unpaid: int, phraser: Phraser) -> Iterator[str]:
    """Yield the catalogue's possible keys for a change to a pool, the most specific first.

    A game may have its own words for a rule that every game shares.
    """
    way = "up" if isinstance(move, Gained) or move.change > 0 else "down"
    system = phraser.system(move.subject)
    is_own = bool(system) and move.pool not in game_named(system).pools
    for rule in (f"{'own' if is_own else system}.{move.rule}", move.rule):
        key = f"{scoped('move', rule)}_{way}"
        if not (move.change or unpaid):
            yield from (f"{key}_{move.pool}_unmoved", f"{key}_unmoved")
            continue
        if move.change and not move.after:
            yield f"{key}_emptied"
        yield from (f"{key}_{move.pool}", key)


def _status(change: StatusChange, entry: Entry, phraser: Phraser) -> str:
    key = _status_key(change, entry, phraser)
    if not key:
        return ""
    alike = [
        other.subject
        for other in entry.all(type(change))
        if other.status == change.status
        and not _comes_or_goes(other.subject, entry, phraser)
        and _status_key(other, entry, phraser) == key
    ]
    status, name = phraser.status(change.subject, change.status), change.status.partition(":")[2]
    until = change.until if isinstance(change, StatusSet) else ""
    return phraser.say_of_all(key, alike, change.subject, status=status, name=name, until=until)


def _status_key(change: StatusChange, entry: Entry, phraser: Phraser) -> str:
    """Return the catalogue's key for a change of status, or `""` if it needs no sentence."""
    way = "set" if isinstance(change, StatusSet) else "lifted"
    system = phraser.system(change.subject)
    if isinstance(change, StatusSet) and change.until and change.rule == "status.own":
        return "event.status-set_until"
    lapses = change.rule == "clock.lapse" and system
    if change.rule in _BY_HAND or (lapses and not is_status_of(game_named(system), change.status)):
        return f"event.status-{way}"
    graver = change.subject, teller_named(system).implied.get(change.status)
    if any((other.subject, other.status) == graver for other in entry.all(type(change))):
        return ""
    family = change.status.partition(":")[0]
    games = [system, change.rule.partition(".")[0]]
    ways = ("lapsed", way) if change.rule == "clock.lapse" else (way,)
    keys = (f"{game}.{way}.{family}" for game in games if game for way in ways)
    return next(filter(phraser.words.has, keys), "")


def _card_or_sheet(
    event: Introduced | Withdrawn | Retired | SheetChanged, entry: Entry, phraser: Phraser
) -> str:
    card = phraser.card(event.subject)
    if isinstance(event, Introduced):
        if event.subject != entry.number:
            return _restated(event, entry, phraser)
        return phraser.say(event, "npc" if event.npc else event.kind)
    if isinstance(event, HouseRuleSet):
        if _opens_a_game(entry):
            return ""
        key, value = house_rule_spelling(event.key, event.after, phraser.words)
        return phraser.say(event, key=key, after=value)
    if not isinstance(event, SheetChanged):
        return phraser.say(event, "context" if card and card.kind == "context" else "")
    if not card or card.kind == "context" or _comes_or_goes(event.subject, entry, phraser):
        return ""
    former = {was.key: was.before for was in entry.all(SheetWas) if was.subject == event.subject}
    changes = [
        _sheet_change(change, former.get(change.key), card.system, phraser.words)
        for change in entry.all(SheetChanged)
        if change.subject == event.subject
    ]
    return phraser.say(event, changes=changes)


def _sheet_change(change: SheetChanged, before: Score | None, system: str, words: Words) -> str:
    """Word one change to a sheet. Only the GM is given the value `before`."""
    if change.after is None:
        said = words("event.removed", key=key_text(change.key, system, words))
    else:
        said = pair_text(change.key, change.after, system, words)
    if before is None:
        return said
    return words(
        "event.formerly", change=said, before=value_text(change.key, before, system, words)
    )


def _untold_line(entry: Entry) -> str:
    """Return an amendment's new line if it has no event to tell but its difference.

    Only the GM has the line.
    """
    if not all(isinstance(event, Remark | Change) for event in entry.events):
        return ""
    return getattr(entry.command, "text", "")


def _restated(card: Introduced, entry: Entry, phraser: Phraser) -> str:
    """Say what an amendment changed in a card, of which it gives the whole again."""
    was = phraser.view.card_before(card.subject, entry.number)
    if was is None or card.kind != "character":
        return phraser.say(card, "restated")
    differences = {
        "renamed": card.name != was.name,
        "gone" if card.retired else "back": card.retired != was.retired,
        "now-npc" if card.npc else "now-pc": card.npc != was.npc,
        "system": card.system != was.system,
    }
    cases = [case for case, differs in differences.items() if differs] or ["restated"]
    return " ".join(phraser.say(card, case, former=was.name) for case in cases)


def _start(event: SessionStarted | SceneStarted, phraser: Phraser) -> str:
    said = [phraser.say(event, "titled" if event.title else "")]
    if isinstance(event, SessionStarted) and event.date:
        said.append(phraser.say(event, "dated", date=phraser.words.date(event.date)))
    if event.absent:
        said.append(
            phraser.say(event, "absent", absent=[phraser.name(key) for key in event.absent])
        )
    return " ".join(said)


TELLER = TableTeller()
