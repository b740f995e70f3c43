"""The Secret switch holds for every write, and a note that reads like a secret is asked about."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from cli.commands.dispatch import run
from cli.prompt.loop import PromptApp
from cli.web.gm.files import IMPORTERS
from projections.assist.private_notes import sounds_private
from tests.chat_logs import copy_world
from tests.cli.web.clients import ANA, CAST, GM, SPEND, buttons, ok, rule
from tests.cli.web.screens import browser, screen, table  # noqa: F401
from tests.support import ROOT

PRIVATE = "secret : the butler lies"


@pytest.fixture
def gm(shell, serve):
    shell.campaign("drama", *CAST, "note Rain")
    return GM(serve())


def upload(gm, kind, body, **values):
    return gm.put("upload", body, kind=kind, name="given.txt", **values)


def accept_a_proposal(gm, **values):
    ok(gm.seat(ANA).post("/do", **SPEND))
    return gm.post("do", **gm.proposals()[0], **values)


def upload_a_log(gm, **values):
    roll = {"formula": "1d6", "total": 4, "terms": [{"faces": 6, "results": [{"result": 4}]}]}
    message = {"_id": "m1", "timestamp": 1, "speaker": {"alias": "Ana"}, "rolls": [roll]}
    roll["terms"][0] |= {"class": "Die", "number": 1}
    return upload(gm, "log", json.dumps(message).encode(), **values)


def upload_a_world(gm, **values):
    files = [path for path in (copy_world() / "data/messages").iterdir() if path.suffix]
    files = [path for path in files if path.suffix in (".log", ".ldb")]
    listing = [[f"data/messages/{path.name}", path.stat().st_size] for path in files]
    body = b"".join([json.dumps(listing).encode(), b"\n", *map(Path.read_bytes, files)])
    return upload(gm, "world", body, **values)


WRITES = {
    "line": lambda gm, **v: gm.post("do", line="note Wind", **v),
    "line with --": lambda gm, **v: gm.post("do", line="note -- Wind", **v),
    "line of several entries": lambda gm, **v: gm.post(
        "do", line="character add Rat --count 2", **v
    ),
    "form": lambda gm, **v: gm.post("do", **SPEND, actor=ANA, **v),
    "amendment": lambda gm, **v: gm.post("do", command="table.note", text="Hail", instead=4, **v),
    "star": lambda gm, **v: gm.post("do", command="table.star", entries=4, **v),
    "summary": lambda gm, **v: gm.post("do", command="table.summary", text="Wet", **v),
    "end with a summary": lambda gm, **v: gm.post(
        "do", command="table.session end", summary="Wet", **v
    ),
    "proposal": accept_a_proposal,
    "cast": lambda gm, **v: upload(gm, "cast", b"Name,Force\nCount,3\nAna,4", rows="pc", **v),
    "session": lambda gm, **v: upload(gm, "session", b"note Wind\nspend Ana drama 1", **v),
    "forgotten session": lambda gm, **v: upload(gm, "session", b"note A\nnote B", before=4, **v),
    "log": upload_a_log,
    "world": upload_a_world,
}


@pytest.mark.quick_cases(5)
@pytest.mark.parametrize("secret", ["", "on"])
@pytest.mark.parametrize("way", WRITES)
def test_each_way_of_writing_follows_the_switch(gm, shell, way, secret):
    ok(WRITES[way](gm, secret=secret))
    with gm.table.gm.writing() as campaign:
        assert {entry.secret for entry in campaign.history().entries(5)} == {bool(secret)}
    assert shell("audit --json").json["ok"]


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize("way", WRITES)
def test_each_way_of_writing_is_whispered_to_those_who_are_ticked(gm, shell, way):
    ok(WRITES[way](gm, secret="on", confide=ANA))
    with gm.table.gm.writing() as campaign:
        history = campaign.history()
        assert set(map(history.readers, range(5, history.last + 1))) == {frozenset([ANA])}
    assert shell("audit --json").json["ok"]


def test_no_way_of_writing_is_left_out():
    assert set(IMPORTERS) <= set(WRITES)
    calls = ("campaign.write(", "campaign.submit(", "campaign.execute(")
    sources = (ROOT / "cli/web").rglob("*.py")
    writers = {p.name for p in sources if any(call in p.read_text("utf-8") for call in calls)}
    assert writers == {"writes.py"}


@pytest.mark.parametrize(
    ("line", "ticked", "recalled"),
    [
        ("note Wind", [], "note Wind --secret"),
        ("note Wind --secret", [], "note Wind --secret"),
        ('note "Type --secret"', [], 'note "Type --secret" --secret'),
        ("note -- --secret", [], "note --secret -- --secret"),
        ("note Wind", [ANA], "note Wind --whisper Ana"),
        ("note Wind --confier Ana", [ANA], "note Wind --confier Ana"),
    ],
)
def test_the_prompt_recalls_a_line_for_the_same_readers(gm, line, ticked, recalled):
    ok(gm.post("do", line=line, secret="on", confide=ticked))
    with closing(PromptApp(str(gm.table.place), "en", run)) as prompt:
        assert prompt.recent_lines()[-2:] == ["note Rain", recalled]


def test_the_prompt_recalls_a_whisper_as_secret_once_its_reader_has_left(gm):
    ok(gm.post("do", line="note Wind", secret="on", confide=ANA))
    gm.play("character retire Ana")
    with closing(PromptApp(str(gm.table.place), "en", run)) as prompt:
        assert prompt.recent_lines()[-2] == "note Wind --secret"


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("undo", [{"command": "table.undo"}, {"line": "undo"}])
def test_an_undo_reaches_the_players_with_the_switch_on(gm, shell, undo):
    ok(gm.post("do", **undo, secret="on"))
    assert "Rain" not in shell("replay --players --story").out


@pytest.mark.parametrize(
    ("text", "is_private"),
    [
        ("secret : le prêtre ment", True),
        ("SECRET le prêtre ment", True),
        ("(privé) il ment", True),
        ("MJ : il ment", True),
        ("pour Soizic seulement : il ment", True),
        ("For Ana and Ben only, he lies", True),
        ("GM only: he lies", True),
        ("Le secret du prêtre est connu", False),
        ("Secrétaire et notaire arrivent", False),
        ("Pour entrer, il faut une clé", False),
        ("Hidden doors line the hall", False),
    ],
)
def test_which_notes_sound_private(text, is_private):
    assert sounds_private(text) == is_private


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("readers", ["gm", "players"])
@pytest.mark.parametrize(
    "values",
    [
        {"line": f"note {PRIVATE}"},
        {"line": f"insert 4 note {PRIVATE}"},
        {"command": "table.note", "text": PRIVATE},
    ],
)
def test_a_private_note_waits_for_the_gms_answer(gm, shell, values, readers):
    asked = gm.post("do", **values)
    assert rule(asked) == "web.readers" and gm.last.number == 4
    answers = {each["readers"][0]: each for each in buttons(asked.json()["said"], "do")}
    ok(gm.post("do", **answers[readers]))
    assert "butler" in shell("log").out
    assert ("butler" in shell("log --players").out) == (readers == "players")


def test_a_session_file_with_a_private_note_waits_too(gm):
    file = f"note Wind\nnote {PRIVATE}".encode()
    refused = upload(gm, "session", file)
    assert rule(refused) == "upload" and "butler" in refused.text and gm.last.number == 4
    ok(upload(gm, "session", file, readers="players"))
    assert not gm.last.secret
    ok(upload(gm, "session", f"note {PRIVATE} again --secret".encode()))


@pytest.mark.long
def test_a_second_tab_has_the_switch_on_and_pastes_a_secret_cast(table, shell):
    gm = table("drama", *CAST).tap("Secret")
    tab = type(gm)(gm.page.context.new_page())
    tab.page.goto(gm.page.url.removesuffix("play") + "cast")
    tab.shows("#secrecy", "Secret is on")
    tab("[data-upload] textarea").fill("Name\tForce\nCount\t3")
    tab("[data-upload] button").click()
    tab.shows(".report", "PCs or NPCs").tap("rows=npc", "Import")
    gm.shows("#story", "Count")
    assert "Count" not in shell("log --players").out
    gm.tap("Secret")
    tab("#secrecy").wait_for(state="hidden")


@pytest.mark.long
def test_the_question_is_answered_in_one_tap(table, shell):
    gm = table("drama", *CAST)
    gm.type("line", f"note {PRIVATE}").page.keyboard.press("Enter")
    gm.tap("Keep it secret").shows("#story", "butler")
    gm.page.wait_for_function("() => !document.getElementById('line').value")
    gm("summary").filter(has_text="Every other command").click()
    gm.open("Note").type("text", "GM only: the cook knows").send(closes=False)
    gm.tap("Show it to all players").shows("#story", "cook")
    gm("#panel").wait_for(state="hidden")
    told = shell("log --players").out
    assert "cook" in told and "butler" not in told
