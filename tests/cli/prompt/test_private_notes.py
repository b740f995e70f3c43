"""The prompt asks who may read a note that opens as a secret would."""

from contextlib import closing

import pytest

from cli.commands.dispatch import run
from cli.prompt.loop import PromptApp


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize(
    ("line", "answers", "readers"),
    [
        ("note secret : Butler", [""], "gm"),
        ("note pour Soizic seulement : Butler", ["what?", "s"], "gm"),
        ("> secret : Butler", [""], "gm"),
        ("note secret : Butler l'a dit # un rappel", [""], "gm"),
        ("note -- secret : Butler", [""], "gm"),
        ("insert 2 note secret : Butler", [""], "gm"),
        ("note secret : Butler", ["p"], "players"),
        ("note secret : Butler", [None], "nobody"),
        ("note secret : Butler --secret", [], "gm"),
        ("note Butler keeps a secret : none knows it", [], "players"),
    ],
)
def test_the_answer_decides_who_reads_the_note(shell, line, answers, readers):
    left = list(answers)
    with closing(PromptApp(str(shell.campaign("drama", "note Rain")), "en", run)) as prompt:
        prompt.read_answer = lambda _: left.pop(0)
        prompt.enter(line)
    assert left == []
    assert ("Butler" in shell("log").out) == (readers != "nobody")
    assert ("Butler" in shell("log --players").out) == (readers == "players")
