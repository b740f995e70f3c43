"""The replay that the GM drives, and that the shared screen and the phones follow.

It lives in the server's memory, so driving it records nothing.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from threading import RLock, Timer
from typing import NamedTuple

from cli.web.common.access import CampaignAccess
from cli.web.common.pages import part
from cli.web.common.slides import Selection, Slide, page_of, slides_of
from cli.web.common.streams import Part
from ledger.model.refusals import Refused
from projections.language.catalogue import Words

_LETTERS_A_SECOND = 14
_SECONDS_TO_LOOK = 3


class Step(NamedTuple):
    """A place in a replay: a slide, and one of the pages of its text."""

    slide: Slide
    page: int


@dataclass
class _Showing:
    """One replay, from its start to the return to live play."""

    selection: Selection
    words: Words
    """The GM's language. It decides the steps, so that they are the same on every device."""
    version: object = None
    """The version of the campaign from which the slides were built."""
    slides: dict[str, dict[tuple[str, int], Slide]] = field(default_factory=dict)
    """By language, then by key."""
    steps: list[Step] = field(default_factory=list)
    place: int = 0
    timer: Timer | None = None
    """Set while it plays by itself."""
    lock: RLock = field(default_factory=RLock)


class Replay:
    """One campaign's replay, if any. It reads only through the players' access.

    The slides are built again after any new entry, since that may have hidden or changed one.
    Building holds no lock that a write needs. `changed` is called when pages must be updated.
    """

    def __init__(self, access: CampaignAccess, changed: Callable[[], None]) -> None:
        self._access, self._changed = access, changed
        self._showing: _Showing | None = None

    @property
    def is_on(self) -> bool:
        """Whether a replay has taken the place of live play."""
        return self._showing is not None

    @property
    def is_playing(self) -> bool:
        """Whether it moves on by itself."""
        return bool((showing := self._showing) and showing.timer)

    def start(self, selection: Selection, words: Words) -> None:
        """Show the first slide of a selection. Refuse one in which players would see nothing."""
        showing = _Showing(selection, words)
        self._update(showing)
        self._showing = showing
        self._changed()

    def stop(self) -> None:
        """Return to live play. It does not wait for slides that are being built."""
        showing, self._showing = self._showing, None
        if showing and (timer := showing.timer):
            timer.cancel()
        self._changed()

    def move(self, by: int, playing: bool = False) -> None:
        """Go forwards or backwards by some steps, and then either wait or play on."""
        if showing := self._showing:
            with showing.lock:
                if self._is_up_to_date(showing):
                    self._go_to(showing, showing.place + by, playing)

    def play(self) -> None:
        """Move on by itself at reading speed. From the last step, start again."""
        if showing := self._showing:
            with showing.lock:
                is_over = showing.place == len(showing.steps) - 1
                self.move(-showing.place if is_over else 0, playing=True)

    def parts(self, words: Words) -> list[Part]:
        """Render the present step, or nothing during live play. Call it with no lock held."""
        if not (showing := self._showing):
            return []
        with showing.lock:
            if not self._is_up_to_date(showing, words):
                return []
            place, count = showing.place, len(showing.steps)
            own, page = showing.steps[place]
            slide = showing.slides[words.lang].get(own.key, own)
            seconds = seconds_for(showing.steps[place]) if showing.timer else 0
        text, is_recap = page_of(slide.text, page, own.pages), showing.selection.kind == "recap"
        return [
            Part.of("head", part(words, "replay.head", slide, is_recap, place + 1, count, seconds)),
            Part.of("moment", part(words, "replay.moment", slide, text, page + 1, own.pages)),
            Part.of("cards", part(words, "replay.cards", slide)),
        ]

    def _go_to(self, showing: _Showing, place: int, playing: bool) -> None:
        last = len(showing.steps) - 1
        showing.place = max(0, min(place, last))
        if showing.timer:
            showing.timer.cancel()
        showing.timer = None
        if playing and showing.place < last:

            def go_on() -> None:
                with showing.lock, suppress(Refused):  # the pages say what is wrong, as they read
                    if showing.timer is timer and self._showing is showing:
                        showing.timer = None
                        self.move(1, playing=True)

            timer = showing.timer = Timer(seconds_for(showing.steps[showing.place]), go_on)
            timer.daemon = True
            timer.start()
        self._changed()

    def _is_up_to_date(self, showing: _Showing, words: Words | None = None) -> bool:
        """Update the slides. If that is refused, as when all is now hidden, end the replay."""
        try:
            self._update(showing, words)
        except Refused:
            if self._showing is showing:
                self.stop()
        return self._showing is showing

    def _update(self, showing: _Showing, words: Words | None = None) -> None:
        """Build the slides that are missing or out of date, and stay on the same moment."""
        with self._access.querying(showing.words) as ask:
            version, hues = self._access.version(), self._access.hues(ask.narrator)

        def build(words: Words) -> dict[tuple[str, int], Slide]:
            with self._access.querying_unlocked(words) as ask:
                showing.selection, slides = slides_of(ask, showing.selection, hues)
            return {slide.key: slide for slide in slides}

        if version is not showing.version:
            slides = build(showing.words)
            steps = [Step(slide, page) for slide in slides.values() for page in range(slide.pages)]
            showing.place = _same_place(showing.steps[: showing.place + 1], steps)
            showing.slides = {showing.words.lang: slides}
            showing.version, showing.steps = version, steps
        if words and words.lang not in showing.slides:
            showing.slides[words.lang] = build(words)


def seconds_for(step: Step) -> float:
    """Return how long a step stays up while the replay plays by itself."""
    slide = step.slide
    looks = 2 if slide.throws else 1
    return looks * _SECONDS_TO_LOOK + len(slide.text) / slide.pages / _LETTERS_A_SECOND


def _same_place(shown: list[Step], steps: list[Step]) -> int:
    """Return the place in `steps` of the last of those already `shown` that is still there."""
    places = {(step.slide.key, step.page): place for place, step in enumerate(steps)}
    keys = ((step.slide.key, step.page) for step in reversed(shown))
    return next((places[key] for key in keys if key in places), 0)
