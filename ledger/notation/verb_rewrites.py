"""Proposes corrections for a typed line that does not start with a known command name."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import dropwhile

from ledger.engine.fields import aliases, spellings
from ledger.engine.past import Scope
from ledger.engine.registry import game_named
from ledger.engine.steps import verbs_that_move
from ledger.engine.values import is_number
from ledger.model.names import nearest, plain
from ledger.model.refusals import Refused
from ledger.notation.forms import form_of, option_in
from ledger.notation.groups import members
from ledger.notation.parser import verbs_of
from ledger.notation.tokens import Quoted

_FILLERS = ("de", "du", "la", "le", "of", "the")
_LONGEST_NAME = 4
_SIGNED = re.compile(r"[-+−][0-9]+")
_ENDINGS = (("", ""), ("", "r"), ("", "re"), ("nt", "r"), ("ent", "re"), ("t", "r"), ("s", ""))
"""What a conjugated verb loses and gains: `gagne`, `perd`, `gagnent`, `perdent`, `agit`, `acts`."""
_NO_TITLES = "list liste show voir next suivante stop close fermer status etat"


def verb_rewrites(words: list[str], rule_sets: Sequence[str], scope: Scope) -> Iterator[list[str]]:
    """Yield corrections of a line that starts with no known verb, such as `fin de scène` or `Zoé
    attaque`.
    """
    known = {verb: c for rule_set in rule_sets for verb, c in verbs_of(rule_set).items()}
    if not words:
        return
    first, rest = plain(words[0]), words[1:]
    if rest and f"{first}-{plain(rest[0])}" in known:
        yield [f"{words[0]}-{rest[0]}", *rest[1:]]
    after = list(dropwhile(lambda word: plain(word) in _FILLERS, rest))
    if after and f"{plain(after[0])} {first}" in known:
        yield [after[0], words[0], *after[1:]]
    for place, word in enumerate(words[1 : _LONGEST_NAME + 1], start=1):
        name = " ".join(words[:place])
        if (verb := _infinitive(word, known)) and _is_a_holder(name, scope):
            yield [verb, name, *words[place + 1 :]]
        if _SIGNED.fullmatch(word) or any(map(_SIGNED.fullmatch, words[place + 1 : place + 2])):
            yield from _steps(name, words[place:], scope)
    for command in {command for command in known.values() if command.implied}:
        french = aliases(command.french)[0].split()
        kind = form_of(command).arguments[0].kind
        if kind and first in {plain(spelling) for spelling, _ in spellings(kind.choices)}:
            yield [command.verb if first in kind.choices else french[0], *words]
        elif (
            first in (command.verb.split()[0], french[0])
            and french[1:]
            and _is_a_title(rest, known)
        ):
            is_french = words[0].lower() != command.verb.split()[0] or scope.in_french
            yield [*(french if is_french else command.verb.split()), *rest]


def _steps(name: str, rest: list[str], scope: Scope) -> Iterator[list[str]]:
    """Yield the line that `NAME ±N POOL` or `NAME POOL ±N` stands for: that of a card's − or +.

    For a pool of the table, it is `NAME ±N`.
    """
    if (who := scope.state.table_pool(name)) and _SIGNED.fullmatch(rest[0]):
        down, up = verbs_that_move(who, who.name, scope.state)
        verb = up if rest[0][0] == "+" else down
        verb = aliases(verbs_of("table")[verb].french)[0] if scope.in_french else verb
        yield [verb, name, rest[0][1:], *rest[1:]]
    if len(rest) < 2 or not _is_someone(name, scope):
        return
    change, typed = rest[:2] if _SIGNED.fullmatch(rest[0]) else (rest[1], rest[0])
    who = members(name, scope.state, "table")[0]
    own = [definition.name for definition in scope.state.defined_pools()]
    try:
        pool = game_named(who.card.system).pool_named(typed, own)
    except Refused:
        return
    if steps := verbs_that_move(who, pool, scope.state):
        down, up = steps
        verb, *flags = (up if change[0] == "+" else down).split()
        shared = verb in verbs_of("table")
        game = (
            [] if shared or who.card.system == scope.state.table.card.system else [who.card.system]
        )
        what = [typed, change[1:]] if shared else [change[1:]]
        if scope.in_french:
            verb = aliases(verbs_of("table" if shared else who.card.system)[verb].french)[0]
        yield [*game, verb, name, *what, *(f"--{flag}" for flag in flags), *rest[2:]]


def _infinitive(word: str, verbs: Container[str]) -> str | None:
    typed = plain(word)
    forms = (typed.removesuffix(lost) + gained for lost, gained in _ENDINGS if typed.endswith(lost))
    return next((word if form == typed else form for form in forms if form in verbs), None)


def _is_a_holder(name: str, scope: Scope) -> bool:
    return bool(scope.state.table_pool(name)) or _is_someone(name, scope)


def _is_someone(name: str, scope: Scope) -> bool:
    """Return whether some words name a character or a group.

    The first letters of a name do not count, as they may be those of a mistyped verb.
    """
    try:
        found = members(name, scope.state, "table")
    except Refused:
        return False
    is_cut = len(found) == 1 and not f"{plain(found[0].name)} ".startswith(f"{plain(name)} ")
    return not (is_cut and plain(found[0].name).startswith(plain(name)))


def _is_a_title(words: list[str], verbs: Iterable[str]) -> bool:
    """Return whether the words after a verb are a title.

    Those of `scene fni` and `session 2` are not.
    """
    if not words or type(words[0]) is Quoted or option_in(words[0]) or " " in words[0]:
        return bool(words)
    others = {*_NO_TITLES.split(), *(verb.split()[-1] for verb in verbs if " " in verb)}
    anagram = any(sorted(plain(words[0])) == sorted(other) for other in others)
    return not (is_number(words[0]) or anagram or nearest(words[0], others, 0.75))
