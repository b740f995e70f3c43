"""`rules`: the house rules in force and the GM's definitions, with the entry that set each."""

from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.engine.registry import GAMES, game_named
from ledger.model.events import HouseRuleSet
from ledger.model.own_pools import TABLE_POOL
from ledger.model.state import Score, SubjectKind
from projections.games.common.definitions import KINDS, definition_clauses
from projections.language.blocks import Line, Object, Table
from projections.language.narrator import Narrator
from projections.language.spelling import house_rule_meaning, house_rule_spelling


class Setting(NamedTuple):
    """A house rule's value, its default, and the entry that set it.

    `game` and `default` are `None` for a rule that this release does not know.
    """

    game: str | None
    value: Score
    default: Score | None
    since: int


class HouseRules:
    """The report of the house rules in force, and of the pools and moves that the GM defined.

    It has the rules of the games in play, and any other that was changed. For an `entry`, it has
    those of that time, and only the definitions that the entry used.
    """

    def __init__(self, narrator: Narrator, entry: Entry | None = None) -> None:
        at = entry.number if entry else None
        used = entry and {vars(event).get(kind) for event in entry.events for kind in KINDS}
        self._of_an_entry = entry is not None
        self._narrator, state = narrator, narrator.view.state(at)
        self._definitions = {
            kind: [d for d in state.in_play(kind) if used is None or d.name in used]
            for kind in KINDS
        }
        systems = {subject.card.system for subject in state.subjects.values()}
        held: dict[str, Score | None] = {}
        since: dict[tuple[str, Score | None], int] = {}
        for number, change, _ in narrator.view.events(HouseRuleSet):
            if (at is None or number <= at) and held.get(change.key) != change.after:
                held[change.key] = change.after
                since[change.key, change.after] = number
        known = {r.key: (game, r.default) for game in GAMES for r in game_named(game).house_rules}
        values = {key: default for key, (_, default) in known.items()} | state.table.sheet
        self.settings: dict[str, Setting] = {}
        for key, value in values.items():
            game, default = known.get(key, (None, None))
            if game in systems or value != default:
                self.settings[key] = Setting(game, value, default, since.get((key, value), 1))

    def blocks(self) -> list[Line | Table]:
        words = self._narrator.words
        tables = self._house_rules(), *map(self._defined, KINDS)
        blocks = [block for table in tables if table.rows for block in (Line(), table)]
        return blocks[1:] or ([] if self._of_an_entry else [Line(words("page.rules.none"))])

    def _defined(self, kind: SubjectKind) -> Table:
        rows = [
            (each.name, f"#{each.id}", definition_clauses(each.card, each.sheet, self._narrator))
            for each in self._definitions[kind]
        ]
        return Table(rows, self._narrator.words(f"definition.{kind}.head").split("|"), right=(1,))

    def _house_rules(self) -> Table:
        words = self._narrator.words
        rows = []
        for key, each in self.settings.items():
            name, value = house_rule_spelling(key, each.value, words)
            rows.append((name, value, f"#{each.since}", house_rule_meaning(key, words)))
        return Table(rows, words("page.rules.head").split("|"), right=(2,))

    def data(self) -> Object:
        return {"rules": {key: setting._asdict() for key, setting in self.settings.items()}} | {
            f"{kind.replace('-', '_')}s": {
                each.name: {"since": each.id, **dict(sorted(each.sheet.items()))}
                for each in defined
            }
            for kind, defined in self._definitions.items()
            if defined or kind != TABLE_POOL
        }
