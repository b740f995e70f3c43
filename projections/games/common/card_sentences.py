"""The sentences for an arrival or a departure, a change to a sheet, and a house rule."""

from ledger.engine.entry import Entry
from ledger.model.events import HouseRuleSet, Introduced, Retired, SheetChanged, SheetWas, Withdrawn
from ledger.model.state import Score
from projections.language.catalogue import Words
from projections.language.phraser import Phraser
from projections.language.sheet_wording import key_text, pair_text, value_text
from projections.language.spelling import house_rule_meaning, house_rule_spelling


def card_sentence(
    event: Introduced | Withdrawn | Retired | SheetChanged, entry: Entry, phraser: Phraser
) -> str:
    """Return what is said of an arrival, a departure or a change to a sheet, which may be `""`."""
    card = phraser.card(event.subject)
    if isinstance(event, Introduced):
        if event.subject != entry.number:
            return _restated(event, entry, phraser)
        return phraser.say(event, "npc" if event.npc else event.kind)
    if isinstance(event, HouseRuleSet):
        if opens_a_game(entry):
            return ""
        key, value = house_rule_spelling(event.key, event.after, phraser.words)
        return phraser.say(event, key=key, after=value)
    if not isinstance(event, SheetChanged):
        return phraser.say(event, "context" if card and card.kind == "context" else "")
    if not card or card.kind == "context" or comes_or_goes(event.subject, entry, phraser):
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


def comes_or_goes(key: int, entry: Entry, phraser: Phraser) -> bool:
    """Return whether the entry adds or removes this subject.

    Its pools, statuses and sheet then come or go with it, and are not told as changes.
    """
    gone = (withdrawn.subject for withdrawn in entry.all(Withdrawn))
    return key == entry.number or key in phraser.newcomers(entry) or key in gone


def opens_a_game(entry: Entry) -> bool:
    """Return whether the entry may bring a game in, and so record its default house rules."""
    return entry.verb in ("init", "character add")


def house_rule_working(change: HouseRuleSet, entry: Entry, phraser: Phraser) -> str:
    """Return the line of `explain` that says what a house rule was before, and what it does."""
    was = phraser.view.state(entry.number - 1).table.sheet.get(change.key)
    key, before = house_rule_spelling(change.key, was, phraser.words)
    meaning = house_rule_meaning(change.key, phraser.words)
    return phraser.say(change, "working", key=key, before=before, meaning=meaning)
