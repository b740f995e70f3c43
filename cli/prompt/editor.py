"""The interactive prompt: line editing, completion and the toolbar, built on prompt_toolkit."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.buffer import CompletionState
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import has_focus
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.selection import SelectionState
from prompt_toolkit.styles import Style

from cli.prompt import toolbar
from cli.prompt.loop import PromptApp, survivable
from cli.terminal.directory import LISTED
from cli.terminal.screen import out
from ledger.notation.tokens import join, split_unfinished
from projections.assist.completion import offers, usage_after
from projections.assist.vocabulary import Vocabulary
from projections.language.blocks import Line
from projections.language.safe_text import inert

_LOOK_EVERY_SECONDS = 0.5
_MOST_OFFERED = 200
_STYLE = Style.from_dict(
    {"prompt": "bold", "rprompt": "ansibrightblack", "awaited": "bold ansiyellow"}
)


def converse(app: PromptApp) -> None:
    """Read and run lines from the terminal until the GM leaves."""
    prompt = _Prompt(app)
    app.read_answer = _read_answer
    hints = [Line(app.words(key), "quiet") for key in ("prompt.keys", "prompt.last")]
    out().show([*hints, app.ask().narrator.tell(app.live.recent[-1]), *app.alerts()])
    interrupted = False
    while True:
        try:
            if interrupted:
                interrupted = False
                app.interrupted()
            if not app.enter(prompt.read()):
                return
        except KeyboardInterrupt:
            interrupted = True
        except EOFError:
            return


def _read_answer(question: str) -> str | None:
    try:
        return PromptSession[str]().prompt(question)
    except (KeyboardInterrupt, EOFError):
        return None


class _Prompt(Completer):
    """The line editor, with its completion, its toolbar, and a watch for entries made elsewhere."""

    def __init__(self, app: PromptApp) -> None:
        self._app = app
        self._bar: tuple[object, StyleAndTextTuples] = None, []
        self._percent: int | None = None
        # Typed lines hold secrets, so the campaign is their only home: there is no history file.
        lines = app.recent_lines()
        keys = KeyBindings()
        keys.add("tab", filter=has_focus(DEFAULT_BUFFER))(self._complete)
        self._session: PromptSession[str] = PromptSession(
            [("class:prompt", "> ")],
            history=InMemoryHistory([inert(line) for line in lines]),
            completer=self,
            bottom_toolbar=None if os.environ.get("TERM") == "dumb" else self._toolbar,
            rprompt=self._usage,
            key_bindings=keys,
            reserve_space_for_menu=6,
            style=_STYLE,
        )

    def read(self) -> str:
        """Return the next typed line, which is empty after Ctrl-C."""
        try:
            offered, self._app.offered = self._app.offered, ""
            return self._session.prompt(default=inert(offered), pre_run=self._start_following)
        except KeyboardInterrupt:
            if not self._session.default_buffer.text:
                out().say(self._app.words("prompt.how-to-leave"), "quiet")
            return ""

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        with suppress(survivable()):
            before, typed, length = split_unfinished(document.text_before_cursor)
            for offer in offers(before, typed, self._vocabulary(), prompting=True)[:_MOST_OFFERED]:
                yield Completion(
                    join([offer.text]) + (" " if offer.whole else ""),
                    start_position=-length,
                    display=inert(offer.text),
                    display_meta=inert(offer.note),
                )

    def _complete(self, event: KeyPressEvent) -> None:
        """Handle Tab. A single match is inserted at once, so that the menu moves on."""
        buffer = event.current_buffer
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_next()
            return
        found = list(self.get_completions(buffer.document, CompleteEvent()))
        if len(found) == 1:
            buffer.apply_completion(found[0])
        elif found:
            buffer.complete_state = CompletionState(buffer.document, found)
            buffer.complete_next()

    def _usage(self) -> str:
        if not self._session.app.is_done:
            with suppress(survivable()):
                if begun := self._session.default_buffer.text.split()[:3]:
                    return usage_after(begun, self._vocabulary())
        return ""

    def _vocabulary(self) -> Vocabulary:
        app = self._app
        return Vocabulary(app.words, app.campaign.scope(), app.live.active(), LISTED)

    def _start_following(self) -> None:
        self._session.app.create_background_task(self._follow())
        if (buffer := self._session.default_buffer).text:  # selected, so that typing replaces it
            buffer.selection_state = SelectionState(0)
            buffer.selection_state.enter_shift_mode()

    async def _follow(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
            if self._app.checking.percent != self._percent:
                self._session.app.invalidate()
            if news := self._app.news():
                # Shielded: Enter cancels this task, and news is given only once.
                await asyncio.shield(run_in_terminal(partial(out().show, news)))

    def _toolbar(self) -> StyleAndTextTuples:
        """Return the toolbar's text. It is cached, since it is asked for at every key."""
        size = self._session.output.get_size()
        live, self._percent = self._app.live, self._app.checking.percent
        showing = live.seen, live.retellings, self._percent, size
        if showing != self._bar[0]:
            with suppress(survivable()):
                self._bar = showing, self._lay_out(size.columns - 1, min(4, size.rows // 8 or 1))
        return self._bar[1]

    def _lay_out(self, width: int, height: int) -> StyleAndTextTuples:
        app = self._app
        state, narrator = app.campaign.scope().state, app.ask().narrator
        percent = self._percent
        checking = "" if percent is None else app.words("damage.checking", percent=percent)
        awaited, clock = toolbar.heading(state, narrator, width, checking)
        rows = toolbar.pool_rows(state, narrator, app.live.active(), width, height)
        return [("class:awaited", awaited), ("", "\n".join([clock, *rows]))]
