"""A new character's sheet in a form: the boxes that it likely needs, and what is typed freely."""

import re
from collections.abc import Iterator

from ledger.model.names import plain
from ledger.model.own_pools import own_pools
from ledger.model.state import State
from ledger.notation.tokens import split
from projections.language.catalogue import Words
from projections.language.spelling import key_spelling
from projections.language.teller import teller_named

_MOST_BOXES = 18
_NUMBER = re.compile(r"[-+−]?[0-9/]+")


def example_of(system: str, words: Words) -> list[str]:
    return words(f"{system}.first-character").split()[3:]


def likely_keys(system: str, npc: bool, state: State, words: Words) -> list[str]:
    """What the GM's own rules ask for, or else the game's example; then what the last one had."""
    keys = [pool.max for pool in own_pools(state) if isinstance(pool.max, str)]
    keys += teller_named(system).scores_asked(state, example_of(system, words))
    peers = [w for w in state.in_play("character") if (w.card.system, w.card.npc) == (system, npc)]
    keys += [
        key_spelling(key, system, words)
        for who in peers[-1:]
        for key in sorted(who.sheet)
        if key.startswith("score:")
    ]
    return list({plain(key): key for key in keys}.values())[:_MOST_BOXES]


def pairs_in(text: str) -> Iterator[str]:
    """Also as people write them: `Force 3, Armes blanches=2`."""
    name: list[str] = []
    may_begin = True  # after `nature=Martyr`, a bare word may be the rest of the value
    for typed in split(text):
        word = typed.rstrip(",;")
        if name and _NUMBER.fullmatch(word):
            pair = f"{' '.join(name)}={word}"
        elif "=" in word or not may_begin:
            pair = " ".join([*name, word]) if name or word != typed else typed
        else:
            name += [word] * bool(word)
            continue
        name, may_begin = [], word != typed or bool(_NUMBER.fullmatch(pair.partition("=")[2]))
        yield pair
    yield from name
