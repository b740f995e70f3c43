"""Fills a command's form from the names, numbers and choices found in a typed line."""

from collections.abc import Sequence
from itertools import product

from ledger.engine.command import Command
from ledger.engine.fields import spellings
from ledger.engine.past import Scope
from ledger.engine.registry import game_named
from ledger.engine.values import GROUP
from ledger.model.names import plain
from ledger.model.own_pools import is_table_pool
from ledger.model.state import Subject
from ledger.notation.forms import Form, Parameter, form_of
from ledger.notation.table_pools import form_for_the_table
from projections.assist.actions import Values, start
from projections.assist.forms import NEVER_SHOWN, Chip, CommandForm
from projections.assist.typed_line import (
    FORMULA,
    TypedLine,
    cue_phrases,
    cues_of,
    fits,
    small_words,
    words_of,
)
from projections.language.catalogue import Words

_HIGHEST_FACE = 10
"""Of the game whose rolls may be given as a total."""
_DONE_TO = ("hurt", "heal", "die", "gain", "lose", "mark")
"""Of two names, these commands are about the second."""
_COUNTED = ("damage", "successes")
"""The fields whose number may come before their word."""
FIELD, _MISSING = 4, 4
"""What a form gains for each field that is filled, and loses for each that is missing."""


def filled_from(
    command: type[Command],
    line: TypedLine,
    cast: list[Subject],
    text: str,
    scope: Scope,
    words: Words,
) -> tuple[int, Values]:
    """Return a command's form filled from a line, with a score for how well it fits."""
    form, cast = form_of(command), list(cast)
    who = form.by_field.get("who")
    others = [p for p in _guessable(form) if p is not who and _kind(p) == "character"]
    is_group = bool(cast[1:] and who and who.kind is GROUP and is_a_list(line))
    if cast[1:] and command.verb in _DONE_TO and not (others or is_group):
        cast[:] = cast[-1:]  # "Noor heals Alex"
    taking = cue_phrases("cues-table", "taking")
    if command.verb == "pay" and any(line.copy().take(cue) is not None for cue in taking):
        cast.reverse()  # "Noor receives 5 from Alex"
    actor = cast.pop(0) if cast and who and not (who.many or is_group) else None
    values = {field: list(given) for field, given in start(command, actor).items()}
    if actor and is_table_pool(actor.card):
        form = form_for_the_table(form) or form
    parameters = [p for p in _guessable(form) if not (actor and p is who) and p.field != "why"]
    parameters.sort(key=lambda p: p.field not in _COUNTED)  # "fait 3 succès" gives no die
    # Names first, since they decide the other choices, and bare numbers last.
    for step in (_take_characters, _take_announced, _take_choices, _take_bare):
        for parameter in (p for p in parameters if p.field not in values):
            given = step(parameter, line, cast, CommandForm(values, scope, words))
            values |= {parameter.field: given} if given else {}
    if title := next((p for p in form.arguments if _kind(p) in ("text", "label")), None):
        rest = _after_the_cue(text, command)
        values |= {title.field: [rest]} if rest else {}
    # A name that the form has no place for tells against it, and free text proves nothing.
    score = FIELD * len(values.keys() - {"command", title and title.field})
    score -= 2 * _MISSING * len(cast) if not who else 0
    score -= _MISSING * sum(p.field not in values and p is not who for p in form.required)
    return score, values


def _guessable(form: Form) -> list[Parameter]:
    """Return the parameters that a guess may fill. Who may read an entry is never guessed."""
    never = *NEVER_SHOWN, "whisper"
    return [p for p in (*form.arguments, *form.options) if p.field not in never]


def is_a_list(line: TypedLine) -> bool:
    """Return whether a line's names are a group, and not one who acts and one who undergoes it."""
    fresh = TypedLine(" ".join(line.words))
    marks = (*cue_phrases("cues-table", "all"), ("et",), ("and",))
    return any(fresh.take(mark) is not None for mark in marks)


def _take_characters(p: Parameter, _: TypedLine, cast: list[Subject], __: CommandForm) -> list[str]:
    if _kind(p) not in ("character", "contributor") or p.field in ("like", "absent", "social"):
        return []
    return [cast.pop(0).name for _ in cast[: None if p.many or p.kind is GROUP else 1]]


def _take_announced(
    p: Parameter, line: TypedLine, _: list[Subject], form: CommandForm
) -> list[str]:
    """Use a flag's own words, or the numbers after a word such as "difficulty"."""
    if _kind(p) not in ("", "number", "faces", "target") or p.field == "roll":
        return []  # "jet" is there the verb, and not the pair of dice
    names = (name for name in p.names if name not in small_words())  # "dé" has lost its accent
    phrases = [*cue_phrases("cues-table", f"field.{p.field}"), *map(words_of, names)]
    for phrase in phrases if p.names else ():
        tried = line.copy()
        if (at := tried.take(phrase)) is not None:
            most = 100 if _kind(p) == "faces" else 1
            numbers = tried.take_number_before(at) if p.field in _COUNTED else []
            numbers = numbers or (
                tried.take_numbers(at + len(phrase) - 1, most) if p.kind else ["on"]
            )
            if numbers:
                line.used = tried.used
                return [",".join(numbers)]
    return []


def _take_choices(p: Parameter, line: TypedLine, _: list[Subject], form: CommandForm) -> list[str]:
    """Use the words that are among a field's choices: a pool, a score, a weapon."""
    if _kind(p) in ("", "number", "character", "contributor") or "defence" in p.field:
        return []
    found = []
    chips = sorted(form.chips(p), key=lambda chip: -len(chip.label))
    chips = [chip for chip in chips if _kind(p) != "pool" or not _has_own_verbs(chip, form)]
    for is_loose, chip in product((False, True), chips):
        for phrase in _loosely(chip, p, line, form) if is_loose else map(words_of, chip[:2]):
            if (at := line.copy().take(phrase)) is not None:
                found.append((at, phrase, chip.value))
                break
    kept: list[str] = []
    for _at, phrase, value in sorted(found, key=lambda each: (each[0], -len(each[1]))):
        if (p.many or not kept) and value not in kept and line.take(phrase) is not None:
            kept.append(value)
    if _kind(p) == "roll" and not kept:
        return [word for word in line.words if FORMULA.fullmatch(word)][:1]
    return kept


def _has_own_verbs(pool: Chip, form: CommandForm) -> bool:
    """Return whether a pool has commands of its own, as damage has `hurt` and `heal`."""
    game = game_named((form.actor or form.scope.state.table).card.system)
    names = dict(spellings(game.pools))
    return "gain" not in game.steps.get(names.get(pool.value, ""), ("gain",))


def _loosely(chip: Chip, p: Parameter, line: TypedLine, form: CommandForm) -> list[Sequence[str]]:
    """Return other ways to name a choice: "dex" for a score, or "po" for a pool of gold."""
    name = plain(chip.label)
    if _kind(p) == "pool":
        groups = (cue_phrases("cues-table", f"pools.{each}") for each in ("life", "money"))
        alike = [phrase for group in groups if (name,) in group for phrase in group]
        game = game_named((form.actor or form.scope.state.table).card.system)
        alike += [(word,) for word in line.words if game.key_mistaken_as(word) == name]
        return [*alike, *([(f"{name[:4]}*",)] if name[4:] else [])]
    starts = (word for word in line.words if len(word) > 2 and word not in small_words())
    is_score = _kind(p) in ("score", "element")
    return [[word] for word in starts if is_score and name.startswith(word)]


def _take_bare(p: Parameter, line: TypedLine, _: list[Subject], form: CommandForm) -> list[str]:
    """Use a number that nothing announced, for an amount or else for the dice."""
    if _kind(p) in ("number", "entry") and not p.names:
        formulas = [word for word in line.words if FORMULA.fullmatch(word)]
        counting = next(filter(None, map(line.take_number_before, sorted(line.used))), [])
        return [n.lstrip("+-") for n in counting or line.take_numbers()] or formulas[:1]
    if p.field == "total":
        return line.take_numbers()
    if p.field == "mod":
        signed = (word for word in line.words if word[0] in "+-")
        return [word for word in signed if line.take([word]) is not None][:1]
    if p.field == "dice" and "amount" in form_of(form.command).by_field:
        return []
    if p.field == "dice" and not any(word[0] in "+-" for word in line.words):
        is_too_high = any(int(n) > _HIGHEST_FACE for n in line.copy().take_numbers())
        if is_too_high and "total" in form_of(form.command).by_field:
            return []
        return list(filter(None, [",".join(line.take_numbers(most=100))]))
    return []


def _after_the_cue(text: str, command: type[Command]) -> str:
    """Return what a line says past a colon, or past the words that suggested its command."""
    if ":" in text:
        return text.partition(":")[2].strip()
    weak = cue_phrases("cues-table", f"weak.{command.verb}")
    cues = {word for cue in (*cues_of(command), *weak) for word in cue}
    typed = text.split()
    last = [
        n for n, w in enumerate(typed[:4]) for cue in cues if fits("".join(words_of(w)[-1:]), cue)
    ]
    return " ".join(typed[max(last, default=-1) + 1 :]).strip('"«» ')


def _kind(parameter: Parameter) -> str:
    return parameter.kind.name if parameter.kind else ""
