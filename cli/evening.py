"""What happens to each line typed at the prompt, and to entries made elsewhere meanwhile."""

import os
from collections import deque
from collections.abc import Sequence

from cli.app import App
from cli.directory import QUIT_WORDS
from cli.dispatch import own_words, report, run
from cli.screen import err, out
from ledger import Entry, Refused
from ledger.following import FollowedCampaign
from ledger.names import plain
from ledger.notation.files import lines_of
from ledger.notation.grammar import match_verb
from ledger.notation.words import is_comment, split, without_program
from ledger.rules.table.amendments import Undo
from projections.blocks import Block, Line

_ENTRIES_KEPT = 200
_MOST_TOLD = 20


def survivable() -> type[Exception]:
    """What must not end the prompt: anything, unless a traceback was asked for."""
    return Refused if os.environ.get("GREFFIER_DEBUG") else Exception


class Evening(App):
    def __init__(self, place: str, lang: str) -> None:
        super().__init__(place, lang)
        self.refusals = 0
        self.recent: deque[Entry] = deque(maxlen=_ENTRIES_KEPT)
        """The last entries, whoever made them. The GM has been told of each."""
        self._followed = self._campaign = FollowedCampaign.open(place)

    def begin(self) -> None:
        history = self.campaign.scope().history
        self.recent.extend(history.entries(max(1, history.last - _ENTRIES_KEPT + 1)))

    def enter(self, text: str) -> bool:
        """Runs each line, as a paste may hold several. False once the GM asks to leave."""
        for line in lines_of(text):
            try:
                words = [] if is_comment(line) else without_program(split(line))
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
        self._followed.written = range(0)
        out().show(self.news())

    def news(self) -> list[Block]:
        """Tells the entries that this prompt has not answered. Each is told once."""
        try:
            return self._news()
        except survivable():
            return []  # the next command meets the same trouble, and says what it is

    def active(self) -> list[int]:
        """The subjects of the last entries, latest first."""
        named = (key for entry in reversed(self.recent) for key in _subjects(entry))
        return list(dict.fromkeys(named))

    def _run(self, words: Sequence[str]) -> None:
        # JSON is read by a program, which expects one object for each of its lines.
        asides = err() if "--json" in own_words(words) else out()
        if news := self.news():
            asides.show(news)
            if (found := match_verb(words, ["table"])) and found[0] is Undo:
                raise Refused("void.unseen", entry=self.recent[-1].number, unwritten=True)
        self._followed.written = range(0)
        self.refusals += bool(run(self, words))
        asides.show(self.news())
        if len(self._followed.written) == 1 and self._repeats():
            asides.say(self.words("prompt.duplicate", entry=self.recent[-2].number), "warning")

    def _news(self) -> list[Block]:
        history, seen = self.campaign.history(), self.recent[-1].number
        if history.last <= seen:
            return []
        new = list(history.entries(max(seen, history.last - _ENTRIES_KEPT) + 1))
        told = [entry for entry in new if entry.number not in self._followed.written][-_MOST_TOLD:]
        blocks: list[Block] = []
        if told:
            mine = sum(number > seen for number in self._followed.written)
            count = history.last - seen - mine
            key = "prompt.meanwhile" if count == len(told) else "prompt.meanwhile-many"
            blocks.append(Line(self.words(key, count=count, told=len(told)), "warning"))
            blocks += map(self.voice().tell, told)
        self.recent.extend(new)
        return blocks

    def _repeats(self) -> bool:
        """Whether the entry just written asks what the one before did, however it was spelt."""
        last = self.recent[-1]
        return last.number in self._followed.written and _meaning(last) == _meaning(self.recent[-2])


def _meaning(entry: Entry) -> object:
    command = entry.command
    return command and (command.topic, plain(command.model_dump_json(exclude={"line"})))


def _subjects(entry: Entry) -> list[int]:
    return [key for event in reversed(entry.events) for key in event.subjects()]
