"""The promise, over HTTP: campaigns that differ only in their secrets send phones the same."""

import json
import re
from itertools import product
from queue import SimpleQueue
from unittest.mock import patch

import pytest

from cli.web.common.fair_play import TABS
from cli.web.phones import app as phones
from ledger import Campaign
from projections.language.catalogue import Words
from tests.cli.web.clients import (
    ANA,
    CAST,
    GM,
    buttons,
    check_receipt,
    games_and_seeds,
    ok,
    watcher,
)
from tests.projections.audience.test_twins import NOISE, NPCS, PCS, Twin, one_moment, play_both  # noqa: F401
from tests.random_play import CAST as NAMES
from tests.random_play import Player
from tests.support import ask

# A seat's id is drawn, and the digest of the receipt's part is one more hash.
_DRAWN = r'seat=[0-9a-f]{12}|"receipt"(, | data-digest=)"[0-9a-f]{12}"'
_DRAWN += r'|"[0-9a-f]{12}"(?=(>|, ")<article class=\\?"verdict)'  # its card holds a receipt


def quiet(text):
    return re.sub(f"{_DRAWN}|{NOISE}", "", text)


def heard(answer):
    headers = [pair for pair in answer.headers.items() if pair[0] not in ("date", "content-length")]
    return [str(answer.status_code), quiet(str(headers)), *quiet(answer.text).split("><")]


@pytest.fixture
def weighed(monkeypatch):
    """`weighed(gm, pc)` returns once the PC's phone's stream has looked at the last entry.

    Otherwise a secret entry and the next could share one event, and hide a leak.
    """
    looks, regions_for = SimpleQueue(), phones.regions_for

    def spy(side, words, seat=None):
        with side.querying(words) as ask:
            regions = regions_for(side, words, seat)
            looks.put((side, ask.last))
            return regions

    def wait(gm, pc):
        wanted = gm.table.players.of_player(pc), gm.last.number
        while looks.get(timeout=30) != wanted:
            pass

    monkeypatch.setattr(phones, "regions_for", spy)
    return wait


def streamed(twin, gm, phone, weighed):
    gm.play("scene start")  # the campaign may have ended in an aside
    with phone.stream() as stream:
        events = [stream.first]
        for turn in range(2):
            gm.play(f"note {twin.word()} --secret")
            line = twin.behind_the_screen(PCS[0], NPCS[1])
            if not gm.post("do", line=line, secret="on").is_success:
                gm.play(f"note {twin.word()} --secret")  # the twins must keep in step
            weighed(gm, PCS[0])
            gm.play(f"note {twin.word()} --whisper {twin.name(PCS[1])}")
            weighed(gm, PCS[0])
            gm.play(f"note Public{turn}")
            events += stream.until(f"Public{turn}")
    return list(map(quiet, events))


def retold(twin, gm, phone, starred):
    """Each step of each replay, and each recap, with a secret star and a secret summary."""
    gm.play(f"summary {twin.word()} --secret", f"star {starred} --secret")
    gm.play("note Curtain")
    gm.play(f"star {gm.last.number}")
    with gm.table.gm.querying(Words()) as ask:
        outline = ask.narrator.view.outline
        sessions, scenes = [s.number for s in outline.sessions], [s.entry for s in outline.scenes]
    asked = [*product(("session", "recap"), sessions), *product(["scene"], scenes[-3:])]
    answers, steps = [], []
    for kind, number in asked:
        answers.append(gm.post("retell", to=kind, number=number))
        while answers[-1].is_success:
            steps.append(ok(phone.get("/screen")))
            place, count = re.search(r'class="place">(\d+) / (\d+)', steps[-1].text).groups()
            if place == count:
                break
            ok(gm.post("retell", to="next"))
    assert len(steps) > len(asked) and any("Curtain</p>" in step.text for step in steps)
    answers += [ok(phone.get("/")), ok(gm.get("screen")), ok(gm.post("retell", to="live"))]
    recaps = [each.get("previously", number=n) for each in (gm, phone) for n in ("", *sessions)]
    assert all("Curtain" in each.text for each in recaps[:: len(sessions) + 1])
    return {"replays": list(map(heard, answers + steps)), "recaps": list(map(heard, recaps))}


def everything_sent(gm, phone):
    """Each kind of answer, by name."""
    numbers, onlooker = range(gm.last.number + 2), watcher(gm.server).speaking("fr")
    forms = [{k: v[0] for k, v in each.items()} for each in buttons(phone.get("/").text, "form")]
    assert forms
    aimed = [
        {**form, "against": name, "target": name, "amount": 1, "first": "Force", "what": "2d6"}
        for form in forms
        for name in ("Cyr", "the stranger")
    ]
    contests = [{"command": "table.dispute open", "entry": n, "text": "No"} for n in numbers[::13]]
    with gm.table.gm.writing() as campaign:
        receipts = [str(ask(campaign).narrator.view.receipt(n)) for n in numbers[1:-1:9]]
    forged = [f"{receipts[0][:32]}-{n}-{'0' * 64}" for n in numbers[::30]]
    gm.play(f"dispute open {PCS[0]} Unfair", f"dispute settle {PCS[0]} overturned")
    assert 'class="verdict' in phone.get("/").text
    # A picture has its receipt in pixels, so compare all that it is drawn from.
    with patch("typst.compile", lambda *_, sys_inputs, **__: sys_inputs["data"].encode()):
        pictures = [phone.get("/verdict.png", entry=n) for n in (PCS[0], *numbers[::7])]
    assert "Unfair" in pictures[0].text
    past = [
        "/sessions",
        *(f"/session?number={n}" for n in range(4)),
        *(f"/{page}?entry={n}" for page in ("session", "entry") for n in numbers[::13]),
        *(f"/search?q={q}" for q in ("e", "Cyr", "stranger", "Public", "secret", 20)),
        *(f"/register?who={n}" for n in range(12)),
        *(f"/fair-play?tab={tab}&for=gm&who={n}" for tab in TABS for n in (0, PCS[0], *NPCS)),
    ]
    answers = {
        "verdicts": pictures,
        "past": [phone.get(path) for path in past],
        "checks": [phone.post("/fair-play", tab="receipt", message=" ".join(receipts + forged))],
        "pages": [ok(each.get(path)) for each in (phone, onlooker) for path in ("/", "/screen")],
        "replay": [ok(phone.get("/replay"))],
        "why": [phone.get(f"/why/{n}") for n in numbers],
        "forms": [phone.post("/form", **form) for form in (*forms, *aimed, *contests)],
        "receipts": [check_receipt(gm, phone, kept) for kept in (*receipts, *forged, "x")],
        "seats": [onlooker.post("/seat", character=n) for n in (1, 4, *range(NPCS[0], 12))],
        "proposals": [*(phone.post("/do", **form) for form in aimed), phone.get("/")],
    }
    rows = map(json.loads, ok(phone.get("/archive")).text.splitlines()[1:])
    told = [[row["entry"], row["topic"], row["data"]] for row in rows if "data" in row]
    return {name: list(map(heard, each)) for name, each in answers.items()} | {
        "archive": [quiet(json.dumps(row)) for row in told]
    }


@pytest.mark.long
@pytest.mark.parametrize(("game", "seed"), games_and_seeds("free"))
def test_phones_cannot_tell_them_apart_and_the_gm_can(game, seed, serve, weighed, tmp_path):
    twins, sent, gms = [], [], []
    for own in "ab":
        (tmp_path / own).mkdir()
        twins.append(Twin(tmp_path / own / "game.greffier", game, f"{seed}-{own}"))
    play_both(twins, Player(game, seed))
    for own, twin in zip("ab", twins, strict=True):
        gm = GM(serve(str(tmp_path / own / "game.greffier")))
        phone = gm.seat(PCS[0])
        sent.append({"stream": streamed(twin, gm, phone, weighed), **everything_sent(gm, phone)})
        sent[-1] |= retold(twin, gm, phone, starred=PCS["ab".index(own)])
        gms.append([heard(ok(gm.get(path))) for path in ("play", "cast", "why/4")])
        twin.campaign.close()
    for name in sent[0]:
        for mine, theirs in zip(sent[0][name], sent[1][name], strict=True):
            assert mine == theirs, name
    assert all(mine != theirs for mine, theirs in zip(*gms, strict=True))


def test_a_secret_wakes_no_phone_and_hide_takes_an_entry_off(shell, serve, weighed):
    shell.campaign("drama", *CAST, "character add Orc --npc drama=3")
    gm = GM(serve())
    phone = gm.seat(ANA)
    with phone.stream() as stream:
        for line in ("note Plot", "gain Orc drama 1", "character add Spy --npc", "mark Ana cursed"):
            gm.play(f"{line} --secret")
            weighed(gm, ANA)
        for line in ("note Psst --whisper Ben", "reveal 5 --to Ben", "hide 5", "undo"):
            gm.play(line)
            weighed(gm, ANA)
        gm.play("note Oops")
        slip = gm.last.number
        assert "Oops" in stream.next()
        gm.play(f"hide {slip}", "note Anyway")
        stream.until("Anyway")
        assert "Oops" not in str(stream.regions)
    for path in ("/", "/screen", "/replay", "/archive", f"/why/{slip}"):
        assert "Oops" not in phone.get(path).text


def lines_of_play(player, campaign, turns):
    """With all that makes an entry read otherwise after it was told."""
    chance = player.random
    for turn in range(turns):
        last = campaign.history().last
        past, name = chance.randint(max(8, last - 12), max(8, last)), chance.choice(NAMES)
        yield from chance.choice(
            (
                *[[player.line()]] * 6,
                [f"{player.line()} --secret"],
                ["undo"],
                ["undo --hide"],
                [f"void {past} --accept"],
                [["amend", str(past), player.line(), "--accept"]],
                [["insert", str(past), player.line(), "--accept"]],
                [f"hide {past}"],
                [f"reveal {past}"],
                [f"dispute open {past} Why"],
                [f"character rename {name} N{turn}", f"character rename N{turn} {name}"],
            )
        )


@pytest.mark.long
@pytest.mark.parametrize(("game", "seed"), games_and_seeds("orpheus"))
def test_a_page_that_followed_play_is_the_one_that_a_new_server_gives(game, seed, shell, serve):
    player = Player(game, seed)
    path = shell.campaign(game, *player.definitions(), *player.cast())
    gm = GM(serve(str(path)))
    streams = "stream?page=play", "screen/stream"
    with Campaign.open(path) as campaign, gm.stream(streams[0]) as a, gm.stream(streams[1]) as b:
        for turn, line in enumerate(lines_of_play(player, campaign, 20 + 40 * seed)):
            if not player.enter(campaign, line):
                continue
            followed = [ok(gm.get(page)).text for page in ("play", "screen")]
            if turn % 5 == 0:  # a copy is opened afresh, and is quicker than a server
                campaign.backup(f"copy{turn}.greffier")
                fresh = [gm.get(f"/c/copy{turn}/{page}").text for page in ("play", "screen")]
                for one, other in zip(followed, fresh, strict=True):
                    assert one == other.replace(f"/c/copy{turn}/", gm.base), line
        gm.play("scene start Curtain")
        for stream in (a, b):
            stream.until("Curtain")
    gm.server.close()
    gm = GM(serve(str(path)))
    for address, stream in zip(streams, (a, b), strict=True):
        with gm.stream(address) as fresh:
            assert json.dumps(stream.regions) == json.dumps(fresh.regions)
