"""The interface that each game implements for the rules that all games share."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import spellings
from ledger.engine.house_rule import HouseRule
from ledger.engine.layout import NOTES, Layout
from ledger.engine.values import read_number
from ledger.model.marks import Span
from ledger.model.names import find, plain
from ledger.model.refusals import Refused
from ledger.model.state import Score, State, Subject


class Key(NamedTuple):
    """A key that a game allows on a character's sheet.

    A `family`, such as `theme`, is typed `theme:NAME=VALUE`.
    """

    name: str
    french: str = ""
    read: Callable[[str], Score] = read_number
    family: bool = False
    or_score: bool = False
    """Whether its bare name with a number is a score, as it was before the key existed."""
    parts: Mapping[str, str] = {}
    """The game's own words in its value, between commas, with their French spellings."""


class Game:
    """The base class of a game's rules: its commands, pools and statuses, and its hooks.

    The defaults suit a game whose pools are plain counters.
    """

    name: ClassVar[str]
    version: ClassVar[int]
    """Raised whenever a mended rule could decide a recorded entry differently."""
    commands: ClassVar[Sequence[type[Command]]]
    pools: ClassVar[Mapping[str, str]]
    """Each pool and its French spellings; likewise `statuses` and `purposes`."""
    statuses: ClassVar[Mapping[str, str]]
    """One that ends in `:` is followed by a name."""
    out_of_groups: ClassVar[Sequence[str]] = ("dead",)
    """The statuses that leave a character out of `all`."""
    lasts: ClassVar[Mapping[str, Span]] = {}
    """When a status that the GM sets by hand lapses. The others stay until lifted."""
    purposes: ClassVar[Mapping[str, str]] = {}
    """The values of `gain --for`."""
    keys: ClassVar[Sequence[Key]] = ()
    layout: ClassVar[Layout] = Layout([NOTES])
    """How its sheet is arranged and labelled."""
    mistaken: ClassVar[Mapping[str, str]] = {}
    """For a key or a pool, the names that make a score, though they likely mean it."""
    house_rules: ClassVar[Sequence[HouseRule]] = ()
    steps: ClassVar[Mapping[str, Sequence[str]]] = {}
    """For a pool that is not just spent and gained: the verbs, with any flag, for −1 and +1."""

    def layout_for(self, state: State) -> Layout:
        """Return the game's sheet in a campaign, which may depend on what the GM has defined."""
        return self.layout

    def key_mistaken_as(self, typed: str, by_label: bool = True) -> str | None:
        """Return the key or pool that a typed name probably means, such as `life` for `hp`.

        The labels of the game's sheet count too, unless `by_label` is false.
        """
        fields = (f for f in self.layout.fields() if by_label and not f.key.startswith("score:"))
        labels = {plain(label): field.key for field in fields for label in field.label}
        return (labels | dict(spellings(self.mistaken))).get(re.sub("[-_]", " ", plain(typed)))

    def initial_rules(self) -> dict[str, Score]:
        """Return the house rules that a campaign stores when it first uses this game."""
        return {rule.key: rule.initial or rule.default for rule in self.house_rules}

    def pool_named(self, typed: str, own: Sequence[str] = ()) -> str:
        """Return the pool that a typed name means, among the game's and the GM's `own`."""
        if typed in self.pools or typed in own:
            return typed
        try:
            return find(typed, [*spellings(self.pools), *zip(own, own, strict=True)], "pool")
        except Refused as refusal:
            if refusal.rule == "name.unknown" and typed[0].isalpha():
                refusal.facts["new_pool"] = typed
            raise

    def read_pool(self, pool: str, text: str) -> dict[str, Score]:
        """Return what `POOL=TEXT` gives a new character: the balance, and any sheet value beside
        it.
        """
        return {pool: read_number(text)}

    def opening(self, given: dict[str, Score]) -> dict[str, Score]:
        """Return a new character's starting balances and sheet values, with the game's defaults
        filled in.
        """
        return given

    def sheet_changed(self, draft: Draft, who: Subject) -> None:
        """Check the sheet, and bring the statuses that follow from it up to date."""

    def retiring(self, draft: Draft, who: Subject) -> None:
        """End whatever involves a character who is about to leave play."""

    def spend(self, draft: Draft, who: Subject, pool: str, amount: int) -> None:
        """Carry out the `spend` command on one of the game's pools."""
        draft.spend(who, pool, amount, "pool.spend")

    def gain(self, draft: Draft, who: Subject, pool: str, amount: int, purpose: str) -> None:
        """Carry out the `gain` command on one of the game's pools."""
        draft.gain(who, pool, amount, "pool.gain")

    def lose(self, draft: Draft, who: Subject, pool: str, amount: int) -> None:
        """Carry out the `lose` command on one of the game's pools."""
        draft.lose(who, pool, amount, "pool.lose")

    def reconciled(self, draft: Draft, who: Subject, pool: str, former: int) -> None:
        """Update whatever depends on a balance that `reconcile` has just changed from `former`."""

    def award(self, draft: Draft, who: Subject, amount: int) -> None:
        """Give a character the points awarded at the end of an episode."""
        raise Refused("game.award", name=who.name, game=self.name)

    def started(self, draft: Draft, span: Span) -> None:
        """Apply the game's rules for the start of a round, a combat, a scene or a session."""

    def ending(self, draft: Draft, span: Span) -> None:
        """Apply the game's rules for the end of a period of play, such as a round or a scene.

        It is called before that period's statuses and temporary values are cleared.
        """
