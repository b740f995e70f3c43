"""The `HouseRule` class, which declares a rule setting that the GM may change."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.model.state import Score


class HouseRule(NamedTuple):
    """A setting of a game's rules that the GM may change.

    `default` applies to a campaign that has never stored the setting, so it must stay the
    behaviour of earlier releases. `initial` is what a new campaign stores, if that is different.
    """

    key: str
    french: str
    default: Score
    choices: Mapping[str, str] | range
    """The numbers allowed, or each word and its French spellings."""
    initial: Score | None = None
