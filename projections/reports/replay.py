"""`replay`: a session or a scene as it unfolded, with the balances at each end of a scene."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.engine.values import read_entry
from ledger.model.clock import Ended, SceneStarted
from ledger.model.events import PoolMoved
from ledger.model.names import plain
from ledger.model.refusals import Refused
from ledger.model.state import State
from projections.audience.view import View
from projections.language.blocks import Block, Line
from projections.language.narrator import Narrator
from projections.models.outline import Scene, Session, Stretch
from projections.reports.cast import balance_tables, cast_of
from projections.reports.chapters import scene_title, session_title, walk_with_headings
from projections.reports.find import without_small_words, words_in

_SMALL_CAST = 8


class Replay(NamedTuple):
    """The report that tells a session or a scene in order, with opening and closing balances."""

    narrator: Narrator
    session: Session
    stretch: Stretch

    def holds_secrets(self) -> bool:
        """Return whether the replayed session has something that players may not see."""
        return self.narrator.view.holds_secrets(self.session.number)

    def blocks(self) -> Iterator[Block]:
        narrator, words = self.narrator, self.narrator.words
        yield from (Line(session_title(self.session, words), "title"), Line())
        if not self.stretch.numbers:
            yield from (Line(words("story.forgotten"), "quiet"), Line())
        involved: set[int] | None = None  # who has taken part, while a scene is open
        begun = over = False
        for part, state, _ in walk_with_headings(narrator, self.stretch):
            is_scene = isinstance(part, Scene) and not part.is_cut
            if involved is not None and (is_scene or over or part is None):
                yield from _balances("closing", state, involved, narrator)
                involved, over = None, False
            elif isinstance(part, Scene) and begun:
                yield Line()
            if isinstance(part, Scene):
                yield Line(scene_title(part, words), "heading")
            # Play outside any scene has its balances too, once it moves one.
            if involved is None and (is_scene or (isinstance(part, Entry) and part.all(PoolMoved))):
                opening = _balances("opening", state, set(), narrator)
                yield from islice(opening, 0 if begun or is_scene else 1, None)  # one gap at most
                involved = set()
            if isinstance(part, Entry):
                yield narrator.tell(part)
                if involved is not None:
                    involved.update(part.subjects())
                begun, over = True, _ends_a_scene(part, narrator.view)


def scene_named(typed: str, view: View, session: int | None) -> Scene:
    """Return the scene that the user means, by words of its title or by one of its entries.

    Refuse if none fits, or several.
    """
    outline = view.outline
    stretch = outline.stretch(session)
    scenes = [scene for scene in outline.scenes if stretch.holds(scene.rank) and not scene.back_to]
    fits = [scene for scene in scenes if plain(scene.title) == plain(typed)]
    if re.fullmatch(r"#?[0-9]{1,12}", typed):
        number = view.entry(read_entry(typed)).number
        fits = list(filter(None, [outline.scene_at(view.remarks.rank(number))]))
    elif not fits:
        wanted = without_small_words(words_in(typed))
        fits = [scene for scene in scenes if all(word in plain(scene.title) for word in wanted)]
    if not fits:
        raise Refused("session.unknown", "scene", text=typed)
    if len(fits) > 1:
        choices = [f"#{scene.entry} {scene.title}" for scene in fits[-12:]]
        raise Refused("name.ambiguous", "scene", text=typed, scenes=choices, entry=fits[-1].entry)
    return fits[0]


def _ends_a_scene(entry: Entry, view: View) -> bool:
    """Return whether the entry ends a scene and starts no other.

    An end that an amendment quotes, or that was voided, does not count.
    """
    stands = entry.verb not in ("amend", "insert") and entry.number not in view.remarks.voided
    return stands and Ended(span="scene") in entry.events and not entry.all(SceneStarted)


def _balances(moment: str, state: State, involved: set[int], narrator: Narrator) -> Iterator[Block]:
    cast = [who for who in cast_of(state) if narrator.view.shows_balances(who.id)]
    if len(cast) > _SMALL_CAST:
        cast = [who for who in cast if not who.card.npc or who.id in involved]
    if cast:
        yield from (Line(), Line(narrator.words(f"page.replay.{moment}"), "quiet", indent=2))
        yield from balance_tables(cast, state, narrator, indent=2)
        yield Line()
