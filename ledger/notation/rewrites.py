"""Proposes corrections for a typed command whose syntax is slightly off, such as an option without
its dashes.

`understanding.py` tries the proposals, and keeps the one that the rules can make sense of.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from ledger.engine.fields import spellings
from ledger.engine.past import Scope
from ledger.engine.registry import game_named, game_spelt
from ledger.engine.values import GROUP, is_number
from ledger.model.names import plain
from ledger.model.refusals import Refused
from ledger.model.state import SQUAD
from ledger.notation.forms import option_in
from ledger.notation.groups import members
from ledger.notation.line_parts import TEXTS, Parts, Tokens
from ledger.notation.parser import find_command
from ledger.notation.verb_rewrites import verb_rewrites

_UNITS = r"h|heures?|hours?|hrs?|points?|pts?"
_NUMBERS = re.compile(r"[\[(]?[@r]?[0-9]+(?:[,;][@r]?[0-9]+)*[,;]?[\])]?|[\])]")
_SIGNS = re.compile(r"[-+0−,]+")
_DICE = re.compile(r"[0-9]*d[0-9%f]", re.IGNORECASE)
_NO_NAME = re.compile(r"=|(?:^|[-+)])[0-9]*d(?:[0-9%]|f\b)", re.IGNORECASE)
_COUNT = re.compile(r"[x×]?([0-9]+)")


def rewrites(words: Tokens, refusal: Refused, scope: Scope) -> Iterator[Tokens]:
    """Yield possible corrections of a refused line, each of which makes one change."""
    system = scope.state.table.card.system
    try:
        command, rest = find_command(words, system)
    except Refused:
        game = game_spelt(words[0]) if words else None
        prefix, rule_sets = (words[:1], [game]) if game else ([], ["table", system])
        for verb in verb_rewrites(words[len(prefix) :], rule_sets, scope):
            yield prefix + verb
        return
    names = (name for who in scope.state.in_play("character") for name in who.names())
    if any(plain(words[0]) in plain(name).split() for name in names):
        # A character may be older than the command of its name.
        yield from verb_rewrites(words, ["table", system], scope)
    line, verb = Parts(command, rest, scope), words[: len(words) - len(rest)]
    if line.form.line_at is None:  # an amendment's line is understood on its own
        for rewrite in _REWRITES:
            yield from (verb + changed for changed in rewrite(line))
        yield from (verb + changed for changed in _skill_of_another(line, refusal))


def _option_without_dashes(line: Parts) -> Iterator[Tokens]:
    takes_pairs = "pair" in line.kinds()
    for place in line.loose:
        word = line.rest[place]
        name, equals, _ = word.partition("=")
        is_pair = equals and takes_pairs
        option = line.bare_option(name)
        if option and option.field == "by" and not line.is_author(place + 1):
            continue  # `par derrière`, `points par niveau`
        if type(word) is str and option and not is_pair:
            yield line.spliced(place, place + 1, f"--{word}")


def _words_that_are_one(line: Parts) -> Iterator[Tokens]:
    """Join words that make one known name, such as `mains nues` or `Arme à Feu`."""
    parameters = (*line.form.arguments, *line.form.options)
    choices = (spelling for p in parameters if p.kind for spelling, _ in spellings(p.kind.choices))
    rules = game_named(line.scope.state.table.card.system).house_rules
    keys = (spelling for spelling, _ in spellings({rule.key: rule.french for rule in rules}))
    hyphenated = {*map(plain, (*choices, *keys)), *line.form.by_name}
    subjects = [who for who in line.scope.state.subjects.values() if not who.card.retired]
    names = {
        plain(n.rpartition(":")[2])
        for who in subjects
        for n in (*who.names(), *who.sheet, *who.statuses)
    }
    squads = {plain(name) for who in subjects if (name := who.marked(SQUAD))}
    openings = {_first_word(each) for each in (*hyphenated, *names, *squads)} | {""}
    for start in (*line.loose, *line.values):
        if _first_word(plain(line.rest[start])) not in openings:
            continue
        for stop in range(start + 2, min(start + 5, line.run_from(start + 1).stop) + 1):
            words = line.rest[start:stop]
            if plain("-".join(words)) in hyphenated:
                yield line.spliced(start, stop, "-".join(words))
            elif plain(" ".join(words)) in names or plain(" ".join(words)) in squads:
                yield line.spliced(start, stop, " ".join(words))


def _first_word(name: str) -> str:
    return name.partition(" ")[0].partition("-")[0]


def _new_name_with_spaces(line: Parts) -> Iterator[Tokens]:
    """Join the unquoted words of a new name.

    With a number or a key among them, the words are more likely a value that lacks its `=`.
    """
    kinds = line.kinds()
    if "label" in kinds and kinds[kinds.index("label") + 1 :] in ([], ["pair"], ["formula"]):
        for start in line.loose[kinds.index("label") :][:1]:
            run = takewhile(
                lambda p: not (_NO_NAME.search(line.rest[p]) or line.is_option(p)),
                line.run_from(start),
            )
            words = [line.rest[place] for place in run]
            after = line.rest[start + len(words) :][:1]
            has_value = any(map(line.is_value, words[1:])) or any(map(_COUNT.fullmatch, words))
            if len(words) > 1 and not has_value and after != ["="]:
                yield line.spliced(start, start + len(words), " ".join(words))


def _count_beside_a_name(line: Parts) -> Iterator[Tokens]:
    """Turn `Garde x3` or `3 Garde` into `--count 3`."""
    for place in line.loose if "count" in line.form.by_name else ():
        count = _COUNT.fullmatch(word := line.rest[place])
        if count and (place == line.loose[0]) == word.isdecimal():
            yield line.spliced(place, place + 1, "--count", count[1])


def _signed_step(line: Parts) -> Iterator[Tokens]:
    """Turn `Force +1` into `Force+=1`, on a sheet that exists."""
    for place in line.loose[2:] if line.kinds() == ["character", "pair"] else ():
        key, step = line.rest[place - 1 : place + 1]
        if re.fullmatch("[-+][0-9]+", step) and "=" not in key:
            yield line.spliced(place - 1, place + 1, f"{key}{step[0]}={step[1:]}")


def _opponent(line: Parts) -> Iterator[Tokens]:
    """Add `--against` to `Léa attaque Goule`, and read `contre 5` as a difficulty."""
    for place, option in line.values.items():
        if option.field == "against" and is_number(line.rest[place]) and "vs" in line.form.by_name:
            yield line.spliced(place - 1, place, "--vs")
    if line.command.verb == "attack":
        for place in line.loose[1:2]:
            yield line.spliced(place, place, "--against")


def _spaces_around_signs(line: Parts) -> Iterator[Tokens]:
    """Close up the spaces in `Force = 3`, `Zoé, Marc`, `Zoé et Marc`, `Dex + Lame`."""
    takes_groups = any(p.kind is GROUP for p in (*line.form.arguments, *line.form.options))
    words: Tokens = []
    loose = set(line.loose)
    for place, word in enumerate(line.rest):
        word = "," if takes_groups and word in ("et", "and") else word
        bare = place in loose and words and not option_in(words[-1])
        after_sign = words and (
            words[-1][-1:] in ("+", ",") or words[-1] == "=" or line.rest[place - 1] == "="
        )
        if bare and (
            word in ("+", ",", "=", "+=", "-=")
            or after_sign
            or line.rest[place - 1] in ("+=", "-=")
        ):
            words[-1] += word
        else:
            words.append(word)
    yield words


def _sum_of_terms(line: Parts) -> Iterator[Tokens]:
    """Split into terms `int+occ`, `Volonté x2`, and a last `+2` that no term can take."""
    if not {"score", "element"} & set(line.kinds()) or "roll" in line.kinds():
        return
    for place in line.loose[1:]:
        word = line.rest[place]
        if "+" in word[1:] and all(parts := word.split("+")):
            yield line.spliced(place, place + 1, *(f"+{p}" if is_number(p) else p for p in parts))
        times = re.fullmatch(r"(?:(.+)[×*]|[x×*])([23])", word)
        if times and (times[1] or line.rest[place - 2 : place] != [word, word]):  # else a repeat
            start = place if times[1] else place - 1
            yield line.spliced(start, place + 1, *[times[1] or line.rest[start]] * int(times[2]))
        if is_number(word) and not word[0].isdigit() and place == line.loose[-1]:
            yield line.spliced(place, place + 1, "--mod", word)


def _formula_of_several_words(line: Parts) -> Iterator[Tokens]:
    """Join a formula that was typed with spaces, such as `2d6 - 1` or `d20 +Force`."""
    kinds = {each.kind.name for each in (*line.form.arguments, *line.form.options) if each.kind}
    if kinds & {"formula", "target"} or {"pool", "faces"} <= kinds:
        words: Tokens = []
        later = set(line.loose[1:])
        for place, word in enumerate(line.rest):
            is_linked = words and {words[-1][-1:], word[:1]} & set("+-−")
            if place in later and is_linked and not option_in(words[-1]):
                words[-1] += word
            else:
                words.append(word)
        yield words


def _value_of_several_words(line: Parts) -> Iterator[Tokens]:
    """Gather an option's unquoted words, as in `--dice 7 3 10`, `--why he slips`, `--award Al=1
    Bo=2`.
    """
    for place, option in line.values.items():
        run, kind = line.run_from(place + 1), option.kind.name if option.kind else ""
        if kind == "faces":
            more = list(takewhile(_NUMBERS.fullmatch, line.rest[run.start : run.stop]))
            faces = re.findall(r"[@r]?[0-9]+", " ".join([line.rest[place], *more]))
            signs = list(takewhile(_SIGNS.fullmatch, line.rest[place : run.stop]))
            if signs[1:]:  # of Fate dice
                yield line.spliced(place, place + len(signs), "".join(signs))
            elif more:
                yield line.spliced(place, run.start + len(more), ",".join(faces))
        elif option.many and run:
            yield line.spliced(run.start, run.start, line.rest[place - 1])
        elif run and kind in TEXTS and type(line.rest[place]) is str:
            stop = next((p for p in run if line.is_option(p)), run.stop)
            yield line.spliced(place, stop, " ".join(line.rest[place:stop]))


def _number_with_a_unit(line: Parts) -> Iterator[Tokens]:
    """Drop the unit or the filler in `8h`, `8 heures`, `2 points d'ardeur`, `de 5`."""
    for place in line.loose if "number" in line.kinds() else ():
        word, after = plain(line.rest[place]), [plain(w) for w in line.rest[place + 1 : place + 3]]
        if glued := re.fullmatch(rf"([0-9]+)(?:{_UNITS})", word):
            yield line.spliced(place, place + 1, glued[1])
        elif after and is_number(word) and re.fullmatch(rf"{_UNITS}|de|of", after[0]):
            yield line.spliced(place + 1, place + 2)
        elif after and is_number(word) and after[0].startswith("d'"):
            yield line.spliced(place + 1, place + 2, after[0][2:])
        elif after and word == "de" and is_number(after[0]):
            yield line.spliced(place, place + 1)


def _obvious_actor(line: Parts) -> Iterator[Tokens]:
    state = line.scope.state
    if key := line.command.obvious_actor(state):
        name = state.subjects[key].name
        if line.rest[:1] != [name]:
            yield line.spliced(0, 0, name)


def _main_pool(line: Parts) -> Iterator[Tokens]:
    """Supply a pool that was left out, or move one that follows its amount.

    The one supplied is the game's first, or else the GM's only one.
    """
    kinds = line.kinds()
    if "pool" in kinds and len(loose := line.loose[kinds.index("pool") - 1 :]) > 1:
        name, amount, *after = (line.rest[place] for place in loose)
        is_amount = is_number(amount) or _DICE.match(amount)
        if is_amount and after and not is_number(after[0]):
            yield line.spliced(loose[1], loose[2] + 1, after[0], *line.rest[loose[1] : loose[2]])
        elif is_amount and not after:
            with suppress(Refused):
                for pool in _likely_pools(line, name):
                    yield line.spliced(loose[1], loose[1], pool)


def _likely_pools(line: Parts, name: str) -> list[str]:
    """Return the pools that a line may have left out after a name. Refuse an unknown name."""
    state = line.scope.state
    own = [definition.name for definition in state.defined_pools()]
    if line.command.verb == "pay" and state.table_pool(name):
        return own
    of_game = list(game_named(members(name, state, "table")[0].card.system).pools)
    return of_game[:1] if of_game and line.command.verb != "pay" else own


def _several_names(line: Parts) -> Iterator[Tokens]:
    """Put a comma between two names, as in `character retire A B`."""
    if [each.kind is GROUP for each in line.form.arguments] == [True] and line.loose[1:]:
        first, second = line.loose[:2]
        if second == first + 1:
            yield line.spliced(first, second + 1, f"{line.rest[first]},{line.rest[second]}")


def _skill_of_another(line: Parts, refusal: Refused) -> Iterator[Tokens]:
    """Count as 0 a score that this character lacks, if another sheet has it.

    It is then no typing mistake.
    """
    if refusal.rule == "name.unknown" and refusal.facts.get("what") == "score":
        lacking = str(refusal.facts["name"])
        cast = line.scope.state.in_play("character")
        names = (n for who in cast for n in who.named("score") if plain(n) == plain(lacking))
        if name := next(names, None):
            yield [
                "+".join(f"{name}?" if term == lacking else term for term in word.split("+"))
                if lacking in word.split("+")
                else word
                for word in line.rest
            ]


_REWRITES = (
    _option_without_dashes,
    _words_that_are_one,
    _new_name_with_spaces,
    _count_beside_a_name,
    _signed_step,
    _opponent,
    _spaces_around_signs,
    _sum_of_terms,
    _formula_of_several_words,
    _value_of_several_words,
    _number_with_a_unit,
    _obvious_actor,
    _main_pool,
    _several_names,
)
