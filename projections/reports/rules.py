"""`rules`: the house rules in force, and the entry that set each."""

from typing import NamedTuple

from ledger.engine.registry import GAMES, game_named
from ledger.model.events import HouseRuleSet
from ledger.model.state import Score
from projections.language.blocks import Object, Table
from projections.language.narrator import Narrator
from projections.language.spelling import house_rule_meaning, house_rule_spelling


class Setting(NamedTuple):
    """`game` and `default` are `None` for a rule that this release does not know."""

    game: str | None
    value: Score
    default: Score | None
    since: int


class HouseRules:
    """Those of the games in play, and any other that was changed."""

    def __init__(self, narrator: Narrator, at: int | None = None) -> None:
        self._words, state = narrator.words, narrator.view.state(at)
        systems = {subject.card.system for subject in state.subjects.values()}
        held: dict[str, Score | None] = {}
        since: dict[tuple[str, Score | None], int] = {}
        for entry, change, _ in narrator.view.events(HouseRuleSet):
            if (at is None or entry <= at) and held.get(change.key) != change.after:
                held[change.key], since[change.key, change.after] = change.after, entry
        known = {r.key: (game, r.default) for game in GAMES for r in game_named(game).house_rules}
        values = {key: default for key, (_, default) in known.items()} | state.table.sheet
        self.settings: dict[str, Setting] = {}
        for key, value in values.items():
            game, default = known.get(key, (None, None))
            if game in systems or value != default:
                self.settings[key] = Setting(game, value, default, since.get((key, value), 1))

    def blocks(self) -> list[Table]:
        words = self._words
        rows = [
            (
                *house_rule_spelling(key, each.value, words),
                f"#{each.since}",
                house_rule_meaning(key, words),
            )
            for key, each in self.settings.items()
        ]
        return [Table(rows, words("page.rules.head").split("|"), right=(2,))]

    def data(self) -> Object:
        return {"rules": {key: setting._asdict() for key, setting in self.settings.items()}}
