"""Helps to enter a new character's sheet in a form: picks its fields, and parses free text."""

import re
from collections.abc import Iterator, Sequence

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
    """Return the `key=value` pairs of a game's example character."""
    return words(f"{system}.first-character").split()[3:]


def likely_keys(system: str, npc: bool, state: State, words: Words) -> list[str]:
    """Return the names of the scores that get an input box in a new character's form.

    They are those that the GM's own rules use, or else those of the game's example character, then
    the scores of the last similar character.
    """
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
    """Yield `key=value` pairs from a sheet typed freely.

    It reads them as people write them: `Force 3, Armes blanches=2 ; Joueuse : Camille`.
    """
    clause: list[str] = []
    for typed in split(text):
        word = typed.rstrip(",;")
        if word:
            clause.append(word if word != typed else typed)  # `typed` may be a `Quoted`
        if word != typed:
            yield from _pairs_of(clause)
            clause = []
    yield from _pairs_of(clause)


def _pairs_of(clause: Sequence[str]) -> Iterator[str]:
    """Yield the pairs in one clause. What is not a pair is left as it is, to be refused."""
    name: list[str] = []
    may_begin = True  # after `nature=Martyr`, a bare word may be the rest of the value
    for word in clause:
        if name and _NUMBER.fullmatch(word):
            pair = f"{_key(name)}={word}"
        elif "=" in word or not may_begin:
            pair = " ".join([*name, word]) if name else word
        else:
            name.append(word)
            continue
        name, may_begin = [], bool(_NUMBER.fullmatch(pair.partition("=")[2]))
        yield pair
    if name:
        yield re.sub(" ?: ", "=", " ".join(name), count=1)


def _key(name: Sequence[str]) -> str:
    """Join words into a sheet key: `Tir :` is `Tir`, and `arme : Colt` is `arme:Colt`."""
    return re.sub(" ?: ?", ":", " ".join(name)).removesuffix(":")
