"""Advice for the GM on an entry just written, mostly about what players can see of it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ledger.engine.command import Command
from ledger.engine.entry import Entry, Grouped
from ledger.games.common.clock import StartScene
from ledger.games.common.cuts import Cut
from ledger.games.common.own_pools import PoolDefinition
from ledger.games.common.rewordings import Rewording
from ledger.games.common.scores import score_key
from ledger.games.common.sheets import is_own_maximum
from ledger.model.clock import ASIDE, OrderSet, SceneStarted, StoryCut, Summarised
from ledger.model.events import Introduced, Noted, Renamed, SheetChanged
from ledger.model.losses import ranges_of
from ledger.model.own_pools import own_pools
from ledger.model.remarks import Hidden, Replaced, Voided
from ledger.model.state import SQUAD, Change
from ledger.notation.free_text import HIDING, name_in_text, options_in_text
from ledger.notation.tokens import is_hash, join, words_of_line
from projections.games.common.definitions import KINDS
from projections.games.common.losses import ranges_told
from projections.games.common.verdicts import shortened
from projections.language.blocks import Line, NextStep
from projections.language.narrator import Narrator
from projections.language.refusals import excerpt
from projections.language.steps import on_entry, suggest
from projections.language.teller import teller_named
from projections.reports.asides import aside_notice
from projections.reports.giveaways import secret_names, subjects_shown, texts_of

_MOST_QUOTED = 3
_QUIET_FOR = 20
"""The number of entries within which a notice is not given again."""


class Advice(NamedTuple):
    """Finds what may surprise the GM about an entry just written, such as a leaked name."""

    narrator: Narrator

    def on(self, entry: Entry) -> Iterator[Line]:
        """Yield hints for the GM about a new entry. Some carry a command that fixes the problem."""
        narrator, view, words = self.narrator, self.narrator.view, self.narrator.words
        command, number = entry.command, entry.number
        struck = [view.entry(v.entry) for v in entry.all(Voided) if v.cause == "asked"]
        undone = {each.command.line: each for each in struck[::-1] if each.command}
        if entry.verb == "undo":
            for line, first in [*undone.items()][::-1][:_MOST_QUOTED]:
                said = self._say("story.undone", entry=first.number, line=excerpt(line))
                told = shortened(narrator.story(first) or words("event.offstage"))
                yield said._replace(on_screen=words("verdict.was", entry=first.number, text=told))
        if entry.secret and entry.verb == "session end":
            yield self._say("story.secret-end", on_entry("reveal", number))
        if readable := self._still_readable(entry):
            steps = [on_entry("hide", each) for each in readable]
            yield self._say("story.still-readable", *steps, entries=readable, count=len(readable))
        if former := self._former_summary(entry):
            yield self._say(
                "story.still-readable", on_entry("hide", former), entries=[former], count=1
            )
        if shown := self._shown_again(struck):
            entries = ranges_told(ranges_of(shown), words)
            yield self._say("story.shown-again", entries=entries, count=len(shown))
        if _begins_an_aside(command) and (hidden := entry.all(Hidden)):
            yield self._say("story.aside.runs", entry=max(each.entry for each in hidden))
        for earlier in (view.entry(each.entry) for each in entry.all(Replaced) if not entry.secret):
            if earlier.all(Noted) and self._has_public_text(earlier):
                yield self._say("story.former-readable", entry=earlier.number)
        if isinstance(command, StartScene | Cut):
            yield from self._on_a_heading(command, entry)
        if command and not entry.secret and _keeps_a_hash(command):
            yield self._say("story.hash")
        if command:
            yield from self._taken_for_text(command, entry)
        if command and entry.all(Grouped) and (name := self._member_named(command)):
            yield self._say("page.write.whole-group", name=name)
        for doubt in teller_named(entry.header.game).doubts(entry, narrator):
            yield Line(doubt, "quiet")
        if isinstance(command, PoolDefinition):
            yield from self._on_a_pool(command, entry)
        if entry.secret and any(card.kind in KINDS for card in entry.all(Introduced)):
            yield self._say("definition.secret", on_entry("reveal", number))
        if not entry.secret:
            yield from self._on_the_unrevealed(entry)
        if names := self._names_given_away(entry):
            yield self._say("page.write.secret-name", on_entry("hide", number), names=names)

    def _say(self, key: str, /, *steps: NextStep, **facts: object) -> Line:
        return suggest(steps, key, self.narrator.words, "quiet", **facts)[0]

    def _on_a_heading(self, command: StartScene | Cut, entry: Entry) -> Iterator[Line]:
        """Yield who will read what follows a new heading, unless everyone does as expected."""
        if isinstance(command, Cut) and entry.all(StoryCut)[0].back_to is not None:
            table = self.narrator.view.state(entry.number).table
            if table.has(ASIDE):
                yield Line(aside_notice(table, self.narrator), "quiet")
        elif command.aside and (names := self.narrator.whispered_to(entry)):
            yield self._say("whisper.aside", names=names)
        elif command.aside:
            yield self._say("cut.aside" if isinstance(command, Cut) else "story.aside.begins")
        elif command.secret or command.whisper:
            yield self._say("story.aside.start-only")

    def _on_the_unrevealed(self, entry: Entry) -> Iterator[Line]:
        """Yield how to make known the characters, or other subjects, that players cannot name."""
        names, cards = [], self.narrator.view.cards
        for key in self._newly_unrevealed(entry):
            if cards[key].kind == "character" and not cards[key].retired:
                names.append(cards[key].name)
            else:
                step = on_entry("reveal", key)
                yield self._say("page.write.unrevealed", step, name=self.narrator.name(key))
        if names:
            step = NextStep("enter", "table.enter", {"who": names})
            key_of_advice = "page.write.prepared" + ("_order" if entry.all(OrderSet) else "")
            yield self._say(key_of_advice, step, names=names, typed=join(names))

    def _still_readable(self, entry: Entry) -> list[int]:
        struck = [void.entry for void in entry.all(Voided) if void.cause == "asked"]
        struck += [replaced.entry for replaced in entry.all(Replaced) if entry.secret]
        view = self.narrator.view
        # A whisper that is taken back, or given other readers, may have gone to the wrong player.
        heard = view.whispered_to(entry.number) if entry.all(Replaced) else frozenset[int]()
        return [
            number
            for number in struck
            if view.whispered_to(number) - heard or self._has_public_text(view.entry(number))
        ]

    def _shown_again(self, struck: Sequence[Entry]) -> list[int]:
        """Return the entries that become public again now that the `struck` ones are voided."""
        secrecy, view = self.narrator.view.remarks.secrecy, self.narrator.view
        freed = {h.entry for each in struck for h in each.all(Hidden) if not secrecy.get(h.entry)}
        return [number for number in sorted(freed) if not view.is_secret(view.entry(number))]

    def _names_given_away(self, entry: Entry) -> list[str]:
        view, texts = self.narrator.view, texts_of(entry.command) if entry.command else []
        if entry.secret or not texts:
            return []
        return secret_names(texts, view.state(entry.number), view)

    def _taken_for_text(self, command: Command, entry: Entry) -> Iterator[Line]:
        typed = words_of_line(command.read_as or command.line)
        for word, option in options_in_text(command, typed):
            if option.field in HIDING and not entry.secret:
                step = NextStep("undo-hide", "table.undo", {"hide": "on", "seen": entry.number})
                yield self._say("page.write.bare-secret", step, word=word)
            else:
                yield self._say("page.write.bare", word=word)
        cast = (self.narrator.name(key) for key in vars(command).get("absent", ()))
        if name := name_in_text(command, typed, cast):
            yield self._say("page.write.cut-name", name=name)

    def _on_a_pool(self, command: PoolDefinition, entry: Entry) -> Iterator[Line]:
        """Yield advice on a pool's definition, such as which sheets lack its maximum."""
        state = self.narrator.view.state(entry.number)
        changed = {event.subject for event in entry.events if isinstance(event, Change)}
        cast = list(state.in_play("character"))
        for pool in (pool for pool in own_pools(state) if pool.id in changed):
            lacking = [who.name for who in cast if pool.lacks_maximum(who)]
            if lacking and command.max:
                yield self._say(
                    "definition.no-maximum", names=lacking, count=len(lacking), score=pool.max
                )
            for who in cast if pool.id == entry.number and not is_own_maximum(pool) else ():
                if key := score_key(who, pool.name):
                    yield self._say(
                        "definition.score", name=who.name, own=pool.name, score=who.number(key)
                    )
            if pool.id != entry.number and command.start is not None and cast:
                yield self._say("definition.balances-kept")

    def _member_named(self, command: Command) -> str | None:
        """Return the name of a group's member that the line may have meant, in place of the group.

        `hurt Sbire 2` is 2 points for them all, but may be Sbire 2 with the amount forgotten.
        """
        pairs = pairwise(words_of_line(command.line))
        named = map(self.narrator.view.state().named, map(" ".join, pairs))
        return next((who.name for who in named if who and who.has(SQUAD)), None)

    def _former_summary(self, entry: Entry) -> int | None:
        """Return the public summary that an entry replaces, which stays in the record."""
        view = self.narrator.view
        for summary in entry.all(Summarised):
            session = entry.session if summary.session is None else summary.session
            earlier = (view.entry(n) for n, _, _ in view.events(Summarised) if n < entry.number)
            for each in reversed(list(earlier)):
                if (each.all(Summarised)[0].session or each.session) == session:
                    return None if view.is_secret(each) else each.number
        return None

    def _has_public_text(self, entry: Entry) -> bool:
        rows = zip(entry.events, entry.audiences, strict=True)
        kinds = Noted, SheetChanged, Introduced, Renamed, SceneStarted, StoryCut
        said = any(heard != "gm" and isinstance(event, kinds) for event, heard in rows)
        return (said or bool(entry.header.why)) and not self.narrator.view.is_secret(entry)

    def _newly_unrevealed(self, entry: Entry) -> list[int]:
        """Return the entry's subjects unknown to players, unless a recent entry had them too."""
        view = self.narrator.view
        if unknown := set(filter(view.is_unrevealed, subjects_shown(entry))):
            for earlier in view.entries(max(1, entry.number - _QUIET_FOR)):
                if earlier.number >= entry.number:
                    break
                unknown -= set() if earlier.secret else subjects_shown(earlier)
        return sorted(unknown)


def _begins_an_aside(command: Command | None) -> bool:
    """Return whether the command amends or inserts the start of an aside in the past."""
    line = command.new_line() if isinstance(command, Rewording) else None
    return isinstance(line, StartScene | Cut) and line.aside


def _keeps_a_hash(command: Command) -> bool:
    """Return whether what looks like a `#` comment was taken as part of the command's text."""
    values = (value for field, value in command if field not in ("line", "read_as"))
    is_in_text = any(isinstance(value, str) and " # " in f" {value} " for value in values)
    return is_in_text and any(map(is_hash, words_of_line(command.line)))
