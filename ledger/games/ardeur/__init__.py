"""The game Ardeur, in which an action's score is a sum of sheet values, paid for with points of
ardeur.
"""

from ledger.engine.draft import Draft
from ledger.engine.game import Game, Key
from ledger.games.ardeur import contexts, gains, opposition
from ledger.games.ardeur.layout import LAYOUT
from ledger.games.ardeur.sheet import ARDEUR, DIE, HORS_JEU, drain
from ledger.model.marks import Span
from ledger.model.state import Subject


class Ardeur(Game):
    """The rules of the game Ardeur."""

    name = "ardeur"
    version = 2
    pools = {ARDEUR: ""}
    statuses = {HORS_JEU: ""}
    lasts = {HORS_JEU: "scene"}
    house_rules = (DIE,)
    layout = LAYOUT
    keys = (
        Key("theme", family=True),
        Key("tool", "outil", family=True),
        Key("trait", family=True),
        Key("weakness", "faiblesse", family=True),
        Key("patron", family=True),
    )
    commands = (
        opposition.Act,
        opposition.React,
        opposition.Take,
        opposition.Concede,
        contexts.AddContext,
        contexts.EndContext,
        gains.Trouble,
    )

    def lose(self, draft: Draft, who: Subject, pool: str, amount: int) -> None:
        drain(draft, who, amount, "pool.lose")
        opposition.drop_if_out(draft, who)

    def retiring(self, draft: Draft, who: Subject) -> None:
        opposition.drop_exchange(draft, who)

    def ending(self, draft: Draft, span: Span) -> None:
        if span == "scene":
            opposition.drop_exchange(draft)
            gains.reward_absence(draft)


GAME = Ardeur()
