"""Supplies tab completion with the campaign's own values: characters, pools, entries, paths."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ledger import Refused
from ledger.engine.fields import aliases
from ledger.engine.past import Scope
from ledger.engine.registry import GAMES, game_named, game_spelt
from ledger.games.common.own_pools import is_status_of
from ledger.games.common.payments import HOLDER
from ledger.games.common.sheets import COMMON_KEYS
from ledger.model.own_pools import MOST_SEGMENTS
from ledger.model.state import Subject
from ledger.notation.forms import Parameter
from ledger.notation.table_pools import form_for_the_table
from projections.language.catalogue import Words
from projections.language.manual import Topic
from projections.language.offers import Offer, Typing, context_offers, score_offers
from projections.language.teller import teller_named

_ENTRIES_OFFERED = 8


@dataclass
class Vocabulary:
    """The source of completions for a command's values: the campaign's names, pools and so on."""

    words: Words
    scope: Scope | None = None
    """Absent when the shell finds no campaign."""
    active: Sequence[int] = ()
    """The subjects to offer first."""
    queries: Sequence[Topic] = ()
    """The front end's own commands, beside those that write."""

    @property
    def system(self) -> str:
        """The id of the campaign's game, or an empty string if there is no campaign."""
        return self.scope.state.table.card.system if self.scope else ""

    def word(self, english: str, french: str, note: str = "", form: str = "{}") -> Offer:
        """Return a completion for a keyword in the user's language, with its aliases."""
        own, *others = map(
            form.format, (self.words.spelling(english, french), english, *aliases(french))
        )
        return Offer(own, note, not own.endswith(("=", ":")), others)

    def choices(self, choices: Mapping[str, str], form: str = "{}") -> list[Offer]:
        """Return a completion for each keyword of a mapping from English to French."""
        return [self.word(english, french, form=form) for english, french in choices.items()]

    def of(
        self, topic: Topic, slot: Parameter, given: Mapping[str, str], typed: str
    ) -> Iterable[Offer]:
        """Return the completions for the value of `slot`, the parameter that is being typed.

        `given` holds the values already typed on the line, by field.
        """
        kind = slot.kind.name if slot.kind else ""
        if kind == "path":
            return _paths(typed)
        if self.scope is None:
            return ()
        who = self._character(given.get("who") or given.get("name"))
        against = self._character(given.get("against"))
        typing = Typing(topic.verb, kind, self.scope.state, who, against)
        if (own := teller_named(topic.game).offers(typing)) is not None:
            return own
        match kind:
            case "character":
                if slot.kind is HOLDER:
                    return [*self._cast(topic.game), *self._table_pools(clocks=False)]
                takes_pool = form_for_the_table(topic.form())
                return [*self._cast(topic.game), *(self._table_pools() if takes_pool else ())]
            case "pool" if topic.verb == "pay":
                own = [Offer(p, str(who.pool(p)) if who else "") for p in self._own_pools()]
                return own or [o for o in self._table_pools() if o.text == given.get("who")]
            case "contributor":
                return [*self._cast(), Offer(self.words("word.gm"))]
            case "award":
                return [Offer(f"{offer.text}=", whole=False) for offer in self._cast()]
            case "context":
                return context_offers(self.scope.state)
            case "own-pool":
                return [*map(Offer, self._own_pools()), *self._table_pools()]
            case "entry":
                return _last_entries(self.scope)
            case "house-rule" | "setting":
                return self._house_rules(given.get("key") if kind == "setting" else None)
            case "pair" if slot.field == "values":
                return self._keys(self._character(given.get("who")), given.get("system", ""))
            case "terms":  # of a defence, and so the adversary's
                return score_offers(against, "score")
        return self._of_character(topic.verb, kind, who) if who else ()

    def _of_character(self, verb: str, kind: str, who: Subject) -> Iterable[Offer]:
        game = game_named(who.card.system)
        match kind:
            case "pool":
                pools = {**game.pools, **dict.fromkeys(self._own_pools(), "")}
                return [self.word(pool, fr, str(who.pool(pool))) for pool, fr in pools.items()]
            case "status":
                own = [Offer(held) for held in who.statuses if not is_status_of(game, held)]
                ruled = {s: fr for s, fr in game.statuses.items() if s[-1] != ":"}
                return own if verb == "unmark" else [*self.choices(ruled), *own]
            case "purpose":
                return self.choices(game.purposes)
        return score_offers(who, kind)  # any other kind names a family of the sheet

    def _own_pools(self) -> list[str]:
        return [each.name for each in self.scope.state.defined_pools()] if self.scope else []

    def _table_pools(self, clocks: bool = True) -> list[Offer]:
        pools = self.scope.state.in_play("table-pool") if self.scope else ()
        kept = (pool for pool in pools if clocks or not 0 < pool.number("max") <= MOST_SEGMENTS)
        return [Offer(pool.name, str(pool.pool(pool.name))) for pool in kept]

    def _character(self, typed: str | None) -> Subject | None:
        with suppress(Refused):
            return self.scope.state.find(typed) if self.scope and typed else None
        return None

    def _cast(self, game: str = "") -> list[Offer]:
        rank = {key: place for place, key in enumerate(self.active)}
        cast = self.scope.state.in_play("character") if self.scope else ()
        ranked = sorted(cast, key=lambda who: (rank.get(who.id, len(rank)), who.card.npc))
        return [Offer(who.name) for who in ranked if game not in GAMES or who.card.system == game]

    def _house_rules(self, key: str | None) -> list[Offer]:
        """Return the house rules of the games in play or, after a `key`, that rule's settings."""
        subjects = self.scope.state.subjects.values() if self.scope else ()
        systems = dict.fromkeys(subject.card.system for subject in subjects)
        rules = [rule for system in systems for rule in game_named(system).house_rules]
        if key is None:
            return self.choices({rule.key: rule.french for rule in rules})
        settings = next((rule.choices for rule in rules if key in (rule.key, rule.french)), {})
        return [] if isinstance(settings, range) else self.choices(settings)

    def _keys(self, who: Subject | None, system: str) -> Iterator[Offer]:
        game = game_named(who.card.system if who else game_spelt(system) or self.system)
        if who is None:
            yield from self.choices({**game.pools, **dict.fromkeys(self._own_pools(), "")}, "{}=")
        for key in (*game.keys, *COMMON_KEYS[1:]):
            start = self.word(key.name, key.french, form="{}:" if key.family else "{}=")
            yield start
            for name, value in who.named(key.name).items() if who else ():
                yield Offer(f"{start.text}{name}=", str(value), whole=False)
        for score in score_offers(who, "score"):
            yield Offer(f"{score.text}=", score.note, whole=False)


def _last_entries(scope: Scope) -> list[Offer]:
    entries = scope.history.entries(max(1, scope.history.last - _ENTRIES_OFFERED + 1))
    return [Offer(str(e.number), e.command.line) for e in entries if e.command][::-1]


def _paths(typed: str) -> list[Offer]:
    folder = typed[: len(typed) - len(os.path.basename(typed))]  # noqa: PTH119 (Path drops a last /)
    with (
        suppress(OSError, ValueError, RuntimeError),
        os.scandir(Path(folder).expanduser()) as found,
    ):
        return sorted(
            Offer(f"{folder}{each.name}{'/' if each.is_dir() else ''}", whole=not each.is_dir())
            for each in found
            if not each.name.startswith(".")
        )
    return []
