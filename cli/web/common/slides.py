"""Turns a session, a scene or a recap into the slides of a replay: one for each moment."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Literal, NamedTuple

from cli.web.common.cards import CastCard, card_of
from ledger.engine.entry import Entry
from ledger.model.refusals import Refused
from ledger.model.state import State, Subject
from projections.exports.html.dice import ShownDice, shown_dice_in
from projections.exports.html.passages import HUES
from projections.language.narrator import Narrator
from projections.queries import Queries
from projections.reports.chapters import of_the_story, scene_title, session_title
from projections.tale.chapters import Chapter, chapters_of
from projections.tale.moments import Moment

PAGE_LENGTH = 420
"""About how many characters can be read across a room. A longer text has several pages."""
_MOST_NPCS = 8
_BREAKS = re.compile(r"[.!?…][»”\"]? "), re.compile(r"[,;:] "), re.compile(" ")
"""Where a page may end, the best first."""


class Selection(NamedTuple):
    """What a replay tells."""

    kind: Literal["session", "scene", "recap"]
    number: int | None
    """A session's number, or the entry that starts a scene. `None` is the latest with any play."""


class Slide(NamedTuple):
    """One screen of a replay. It holds plain data, so it outlasts the connection that built it."""

    kind: str
    """That of its moment, or else `opening`, `closing` or `ending`."""
    entry: int
    session: str
    scene: str = ""
    title: str = ""
    text: str = ""
    names: Mapping[str, int] = {}
    """The colour of each name in the text."""
    throws: Sequence[ShownDice] = ()
    figures: Sequence[str] = ()
    cards: Sequence[CastCard] = ()
    acting: frozenset[int] = frozenset()
    is_starred: bool = False

    @property
    def key(self) -> tuple[str, int]:
        """What identifies it in any language, and after the campaign has changed."""
        return self.kind, self.entry

    @property
    def pages(self) -> int:
        """How many pages its text needs."""
        return max(1, ceil(len(self.text) / PAGE_LENGTH))


def slides_of(
    ask: Queries, selection: Selection, hues: dict[int, int]
) -> tuple[Selection, list[Slide]]:
    """Return the selection with its number filled in, and its slides. Refuse an empty one."""
    narrator, (kind, number) = of_the_story(ask.narrator), selection
    outline, words = narrator.view.outline, narrator.words
    if kind == "scene":
        return selection, _scene_slides(narrator, number, hues)
    if kind == "recap":
        chapter = ask.recap(number, states=True).chapter
    else:
        stretch = outline.stretch(narrator.view.session if number is None else number)
        [chapter] = chapters_of(narrator, stretch, states=True)
    if not (chapter.moments or chapter.summary):
        raise Refused("web.replay")
    maker = _SlideMaker(chapter, hues)
    if kind == "recap":
        texts = {id(each.moment): each.text for each in chapter.highlights}
        slides = [maker.opening(words("tale.previously")), *maker.moments(texts), *maker.closing()]
    else:
        opening = maker.opening(chapter.session.title)
        slides = [opening._replace(text=""), *maker.moments(), *maker.closing()]
        if chapter.summary:  # it comes last, as it gives the end away
            slides.append(opening._replace(kind="ending"))
    return Selection(kind, chapter.session.number), slides


def _scene_slides(narrator: Narrator, entry: int | None, hues: dict[int, int]) -> list[Slide]:
    """Return the slides of the scene that an entry starts. It may go on in a later session."""
    outline = narrator.view.outline
    scene = next((each for each in outline.scenes if each.entry == entry), None)
    chapters = chapters_of(narrator, outline.whole(scene), states=True) if scene else ()
    if slides := [slide for each in chapters for slide in _SlideMaker(each, hues).moments()]:
        return slides
    raise Refused("web.replay")


def page_of(text: str, page: int, pages: int) -> str:
    """Return one of several near-equal parts of a text, cut after a sentence if possible."""
    length = len(text) / pages

    def cut(place: int) -> int:
        ideal, leeway = round(place * length), int(length / 3)
        for pattern in _BREAKS if 0 < place < pages else ():
            if ends := [m.end() for m in pattern.finditer(text, ideal - leeway, ideal + leeway)]:
                return min(ends, key=lambda end: abs(end - ideal))
        return ideal

    return text[cut(page) : cut(page + 1)].strip()


class _SlideMaker:
    """Makes the slides of one chapter."""

    def __init__(self, chapter: Chapter, hues: dict[int, int]) -> None:
        self._chapter, self._narrator, self._hues = chapter, chapter.narrator, hues
        words, session = chapter.narrator.words, chapter.session
        self._campaign = chapter.closing.table.name
        self._heading = session_title(session, words) if session.number else self._campaign
        self._cards: dict[object, CastCard] = {}

    def opening(self, title: str) -> Slide:
        """Return the first slide, with a title and the session's summary."""
        title, text = title or self._campaign, self._chapter.summary
        state = self._chapter.closing
        names = {self._narrator.name(who.id): self._hue(who.id) for who in _of_the_party(state)}
        return Slide("opening", 0, self._heading, title=title, text=text, names=names)

    def closing(self) -> Iterator[Slide]:
        """Yield the last slide, with the party as the session left it, if there is one."""
        state, narrator = self._chapter.closing, self._narrator
        if cards := [self._card(who, state, narrator) for who in _of_the_party(state)]:
            title = narrator.words("tale.standing")
            yield Slide("closing", 0, self._heading, title=title, cards=cards)

    def moments(self, texts: Mapping[int, str] | None = None) -> Iterator[Slide]:
        """Yield a slide for each moment, or only for those whose `id` has one of `texts`.

        The sentence that sums up a fight comes after the fight, so as not to give its end away.
        With `texts`, the moments keep the order that the written recap has.
        """
        places = {entry.number: place for place, entry in enumerate(self._chapter.entries)}
        for section in self._chapter.sections:
            scene = scene_title(section.scene, self._narrator.words) if section.scene else ""
            seen: dict[int, None] = {}
            fights_last = sorted(
                section.moments, key=lambda m: (places[m.covered[-1].number], m.kind == "fight")
            )
            for moment in fights_last if texts is None else section.moments:
                acting = [key for entry in moment.covered for key in sorted(entry.subjects())]
                seen = dict.fromkeys([*acting, *seen])
                if texts is None or id(moment) in texts:
                    slide = self._slide(moment, frozenset(acting), list(seen))
                    text = texts[id(moment)] if texts else moment.text
                    yield slide._replace(scene=scene, text=text)

    def _slide(self, moment: Moment, acting: frozenset[int], seen: list[int]) -> Slide:
        """Return a moment's slide. `seen` has the scene's subjects so far, the latest first."""
        narrator, state = self._narrator, moment.state or self._chapter.closing
        then = narrator.as_of(moment.covered[-1])
        npcs = {who.id: who for who in state.in_play("character") if who.card.npc}
        shown = sorted([key for key in seen if key in npcs][:_MOST_NPCS])
        holders = (*_of_the_party(state), *map(npcs.__getitem__, shown))
        cards = [self._card(who, state, then) for who in holders]
        told: Sequence[Entry] = () if moment.kind == "fight" else moment.entries
        return Slide(
            moment.kind,
            moment.entry,
            self._heading,
            names={card.who.name: card.hue for card in cards},
            throws=[each for entry in told for each in shown_dice_in(entry, narrator.as_of(entry))],
            figures=moment.figures,
            cards=cards,
            acting=acting,
            is_starred=any(narrator.view.record.remarks.is_starred(e.number) for e in told),
        )

    def _card(self, who: Subject, state: State, then: Narrator) -> CastCard:
        """Return a character's card, under the name that the sentences use.

        The chapter's states share the subjects that did not change, so few cards are built.
        """
        name = then.name(who.id)
        key = id(who), name, *map(id, state.defined_pools())
        if key not in self._cards:
            named = who.copy()
            named.card = who.card._replace(name=name)
            card = card_of(named, state, then, self._hues)
            self._cards[key] = card._replace(gauges=()) if who.card.npc else card
        return self._cards[key]

    def _hue(self, key: int) -> int:
        return self._hues.get(key, HUES)


def _of_the_party(state: State) -> list[Subject]:
    """Return the PCs, then the pools of the table."""
    pcs = (who for who in state.in_play("character") if not who.card.npc)
    return [*pcs, *state.in_play("table-pool")]
