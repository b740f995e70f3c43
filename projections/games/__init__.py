"""How each rule set is told: its sentences, its working, its odds. One module a rule set."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from ledger.events import Event
from ledger.rules import GAMES

if TYPE_CHECKING:
    from projections.games.teller import Teller


@cache
def teller_named(rule_set: str) -> "Teller":
    module = import_module(f"projections.games.{rule_set if rule_set in GAMES else 'table'}")
    teller: Teller = module.TELLER
    return teller


def teller_of(event: Event) -> "Teller":
    return teller_named(event.topic.partition(".")[0])
