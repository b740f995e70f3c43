"""A line that was not understood, as words that can be matched against names and cues."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest

from ledger.engine.command import Command
from ledger.engine.past import Scope
from ledger.model.names import plain
from ledger.model.state import SQUAD, Subject
from projections.assist.actions import name_of
from projections.language.catalogue import LANGUAGES, Words, section

_WORD = re.compile(r"[0-9]*d[0-9]+(?:[-+][0-9]+)?\b|(?<![\w-])[-+]?[0-9]+|[^\W\d_]+|[0-9]+")
_NUMBER = re.compile(r"[-+]?[0-9]{1,7}")
FORMULA = re.compile(r"[0-9]*d[0-9]+.*")
_MOST_WORDS = 60


class TypedLine:
    """The words of a line, without case or accents. Each can be used for one field only."""

    def __init__(self, text: str) -> None:
        self.words = list(_with_digits(words_of(text)[:_MOST_WORDS]))
        self.used: set[int] = set()

    def copy(self) -> "TypedLine":
        """Return the same line with the same words used, to try one command on."""
        other = TypedLine("")
        other.words, other.used = self.words, set(self.used)
        return other

    def take(self, phrase: Sequence[str]) -> int | None:
        """Use the first free run of words that fits a phrase, and return its place."""
        for at in range(len(self.words) - len(phrase) + 1) if phrase else ():
            places = range(at, at + len(phrase))
            if self.used.isdisjoint(places) and all(map(fits, self.words[at:], phrase)):
                self.used.update(places)
                return at
        return None

    def take_number_before(self, place: int) -> list[str]:
        """Use the number just before a word, as in "14 dégâts", if there is a free one."""
        if place < 1 or place - 1 in self.used or not _NUMBER.fullmatch(self.words[place - 1]):
            return []
        self.used.add(place - 1)
        return [self.words[place - 1]]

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


def take_names(line: TypedLine, scope: Scope) -> list[Subject]:
    """Use the words that name characters, and return those in the order of the line.

    Whole names go first. A word of a name stands for it if no other name has that word.
    """
    cast = list(scope.state.in_play("character"))
    phrases = [(words_of(name), who) for who in cast for name in who.names()]
    parts = [(word, who) for phrase, who in phrases for word in phrase if word.isalpha()]
    for word, who in parts:
        squads = {other.marked(SQUAD) or other.id for each, other in parts if each == word}
        if len(word) > 2 and len(squads) == 1 and word not in small_words():
            phrases.append(([word], who))
    for word in line.words:  # two letters swapped, as in "Mrac"
        slips = (who for each, who in parts if each != word and sorted(each) == sorted(word))
        phrases += [([word], who) for who in slips if len(word) > 3]
    phrases += [(words_of(pool.name), pool) for pool in scope.state.in_play("table-pool")]
    found = []
    for phrase, who in sorted(phrases, key=lambda pair: -len(pair[0])):
        if (at := line.take(phrase)) is not None:
            found.append((at, who.id))
    named = [scope.state.subjects[key] for key in dict.fromkeys(key for _, key in sorted(found))]
    if not named and any(line.take(each) is not None for each in cue_phrases("cues-table", "all")):
        return [who for who in cast if not who.card.npc]
    if len(found) > 1 and line.words[sorted(found)[1][0] - 1] in ("par", "by"):
        named[:2] = named[1::-1]  # "Yann is hit by the Rat"
    return named


def cues_of(command: type[Command]) -> Iterator[Sequence[str]]:
    """Yield the phrases that suggest a command, in both languages, the longest first."""
    verb = name_of(command).partition(".")[2].replace(" ", "-")
    yield from sorted(cue_phrases(f"cues-{command.game}", f"cues.{verb}"), key=len, reverse=True)


@cache
def cue_phrases(file: str, key: str) -> tuple[tuple[str, ...], ...]:
    """Return the phrases listed under a key of a `cues-…` catalogue, in both languages."""
    listed = (section(lang, file).get(f"{file}.{key}", "") for lang in LANGUAGES)
    return tuple(tuple(each.split()) for text in listed for each in text.split(",") if each.strip())


def _with_digits(words: list[str]) -> Iterator[str]:
    """Yield words, with small numbers as digits. "Un" is a number only before "point"."""
    spelt = {
        each[n]: n + 1 for each in cue_phrases("cues-table", "numbers") for n in range(len(each))
    }
    for word, following in zip_longest(words, words[1:]):
        number = spelt.get(word, 0)
        yield str(number) if number > 1 or (number and following == "point") else word


def small_words() -> set[str]:
    """Return the words that name nothing, such as "the", in both languages."""
    return {word for lang in LANGUAGES for word in Words(lang)("story.find.small").split()}


def words_of(text: str) -> list[str]:
    """Split a text into words, numbers and dice formulas, without case or accents."""
    return _WORD.findall(plain(text).replace("−", "-"))


def fits(word: str, wanted: str) -> bool:
    """Return whether a word is the one wanted, its plural, or for `start*` starts that way."""
    if wanted.endswith("*"):
        return word.startswith(wanted[:-1])
    return word in (wanted, f"{wanted}s") or (len(word) > 3 and f"{word}s" == wanted)
