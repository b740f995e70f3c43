"""The commands that create a campaign's first entry, and change its house rules."""

from typing import Annotated, Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, spellings
from ledger.engine.house_rule import HouseRule
from ledger.engine.past import Scope
from ledger.engine.registry import GAMES, game_for, game_named
from ledger.engine.values import is_number, named, read_choice, read_name, read_number
from ledger.model import limits
from ledger.model.events import HouseRuleSet, Introduced
from ledger.model.names import find
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import TABLE, Score
from ledger.notation.tokens import join, tidy
from ledger.storage.places import Place, name_of


def house_rule(key: str) -> HouseRule | None:
    """Return the house rule with this key, in any game, or `None` for one of a later release."""
    rules = (rule for game in GAMES for rule in game_named(game).house_rules)
    return next((rule for rule in rules if rule.key == key), None)


class Init(Command):
    """The command that makes a campaign's first entry, with its game, its title and its house
    rules.
    """

    topic = "command.table.init.v1"
    french = "creer"
    amendable = False
    system: str
    title: str
    rules: dict[str, Score]

    @classmethod
    def of(cls, system: str, title: str, place: Place) -> Self:
        """Build the first command of a new campaign. With no title, it is named after its file."""
        system = read_choice(system, GAMES)
        title = title.strip() or name_of(place).strip()[: limits.NAME_LENGTH] or system.title()
        title = read_name(tidy(title))
        line = join(["init", "--system", system, "--title", title])
        return cls(line=line, system=system, title=title, rules=game_named(system).initial_rules())

    def decide(self, draft: Draft) -> None:
        game_for(draft, self.system)
        draft.emit(Introduced(subject=TABLE, kind="table", name=self.title, system=self.system))
        for key, value in self.rules.items():
            draft.emit(HouseRuleSet(subject=TABLE, key=key, after=value))


class SetRule(Command):
    """The command that changes a house rule."""

    topic = "command.table.rule.v1"
    french = "regle"
    key: Annotated[str, Argument(named("house-rule"))]
    value: Annotated[str, Argument(named("setting"))]

    def resolved(self, scope: Scope) -> Self:
        keys = {rule.key: rule.french for game in GAMES for rule in game_named(game).house_rules}
        return self.model_copy(update={"key": find(self.key, spellings(keys), "house-rule")})

    def decide(self, draft: Draft) -> None:
        if (rule := house_rule(self.key)) is None:
            raise Refused("file.newer", "topic", topic=self.key)
        draft.emit(HouseRuleSet(subject=TABLE, key=rule.key, after=self._setting(rule)))

    def _setting(self, rule: HouseRule) -> Score:
        if isinstance(rule.choices, range):
            typed = self.value.lower().removeprefix("d")
            if is_number(typed) and read_number(typed) in rule.choices:
                return read_number(typed)
            least, most = rule.choices[0], rule.choices[-1]
            raise Refused("rule.value", "range", setting=rule.key, least=least, most=most)
        try:
            return read_choice(self.value, rule.choices)
        except BadUsage:
            raise Refused("rule.value", setting=rule.key, words=rule.choices) from None
