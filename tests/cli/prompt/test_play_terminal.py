"""The prompt, through a real pseudo-terminal."""

import os
import signal
from pathlib import Path

import pexpect
import pytest

from tests.support import GREFFIER, ROOT

UP, TAB, ENTER, CTRL_C, CTRL_D = "\x1b[A", "\t", "\r", "\x03", "\x04"
READY = "\x1b[?2004h"  # the line editor turns bracketed paste on each time that it starts


class Terminal(pexpect.spawn):
    def enter(self, keys, *answers):
        self.send(keys + ENTER)
        self.shows(*answers, READY)

    def shows(self, *texts):
        for text in texts:
            self.expect_exact(text)

    def read_nonblocking(self, size=1, timeout=-1):
        """Says where the cursor is when asked, as terminals do: the bar waits for that."""
        text = super().read_nonblocking(size, timeout)
        if "\x1b[6n" in text:
            self.send("\x1b[1;1R")
        return text

    def exit_code(self):
        self.expect(pexpect.EOF)
        self.close()
        return self.exitstatus


@pytest.fixture
def terminal(shell):
    shell.campaign(
        "ardeur",
        "character add Zoé ardeur=4 theme:Combat=3 tool:Épée=2",
        'character add "Golem de fer" --npc ardeur=3 theme:Force=2',
    )
    opened = []

    def play(*words, columns=100, term="xterm"):
        environment = os.environ | {"PYTHONPATH": str(ROOT), "TERM": term, "HOME": str(Path.cwd())}
        program, *arguments = *GREFFIER, *words, "play"
        child = Terminal(
            program, arguments, 60, env=environment, encoding="utf-8", dimensions=(30, columns)
        )
        opened.append(child)
        child.shows("> " if term == "dumb" else READY)
        return child

    yield play
    for child in opened:
        child.close(force=True)


def test_an_exchange_is_played_in_french_with_a_few_keys(terminal, shell):
    prompt = terminal("--lang", "fr")
    prompt.enter(
        TAB.join(["ag", "z", "co", "ep", "--c", "fer", ""]), "Zoé agit contre Golem de fer"
    )
    prompt.shows("Golem de fer doit réagir", "Zoé 3 │ Golem de fer 3")
    prompt.enter(TAB.join(["reag", "", "f", ""]), "Zoé l’emporte de 3")
    prompt.enter("prendre drainée", "Refusé")
    prompt.enter(f"pre{TAB}d{TAB}", "ardeur 3 → 0")
    prompt.send(f"quitter{ENTER}")
    assert prompt.exit_code() == 0
    assert shell("status --json").json["entry"] == 6


@pytest.mark.long
def test_ctrl_c_drops_the_line_being_typed_and_nothing_else(terminal, shell):
    prompt = terminal()
    prompt.enter("note Rain", "Rain", "#4")
    prompt.send(f"note Wind{CTRL_C}")
    prompt.shows(READY)
    prompt.send(CTRL_C)
    prompt.shows("To leave", READY)
    prompt.send(CTRL_D)
    assert prompt.exit_code() == 0
    assert shell("log --last 1").out == "#4 Rain\n"


@pytest.mark.long
def test_ctrl_c_stops_a_slow_command_and_not_the_prompt(terminal):
    prompt = terminal()
    prompt.send(f"replay --speed 0.01{ENTER}")
    prompt.shows("#1")
    prompt.send(CTRL_C)
    prompt.shows("Interrupted", READY)
    prompt.enter("note Rain", "#4")


@pytest.mark.long
def test_history_comes_from_the_campaign_which_is_the_only_file(terminal, shell):
    prompt = terminal()
    prompt.enter("spend Zoé ardeur 1 --secret", "4 → 3")
    prompt.kill(signal.SIGKILL)
    prompt = terminal()
    prompt.shows("Zoé 3")
    prompt.enter(UP, "3 → 2", "same as #4")
    assert [path.name for path in Path().iterdir()] == ["game.greffier"]
    shell("verify")


@pytest.mark.long
def test_an_entry_from_another_terminal_shows_while_a_line_is_half_typed(terminal, shell):
    prompt = terminal()
    prompt.send("spend Zoé ")
    shell("gain Zoé ardeur 3")
    prompt.shows("Recorded meanwhile", "4 → 7", "Zoé 7")
    prompt.enter("ardeur 7", "7 → 0")


@pytest.mark.long
def test_pasted_lines_are_entered_one_by_one_in_a_narrow_terminal(terminal):
    terminal(columns=12).enter("\x1b[200~note Rain\rspned\rnote Wind\x1b[201~", "#4", "spend", "#5")


@pytest.mark.long
def test_a_dumb_terminal_still_takes_lines(terminal):
    prompt = terminal(term="dumb")
    prompt.send(f"note Rain{ENTER}")
    prompt.shows("#4 Rain")


@pytest.mark.long
def test_a_note_that_reads_like_a_secret_is_asked_about(terminal, shell):
    prompt = terminal()
    prompt.enter("note secret : Butler", "every player would see it")
    prompt.enter("", "#4")
    assert "Butler" in shell("log").out and "Butler" not in shell("log --players").out


@pytest.mark.long
def test_a_line_that_is_not_understood_is_offered_again_to_edit(terminal, shell):
    prompt = terminal()
    prompt.enter("give Zoé two more ardeur", "likeliest line")
    prompt.shows("gain Zoé ardeur 2")
    assert shell("status --json").json["entry"] == 3
    prompt.enter("", "Zoé gains 2")
