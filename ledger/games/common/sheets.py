"""Parses the `KEY=VALUE` arguments that fill in a character sheet."""

import re
from collections.abc import Iterable, Mapping

from ledger.engine.draft import Draft
from ledger.engine.fields import spellings
from ledger.engine.game import Game, Key
from ledger.engine.values import is_number, read_name, read_number
from ledger.model.events import KeyDoubted
from ledger.model.names import nearest, plain
from ledger.model.own_pools import OwnPool
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Score

Pairs = tuple[tuple[str, str], ...]


COMMON_KEYS = (
    Key("score", "valeur", family=True),
    Key("player", "joueur, joueuse", read_name, or_score=True),
    Key("note", read=str.strip, family=True, or_score=True),
)
_STEP = re.compile(r"(.+?) ?([-+−–])")


def meanings_in(game: Game) -> dict[str, str]:
    """Return each spelling of a game's pools and keys, with the word that it stands for."""
    words = {**game.pools, **{key.name: key.french for key in (*game.keys, *COMMON_KEYS)}}
    return {plain(spelling): word for spelling, word in spellings(words)}


def read_sheet(
    draft: Draft | None, game: Game, pairs: Pairs, sheet: Mapping[str, Score]
) -> dict[str, Score | None]:
    """Parse `KEY=VALUE` pairs into balances and sheet values, by key.

    `KEY=` alone removes a value, and `KEY+=N` raises it. Any warning goes on the `draft`.
    """
    keys, meanings = {key.name: key for key in (*game.keys, *COMMON_KEYS)}, meanings_in(game)
    first_typed = {plain(key): key for key in sheet}
    values: dict[str, Score | None] = {}
    seen = set()
    for typed, text in pairs:
        if step := _STEP.fullmatch(typed):
            typed, text = _stepped(step[1], read_number(step[2] + text), sheet, meanings)
        head, colon, tail = typed.partition(":")
        word = meanings.get(plain(head), "")
        key = keys.get(word)
        was_score = not text and (
            plain(f"score:{typed}") in first_typed or bool(key and key.family)
        )
        if key and key.or_score and not colon and (is_number(text) or was_score):
            word, key = "", None
        if bool(colon) != bool(key and key.family) and (colon or key):
            families = [f"{name}:" for name, known in keys.items() if known.family]
            raise BadUsage("usage.key", text=typed, choices=families)
        is_new = not word and plain(f"score:{typed}") not in first_typed
        if draft and is_new and plain(head) not in meanings:
            _warn_of_near_key(draft, typed, text, game, sheet)
        name = f"{word}:{read_name(tail)}" if colon else word or f"score:{typed}"
        name = first_typed.setdefault(plain(name), name)
        if name in seen:
            raise BadUsage("usage.twice", "key", text=typed)
        seen.add(name)
        if not text:
            values[name] = None
        elif word in game.pools:
            values |= game.read_pool(word, text)
        else:
            values[name] = key.read(text) if key else read_number(text)
    return values


def read_own_balances(draft: Draft, pairs: Pairs) -> tuple[dict[str, int], Pairs]:
    """Split `KEY=VALUE` pairs into the starting balances of custom pools, and the pairs left for
    the sheet.

    `hp=5/9` also gives 9 to the score that is the pool's maximum.
    """
    pools = {plain(pool.name): pool for pool in draft.own_pools()}
    balances: dict[str, int] = {}
    left = []
    for typed, text in pairs:
        if not (pool := pools.get(plain(typed))) or not text:
            left.append((typed, text))
            continue
        if pool.name in balances:
            raise BadUsage("usage.twice", "key", text=typed)
        balance, _, most = text.partition("/") if isinstance(pool.max, str) else (text, "", "")
        balances[pool.name] = read_number(balance)
        if most or is_own_maximum(pool):
            left.append((f"score:{pool.max}", most or balance))
    return balances, tuple(left)


def is_own_maximum(pool: OwnPool) -> bool:
    """Return whether a custom pool's maximum is the sheet score that has the same name as
    the pool.
    """
    return plain(str(pool.max)) == plain(pool.name)


def _stepped(
    typed: str, step: int, sheet: Mapping[str, Score], meanings: Mapping[str, str]
) -> tuple[str, str]:
    """Turn `KEY+=N` into the pair that sets the new value. The key's family may be left out."""
    head, colon, tail = typed.partition(":")
    whole = plain(meanings.get(plain(head), head) + colon + tail)
    numbers = {key: value for key, value in sheet.items() if isinstance(value, int)}
    fits = [key for key in numbers if whole in (plain(key), plain(key.partition(":")[2]))]
    fits = fits or _longer_keys(typed, numbers)
    if len(fits) > 1:
        raise Refused("name.ambiguous", name=typed, what="key", choices=fits)
    if fits:
        return fits[0], str(numbers[fits[0]] + step)
    if close := nearest(tail or typed, [key.rpartition(":")[2] for key in numbers], 0.75):
        raise Refused("name.unknown", "near", name=typed, what="score", choices=close)
    return typed, str(step)


def _warn_of_near_key(
    draft: Draft, typed: str, text: str, game: Game, sheet: Iterable[str]
) -> None:
    scores_too = {key.name for key in (*game.keys, *COMMON_KEYS) if key.or_score}
    keys = [spelling for spelling, word in meanings_in(game).items() if word not in scores_too]
    # A label may be reworded, which must not change how a recorded line is decided.
    meant = game.key_mistaken_as(typed, by_label=False)
    near = [meant] if meant else nearest(typed, keys, likeness=0.8)
    if near and text and not is_number(text):
        raise BadUsage("usage.key", "near", text=typed, choices=near)
    if near := near or (_longer_keys(typed, sheet) if text else []):
        draft.emit(KeyDoubted(name=typed, near=near[0].removeprefix("score:")))


def _longer_keys(typed: str, sheet: Iterable[str]) -> list[str]:
    """Return the sheet's keys that a name is short for, as `Dex` is for `score:Dextérité`."""
    return [key for key in sheet if plain(key.partition(":")[2]).startswith(plain(typed))]
