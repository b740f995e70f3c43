"""History and the other long pages: what Replay shows, and that drawing holds up no write."""

import html
import re

import pytest

from cli.web.gm import cast, disputes, history, mending, play
from tests.cli.web.clients import CAST, GM, ok
from tests.support import ROOT

SESSIONS = ("session start One", "note Rain", "note Wind", "session start Two", "note Hail")
"""Entries 4 to 8."""


@pytest.fixture
def gm(shell, serve):
    shell.campaign("drama", *CAST, *SESSIONS, "note Butler --secret", "dispute open 5 Unfair")
    return GM(serve())


@pytest.mark.long
def test_replay_is_the_players_version_unless_the_gm_asks(gm):
    links = re.findall(r'href="(replay.*?)">(.*?)<', gm.get("history").text)
    pages = {label: ok(gm.get(html.unescape(link))).text for link, label in links}
    own = pages.pop("Read with the secrets")
    assert "Butler" in own
    assert own.index('<p class="secrets">') < own.index("<h1>")
    assert len(pages) == 2
    assert all("Hail" in page and "Butler" not in page for page in pages.values())
    assert '<a href="history?session=2">← Back to History</a>' in own


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("address", "module", "step"),
    [
        ("history", history, "walk_with_headings"),
        ("entry?entry=5", disputes, "values_to_amend"),
        ("disputes", disputes, "complaint_lines"),
        ("register?who=2", disputes, "RegisterPage"),
        ("mend?entries=5&wrong=never", mending, "Mending"),
        ("cast", cast, "card_of"),
        ("form", play, "panel_of"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_write_goes_through_while_a_page_is_drawn(gm, monkeypatch, address, module, step):
    draw = getattr(module, step)

    def write_then_draw(*arguments, **options):
        gm.play("note Meanwhile")
        return draw(*arguments, **options)

    monkeypatch.setattr(module, step, write_then_draw)
    amendment = {"command": "table.note", "text": "Snow", "instead": 5}
    ok(gm.post(address, **amendment) if address == "form" else gm.get(address))
    assert gm.last.command.text == "Meanwhile"


def test_a_forgotten_session_is_placed_by_a_list_of_sessions(gm, shell):
    choice = re.search(r'<select name="before">.*?</select>', gm.get("files").text)[0]
    assert re.findall(r'value="(\d*)"', choice) == ["", "7", "4"]
    ok(gm.put("upload", b"session start Lost\nnote Fog", kind="session", name="s", before=7))
    second, third = (gm.get("history", session=number).text for number in (2, 3))
    assert "Fog" in second and "Hail" not in second and "Hail" in third


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("dry_run", ["", "--dry-run"])
@pytest.mark.parametrize(
    ("file", "before", "is_warned"),
    [("session start Lost", 6, True), ("session start Lost", 7, False), ("note Fog", 6, False)],
)
def test_the_shell_warns_of_a_session_put_inside_another(shell, file, before, is_warned, dry_run):
    shell.campaign("drama", *CAST, *SESSIONS)
    said = " ".join(shell(f"record - --before {before} {dry_run}", stdin=file).err.split())
    assert ("#6 does not start a session" in said) == is_warned
    assert ("The nearest: 4, 7." in said) == is_warned


def test_no_script_uses_a_lookbehind():
    """Safari before 16.4 cannot read one."""
    scripts = [*(ROOT / "cli").rglob("*.js"), *(ROOT / "projections").rglob("*.js")]
    assert scripts
    assert [s.name for s in scripts if re.search(r"\(\?<[!=]", s.read_text("utf-8"))] == []
