"""Finds the fights of a scene, and sums each up in one sentence: who, how long, and who fell."""

from collections.abc import Iterator, Sequence

from ledger.engine.entry import Entry
from ledger.engine.registry import game_named
from ledger.games.common.own_pools import is_status_of
from ledger.model.clock import CombatStarted, Ended, RoundStarted
from ledger.model.events import StatusChange, StatusSet
from projections.language.narrator import Narrator
from projections.language.teller import teller_named
from projections.tale.prose import is_bookkeeping


def fights_in(entries: Sequence[Entry], narrator: Narrator) -> Iterator[tuple[list[Entry], str]]:
    """Yield the entries of each fight of a scene, with the sentence that sums it up.

    A game of exchanges needs no combat. Several exchanges are a fight if someone falls in them.
    """
    combats: list[list[Entry]] = []
    outside: list[Entry] = []
    current = outside
    for entry in entries:
        if entry.all(CombatStarted):
            combats.append(current := [])
        current.append(entry)
        if Ended(span="combat") in entry.events and not entry.all(CombatStarted):
            current = outside
    for combat in combats:
        rounds = 1 + sum(len(entry.all(RoundStarted)) for entry in combat[1:])
        while combat[1:] and _is_aftermath(combat[-1]):
            combat.pop()
        if said := _summed_up(combat, "rounds", rounds, narrator):
            yield combat, said
    answers = [entry for entry in outside if entry.verb in teller_named(entry.header.game).answers]
    steps = {n for entry in answers for n in teller_named(entry.header.game).follows(entry)}
    exchanges = [entry for entry in outside if entry.number in steps or entry in answers]
    count = len(exchanges) - len(answers)
    if count > 1 and any(_falls(c, narrator) for entry in exchanges for c in entry.all(StatusSet)):
        yield exchanges, _summed_up(exchanges, "exchanges", count, narrator)


def _is_aftermath(entry: Entry) -> bool:
    """Return whether an entry at the end of a combat is no part of it, as a closing note is not."""
    return entry.verb == "note" or is_bookkeeping(entry) or bool(entry.all(Ended))


def _summed_up(entries: list[Entry], unit: str, count: int, narrator: Narrator) -> str:
    then, words = narrator.as_of(entries[0]), narrator.words
    played = [entry for entry in entries if entry.verb != "secret" and not entry.all(Ended)]
    keys = dict.fromkeys(key for e in played for event in e.events for key in event.subjects())
    cards = {key: card for key in keys if (card := then.card(key)) and card.kind == "character"}
    pcs = [then.name(key) for key, card in cards.items() if not card.npc]
    npcs = [then.name(key) for key, card in cards.items() if card.npc]
    if len(cards) < 2:
        return ""
    facts = {"names": pcs or npcs, "number": len(pcs or npcs), "foes": npcs}
    length = words(f"tale.fight.{unit}", count=count)
    sides = "sides" if pcs and npcs else "melee"
    clauses = [words.sentence(f"tale.fight.{sides}", length=length, **facts)]
    changes = [change for entry in played for change in entry.all(StatusChange)]
    fallen = {c.subject: None for c in changes if isinstance(c, StatusSet) and _falls(c, narrator)}
    if names := [then.name(key) for key in fallen]:
        clauses.append(words("tale.fight.fall", names=names, number=len(names)))
    left_with: dict[str, list[str]] = {}
    for change in {(c.subject, c.status): c for c in changes}.values():
        if isinstance(change, StatusSet) and _is_the_gms_own(change, narrator):
            left_with.setdefault(change.status, []).append(then.name(change.subject))
    for status, names in left_with.items():
        clauses.append(words("tale.fight.left", names=names, number=len(names), status=status))
    return words("word.semicolon").join(clauses) + "."


def _falls(change: StatusSet, narrator: Narrator) -> bool:
    teller = teller_named(narrator.system(change.subject))
    return change.status in (*teller.grave, *teller.implied)


def _is_the_gms_own(change: StatusSet, narrator: Narrator) -> bool:
    system = narrator.system(change.subject)
    return bool(system) and not is_status_of(game_named(system), change.status)
