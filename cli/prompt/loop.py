"""What happens to each line typed at the prompt, and to entries made elsewhere meanwhile."""

import os
from collections import deque
from collections.abc import Sequence

from cli.commands.dispatch import own_words, report, run
from cli.terminal.app import App
from cli.terminal.directory import QUIT_WORDS
from cli.terminal.screen import err, out
from ledger import Entry, Refused
from ledger.engine.command import Command
from ledger.engine.values import LABEL, LINE, PAIR, TEXT
from ledger.following import FollowedCampaign
from ledger.games.common.amendments import Undo
from ledger.history.reader import History, entries_in
from ledger.model.events import CardChange
from ledger.model.names import plain
from ledger.model.state import Card
from ledger.notation.files import lines_of
from ledger.notation.parser import form_of, match_verb
from ledger.notation.tokens import is_comment, split, without_program
from ledger.storage.chain import Tip
from projections.language.blocks import Block, Line
from projections.language.narrator import Narrator

_ENTRIES_KEPT = 200
_MOST_TOLD = 20


def survivable() -> type[Exception]:
    """What must not end the prompt: anything, unless a traceback was asked for."""
    return Refused if os.environ.get("GREFFIER_DEBUG") else Exception


class PromptApp(App):
    def __init__(self, place: str, lang: str) -> None:
        super().__init__(place, lang)
        self.refusals = 0
        self.recent: deque[Entry] = deque(maxlen=_ENTRIES_KEPT)
        """The last entries, whoever made them. The GM has been told of each."""
        self._seen = Tip()
        self._cards: tuple[int, dict[int, Card]] = 0, {}
        self._followed = self._campaign = FollowedCampaign.open(place)

    def begin(self) -> None:
        history = self.campaign.scope().history
        self.recent.extend(self._unseen(history))
        self._seen = history.tip

    def narrator(self, players: bool = False, until: int | None = None) -> Narrator:
        """Keeps the GM's list of names from one line to the next, until a card changes."""
        narrator = super().narrator(players, until)
        if not players and until is None:
            changes = len(list(narrator.view.history.events(CardChange)))
            if changes != self._cards[0]:
                self._cards = changes, narrator.view.cards
            narrator.view.cards = self._cards[1]
        return narrator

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
        history, seen = self.campaign.history(), self._seen.entry
        if history.last <= seen:
            return []
        new = self._unseen(history)
        told = [entry for entry in new if entry.number not in self._followed.written][-_MOST_TOLD:]
        blocks: list[Block] = []
        if told:
            mine = sum(number > seen for number in self._followed.written)
            count = history.last - seen - mine
            key = "prompt.meanwhile" if count == len(told) else "prompt.meanwhile-many"
            blocks.append(Line(self.words(key, count=count, told=len(told)), "warning"))
            blocks += map(self.narrator().tell, told)
        self.recent.extend(new)
        self._seen = history.tip
        return blocks

    def _unseen(self, history: History) -> list[Entry]:
        if history.last - self._seen.entry > _ENTRIES_KEPT:
            return list(history.entries(history.last - _ENTRIES_KEPT + 1))
        return list(entries_in(history.rows(self._seen)))

    def _repeats(self) -> bool:
        """Whether the entry just written asks what the one before did, however it was spelt."""
        last = self.recent[-1]
        mine = last.number in self._followed.written
        return mine and _alike(last.command, self.recent[-2].command)


def _alike(one: Command | None, other: Command | None) -> bool:
    if one is None or type(one) is not type(other):
        return False
    form = form_of(type(one))
    parameters = (*form.arguments, *form.options)
    in_full = {p.field for p in parameters if p.kind in (TEXT, LABEL, LINE, PAIR)}
    return all(
        _same(value, getattr(other, field), shortened=field not in in_full)
        for field, value in one
        if field != "line"
    )


def _same(one: object, other: object, shortened: bool) -> bool:
    """A `shortened` name may have been typed in full once, and by its first letters once."""
    if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
        return all(_same(*pair, shortened) for pair in zip(one, other, strict=True))
    if isinstance(one, str) and isinstance(other, str):
        short, long = sorted((plain(one), plain(other)), key=len)
        return short == long or (shortened and short[:1].isalpha() and long.startswith(short))
    return one == other


def _subjects(entry: Entry) -> list[int]:
    return [key for event in reversed(entry.events) for key in event.subjects()]
