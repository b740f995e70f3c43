"""Turns the events that all games share into sentences and explanations."""

from collections.abc import Iterator, Sequence

from ledger.engine.entry import Entry
from ledger.games.common.formula_rolls import DiceCounted, DiceRead, DiceSized, Worked
from ledger.history.difference import AMENDMENT
from ledger.model.clock import OrderSet, SceneStarted, SessionStarted, StoryCut, Summarised
from ledger.model.dice import imports_of
from ledger.model.events import (
    BroughtOn,
    Event,
    HouseRuleSet,
    Introduced,
    KeyDoubted,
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
    Summed,
    Unmasked,
    Withdrawn,
)
from ledger.model.losses import HiddenInDoubt, Salvaged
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
from ledger.model.state import Change
from projections.games.common.card_sentences import (
    card_sentence,
    comes_or_goes,
    house_rule_working,
    opens_a_game,
)
from projections.games.common.definitions import defines, definition_sentence
from projections.games.common.formula_rolls import dice_shown, reading_lines, worths_of
from projections.games.common.imported_rolls import provenance
from projections.games.common.losses import salvage_sentences
from projections.games.common.pool_sentences import pool_sentence
from projections.games.common.status_sentences import status_sentence
from projections.games.common.verdicts import verdict_sentence
from projections.language.blocks import Line, Table
from projections.language.catalogue import faces_shown, figure, scoped, valued
from projections.language.phraser import Phraser
from projections.language.spelling import key_spelling, respelt
from projections.language.teller import Teller, itemised, missing_scores, order_line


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
            case PoolMoved() | StatusChange() if comes_or_goes(event.subject, entry, phraser):
                return ""
            case PoolMoved():
                return pool_sentence(event, entry, phraser)
            case StatusChange():
                return status_sentence(event, entry, phraser)
            case Noted():
                amends = any(isinstance(other, Replaced | Inserted) for other in entry.events)
                return phraser.say(event, "quoted") if amends else event.text
            case Overridden() if phraser.words.has(f"{scoped('rule', event.rule)}.name"):
                return phraser.say(event, "named", name=phraser.rule_name(event.rule))
            case Introduced() | Withdrawn() | Retired() | SheetChanged():
                return card_sentence(event, entry, phraser)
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
            case HouseRuleSet() if not opens_a_game(entry):
                yield Line(house_rule_working(event, entry, phraser))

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


def _untold_line(entry: Entry) -> str:
    """Return an amendment's new line if it has no event to tell but its difference.

    Only the GM has the line.
    """
    if not all(isinstance(event, Remark | Change) for event in entry.events):
        return ""
    return getattr(entry.command, "text", "")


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
