"""Resolves a group of characters typed in place of one name: `A,B`, `all`, or the name shared by
numbered NPCs.
"""

from collections import Counter
from contextlib import suppress

from ledger.engine.registry import game_named
from ledger.model.clock import is_present
from ledger.model.names import plain
from ledger.model.refusals import Refused
from ledger.model.state import SQUAD, State, Subject

EVERYONE = ("all", "tous", "toutes")


def members(typed: str, state: State, game: str) -> list[Subject]:
    """Return the characters that a name or a group means, for a command of `game`.

    A character's own name comes first.
    """
    wanted = plain(typed)
    if who := state.named(wanted):
        return [who]
    cast = list(state.in_play("character"))
    if wanted in EVERYONE:
        if namesakes := [who.name for who in cast if plain(who.name).startswith(wanted)]:
            raise Refused("name.ambiguous", "all", name=typed, namesakes=namesakes)
        everyone = [who for who in cast if _is_one_of_all(who, game)]
        if not everyone:
            raise Refused("name.unknown", "nobody", name=typed)
        return everyone
    squads = (wanted, wanted.removesuffix("s"))
    if squad := [who for who in cast if (name := who.marked(SQUAD)) and plain(name) in squads]:
        return squad
    if len(parts := list(filter(None, map(str.strip, typed.split(","))))) < 2:
        return [state.find(typed)]
    if any("," in plain(name) for who in cast for name in who.names()):
        with suppress(Refused):
            return [state.find(typed)]
    named = {part: members(part, state, game) for part in dict.fromkeys(parts)}
    groups = [named[part] for part in parts]
    alone = Counter(group[0].id for group in groups if len(group) == 1)
    if twice := [key for key, count in alone.items() if count > 1]:
        raise Refused("name.same", name=state.subjects[twice[0]].name)
    return list({who.id: who for group in groups for who in group}.values())


def _is_one_of_all(who: Subject, game: str) -> bool:
    """Return whether `all` includes a character: a PC of the game who is present and alive."""
    out = any(status in who.statuses for status in game_named(who.card.system).out_of_groups)
    return not (who.card.npc or out) and is_present(who) and game in ("table", who.card.system)
