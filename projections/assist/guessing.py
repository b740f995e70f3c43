"""Finds the likeliest form for a line that was not understood, and fills it from the line.

Nothing is recorded on a guess: the GM checks the form. Each command is scored by the words of the
line that suggest it (the `cues-…` catalogues), and by how much of the line its fields can hold.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import product, zip_longest

from ledger.engine.command import Command
from ledger.engine.fields import spellings
from ledger.engine.past import Scope
from ledger.engine.registry import commands_of, game_named
from ledger.engine.values import GROUP
from ledger.model.names import plain
from ledger.model.refusals import Refused
from ledger.model.state import SQUAD, Subject
from ledger.notation.forms import Parameter, form_of
from ledger.notation.parser import match_verb
from ledger.notation.understanding import may_be_misread
from projections.assist.actions import Values, actions_of, name_of, start
from projections.assist.forms import NEVER_SHOWN, Chip, CommandForm
from projections.language.catalogue import LANGUAGES, Words, section

_WORD = re.compile(r"[0-9]*d[0-9]+(?:[-+][0-9]+)?\b|(?<![\w-])[-+]?[0-9]+|[^\W\d_]+|[0-9]+")
_NUMBER = re.compile(r"[-+]?[0-9]{1,7}")
_FORMULA = re.compile(r"[0-9]*d[0-9]+.*")
_MOST_WORDS = 60
_HIGHEST_FACE = 10
"""Of the game whose rolls may be given as a total."""
_DONE_TO = ("hurt", "heal", "die", "gain", "lose", "mark")
"""Of two names, these commands are about the second."""
_CUE, _FIELD, _MISSING = 10, 4, 4
"""What a command gains for a word that suggests it and for a field filled, and loses for a gap."""


class _Line:
    """The words of a line, without case or accents. Each can be used for one field only."""

    def __init__(self, text: str) -> None:
        self.words = list(_with_digits(_words_of(text)[:_MOST_WORDS]))
        self.used: set[int] = set()

    def copy(self) -> "_Line":
        """Return the same line with the same words used, to try one command on."""
        other = _Line("")
        other.words, other.used = self.words, set(self.used)
        return other

    def take(self, phrase: Sequence[str]) -> int | None:
        """Use the first free run of words that fits a phrase, and return its place."""
        for at in range(len(self.words) - len(phrase) + 1) if phrase else ():
            places = range(at, at + len(phrase))
            if self.used.isdisjoint(places) and all(map(_fits, self.words[at:], phrase)):
                self.used.update(places)
                return at
        return None

    def take_numbers(self, after: int = -1, most: int = 1) -> list[str]:
        """Use the first free numbers that stand together, just past a place if one is given."""
        found: list[str] = []
        for at in range(after + 1, len(self.words)):
            if at not in self.used and _NUMBER.fullmatch(self.words[at]) and len(found) < most:
                found.append(self.words[at])
                self.used.add(at)
            elif found or 0 <= after < at - 2:
                break
        return found


def form_for_misread(text: str, refusal: Refused, scope: Scope, words: Words) -> CommandForm | None:
    """Return the likeliest form for a refused line, if it was refused for how it was worded.

    A line that starts with a command whose form has no cues, such as `amend`, keeps its refusal.
    So does one whose refusal offers to add the pool or the NPC that it names.
    """
    found = match_verb(text.split(), ["table", scope.state.table.card.system])
    can_add = {"new_pool", "new_npc"} & refusal.facts.keys()
    if not may_be_misread(refusal) or (found and (can_add or not any(_cues(found[0])))):
        return None
    return likeliest_form(text, scope, words, found and found[0])


def likeliest_form(
    text: str, scope: Scope, words: Words, typed: type[Command] | None = None
) -> CommandForm | None:
    """Return the form that a line most likely asks for, filled in, or `None` if none is likely.

    `typed` is the command that the line starts with, if any.
    """
    line = _Line(text)
    cast = _take_names(line, scope)
    system = (cast[0] if cast else scope.state.table).card.system
    # A note is what a line is unless it has more than a name to go by.
    scored = [(_FIELD, 0, start("table.note", text=text.strip()))] if line.words[1:] else []
    for command in (*commands_of(system), *commands_of("table")):
        hits = _hits(command, line.copy()) + (command is typed)
        if hits or (cast and command in actions_of(cast[0])[:1]):
            with suppress(Refused):
                score, values = _filled(command, line.copy(), cast, text, scope, words)
                scored.append((round(_CUE * hits) + score, -len(scored), values))
    if not scored:
        return None
    best = max(scored)[2]
    is_secret = any(word.startswith("secret") for word in line.words)
    return CommandForm({**best, "secret": ["on"] * is_secret}, scope, words)


def _hits(command: type[Command], line: _Line) -> float:
    """Count the words of a line that suggest a command. A sign or a weak word counts for less."""
    hits = sum(len(cue) for cue in _cues(command) if line.take(cue) is not None)
    weak = _phrases("cues-table", f"weak.{command.verb}")
    sign = {"gain": "+", "lose": "-"}.get(command.verb)
    is_hinted = any(word[0] == sign for word in line.words) or any(
        line.take(cue) is not None for cue in weak
    )
    has_formula = "what" in form_of(command).by_field and any(map(_FORMULA.fullmatch, line.words))
    return hits + 0.5 * (is_hinted or (has_formula and not line.used))


def line_to_edit(form: CommandForm) -> list[str]:
    """Return a form's line, without whatever it still lacks."""
    return form.own_line(
        without=tuple(p.field for p in form.parameters() if not form.value(p.field))
    )


def _take_names(line: _Line, scope: Scope) -> list[Subject]:
    """Use the words that name characters, and return those in the order of the line.

    Whole names go first. A word of a name stands for it if no other name has that word.
    """
    cast = list(scope.state.in_play("character"))
    phrases = [(_words_of(name), who) for who in cast for name in who.names()]
    parts = [(word, who) for phrase, who in phrases for word in phrase if word.isalpha()]
    for word, who in parts:
        squads = {other.marked(SQUAD) or other.id for each, other in parts if each == word}
        if len(word) > 2 and len(squads) == 1 and word not in _small_words():
            phrases.append(([word], who))
    for word in line.words:  # two letters swapped, as in "Mrac"
        slips = (who for each, who in parts if each != word and sorted(each) == sorted(word))
        phrases += [([word], who) for who in slips if len(word) > 3]
    found = []
    for phrase, who in sorted(phrases, key=lambda pair: -len(pair[0])):
        if (at := line.take(phrase)) is not None:
            found.append((at, who.id))
    named = [scope.state.subjects[key] for key in dict.fromkeys(key for _, key in sorted(found))]
    if not named and any(line.take(each) is not None for each in _phrases("cues-table", "all")):
        return [who for who in cast if not who.card.npc]
    if len(found) > 1 and line.words[sorted(found)[1][0] - 1] in ("par", "by"):
        named[:2] = named[1::-1]  # "Yann is hit by the Rat"
    return named


def _filled(
    command: type[Command], line: _Line, cast: list[Subject], text: str, scope: Scope, words: Words
) -> tuple[int, Values]:
    """Return a command's form filled from a line, with a score for how well it fits."""
    form, cast = form_of(command), list(cast)
    who = form.by_field.get("who")
    others = [p for p in form.by_field.values() if p is not who and _kind(p) == "character"]
    is_group = bool(cast[1:] and who and who.kind is GROUP and _is_a_list(line))
    if cast[1:] and command.verb in _DONE_TO and not (others or is_group):
        cast[:] = cast[-1:]  # "Noor heals Alex"
    actor = cast.pop(0) if cast and who and not (who.many or is_group) else None
    values = {field: list(given) for field, given in start(command, actor).items()}
    parameters = [p for p in (*form.arguments, *form.options) if p.field not in NEVER_SHOWN]
    parameters = [p for p in parameters if not (actor and p is who) and p.field != "why"]
    # Names first, since they decide the other choices, and bare numbers last.
    for step in (_take_characters, _take_announced, _take_choices, _take_bare):
        for parameter in (p for p in parameters if p.field not in values):
            given = step(parameter, line, cast, CommandForm(values, scope, words))
            values |= {parameter.field: given} if given else {}
    if title := next((p for p in form.arguments if _kind(p) in ("text", "label")), None):
        rest = _after_the_cue(text, command)
        values |= {title.field: [rest]} if rest else {}
    # A name that the form has no place for tells against it, and free text proves nothing.
    score = _FIELD * len(values.keys() - {"command", title and title.field})
    score -= 2 * _MISSING * len(cast) if not who else 0
    score -= _MISSING * sum(p.field not in values and p is not who for p in form.required)
    return score, values


def _is_a_list(line: _Line) -> bool:
    """Return whether a line's names are a group, and not one who acts and one who undergoes it."""
    fresh = _Line(" ".join(line.words))
    marks = (*_phrases("cues-table", "all"), ("et",), ("and",))
    return any(fresh.take(mark) is not None for mark in marks)


def _take_characters(p: Parameter, _: _Line, cast: list[Subject], __: CommandForm) -> list[str]:
    if _kind(p) not in ("character", "contributor") or p.field in ("like", "absent", "social"):
        return []
    return [cast.pop(0).name for _ in cast[: None if p.many or p.kind is GROUP else 1]]


def _take_announced(p: Parameter, line: _Line, _: list[Subject], form: CommandForm) -> list[str]:
    """Use a flag's own words, or the numbers after a word such as "difficulty"."""
    if _kind(p) not in ("", "number", "faces", "target") or p.field == "roll":
        return []  # "jet" is there the verb, and not the pair of dice
    names = (name for name in p.names if name not in _small_words())  # "dé" has lost its accent
    phrases = [*_phrases("cues-table", f"field.{p.field}"), *map(_words_of, names)]
    for phrase in phrases if p.names else ():
        tried = line.copy()
        if (at := tried.take(phrase)) is not None:
            most = 100 if _kind(p) == "faces" else 1
            numbers = tried.take_numbers(at + len(phrase) - 1, most) if p.kind else ["on"]
            if numbers:
                line.used = tried.used
                return [",".join(numbers)]
    return []


def _take_choices(p: Parameter, line: _Line, _: list[Subject], form: CommandForm) -> list[str]:
    """Use the words that are among a field's choices: a pool, a score, a weapon."""
    if _kind(p) in ("", "number", "character", "contributor") or "defence" in p.field:
        return []
    found = []
    chips = sorted(form.chips(p), key=lambda chip: -len(chip.label))
    chips = [chip for chip in chips if _kind(p) != "pool" or not _has_own_verbs(chip, form)]
    for is_loose, chip in product((False, True), chips):
        for phrase in _loosely(chip, p, line) if is_loose else map(_words_of, chip[:2]):
            if (at := line.copy().take(phrase)) is not None:
                found.append((at, phrase, chip.value))
                break
    kept: list[str] = []
    for _at, phrase, value in sorted(found, key=lambda each: (each[0], -len(each[1]))):
        if (p.many or not kept) and value not in kept and line.take(phrase) is not None:
            kept.append(value)
    if _kind(p) == "roll" and not kept:
        return [word for word in line.words if _FORMULA.fullmatch(word)][:1]
    return kept


def _has_own_verbs(pool: Chip, form: CommandForm) -> bool:
    """Return whether a pool has commands of its own, as damage has `hurt` and `heal`."""
    game = game_named((form.actor or form.scope.state.table).card.system)
    names = dict(spellings(game.pools))
    return "gain" not in game.steps.get(names.get(pool.value, ""), ("gain",))


def _loosely(chip: Chip, p: Parameter, line: _Line) -> list[Sequence[str]]:
    """Return other ways to name a choice: "dex" for a score, or "po" for a pool of gold."""
    name = plain(chip.label)
    if _kind(p) == "pool":
        groups = (_phrases("cues-table", f"pools.{each}") for each in ("life", "money"))
        alike = [phrase for group in groups if (name,) in group for phrase in group]
        return [*alike, *([(f"{name[:4]}*",)] if name[4:] else [])]
    starts = (word for word in line.words if len(word) > 2 and word not in _small_words())
    is_score = _kind(p) in ("score", "element")
    return [[word] for word in starts if is_score and name.startswith(word)]


def _take_bare(p: Parameter, line: _Line, _: list[Subject], form: CommandForm) -> list[str]:
    """Use a number that nothing announced, for an amount or else for the dice."""
    if _kind(p) in ("number", "entry") and not p.names:
        formulas = [word for word in line.words if _FORMULA.fullmatch(word)]
        return [n.lstrip("+-") for n in line.take_numbers()] or formulas[:1]
    if p.field == "total":
        return line.take_numbers()
    if p.field == "mod":
        signed = (word for word in line.words if word[0] in "+-")
        return [word for word in signed if line.take([word]) is not None][:1]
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
    weak = _phrases("cues-table", f"weak.{command.verb}")
    cues = {word for cue in (*_cues(command), *weak) for word in cue}
    typed = text.split()
    last = [
        n for n, w in enumerate(typed[:4]) for cue in cues if _fits("".join(_words_of(w)[-1:]), cue)
    ]
    return " ".join(typed[max(last, default=-1) + 1 :]).strip('"«» ')


def _cues(command: type[Command]) -> Iterator[Sequence[str]]:
    """Yield the phrases that suggest a command, in both languages, the longest first."""
    verb = name_of(command).partition(".")[2].replace(" ", "-")
    yield from sorted(_phrases(f"cues-{command.game}", f"cues.{verb}"), key=len, reverse=True)


@cache
def _phrases(file: str, key: str) -> tuple[tuple[str, ...], ...]:
    listed = (section(lang, file).get(f"{file}.{key}", "") for lang in LANGUAGES)
    return tuple(tuple(each.split()) for text in listed for each in text.split(",") if each.strip())


def _with_digits(words: list[str]) -> Iterator[str]:
    """Yield words, with small numbers as digits. "Un" is a number only before "point"."""
    spelt = {each[n]: n + 1 for each in _phrases("cues-table", "numbers") for n in range(len(each))}
    for word, following in zip_longest(words, words[1:]):
        number = spelt.get(word, 0)
        yield str(number) if number > 1 or (number and following == "point") else word


def _small_words() -> set[str]:
    return {word for lang in LANGUAGES for word in Words(lang)("story.find.small").split()}


def _words_of(text: str) -> list[str]:
    return _WORD.findall(plain(text).replace("−", "-"))


def _fits(word: str, wanted: str) -> bool:
    """Return whether a word is the one wanted, its plural, or for `start*` starts that way."""
    if wanted.endswith("*"):
        return word.startswith(wanted[:-1])
    return word in (wanted, f"{wanted}s") or (len(word) > 3 and f"{word}s" == wanted)


def _kind(parameter: Parameter) -> str:
    return parameter.kind.name if parameter.kind else ""
