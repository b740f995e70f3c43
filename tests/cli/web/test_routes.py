"""What the routes do: with good input, with junk, twice over, and when the world goes wrong."""

import json
import re
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from cli.terminal.backups import KEPT
from cli.web.common.panel import panel_of
from ledger import Campaign
from ledger.engine.deciding import decide
from ledger.engine.registry import GAMES, commands_of
from ledger.model.dice import TypedOnly
from ledger.notation.forms import form_of
from projections.assist.actions import name_of
from projections.assist.forms import CommandForm
from projections.assist.past_forms import form_for, values_to_amend
from projections.assist.preview import preview
from projections.assist.widgets import widgets_of
from projections.exports import FORMATS
from projections.language.catalogue import LANGUAGES
from tests.cli.web.clients import (
    ANA,
    CAST,
    GM,
    SPEND,
    Device,
    buttons,
    games_and_seeds,
    ok,
    routes_of,
    rule,
    watcher,
)
from tests.random_play import Player
from tests.support import GREFFIER, ask

JUNK = (
    *("", " ", "0", "1", "2", "3", "-1", "#4", "9" * 12, "9" * 5000, "²", "٣", "1e9", "on"),
    *("\0", "a\nb", "\u200b", "😀", '"', "«", "--", "--secret", "#", "@2", "=", "a=", "=1", ","),
    *("%", "{x}", "../..", "<b>", "Ana", "all", "d0", "+", "1,2,3", "é" * 300),
)
PLAUSIBLE = {
    "command": ("table.note", "table.undo", "drama.roll", "table.dispute open", "table.amend"),
    "kind": (*FORMATS, "log", "session", "cast"),
    "to": ("admit", "remove"),
    "page": ("play", "players"),
    "game": (*GAMES, "free 2d6"),
    "for": ("gm",),
    "telling": ("record", "brief"),
    "line": ("note a", "spend Ana ", 'note "a', "undo", "expect Ana drama 5"),
    **dict.fromkeys(("entry", "session", "who", "actor", "character"), ("1", "2", "4")),
}
OTHER_FIELDS = (
    *("q", "record", "seat", "screen", "kept", "name", "title", "text", "submission", "seen"),
    *("proposal", "instead", "before", "secret", "draw", "accept"),
)


@pytest.fixture
def gm(shell, serve):
    shell.campaign("drama", *CAST)
    return GM(serve())


def unbroken(answer):
    assert answer.status_code < 500, (answer.request.url, answer.request.content[:2000])
    return answer


# No input is a fault


@pytest.mark.long
@pytest.mark.parametrize(("seed", "turns"), [(0, 3), *((seed, 12) for seed in range(1, 8))])
def test_junk_on_any_route_is_refused_and_never_a_fault(gm, seed, turns):
    gm.play("session start", "roll Ana Force", "note Hush --secret")
    chance, server = Random(seed), gm.server
    for device, app in ((gm, server.gm.app), (gm.seat(), server.sharing.phones.app)):
        for turn in range(turns):
            entry = chance.choice(("0", "1", "5", "6", "x", "9" * 30, "%00", "%ff"))
            for method, pattern, path in routes_of(app, entry=entry):
                if pattern in ("/demo", "/leave"):  # they read nothing
                    continue
                values = {field: chance.choice(given) for field, given in PLAUSIBLE.items()}
                values.pop("line" if turn % 2 else "", None)
                fields = chance.sample((*PLAUSIBLE, *OTHER_FIELDS), chance.randint(0, 12))
                values |= {field: chance.choice(JUNK)[:400] for field in fields}
                body = chance.choice((chance.randbytes(50), chance.choice(JUNK).encode()))
                sent = {"params": values, "content": body * (method != "GET")}
                accept = {"accept": chance.choice(("text/html", "*/*"))}
                unbroken(device.send(method, path, accept, **sent))


def played(game, seed, campaign):
    player = Player(game, seed)
    campaign.record([*player.definitions(), *player.cast()])
    for _ in range(40):
        player.enter(campaign, player.line())
    return player.random


def commands_in(game):
    return (*commands_of("table"), *commands_of(game))


def boxes_filled_in(widget, chance, junk):
    """Some of a form's boxes, and a new row in some of its lists."""
    names = [box.name for group in widget.groups for box in group.boxes]
    parts = ("name", "value", "damage", "label", "low", "pool", "amount", "each/+0/by", "removed")
    for rows in (group.rows for group in widget.groups if group.rows and chance.random() < junk):
        names += (f"{rows.next}/{part}" for part in parts)
    return {
        f"values:{name}": [chance.choice(JUNK if chance.random() < junk else ["2", "2d6"])]
        for name in names
        if chance.random() < 0.2 + junk
    }


def filled_in(command, scope, words, chance, junk):
    """As a GM might, from the chips that the form offers. `junk` is the odds of a field's."""
    values = {"command": [name_of(command)]}
    if "who" in form_of(command).by_field and chance.random() < 0.7:
        values["actor"] = [str(chance.choice(list(scope.state.in_play("character"))).id)]
    if chance.random() < 0.2:
        values[chance.choice(("instead", "before"))] = [str(chance.randint(1, scope.history.last))]
    for widget in widgets_of(CommandForm(values, scope, words)):
        usual = [chip.value for chip in widget.chips] or ["2", "9", "note a", "2d6", "hp=1"]
        field = widget.field
        if widget.kind == "boxes":
            values |= boxes_filled_in(widget, chance, junk)
            continue
        if widget.kind == "pairs" and widget.chips and chance.random() < 0.5:
            field, usual = f"{field}:{chance.choice(usual)}", ["2", ""]
        if chance.random() < (0.8 if widget.at_once else 0.1):
            values[field] = [chance.choice(JUNK if chance.random() < junk else usual)]
    return values


@pytest.mark.long
@pytest.mark.parametrize(("game", "seed"), games_and_seeds("ardeur"))
def test_every_commands_form_takes_junk_and_plausible_values(game, seed, shell, serve):
    with Campaign.open(shell.campaign(game)) as campaign:
        chance, gm = played(game, seed, campaign), GM(serve())
        phone, first = gm.seat(campaign.scope().state.find("Ana").id), campaign.history().last
        for command in commands_in(game):
            if command.verb == "character retire":  # last, as the others need a cast
                continue
            for junk, lang in zip((0, 0.5), chance.sample(sorted(LANGUAGES), 2), strict=True):
                words = ask(campaign, lang=lang).narrator.words
                values = filled_in(command, campaign.scope(), words, chance, junk)
                for device in (gm, phone) if command.game == game else (gm,):
                    shown = unbroken(device.speaking(lang).post("form", **values)).json()
                    unbroken(device.post("do", **values, seen=shown.get("seen", "")))
        for path in ("form", "do"):
            unbroken(gm.post(path, command="table.character retire", who="Ana"))
        assert campaign.history().last > first + 5
        for device, path in ((gm, "play"), (gm, "cast"), (gm, "history"), (phone, "/")):
            ok(device.get(path))


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("game", GAMES)
def test_every_command_field_and_choice_has_a_label_in_each_language(game, given):
    player = Player(game, 0)
    with given(game).campaign as campaign:
        campaign.record([*player.definitions(), *player.cast()])
        for lang in LANGUAGES:
            narrator, scope = ask(campaign, lang=lang).narrator, campaign.scope()
            for command in commands_in(game):
                form = CommandForm({"command": [name_of(command)]}, scope, narrator.words)
                assert form.title
                assert panel_of(form, preview(form, scope, narrator), narrator)
                for parameter in form_of(command).by_field.values():
                    if parameter.field not in ("accept", "secret", "by"):
                        assert form.label(parameter), (lang, command, parameter.field)
                for widget in widgets_of(form):
                    assert all(chip.label for chip in widget.chips), (lang, command, widget)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    "harm", ["deleted", "overwritten", pytest.param("cut short", marks=pytest.mark.long)]
)
def test_a_campaign_that_is_harmed_while_served_is_never_a_fault(gm, harm):
    phone, path = gm.seat(), Path("game.greffier")
    Path("other.greffier").write_text("Not one")
    assert rule(gm.get("/c/other/play")) == "file.foreign"
    assert "other" in ok(gm.get("/home")).text
    if harm == "deleted":
        for each in Path().glob("game.greffier*"):
            each.unlink()
    else:
        size = path.stat().st_size
        path.write_bytes(b"x" * size if harm == "overwritten" else path.read_bytes()[: size // 2])
    for device, app in ((gm, gm.server.gm.app), (phone, gm.server.sharing.phones.app)):
        for method, pattern, address in routes_of(app):
            if pattern != "/demo":
                answer = device.send(method, address, params={"kind": "jsonl", "line": "note a"})
                unbroken(answer)
                if device is phone and answer.is_error:
                    assert str(Path.cwd()) not in answer.text, pattern
    if harm == "deleted":  # else the evening's play would go to a file that no longer has a name
        assert rule(gm.post("do", line="note Lost"))


def test_what_players_write_stays_text(gm):
    mean = "<i x=\"'>{{7*7}}"
    phone = gm.seat(name=mean)
    gm.seat(name=mean, admitted=False)
    ok(phone.post("/do", command="table.dispute open", entry=ANA, text=mean))
    ok(phone.post("/do", **SPEND, why=mean))
    ok(phone.post("/do", command="drama.roll", first="Force", dice="4", why=mean))
    answers = [gm.get("play"), phone.post("/do", command="drama.roll", first=mean, against=mean)]
    for values in gm.proposals():
        answers += [gm.post("form", **values), gm.post("do", **values)]
    assert gm.last.command.by == mean
    for device, app in ((gm, gm.server.gm.app), (phone, gm.server.sharing.phones.app)):
        for method, _, path in routes_of(app, entry=gm.last.number):
            if method == "GET" and "stream" not in path:
                answers.append(device.get(path, entry=ANA, who=ANA, session=0))
    shown = [a for a in answers if a.headers.get("content-type") != "application/octet-stream"]
    assert sum("&lt;i x" in answer.text for answer in shown) > 12
    assert [answer.url for answer in shown if "<i x" in answer.text] == []


# Once, and as it was seen


def test_what_is_sent_again_is_recorded_once_even_at_once_or_after_a_restart(gm, serve):
    phone, tap = gm.seat(), {**SPEND, "actor": ANA, "submission": "tap"}

    def four_at_once(device, values):
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: ok(device.post("do", **values)), range(4)))

    four_at_once(phone, tap)
    [proposal] = gm.proposals()
    for values in (tap, proposal):
        four_at_once(gm, values)
    assert gm.last.number == 5
    gm.server.close()
    gm, cookies = GM(serve()), phone.cookies
    phone = Device(gm.server.sharing.url)
    phone.cookies = cookies
    ok(phone.post("do", **tap))
    for values in (tap, proposal):
        ok(gm.post("do", **values))
    assert (gm.last.number, gm.proposals()) == (5, [])
    ok(gm.post("do", **tap | {"submission": "another"}))
    assert gm.last.number == 6


def test_a_declined_proposal_or_a_removed_seats_cannot_be_accepted(gm):
    phone = gm.seat()
    for _ in range(2):
        ok(phone.post("/do", **SPEND))
    declined, orphaned = gm.proposals()
    ok(gm.post("decline", proposal=declined["proposal"]))
    assert rule(gm.post("do", **declined)) == "web.gone"
    ok(gm.post("players", to="remove", seat=phone.seat))
    assert rule(gm.post("do", **orphaned)) == "web.gone"


def test_an_amendment_is_refused_if_an_entry_came_since_it_was_seen(gm):
    gm.play("spend Ana drama 1", "spend Ana drama 1")
    amendments = (
        {**SPEND, "actor": ANA, "amount": 2, "instead": 4},
        {**SPEND, "actor": ANA, "before": 4},
        {"command": "table.void", "entries": 5},
        {"command": "table.undo"},
    )
    for values in amendments:
        seen = ok(gm.post("form", **values)).json()["seen"]
        gm.play("note Meanwhile")
        assert rule(gm.post("do", **values, seen=seen)) == "void.unseen"
        ok(gm.post("do", **values, seen=seen + 1))


def assert_own_forms_change_nothing(campaign, lang, numbers):
    reader, scope, tried = ask(campaign, lang=lang), campaign.scope(), 0
    words = reader.narrator.words
    for number in numbers:
        entry = campaign.entry(number)
        if number in scope.history.remarks.on or entry.verb in ("amend", "insert"):
            continue
        if values := values_to_amend(number, scope, words):
            found = preview(form_for(values, scope, words), scope, reader.narrator)
            if found.refusal and found.refusal.rule == "usage.box":  # "nothing was edited"
                before = campaign.history().state_before(number)
                assert before.copy().fold(entry.events).subjects == before.subjects
                continue
            assert found.amendment, (entry.command.line, found.line, found.refusal)
            assert found.amendment.secret == entry.command.secret
            # A sheet's boxes spell and order its keys in their own way, so compare what they make.
            left_out, new = {"line", "read_as", "secret", "values"}, found.amendment.new_line()
            again = new.model_dump(exclude=left_out)
            assert again == entry.command.model_dump(exclude=left_out), found.line
            if "values" in vars(new):
                before = campaign.history().state_before(number)
                drafts = (
                    decide(before, each, TypedOnly(), number) for each in (new, entry.command)
                )
                one, other = (before.copy().fold(draft.events) for draft in drafts)
                assert one.subjects == other.subjects, found.line
            assert not reader.whatif(found.amendment).found.changed, found.line
            tried += 1
    assert tried


@pytest.mark.long
@pytest.mark.parametrize(("game", "seed"), games_and_seeds("drama"))
def test_amending_an_entry_with_its_own_form_changes_nothing(game, seed, given, request):
    campaign, lang = given(game).campaign, ("fr", "en")[seed % 2]
    played(game, seed, campaign)
    campaign.record(["note Hush --secret --why Plot --by Zoé", 'note "--secret"', "> a # b"])
    assert_own_forms_change_nothing(campaign, lang, range(1, campaign.history().last + 1))
    if seed:
        with Campaign.open(request.getfixturevalue("examples")[game]) as example:
            assert_own_forms_change_nothing(example, lang, range(1, example.history().last + 1))


def test_the_case_file_offers_that_form(gm):
    gm.play("roll Ana Force Dextérité")
    rolled, page = gm.last, ok(gm.get("entry", entry=4)).text
    [values] = [each for each in buttons(page, "form") if "instead" in each]
    ok(gm.post("do", **values, seen=4))
    assert gm.last.command.new_line().first == rolled.command.first


# Files


def test_a_session_file_a_spreadsheet_and_a_chat_log_are_taken_whole_or_not_at_all(gm):
    bad = gm.put("upload", b"note One\nspend Nobody drama 1", kind="session", name="s.txt")
    assert (rule(bad), gm.last.number) == ("upload", 3)
    assert "s.txt" in bad.text
    good = b"note One\nspend Ana drama 1"
    ok(gm.put("upload", good, kind="session", name="s.txt"))
    assert rule(gm.put("upload", good, kind="session", name="s.txt")) == "record.again"
    assert gm.last.number == 5
    ok(gm.put("upload", b"name\tForce\nCyr\t3\n", kind="cast", name="pasted.tsv", rows="pc"))
    assert gm.last.command.name == "Cyr"
    for kind in ("log", "cast", "session"):
        refused = gm.put("upload", b"\0\xff\0", kind=kind, name="chat.html")
        assert rule(refused)
        assert not re.search(r"/\w+/chat\.html", refused.text)  # the copy's path is not the GM's
    roll = {"total": 4, "formula": "1d6", "terms": [{"faces": 6, "results": [{"result": 4}]}]}
    message = {"_id": "a", "timestamp": 10**12, "speaker": {"alias": "Ana"}, "rolls": [roll]}
    ok(gm.put("upload", json.dumps([message]).encode(), kind="log", name="chat.json"))
    assert gm.last.number > 6
    assert "@1</td>" in ok(gm.get("rolls", speaker="ana")).text
    assert "Choose among: Ana" in ok(gm.get("rolls", speaker="Zorro")).text


def test_an_export_has_secrets_only_if_they_are_asked_for(gm):
    gm.play("session start", "spend Ana drama 1 --why Hush --secret")
    for kind in FORMATS:
        theirs, mine = (
            ok(gm.get("export", kind=kind, telling="record", **{"for": reader}))
            for reader in ("", "gm")
        )
        assert theirs.headers["content-disposition"].startswith("attachment;")
        assert theirs.headers["content-disposition"] != mine.headers["content-disposition"]
        if kind not in ("xlsx", "pdf"):  # which are compressed
            assert (b"Hush" in theirs.content, b"Hush" in mine.content) == (False, True), kind


def test_home_creates_restores_and_demonstrates(shell, serve):
    gm = GM(serve())
    assert gm.get("/").headers["location"] == "/home"
    phone = Device(link := gm.server.sharing.url)
    assert rule(phone.enter(link)) == "web.closed"
    made = [
        ok(gm.post("/create", title="Été !", game="free 2d6", submission=key)).json()["go"]
        for key in "aab"
    ]
    assert made == ["/c/ete/play", "/c/ete/play", "/c/ete-2/play"]
    ok(gm.post("/c/ete/players", to="share", instead="on"))
    assert "Été !" in ok(phone.enter(link)).text
    receipt = shell("receipt -f ete.greffier").out
    for path in ("/c/ete/backup", "/c/ete/export?kind=jsonl&for=gm"):
        go = ok(gm.put("/restore", gm.get(path).content, name="ete.bak")).json()["go"]
        assert shell(f"receipt -f {go.split('/')[2]}.greffier").out == receipt
    assert rule(gm.put("/restore", b"{}", name="bad.jsonl"))
    assert rule(gm.post("/create", title="Bad", game="free none"))
    for _ in range(2):
        ok(gm.post("/demo"))
    listed = re.findall(r'href="(/c/[^/]+/)', ok(gm.get("/home")).text)
    assert len(set(listed)) == len(list(Path().glob("*.greffier"))) == 4 + len(GAMES)


@pytest.mark.long
def test_the_last_ten_sessions_ends_each_leave_a_backup(gm):
    (folder := Path("game-backups")).mkdir()
    (folder / "mine.greffier").touch()
    for session in range(1, KEPT + 3):
        gm.play("session start", "session end")
        assert gm.last.session == session
    gm.server.close()
    sessions = {path.name.split("-")[1]: path for path in folder.glob("session-*.greffier")}
    assert sorted(map(int, sessions)) == list(range(3, KEPT + 3))
    assert (folder / "mine.greffier").exists()
    with Campaign.open(sessions["12"]) as last, Campaign.open("game.greffier") as campaign:
        assert last.receipt() == campaign.receipt()


def test_a_backup_that_fails_is_told_to_the_gm(gm):
    Path("game-backups").touch()
    with gm.stream("stream") as stream:
        gm.play("session start", "session end")
        stream.until("game-backups")


# The process


@pytest.mark.long
def test_a_port_in_use_is_no_failure_and_an_open_stream_does_not_hold_up_the_end(shell, serve):
    shell.campaign("drama", *CAST)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        gm = GM(serve(port=port))
    assert f":{port}/" not in gm.server.url
    with gm.stream("stream") as mine, gm.seat().stream() as theirs:
        gm.server.close()
        for stream in (mine, theirs):  # one that was cut off would raise
            while stream.next():
                pass


def test_the_last_port_in_use_is_no_failure(shell, serve):
    shell.campaign("drama", *CAST)
    with ExitStack() as held:
        with suppress(OSError):  # in use already, which does as well
            held.enter_context(socket.create_server(("127.0.0.1", 65535)))
        assert ":65535/" not in serve(port=65535).url


def test_serve_prints_its_links_follows_other_writers_and_stops_when_asked(shell, serve):
    shell.campaign("drama", *CAST)
    line = [*GREFFIER, "serve", "--json", "--port", "0", "--share", "--share-host", "127.0.0.1"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            links = json.loads(process.stdout.readline())
            assert list(links) == ["gm", "players"]
            there = SimpleNamespace(url=links["gm"], sharing=SimpleNamespace(url=links["players"]))
            with GM(there).stream("stream?page=play") as mine, watcher(there).stream() as theirs:
                shell("note Elsewhere")
                mine.until("Elsewhere")
                theirs.until("Elsewhere")
                process.send_signal(signal.SIGTERM)
                assert process.communicate(timeout=30) == (b"", b"")
            assert process.returncode == 0
        finally:
            process.kill()
