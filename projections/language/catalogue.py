"""Loads and formats the translated messages: a folder for each language, a TOML file a section.

A template is a format string whose field may carry one of these:

    {n:point|points}   the singular or the plural     {n:+}        with its sign
    {name:de}          "de Zoé", "d’Alex"             {name:q}     as typed in a command
    {name:à}           "à Zoé", "au garde"
    {names:and}        "A, B and C"; also `or`        {entries:#}  "#3, #4"
    {pool:pool}        a pool's label; also `status`, `game` and `de-game`
    {x:@a.b}           the catalogue's `a.b.X`        {sides:die}  "d6", "dF"
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import takewhile
from pathlib import Path
from string import Formatter
from typing import Any

from ledger.engine.registry import GAMES
from ledger.model.dice import FATE, die_name
from ledger.model.names import plain
from ledger.notation.tokens import join

LANGUAGES = ("en", "fr")

_VOWEL = re.compile("[aeiou]|y[^aeiou]")  # "d’Yves", but "de Yann"
_CONTRACTED = {"de le": "du", "de les": "des", "à le": "au", "à les": "aux"}
_Template = list[tuple[str, str | None, str | None, str | None]]


def figure(number: int) -> str:
    """Return a number as text, with a typographic minus sign."""
    return str(number).replace("-", "−")


def faces_shown(faces: Iterable[int], sides: int) -> list[str]:
    """Return dice faces as text. Those of Fate dice are `−`, `0` and `+`."""
    return ["−0+"[face + 1] if sides == FATE else str(face) for face in faces]


def valued(name: str, value: object) -> str:
    """Return a name followed by its value: `Combat 3`.

    A name that ends in a digit gives `Brigand 1 (3)`, since two numbers side by side read as one.
    """
    return f"{name} ({value})" if name[-1:].isdigit() else f"{name} {value}"


def scoped(kind: str, name: str) -> str:
    """Return the message key for a rule, an event or the like, given its kind and its id.

    A game's messages are in its own file, so `rule` and `drama.hit` give `drama.rule.hit`.
    """
    game, _, rest = name.partition(".")
    return f"{game}.{kind}.{rest}" if game in GAMES else f"{kind}.{name}"


@cache
def section(lang: str, name: str) -> dict[str, str]:
    """Load one file of a language's catalogue, as templates by dotted key."""
    game, here = name.rpartition("-")[2], Path(__file__).parent
    path = (here.parent / "games" / game if game in GAMES else here) / lang / f"{name}.toml"
    return dict(_flattened(name, tomllib.loads(path.read_text("utf-8")))) if path.exists() else {}


def files_of(lang: str) -> list[Path]:
    """Return every file of a language's catalogue, those of the games included."""
    here = Path(__file__).parent
    return [*here.glob(f"{lang}/*.toml"), *here.parent.glob(f"games/*/{lang}/*.toml")]


def _flattened(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield f"{prefix}.{key}", value
        else:
            yield from _flattened(f"{prefix}.{key}", value)


class Words:
    """The translated messages of one language. Call it with a key and values to format one."""

    on_screen = False
    """Whether they are worded for the browser, and not for the terminal."""

    def __init__(self, lang: str = "en") -> None:
        if lang not in LANGUAGES:
            raise ValueError(f"lang is one of {LANGUAGES}")
        self.lang = lang
        self._templates: dict[str, _Template | None] = {}

    def __call__(self, key: str, /, **facts: object) -> str:
        return "".join([text + fact for text, fact in self._filled(key, facts)])

    def sentence(self, key: str, /, **facts: object) -> str:
        """Format a message, capitalising any inserted value that starts a sentence."""
        said = ""
        for text, fact in self._filled(key, facts):
            opens = not (said or text) or text.endswith(". ")
            said += text + (_capitalised(fact) if opens else fact)
        return said

    def has(self, key: str) -> bool:
        """Return whether the catalogue has a message under this key."""
        return self._template(key) is not None

    def pool(self, pool: str, game: str = "") -> str:
        """Return a pool's translated label, or its own name if the catalogue has none."""
        return self._label("pool", pool, game)

    def status(self, status: str, game: str = "") -> str:
        """Return a status's translated label, or its own name if the catalogue has none."""
        family, colon, name = status.partition(":")
        label = self._label("status", family, game)
        return self("word.labelled", label=label, text=name) if colon else label

    def listed(self, items: Iterable[object], last: str = "and") -> str:
        """Return items joined as in a sentence: "A, B and C"."""
        *others, final = [str(item) for item in items] or [""]
        return f"{', '.join(others)} {self(f'word.{last}')} {final}" if others else final

    def spelling(self, english: str, french: str) -> str:
        """Return the English or the French spelling of a keyword, to suit the language."""
        return french.partition(",")[0] if french and self.lang == "fr" else english

    def percent(self, chance: float) -> str:
        """Return a probability as a percentage, which is never rounded to 0% or to 100%."""
        shown = min(max(chance * 100, 0.1), 99.9) if 0 < chance < 1 else chance * 100
        number = f"{shown:.1f}".removesuffix(".0").replace(".", self("word.decimal"))
        return self("word.percent", number=number)

    def date(self, iso: str) -> str:
        """Return an ISO date written out, as in "3 May 2026"."""
        year, month, day = map(int, iso[:10].split("-"))
        named = self("word.months").split()[month - 1]
        return f"{self('word.first') if day == 1 else day} {named} {year}"

    def _filled(self, key: str, facts: Mapping[str, object]) -> Iterator[tuple[str, str]]:
        """Yield each piece of a template's fixed text, with the formatted fact that follows it."""
        template = self._template(key)
        if template is None:
            raise KeyError(key)
        for text, field, spec, _ in template:
            yield text, "" if field is None else self._format(facts[field], spec or "")

    def _label(self, kind: str, name: str, game: str) -> str:
        keys = (f"{system}.{kind}.{name}" for system in ((game,) if game else GAMES))
        return next((self(key) for key in keys if self.has(key)), name)

    def _template(self, key: str) -> _Template | None:
        if key not in self._templates:
            text = self._text(key)
            if text is not None and self.lang == "fr":
                text = _french_spacing(text)
            self._templates[key] = None if text is None else list(Formatter().parse(text))
        return self._templates[key]

    def _text(self, key: str) -> str | None:
        return section(self.lang, key.partition(".")[0]).get(key)

    def _format(self, value: Any, spec: str) -> str:
        if not spec:
            return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        if "|" in spec:
            singular = abs(value) == 1 or (self.lang == "fr" and value == 0)
            return spec.split("|")[0 if singular else 1]
        match spec:
            case "de" | "à":
                return _after_french(spec, self.listed(value) if isinstance(value, list) else value)
            case "die":
                return die_name(value)
            case "q":
                return join([str(value)])
            case "and" | "or":
                return self.listed(value, spec)
            case "#":
                return ", ".join(f"#{number}" for number in value)
            case "game":
                return self(f"{value}.name")
            case "de-game":
                return _after_french("de", self(f"{value}.name"))
            case "pool":
                return self.pool(value)
            case "status":
                return self.status(value)
        if spec.startswith("@"):
            return self(f"{spec[1:]}.{value}")
        return format(value, spec)


def _capitalised(text: str) -> str:
    """Return text with a capital, unless its first word has one of its own, like "iBot"."""
    word = "".join(takewhile(str.isalpha, text))
    return text[:1].title() + text[1:] if word.islower() else text


def _after_french(preposition: str, name: str) -> str:
    """Return a name after the French "de" or "à", elided or contracted: "d’Alex", "au garde".

    An article with a capital is part of the name, and is not contracted: "de Le Goff".
    """
    article, _, rest = name.partition(" ")
    if rest and (contracted := _CONTRACTED.get(f"{preposition} {article}")):
        return f"{contracted} {rest}"
    is_elided = preposition == "de" and _VOWEL.match(plain(name))
    return f"d’{name}" if is_elided else f"{preposition} {name}"


def _french_spacing(text: str) -> str:
    """Put no-break spaces inside French quotation marks. Catalogues are typed with plain ones."""
    return text.replace("« ", "«\xa0").replace(" »", "\xa0»")
