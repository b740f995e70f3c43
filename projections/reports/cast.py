"""Helpers that format characters' balances, statuses and sheets, for several reports."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.engine.registry import game_named
from ledger.model.clock import order_of
from ledger.model.names import plain
from ledger.model.own_pools import TABLE_POOL, is_table_pool, own_pool_of, own_pools
from ledger.model.state import ALIAS, State, Subject
from projections.language.blocks import Object, Table
from projections.language.catalogue import Words, valued
from projections.language.narrator import Narrator
from projections.language.spelling import key_spelling, value_spelling
from projections.language.teller import order_line, teller_named


def cast_of(state: State, name: str | None = None) -> list[Subject]:
    """Return the characters in play, PCs first, or only the one that `name` fits."""
    cast = sorted(state.in_play("character"), key=lambda who: who.card.npc)
    return [state.find(name)] if name else cast


def pcs_as_named_by(narrator: Narrator, state: State) -> list[Subject]:
    """Return copies of the PCs in play, under the names that the narrator uses for them."""
    pcs = [who.copy() for who in cast_of(state) if not who.card.npc]
    for who in pcs:
        who.card = who.card._replace(name=narrator.name(who.id))
    return pcs


def order_in(state: State) -> str:
    """Return the current order of initiative on one line."""
    return order_line(order_of(state.table), lambda key: state.subjects[key].name)


def awaited_in(state: State, narrator: Narrator) -> list[str]:
    """Return a sentence for each action that the rules expect next, such as a reaction."""
    return [
        line for system in state.systems() for line in teller_named(system).awaited(state, narrator)
    ]


def balance_tables(
    cast: Iterable[Subject], state: State, narrator: Narrator, indent: int = 0
) -> Iterator[Table]:
    """Yield a table of balances and statuses for each game in the cast, then the table's pools."""
    by_system: dict[str, list[Subject]] = {}
    for who in cast:
        by_system.setdefault(who.card.system, []).append(who)
    for system, characters in by_system.items():
        pools = shown_pools(system, characters, state)
        rows = [
            (
                label_of(who, narrator),
                *(gauge(who, pool, state, narrator) for pool in pools),
                ", ".join(conditions(who, narrator)),
            )
            for who in characters
        ]
        head = ("", *(narrator.words.pool(pool, system) for pool in pools), "")
        yield Table(rows, head, right=range(1, len(pools) + 1), indent=indent)
    rows = [
        (pool.name, gauge(pool, pool.name, state, narrator), ", ".join(conditions(pool, narrator)))
        for pool in state.in_play(TABLE_POOL)
    ]
    if rows:
        yield Table(rows, ("", narrator.words("word.for-the-table"), ""), right=(1,), indent=indent)


def pools_of(system: str, state: State) -> list[str]:
    """Return the names of a game's pools, then those of the pools that the GM defined."""
    return [*game_named(system).pools, *(definition.name for definition in state.defined_pools())]


def pools_held(who: Subject, state: State) -> list[str]:
    """Return the names of the pools of a character, or the one name of a pool of the table."""
    return [who.name] if is_table_pool(who.card) else pools_of(who.card.system, state)


def shown_pools(system: str, characters: Sequence[Subject], state: State) -> list[str]:
    """Return the pools that deserve a column in a table of these characters.

    Of the pools that the GM defined, an NPC shows only those in which it has a balance or a
    maximum.
    """
    if shared := [who.name for who in characters if is_table_pool(who.card)]:
        return shared
    game, always = game_named(system), teller_named(system).always_shown
    usual = game.opening({})
    shown = [
        pool
        for pool in game.pools
        if pool in always or any(who.pool(pool) not in (0, usual.get(pool)) for who in characters)
    ]
    return shown + [
        own.name
        for own in own_pools(state)
        if any(not who.card.npc or who.pool(own.name) or own.maximum(who) for who in characters)
    ]


def maximum(who: Subject, pool: str, state: State) -> int | None:
    """Return the most that a character's pool can hold, or `None` if it has no limit."""
    own = own_pool_of(who, pool, state)
    return own.maximum(who) if own else teller_named(who.card.system).maximum(who, pool)


def label_of(who: Subject, narrator: Narrator) -> str:
    """Return a character's name for a list, marked if it is an NPC or has an alias."""
    label = narrator.words("word.npc", name=who.name) if who.card.npc else who.name
    alias = who.marked(ALIAS)
    return narrator.words("story.alias", label=label, alias=alias) if alias else label


def gauge(who: Subject, pool: str, state: State, narrator: Narrator) -> str:
    """Return a balance as text: `3`, `3/10` with its maximum, or `?` if it is hidden."""
    if not narrator.view.shows_balances(who.id):
        return "?"
    most = maximum(who, pool, state)
    return str(who.pool(pool)) if most is None else f"{who.pool(pool)}/{most}"


def conditions(who: Subject, narrator: Narrator) -> list[str]:
    """Return the labels of a character's statuses, and of any other condition of its game."""
    teller = teller_named(who.card.system)
    statuses = [teller.status(who, status, narrator) for status in sorted(who.statuses)]
    if is_table_pool(who.card):
        return statuses
    return [*statuses, *teller.other_conditions(who, narrator)]


def sheet_rows(narrator: Narrator) -> list[tuple[str, str]]:
    """Return the name and the current sheet, as text, of each character that the reader may see."""
    rows, words = [], narrator.words
    for who in cast_of(narrator.view.state()):
        groups = []
        for label, values in sheet_groups(who, words).items():
            text = ", ".join(valued(*pair) for pair in values)
            groups.append(words("word.labelled", label=label, text=text) if label else text)
        if groups:
            rows.append((label_of(who, narrator), words("word.semicolon").join(groups)))
    return rows


def sheet_groups(who: Subject, words: Words) -> dict[str, list[tuple[str, str]]]:
    """Return a sheet's names and values, grouped under the label of their family, such as themes.

    Scores and the game's own keys come first, under `""`.
    """
    groups: dict[str, list[tuple[str, str]]] = {"": []}
    for key, value in sorted(who.sheet.items(), key=lambda pair: plain(pair[0])):
        family, _, name = key_spelling(key, who.card.system, words).partition(":")
        known = f"word.family.{key.partition(':')[0]}"
        label = (words(known) if words.has(known) else family) if name else ""
        groups.setdefault(label, []).append(
            (name or family, value_spelling(key, value, who.card.system, words))
        )
    return {label: values for label, values in groups.items() if values}


def character_object(who: Subject, state: State, players: bool) -> Object:
    """Return a character's pools, statuses and sheet as a JSON object."""
    pools = () if players and who.card.npc else pools_of(who.card.system, state)
    return {
        "system": who.card.system,
        "npc": who.card.npc,
        "pools": {pool: who.pool(pool) for pool in pools},
        "statuses": sorted(who.statuses),
        "sheet": {key.removeprefix("score:"): value for key, value in sorted(who.sheet.items())},
    }
