"""Works out who has acted in the present round of a combat, from what a reader may see."""

from ledger.engine.entry import Entry
from ledger.model.clock import CombatStarted, RoundStarted
from projections.audience.view import View
from projections.language.teller import teller_named
from projections.reports.log import last_entries

_LOOKED_BACK = (20, 200)
"""How many entries are read for the start of the round: a few at first, and at most."""


def acted_this_round(view: View) -> set[int]:
    """Return the ids of the characters who have acted since the round began.

    An entry counts where the story has it, so amending an earlier round changes nothing.
    """
    remarks = view.remarks

    def is_in_force(entry: Entry) -> bool:
        slot = remarks.slot_of(entry.number)
        return slot not in remarks.voided and remarks.versions(slot)[-1] == entry.number

    for count in _LOOKED_BACK:
        recent = list(last_entries(view, is_in_force, count))
        if any(_starts_a_round(e) and remarks.slot_of(e.number) == e.number for e in recent):
            break
    acted: set[int] = set()
    for entry in sorted(recent, key=lambda entry: remarks.rank(remarks.slot_of(entry.number))):
        if _starts_a_round(entry):
            acted.clear()
        acted.update(_actor(entry))
    return acted


def _starts_a_round(entry: Entry) -> bool:
    return bool(entry.all(RoundStarted) or entry.all(CombatStarted))


def _actor(entry: Entry) -> list[int]:
    """Return the character who takes a turn in an entry, or nobody."""
    games = dict.fromkeys(event.topic.partition(".")[0] for event in entry.events)
    for teller in map(teller_named, games):
        for kind in teller.deeds:
            if kind not in teller.out_of_turn and (events := entry.all(kind)):
                return [vars(events[0])["subject"]]
    return []
