"""Decides what each column of a spreadsheet of characters becomes on their sheets."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from ledger.engine.registry import game_named
from ledger.engine.values import is_number
from ledger.games.common.characters import AddCharacter
from ledger.games.common.sheets import meanings_in
from ledger.model.names import plain
from ledger.model.own_pools import own_pools
from ledger.model.state import State
from ledger.notation.forms import form_of
from ledger.notation.spreadsheets import CastTable

Kind = Literal["option", "rule", "maximum", "score", "note", "skip"]
"""An `option` is one of `character add`. A `rule` is a pool or a key that the game reads."""
OPTIONS = {
    plain(name): option.names[0]
    for option in form_of(AddCharacter).options
    if option.field in ("npc", "system", "known_as")
    for name in option.names
}
_NOTES = ("note", "notes", "remark", "remarks", "remarque", "remarques", "description", "concept")
_USUAL_SCORES = (
    "force strength dexterite dexterity constitution intelligence perception "
    "vigueur stamina astuce wits volonte"
)
_SAME_POOLS = (("hp", "pv", "pdv", "hit points", "points de vie"), ("gold", "gp", "or", "po"))
_QUALIFIER = re.compile(r"\b(?:(max|maxi|maximum)|current|cur|actuel(?:le)?s?|restants?)\b")
_FRACTION = re.compile(r"[-+−]?(?:[0-9]*[.,][0-9]+|[0-9]+ ?/ ?[0-9]+|[0-9]*[¼½¾⅛])")


class Column(NamedTuple):
    """A column, with what it becomes and the key under which its values are entered."""

    heading: str
    kind: Kind
    key: str

    @property
    def may_surprise(self) -> bool:
        """Whether it is kept as text though its heading does not say so."""
        return self.kind == "note" and plain(self.heading) not in _NOTES


class Headings:
    """The headings that mean something in a campaign: its pools, and the keys that rules read."""

    def __init__(self, state: State) -> None:
        self._game = game = game_named(state.table.card.system)
        self._meanings = meanings_in(game)
        self._own = {plain(pool.name): pool for pool in own_pools(state)}
        sheets = (each.sheet.values() for kind in ("move", "pool") for each in state.in_play(kind))
        in_formulas = re.findall(r"[^\W\d]\w+", " ".join(str(v) for each in sheets for v in each))
        self.targets = [*game.pools, *(pool.name for pool in self._own.values())]
        """The pools, and the scores that rolls name, to which the GM may send a column."""
        self.targets += sorted({name for name in in_formulas if name.istitle()})
        self._scores = {*_USUAL_SCORES.split(), *map(plain, in_formulas)}

    def is_known(self, heading: str) -> bool:
        """Return whether a text is surely a heading, and so no character's name."""
        is_usual = plain(heading) in (*_USUAL_SCORES.split(), *_NOTES)
        return is_usual or bool(self._read_by_a_rule(heading))

    def columns_of(self, table: CastTable, chosen: Mapping[int, str] = {}) -> list[Column]:
        """Return what each column becomes. `chosen` has the GM's own choices, by place."""
        found = []
        for place, heading in enumerate(table.headings):
            texts = [text for row in table.rows if (text := row.cells[place].text)]
            match chosen.get(place):
                case "skip":
                    found.append(Column(heading, "skip", ""))
                case "note":
                    found.append(_note(heading))
                case "score":
                    found.append(Column(heading, "score", f"score:{heading}"))
                case str(key) if key.removeprefix("=") in self.targets:
                    found.append(Column(heading, "rule", key.removeprefix("=")))
                case _:
                    found.append(self._read_by_a_rule(heading) or self._by_content(heading, texts))
        return found

    def _by_content(self, heading: str, texts: list[str]) -> Column:
        if texts and {*map(plain, texts)} <= {"pc", "npc", "pj", "pnj"}:
            return Column(heading, "option", "npc")
        words = [text for text in texts if not is_number(text)]
        is_text = 2 * len(words) > len(texts) or any(map(_FRACTION.fullmatch, words))
        if (is_text and plain(heading) not in self._scores) or (words and plain(heading) in _NOTES):
            return _note(heading)
        return Column(heading, "score" if heading else "skip", heading)

    def _read_by_a_rule(self, heading: str) -> Column | None:
        if option := OPTIONS.get(plain(heading)):
            return Column(heading, "option", option)
        if plain(heading) not in _NOTES and (key := self._key_for(heading)):
            return Column(heading, "rule", key)
        if not (qualifier := _QUALIFIER.search(name := plain(heading).replace("_", " "))):
            return None
        key = self._key_for(name.replace(qualifier[0], "").strip(" .()-"))
        own = self._own.get(plain(key))
        has_maximum = isinstance(own.max, str) if own else f"{key}-max" in self._meanings
        if qualifier[1] and has_maximum:
            return Column(heading, "maximum", key)
        # "Max HP" is a key that is a maximum itself, and "Current HP" is a pool.
        is_a_pool = bool(own) or key in self._game.pools
        return Column(heading, "rule", key) if key and bool(qualifier[1]) != is_a_pool else None

    def _key_for(self, heading: str) -> str:
        """Return the pool or the key that a heading names, such as `life` for `Points de vie`."""
        name = plain(heading)
        for alike in (name, *next((names for names in _SAME_POOLS if name in names), ())):
            if alike in self._own:
                return self._own[alike].name
        if ":" in name:
            return heading if name.partition(":")[0] in self._meanings else ""
        return self._game.key_mistaken_as(heading) or self._meanings.get(name, "")


def _note(heading: str) -> Column:
    return Column(heading, "note", f"note:{heading}")
