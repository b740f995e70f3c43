"""Lets tests speak as a GM does: in lines of the notation."""

import io
import json
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from cli.main import start
from cli.terminal import examples
from ledger import Campaign, Refused
from ledger.engine.registry import GAMES
from ledger.notation.tokens import split
from projections import api
from projections.audience import Reader
from projections.language.catalogue import LANGUAGES, Words
from projections.language.narrator import Narrator
from projections.queries import Queries
from projections.reports.explain import explanation

ROOT = Path(__file__).parent.parent
GREFFIER = [sys.executable, "-m", "cli"]
"""The command, for a test that needs a process of its own."""
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def ask(campaign, players=False, lang="en"):
    return Queries(campaign.history(), Reader("players" if players else "gm", lang))


def seeds(count, usual=1):
    """Those after the `usual` ones are left to `make test-all`."""
    return [pytest.param(n, marks=[pytest.mark.long] * (n >= usual)) for n in range(count)]


def games(usual):
    """The others are left to `make test-all`."""
    return [pytest.param(game, marks=[pytest.mark.long] * (game != usual)) for game in GAMES]


def long_cases(*values):
    """Return values for `parametrize` that only `make test-all` tries."""
    return [pytest.param(value, marks=pytest.mark.long) for value in values]


class Table:
    """A campaign under test. Whatever is played or refused is also told, in each language."""

    tells_each_entry = True
    """`make test` turns this off, as telling an entry costs ten times as much as playing it."""

    def __init__(self, path, system=None):
        """Create a campaign of that game. Without one, open the campaign that is at `path`."""
        self.path = path
        self.campaign = Campaign.create(path, system) if system else Campaign.open(path)

    def play(self, *lines):
        for line in lines:
            entry = self.campaign.execute(line)
            if entry and self.tells_each_entry:
                self._tell(entry.number)
        return self

    def outcome(self, line, *keys):
        """Plays the line. Returns its outcome, or the values of `keys` in it."""
        outcome = self.play(line).last["outcome"]
        values = tuple(outcome[key] for key in keys)
        return values[0] if len(keys) == 1 else values or outcome

    def refusal(self, line):
        """The id of the rule that refuses the line, which must write nothing."""
        before = self.campaign.receipt()
        with pytest.raises(Refused) as refused:
            self.campaign.execute(line)
        assert self.campaign.receipt() == before
        assert all(api.describe(refused.value, lang=lang) for lang in LANGUAGES)
        return refused.value.rule

    @property
    def last(self):
        return api.explain(self.campaign, self.campaign.history().last)

    @property
    def status(self):
        return api.status(self.campaign)

    def pools(self, name, *pools):
        values = tuple(self.status["characters"][name]["pools"][pool] for pool in pools)
        return values[0] if len(pools) == 1 else values

    def statuses(self, name):
        return self.status["characters"][name]["statuses"]

    def facts(self, kind, field):
        """One field of each event of that type in the last entry."""
        return [event[field] for event in self.last["events"] if event["type"] == kind]

    def _tell(self, number):
        for players in (False, True):
            view = ask(self.campaign, players).narrator.view
            if entry := view.find_entry(number):
                for lang in LANGUAGES:
                    narrator = Narrator(view, Words(lang))
                    assert narrator.tell(entry).story
                    explanation(entry, narrator)


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


class Shell:
    def __call__(self, line, *more, stdin="", code=0):
        """Runs a line of the notation, then `more` words as they are, and checks the exit code."""
        words = [str(word) for word in (*split(line), *more)]
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        streams = [
            io.TextIOWrapper(io.BytesIO(start_with), "utf-8") for start_with in (data, b"", b"")
        ]
        with mock.patch.multiple(sys, stdin=streams[0], stdout=streams[1], stderr=streams[2]):
            exit_code = start(words)
        for stream in streams[1:]:
            stream.flush()
        out, err = (stream.buffer.getvalue().decode(errors="replace") for stream in streams[1:])
        assert code in (None, exit_code), f"{words} exited {exit_code}: {out[-800:]}{err[-800:]}"
        return Run(exit_code, out, err)

    def campaign(self, system, *lines):
        """Creates the folder's campaign, and records the lines in it."""
        self(f"init game.greffier --system {system}")
        self("record -", stdin="\n".join(lines))
        return Path("game.greffier").absolute()


def preset_of(game):
    """The lines from which a game's example campaign starts."""
    return examples.preset_lines(game, "2d6", "en") if game == "free" else []


def record_example(game, folder):
    """The sessions of a game's example, without the summaries and stars that the demo adds."""
    path = folder / f"{game}.greffier"
    sessions = (file.read_text("utf-8").splitlines() for file in examples.example_sessions()[game])
    lines = [*preset_of(game), *(line for session in sessions for line in session)]
    Campaign.create(path, game, game, lines=lines).close()
    return path
