"""What happens to each line typed at the prompt, and to entries made elsewhere meanwhile."""

import os
from collections.abc import Callable, Sequence

from cli.terminal.app import App
from cli.terminal.directory import QUIT_WORDS, SETTINGS
from cli.terminal.errors import own_words, report
from cli.terminal.screen import err, out
from ledger import Refused
from ledger.model.names import plain
from ledger.model.refusals import BadUsage
from ledger.notation.files import lines_of
from ledger.notation.tokens import is_comment, words_of_line
from projections.audience import Reader
from projections.language.blocks import Block
from projections.live import Live
from projections.queries import Queries


def survivable() -> type[Exception]:
    """What must not end the prompt: anything, unless a traceback was asked for."""
    return Refused if os.environ.get("GREFFIER_DEBUG") else Exception


class PromptApp(App):
    is_prompt = True

    def __init__(self, place: str, lang: str, run: Callable[[App, Sequence[str]], int]) -> None:
        super().__init__(place, lang)
        self.refusals = 0
        self._run_command = run
        try:
            self.live = Live(self.campaign, Reader("gm", lang))
        except BaseException:
            self.close()
            raise

    def ask(self, players: bool = False, until: int | None = None) -> Queries:
        return super().ask(players, until) if players or until is not None else self.live.queries()

    def enter(self, text: str) -> bool:
        """Runs each line, as a paste may hold several. False once the GM asks to leave."""
        for line in lines_of(text):
            try:
                words = [] if is_comment(line) else words_of_line(line)
                if len(words) == 1 and plain(words[0]) in QUIT_WORDS:
                    return False
                if words:
                    self._run(words)
            except Refused as refusal:
                self.refuse(refusal)
            except BrokenPipeError:
                raise  # nobody is reading the answers any more
            except survivable() as error:
                self.refuse(Refused("internal.error", kind=type(error).__name__))
        return True

    def refuse(self, refusal: Refused) -> None:
        self.refusals += 1
        report(self, refusal, as_json=False)

    def interrupted(self) -> None:
        """An entry may have been written and not yet answered: it is then told as news."""
        err().say(self.words("prompt.interrupted"), "warning")
        self.campaign.written = range(0)
        out().show(self.news())

    def news(self) -> list[Block]:
        """Tells the entries that this prompt has not answered. Each is told once."""
        try:
            return self.live.news()
        except survivable():
            return []  # the next command meets the same trouble, and says what it is

    def _run(self, words: Sequence[str]) -> None:
        if setting := next((w for w in own_words(words) if w.partition("=")[0] in SETTINGS), ""):
            raise BadUsage("usage.playing", "setting", option=setting.partition("=")[0])
        # JSON is read by a program, which expects one object for each of its lines.
        asides = err() if "--json" in own_words(words) else out()
        self.seen = self.live.seen
        asides.show(self.news())
        self.campaign.written = range(0)
        self.refusals += bool(self._run_command(self, words))
        asides.show(self.news())
