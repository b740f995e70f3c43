"""Finds the likeliest form for a line that was not understood, and fills it from the line.

Nothing is recorded on a guess: the GM checks the form. Each command is scored by the words of the
line that suggest it (the `cues-…` catalogues), and by how much of the line its fields can hold.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import zip_longest

from ledger.engine.command import Command
from ledger.engine.past import Scope
from ledger.engine.registry import commands_of
from ledger.model.names import plain
from ledger.model.refusals import Refused
from ledger.model.state import SQUAD, Subject
from ledger.notation.forms import Parameter, form_of
from ledger.notation.parser import match_verb
from ledger.notation.understanding import may_be_misread
from projections.assist.actions import Values, actions_of, name_of, start
from projections.assist.forms import NEVER_SHOWN, CommandForm
from projections.language.catalogue import LANGUAGES, Words, section

_WORD = re.compile(r"[0-9]*d[0-9]+(?:[-+][0-9]+)?\b|(?<![\w-])[-+]?[0-9]+|[^\W\d_]+|[0-9]+")
_NUMBER = re.compile(r"[-+]?[0-9]{1,7}")
_FORMULA = re.compile(r"[0-9]*d[0-9]+.*")
_MOST_WORDS = 60
_DONE_TO = ("hurt", "heal", "die", "gain", "lose", "mark")
"""Of two names, these commands are about the second."""
_CUE, _FIELD, _MISSING = 10, 2, 1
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
    """
    found = match_verb(text.split(), ["table", scope.state.table.card.system])
    if not may_be_misread(refusal) or (found and not any(_cues(found[0]))):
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
    scored: list[tuple[int, int, Values]] = []
    for command in (*commands_of(system), *commands_of("table")):
        own = line.copy()
        hits = sum(len(cue) for cue in _cues(command) if own.take(cue) is not None)
        hits += command is typed
        is_usual = bool(cast) and command in actions_of(cast[0])[:1]
        if hits or is_usual:
            with suppress(Refused):
                score, values = _filled(command, line.copy(), cast, text, scope, words)
                scored.append((_CUE * hits + score, -len(scored), values))
    if not scored and len(line.words) < 3:
        return None
    best = max(scored)[2] if scored else start("table.note", text=text.strip())
    is_secret = any(word.startswith("secret") for word in line.words)
    return CommandForm({**best, "secret": ["on"] * is_secret}, scope, words)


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
    found = []
    for phrase, who in sorted(phrases, key=lambda pair: -len(pair[0])):
        if (at := line.take(phrase)) is not None:
            found.append((at, who.id))
    named = [scope.state.subjects[key] for key in dict.fromkeys(key for _, key in sorted(found))]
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
    if cast[1:] and command.verb in _DONE_TO and not others:
        cast.reverse()  # "Noor heals Alex"
    actor = cast.pop(0) if cast and who and not who.many else None
    values = {field: list(given) for field, given in start(command, actor).items()}
    parameters = [p for p in (*form.arguments, *form.options) if p.field not in NEVER_SHOWN]
    parameters = [p for p in parameters if not (actor and p is who) and p.field != "why"]
    # Names first, since they decide the other choices, and bare numbers last.
    for step in (_take_characters, _take_announced, _take_choices, _take_bare):
        for parameter in (p for p in parameters if p.field not in values):
            given = step(parameter, line, cast, CommandForm(values, scope, words))
            values |= {parameter.field: given} if given else {}
    score = _FIELD * (len(values) - 1) - _MISSING * len(cast)
    score -= _MISSING * sum(p.field not in values and p is not who for p in form.required)
    if title := next((p for p in form.arguments if _kind(p) in ("text", "label")), None):
        rest = _after_the_cue(text, command)
        values |= {title.field: [rest]} if rest and not actor else {}
    return score, values


def _take_characters(p: Parameter, _: _Line, cast: list[Subject], __: CommandForm) -> list[str]:
    if _kind(p) not in ("character", "contributor") or p.field in ("like", "absent", "social"):
        return []
    return [cast.pop(0).name for _ in cast[: None if p.many else 1]]


def _take_announced(p: Parameter, line: _Line, _: list[Subject], form: CommandForm) -> list[str]:
    """Use a flag's own words, or the numbers after a word such as "difficulty"."""
    if _kind(p) not in ("", "number", "faces", "target"):
        return []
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
    chips = sorted(form.chips(p), key=lambda chip: -len(chip.label))
    tried, found = line.copy(), []
    for chip in chips:
        places = (tried.take(_words_of(text)) for text in (chip.label, chip.value))
        if (at := next((at for at in places if at is not None), None)) is not None:
            found.append((at, chip))
    kept = [chip for _, chip in sorted(found)][: None if p.many else 1]
    for chip in kept:
        if line.take(_words_of(chip.label)) is None:
            line.take(_words_of(chip.value))
    return [chip.value for chip in kept]


def _take_bare(p: Parameter, line: _Line, _: list[Subject], form: CommandForm) -> list[str]:
    """Use a number that nothing announced, for an amount or else for the dice."""
    if _kind(p) in ("number", "entry") and not p.names:
        formulas = [word for word in line.words if _FORMULA.fullmatch(word)]
        return [n.lstrip("+-") for n in line.take_numbers()] or formulas[:1]
    if p.field == "mod":
        signed = (word for word in line.words if word[0] in "+-")
        return [word for word in signed if line.take([word]) is not None][:1]
    if p.field == "dice" and not any(word[0] in "+-" for word in line.words):
        return list(filter(None, [",".join(line.take_numbers(most=100))]))
    return []


def _after_the_cue(text: str, command: type[Command]) -> str:
    """Return what a line says past a colon, or past the words that suggested its command."""
    if ":" in text:
        return text.partition(":")[2].strip()
    cues = {word for cue in _cues(command) for word in cue}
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
