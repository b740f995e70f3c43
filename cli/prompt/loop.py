"""Runs each line typed at the prompt, and reports the entries made elsewhere meanwhile."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress

from cli.terminal.app import App
from cli.terminal.directory import LISTED, QUIT_WORDS, SETTINGS
from cli.terminal.errors import end_of_options, own_words, report, without_json_flag
from cli.terminal.screen import err, out
from ledger import Refused
from ledger.engine.command import Command
from ledger.engine.registry import RULE_SETS
from ledger.model.names import plain
from ledger.model.refusals import BadUsage
from ledger.model.state import State
from ledger.notation.files import lines_of
from ledger.notation.forms import form_of, option_in
from ledger.notation.parser import match_verb
from ledger.notation.readings import strict_reading
from ledger.notation.tokens import is_comment, join, words_of_line
from ledger.notation.understanding import understand
from ledger.replacement import Replacement
from projections.assist.guessing import form_for_misread, line_to_edit
from projections.assist.private_notes import would_expose_private_note
from projections.audience import Reader
from projections.checking import Checking
from projections.language.blocks import Block, Line
from projections.language.manual import find_topic
from projections.live import Live
from projections.queries import Queries
from projections.reports.replacement import replacement_lines


def survivable() -> type[Exception]:
    """Return the exception class that the prompt catches: any, unless GREFFIER_DEBUG is set."""
    return Refused if os.environ.get("GREFFIER_DEBUG") else Exception


def _with_options(line: str | Sequence[str], *options: str) -> list[str]:
    """Add options to a line, ahead of any `--`, after which they would be read as text."""
    words = strict_reading(line).words
    end = end_of_options(words)
    return [*words[:end], *options, *words[end:]]


def _line_to_recall(command: Command, state: State) -> str:
    """Return a command's line, with any `--secret` or `--whisper` that it needs to stay private.

    The browser's Secret switch sets those on the command and not in its line, which would
    otherwise be repeated in public.
    """
    if not (command.secret or command.whisper):
        return command.line
    typed = own_words(strict_reading(command.line).words)
    names = {plain(option[0]) for option in map(option_in, typed) if option}
    fields = form_of(type(command)).by_name
    if any(fields[name].field in ("secret", "whisper") for name in names & fields.keys()):
        return command.line
    readers = [who for who in state.in_play("character") if who.id in command.whisper]
    whisper = [word for who in readers for word in ("--whisper", who.name)]
    return join(_with_options(command.line, *(whisper or ["--secret"])))


class PromptApp(App):
    """The command context of the interactive prompt, which keeps the campaign open."""

    is_prompt = True

    def __init__(self, place: str, lang: str, run: Callable[[App, Sequence[str]], int]) -> None:
        super().__init__(place, lang)
        self.refusals = 0
        self.read_answer: Callable[[str], str | None] | None = None
        """Asks the GM a question, and gives `None` if they cancel. A pipe is never asked."""
        self.offered = ""
        """The likeliest line for one that was not understood, which the editor offers next."""
        self._run_command = run
        try:
            self.live = Live(self.campaign, Reader("gm", lang), place)
        except BaseException:
            super().close()
            raise
        self.checking = Checking(self.campaign, place)
        self._damage_told: int | None = None
        self._replacement_told = self.live.replacement

    def close(self) -> None:
        self.checking.stop()
        super().close()

    def ask(
        self, players: bool = False, until: int | None = None, character: str | None = None
    ) -> Queries:
        if players or until is not None or character is not None:
            return super().ask(players, until, character)
        return self.live.queries()

    def recent_lines(self) -> list[str]:
        """Return the lines that the Up key recalls."""
        state = State()
        with suppress(Refused):  # the prompt still opens on a damaged campaign
            state = self.campaign.scope().state
        commands = (entry.command for entry in self.live.recent)
        return [_line_to_recall(each, state) for each in commands if each and each.line]

    def enter(self, text: str) -> bool:
        """Run each line of the text, which may be a paste. Return False if the GM asks to leave."""
        for line in lines_of(text):
            try:
                words = [] if is_comment(line) else words_of_line(line)
                if len(words) == 1 and plain(words[0]) in QUIT_WORDS:
                    return False
                if words and (words := self._with_readers_chosen(words)):
                    self._run(words)
            except Refused as refusal:
                self.refuse(refusal)
            except BrokenPipeError:
                raise  # nobody is reading the answers any more
            except survivable() as error:
                self.refuse(Refused("internal.error", kind=type(error).__name__))
        return True

    def refuse(self, refusal: Refused, as_json: bool = False) -> None:
        """Print the error message of a refused command, and count it for the exit code."""
        self.refusals += 1
        report(self, refusal, as_json)

    def interrupted(self) -> None:
        """Say that Ctrl-C interrupted a command, and show any entry that it had recorded."""
        err().say(self.words("prompt.interrupted"), "warning")
        self.campaign.written = range(0)
        out().show(self.news())

    def news(self) -> list[Block]:
        """Return the alerts and the entries that this prompt has not shown yet, each only once."""
        entries: list[Block] = []
        with suppress(survivable()):  # the next command meets the same trouble, and says what it is
            entries = self.live.news()
        return [*self.alerts(), *entries]

    def alerts(self) -> list[Block]:
        """Return new warnings that the file was replaced or is damaged. Each is given once."""
        words, said = self.words, list[Block]()
        if (found := self.live.replacement) and found is not self._replacement_told:
            self._replacement_told, self._damage_told = found, None
            said += [Line(line, "warning") for line in replacement_lines(found, words)]
        self.checking.go_on()
        if (entry := self.checking.damaged) and entry != self._damage_told:
            self._damage_told = entry
            mend = words("damage.mend", path=self.campaign.store.label)
            said += [Line(words("damage.found", entry=entry), "bad"), Line(mend)]
        return said

    def _with_readers_chosen(self, words: list[str]) -> list[str]:
        """Ask who may read a note that sounds private. Return the line to run, empty to drop it."""
        line, in_french = without_json_flag(words), self.words.lang == "fr"
        if not self.read_answer or not would_expose_private_note(line, self.campaign, in_french):
            return words
        out().say(self.words("prompt.private-note"), "warning")
        while (answer := self.read_answer(self.words("prompt.private-note-choice"))) is not None:
            if plain(answer) in ("p", "public", "publique"):
                return words
            if plain(answer) in ("", "s", "secret", "secrete"):
                return _with_options(words, "--secret")
        out().say(self.words("prompt.private-note-dropped"), "quiet")
        return []

    def _run(self, words: Sequence[str]) -> None:
        if setting := next((w for w in own_words(words) if w.partition("=")[0] in SETTINGS), ""):
            raise BadUsage("usage.playing", "setting", option=setting.partition("=")[0])
        # JSON is read by a program, which expects one object for each of its lines.
        as_json = "--json" in own_words(words)
        asides = err() if as_json else out()
        known = self._replacement_told
        self.seen = self.live.seen
        asides.show(self.news())
        try:
            self._require_same_file(words, known)
        except Refused as refusal:
            self.refuse(refusal, as_json)
            return
        self.campaign.written = range(0)
        if self._run_command(self, words):
            self.refusals += 1
            self.offered = self._likeliest_line(words) if self.read_answer else ""
        asides.show(self.news())

    def _likeliest_line(self, words: Sequence[str]) -> str:
        """Return a line to offer in place of a refused one, if that was not understood."""
        scope, text = self.campaign.scope(), " ".join(words)
        if find_topic(words, LISTED):
            return ""
        try:
            understand(words, scope)
        except Refused as refusal:
            with suppress(Refused):
                if form := form_for_misread(text, refusal, scope, self.words):
                    out().say(self.words("guess.edit"), "quiet")
                    return join(line_to_edit(form))
        return ""

    def _require_same_file(self, words: Sequence[str], known: Replacement | None) -> None:
        """Refuse a writing line if the file was replaced by another history while it was typed."""
        if match_verb(words, RULE_SETS):
            self.live.follow_file()
            if (found := self.live.replacement) and found is not known and found.kinship != "same":
                raise Refused("file.replaced", unwritten=True)
