"""The `initiative` command of the free game, which sets the turn order of a combat."""

from typing import Annotated

from ledger.engine.command import Command, TypedDice
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.values import GROUP
from ledger.games.common.formula_rolls import filled, roll_formulas
from ledger.games.common.formulas import parse_formula
from ledger.games.common.scores import each_once
from ledger.games.common.spans import ensure_combat, take_places
from ledger.games.free.moves import FORMULA, Move, is_a_move, move_named
from ledger.model.refusals import BadUsage

_RULE = "free.initiative"


class Initiative(Command):
    """The command that puts characters in combat order, by rolling a formula or as listed."""

    topic = "command.free.initiative.v1"

    who: Annotated[tuple[int, ...], Argument(GROUP, many=True)]
    roll: Annotated[str, Option(FORMULA, "jet, formule")] = ""
    dice: TypedDice = None
    fixed: Annotated[bool, Flag("fixe")] = False

    def check_fields(self) -> None:
        if self.roll and self.fixed:
            raise BadUsage("usage.either", one="roll", other="fixed")

    def decide(self, draft: Draft) -> None:
        fighters = each_once(draft, self.who)
        formula = self.roll
        if not (formula or self.fixed) and is_a_move(draft, self.verb):
            formula = Move.of(move_named(draft, self.verb)).formula
        if self.dice and not (formula or self.fixed):
            raise BadUsage("usage.needs", one="dice", other="roll")
        ensure_combat(draft)
        if not formula:
            take_places(draft, {who.id: () for who in fighters}, _RULE)
            return
        terms = parse_formula(formula)
        rolls = [(who, filled(draft, who, terms, defined=True)) for who in fighters]
        totals = roll_formulas(draft, rolls, _RULE)
        if len(set(totals)) < len(totals):
            draft.hinge(_RULE, "free.initiative-tie")
        take_places(draft, {who.id: (n,) for who, n in zip(fighters, totals, strict=True)}, _RULE)
