"""Every `console` block of the docs is run in a shell, and must print what the page shows.

A page's blocks run in order in one empty folder, beside examples/. `...` stands for anything.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from projections.language.catalogue import section
from tests.docs import reference
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def transcript(page):
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
        for exchange in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, _, shown = exchange.partition("\n")
            yield command, shown


def pattern_of(shown):
    lines = (
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line).replace(r"\.\.\.", ".*") + "\n"
        for line in shown.splitlines()
    )
    return "".join(lines)


@pytest.mark.long
@pytest.mark.parametrize("page", [p for p in PAGES if any(transcript(p))], ids=lambda p: p.name)
def test_a_pages_transcript_is_true(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in transcript(page):
        printed = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env={**os.environ, "PATH": path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout
        assert re.fullmatch(pattern_of(shown), printed), f"$ {command}\n{printed}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [p for p in PAGES[1:] if f"]({p.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_command_reference_is_what_help_says():
    assert reference.PAGE.read_text("utf-8") == reference.text(), "run: make docs"


def test_the_scripting_page_lists_the_refusals_that_exist():
    page = (ROOT / "docs" / "scripting.md").read_text("utf-8").partition("## Refusals")[2]
    listed = set(re.findall(r"`([a-z]+\.[a-z*]+)`", page))
    keys = (key.removeprefix("refused.").partition("_")[0] for key in section("en", "refused"))
    rules = {key for key in keys if "." in key and not key.startswith("frame.")}
    assert listed == {re.sub(r"^(limit|usage|web)\..*", r"\1.*", rule) for rule in rules}
