import subprocess

import pytest

from tests.loaded_dice.sitecustomize import loaded
from tests.support import GREFFIER, ROOT


@pytest.mark.long
@pytest.mark.parametrize(("setting", "faces"), [("lowest", "1 " * 9), ("highest", "10 " * 9)])
def test_a_subprocess_draws_the_suites_dice(shell, monkeypatch, setting, faces):
    monkeypatch.setenv("TEST_DICE", setting)
    line = [*GREFFIER, "-f", shell.campaign("orpheus", "character add Kate"), "roll", "Kate", "10"]
    assert faces in subprocess.check_output(line, cwd=ROOT, text=True)


def test_a_test_draws_the_same_dice_whatever_ran_before(given, pytestconfig):
    table = given("drama", "character add Al", "initiative Al", "roll Al 1")
    expected = loaded(pytestconfig.getoption("dice"))
    assert table.facts("rolled", "faces") == [[[expected(10), expected(10)][1] + 1]]
