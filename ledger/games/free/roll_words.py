"""Reads the words after `roll NAME` as a move and what is added to it, or as one formula."""

import re
from collections.abc import Sequence

from ledger.engine.draft import Draft
from ledger.games.common.formulas import MODIFIER, Formula, about_the_whole, has_dice, parse_formula
from ledger.games.common.scores import score_key
from ledger.games.free.moves import Move, is_a_move, move_named
from ledger.model.names import plain
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Subject

_DIE = r"(?<![^\W\d])d(?:[0-9%(]|f\b)"
_ENDS_IN_DICE = re.compile(r"(?:d(?:[0-9]+|%|f|\([^()]*\))(?:r[0-9]+)?!?|\})$", re.IGNORECASE)


def meant(draft: Draft, who: Subject, what: str, terms: Sequence[str]) -> tuple[Move, Formula]:
    """Return the move that a line names, or an empty one, and the formula that it adds."""
    try:
        return _read(draft, who, what, terms)
    except BadUsage as mistake:
        typed = terms if is_a_move(draft, what) else [what, *terms]
        raise about_the_whole(mistake, " ".join(typed)) from None


def _read(draft: Draft, who: Subject, what: str, terms: Sequence[str]) -> tuple[Move, Formula]:
    is_move = is_a_move(draft, what)
    if not is_move and _may_be_dice([what, *terms]):
        formula = parse_formula(_joined([what, *terms], who, numbers=0))
        if has_dice(formula):
            return Move(), formula
    name, plus, more = (what, "", "") if is_move else what.partition("+")
    if score_key(who, name) and not is_a_move(draft, name):
        raise Refused("name.unknown", "score-alone", name=name)
    words = [*([plus + more] if plus else []), *terms]
    text = _joined(["0", *words], who, numbers=1)
    move, (zero, *added) = Move.of(move_named(draft, name)), parse_formula(text)
    if zero.label or (added and added[0].operator in "*/"):
        raise BadUsage("usage.formula", text=" ".join(words), part=words[0])
    return move, tuple(added)


def _may_be_dice(words: Sequence[str]) -> bool:
    """Return whether some words may be a formula, and not a move's name or a mistyped one."""
    first, *others = words
    if not re.fullmatch(r"(?![dD](?:[0-9%]|[fF]\b))[^\W\d][^-+]*", first):
        return True
    if re.search(r"[*/(\[]", first) or (others and others[0][0] in "*/(["):
        return bool(re.search(_DIE, " ".join(words), re.IGNORECASE))
    return bool(others and others[0][0] in "+-−" and not others[0][1:].isdecimal())


def _joined(words: Sequence[str], who: Subject, numbers: int) -> str:
    """Join words into one formula, with a `+` between two that nothing else links.

    Refuse more than so many `numbers` with no sign, which are more likely faces that lack `--dice`.
    """
    text = words[0]
    for word in words[1:]:
        if text.count("[") > text.count("]"):  # inside a label
            text += f" {word}"
        elif _is_linked(text, word, who):
            text += word
        else:
            if word[0].isdecimal() and not re.search(r"[dD*/\[]", word):
                if not numbers:
                    raise BadUsage("usage.extra", "number", text=word)
                numbers -= 1
            text += f"+{word}"
    return text


def _is_linked(text: str, word: str, who: Subject) -> bool:
    """Return whether a word carries on a formula, as the `kh3` of `4d6 kh3` does."""
    if text[-1] in "+-−–*/×÷({," or word[0] in "+-−–*/×÷)},[":
        return True
    if _ENDS_IN_DICE.search(text) and MODIFIER.fullmatch(word):
        names = (*who.named("score"), *who.pools)
        return word[0] == "!" or not any(plain(name).startswith(plain(word)) for name in names)
    is_counted = text[-1] == ")" and re.match(_DIE, word, re.IGNORECASE)
    return bool(is_counted or (word[0] == "(" and re.search(r"(?i)\bm(?:ax|in)$", text)))
