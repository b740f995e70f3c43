"""Retelling, over HTTP: the replay to the table, "Previously…", summaries and stars."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from cli.web.common import replay
from cli.web.common.slides import PAGE_LENGTH, page_of
from tests.cli.web.clients import CAST, GM, buttons, ok, rule, watcher

EVENING = (
    "session start Flood",  # 4
    "scene start Quay",  # 5
    "note Rain",  # 6
    "spend Ana drama 2 --why bribe",  # 7
    "note Butler --secret",  # 8
    "scene start Tower",  # 9
    "roll Ben Force --dice 7 --why climbs",  # 10
    "note Bell",  # 11
    "star 6",  # 12
)
END = {"command": "table.session end"}


@pytest.fixture
def gm(shell, serve):
    shell.campaign("drama", *CAST, *EVENING)
    return GM(serve())


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def slide(device, path="/screen"):
    """The text of the replay on a page that has just been loaded."""
    page = ok(device.get(path)).text
    return text_of(
        re.search(
            r'<div id="replay".*?>(.*?)\n  <(/details|div class="(stage|narrow))', page, re.S
        )[1]
    )


def drive(gm, *orders, **values):
    for order in orders:
        ok(gm.post("retell", to=order, **values))


def slides(gm, kind, number=""):
    drive(gm, kind, number=number)
    shown = [slide(gm, "screen")]
    for _ in range(int(re.search(r"1 / (\d+)", shown[0])[1]) - 1):
        drive(gm, "next")
        shown.append(slide(gm, "screen"))
    return shown


# The replay


def test_a_session_is_told_moment_by_moment_with_the_cards_of_the_time(shell, serve):
    shell.campaign("drama", *CAST, *EVENING)
    gm = GM(serve(share=False))
    opening, rain, bribe, climb, bell, closing = slides(gm, "session", 1)
    assert opening.startswith("Replay Session 1 · Flood") and "Where things stand" in closing
    assert "Quay" in rain and "Rain" in rain and "Ana drama 5" in rain
    assert "bribe" in bribe and "Ana drama 3" in bribe
    assert "Tower" in climb and "climbs" in climb and "Bell" in bell
    assert gm.last.number == 12


def test_a_scene_has_only_its_own_moments_and_steps_stop_at_its_ends(gm):
    climb, bell = slides(gm, "scene", 9)
    drive(gm, "next")
    assert slide(gm, "screen") == bell
    drive(gm, "back", "back", "back")
    assert slide(gm, "screen") == climb and "climbs" in climb


def test_a_scene_that_was_kept_for_next_time_is_replayed_whole(gm):
    gm.play("session end --keep-scene", "session start", "note Dawn")
    _, bell, dawn = slides(gm, "scene", 9)
    assert "Session 1" in bell and "Session 2" in dawn and "Dawn" in dawn


def test_an_exchange_is_one_moment_and_a_fight_is_summed_up_after_it(shell, serve):
    shell.campaign(
        "ardeur",
        "character add Zoé ardeur=5 theme:Combat=5",
        "character add Golem --npc ardeur=1 theme:Poing=1",
        "scene start",
        *("act Zoé Combat --against Golem", "react Golem Poing", "take context Dust"),
        "act Zoé Combat --against Golem --why lunges",
        "react Golem Poing --why parries",
        "take drain",
    )
    _, exchange, fight = slides(GM(serve()), "scene", 4)
    assert "lunges" in exchange and "parries" in exchange
    assert "Golem falls" in fight and "Golem NPC hors-jeu" in fight


def test_whoever_comes_late_gets_the_present_moment_in_their_language(gm):
    drive(gm, "session", "next", "next")
    phone, french = gm.seat(), watcher(gm.server).speaking("fr")
    assert slide(phone, "/") == slide(phone) == slide(gm, "retell") and "bribe" in slide(phone)
    assert re.match("Rediffusion Séance 1.* 3 / 6 .*bribe", slide(french))
    assert 'id="mine"' in phone.get("/").text


def test_every_page_of_the_gm_offers_the_way_back_to_live_play(gm):
    def offers():
        pages = ["play", "cast", "history", "disputes", "files", "players", "retell"]
        return {'data-replay="to=live"' in gm.get(page).text for page in pages}

    drive(gm, "session")
    assert offers() == {True}
    drive(gm, "live", "next", "play")
    assert offers() == {False} and slide(gm, "screen") == ""


@pytest.mark.parametrize("line", ["hide 6", "void 6", "amend 6 note Snow"])
def test_what_is_taken_back_leaves_the_replay_at_once(gm, line):
    drive(gm, "session", "next")
    with watcher(gm.server).stream() as stream:
        assert "Rain" in stream.regions["replay"]["moment"]
        gm.play(line)
        stream.until('"replay"')
        assert "Rain" not in str(stream.regions["replay"])
        assert ("Snow" in stream.regions["replay"]["moment"]) == ("Snow" in line)


def test_it_stays_on_its_moment_when_an_earlier_one_goes_and_ends_when_all_do(gm):
    drive(gm, "scene", "next", number=9)
    gm.play("hide 10")
    assert "1 / 1 Bell" in slide(gm, "screen")
    gm.play("hide 11")
    assert slide(gm, "screen") == "" and "to=live" not in gm.get("play").text


def test_a_secret_scene_or_an_empty_session_is_refused_and_the_replay_goes_on(gm):
    gm.play("scene start Plot --aside", "note Knife", "session start")
    drive(gm, "scene", number=5)
    for asked in ({"to": "scene", "number": 13}, {"to": "session", "number": 2}):
        assert rule(gm.post("retell", **asked)) == "web.replay"
    assert "Rain" in slide(gm, "screen")


def test_building_holds_up_no_write_and_no_return_to_live_play(gm, monkeypatch):
    drive(gm, "session")
    gm.play("note Later")
    build = replay.slides_of

    def write_then_build(*arguments):
        gm.play("note Meanwhile")
        drive(gm, "live")
        return build(*arguments)

    monkeypatch.setattr(replay, "slides_of", write_then_build)
    assert slide(gm, "screen") == "" and gm.last.command.text == "Meanwhile"


def test_it_plays_to_the_end_by_itself_and_a_step_pauses_it(gm, monkeypatch):
    monkeypatch.setattr(replay, "seconds_for", lambda step: 3600)
    drive(gm, "session", "play")
    assert "to=pause" in gm.get("retell").text
    drive(gm, "next")
    assert "to=pause" not in gm.get("retell").text
    monkeypatch.setattr(replay, "seconds_for", lambda step: 0)
    with gm.stream("screen/stream") as stream:
        drive(gm, "play")
        stream.until("Where things stand")
    assert "to=pause" not in gm.get("retell").text


def test_steps_that_come_together_all_count(gm):
    drive(gm, "session")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: drive(gm, "next"), range(4)))
    assert "5 / 6" in slide(gm, "screen")


@pytest.mark.parametrize("text", ["It rains, and then it hails. " * 99, "wet " * 999, "W" * 999])
def test_pages_lose_nothing_and_are_all_short(text):
    count = -(-len(text) // PAGE_LENGTH)
    pages = [page_of(text, page, count) for page in range(count)]
    assert "".join(pages).replace(" ", "") == text.replace(" ", "")
    assert max(map(len, pages)) < 1.7 * PAGE_LENGTH
    assert {page[-1] for page in pages} == {text.strip()[-1]}


# "Previously…"


def test_previously_is_offered_between_sessions_and_until_play_begins(gm):
    def is_offered(*lines):
        gm.play(*lines)
        return "to=recap" in gm.get("play").text

    lines = (), ["session end"], ["session start", "scene start"], ["note Dawn"]
    assert [is_offered(*each) for each in lines] == [False, True, True, False]


def test_previously_tells_the_last_evening_even_once_play_goes_on(gm):
    gm.play("summary The river rose.", "session start")
    opening, rain, closing = slides(gm, "recap")
    assert "Previously… The river rose." in opening and "worth retelling Rain" in rain
    gm.play("note Dawn")
    assert slide(gm, "screen") == closing
    phone = watcher(gm.server)
    for page in ("/sessions", "/session?number=1", "/previously?number=1"):
        assert "The river rose." in ok(phone.get(page)).text


def test_the_message_for_the_chat_is_plain_and_pings_nobody(gm):
    gm.play("summary Ask @everyone.", "star 8")
    message = gm.get("previously").json()["text"]
    assert message.split("\n") == [
        *("Previously… Session 1 · Flood", "", "Ask @\u200beveryone.", "", "• Rain", ""),
        *("Where things stand", "• Ana: drama 3, damage 0/30", "• Ben: drama 5, damage 0/26"),
    ]
    box = re.search("<textarea.*?>(.*?)<", watcher(gm.server).get("/previously").text)
    assert html.unescape(box[1]) == message


def test_a_long_message_is_shortened_and_says_so(gm):
    gm.play(f"summary {'🌊@ ' * 900}", *(f"note N{n} {'rain ' * 80}" for n in range(12)))
    gm.play(f"star {' '.join(map(str, range(14, 26)))}")
    message = gm.get("previously").json()["text"]
    assert 1700 < len(message.encode("utf-16-le")) / 2 <= 2000
    left_out = int(re.search(r"… and (\d+) more moments\.$", message)[1])
    assert message.count("•") + left_out == 13 and "• N0 rain" in message


# Summaries and stars


def test_a_session_ends_with_its_summary_once_and_one_undo_takes_both_back(gm, shell):
    assert "textarea" in ok(gm.post("form", **END)).text
    for _ in range(2):
        ok(gm.post("do", **END, summary="--The river\r\n\r\nrose.", submission="tap"))
    assert gm.last.number == 14 and "Session 1 is over" in gm.get("play").text
    assert shell("recap --players --json").json["summary"] == "--The river rose."
    gm.play("undo")
    assert "is over" not in gm.get("play").text
    assert shell("recap --json").json["summary"] is None
    ok(gm.post("do", **END, summary=" "))
    assert (gm.last.number, gm.last.verb) == (16, "session end")


def test_a_summary_that_is_refused_leaves_the_session_running(gm):
    assert rule(gm.post("do", **END, summary="W" * 10_001)) == "limit.line"
    assert gm.last.number == 12


def test_the_form_warns_of_a_name_that_players_do_not_know(gm):
    gm.play("character add Moriarty --npc --secret")
    outlooks = (
        gm.post("form", **END, summary="Moriarty won", secret=secret).json()["regions"]
        for secret in ("", "on")
    )
    assert ["Moriarty" in str(each["panel-outlook"]) for each in outlooks] == [True, False]


@pytest.mark.parametrize("secret", ["", "--secret"])
def test_history_changes_a_past_summary_and_keeps_a_secret_one_secret(gm, secret):
    gm.play(f"summary Wet {secret}", "session start")
    change, *_ = buttons(gm.get("history", session=1).text, "form")
    assert change["text"] == ["Wet"]
    assert ('name=\\"readers\\"' in gm.post("form", **change).text) == bool(secret)
    ok(gm.post("do", **change | {"text": "Soaked"}))
    assert '<p class="told">Soaked' in gm.get("history", session=1).text
    assert ("Soaked" in watcher(gm.server).get("/sessions").text) == (not secret)


@pytest.mark.parametrize("page", ["play", "history", "history?q=Bell"])
def test_one_tap_stars_an_entry_and_another_takes_the_star_off(gm, page):
    for verb, is_starred in (("star", False), ("unstar", True), ("star", False)):
        text = gm.get(page).text
        [tap] = [each for each in buttons(text, "do") if each.get("entries") == ["11"]]
        assert ('"true" aria-label="Worth retelling: #11"' in text) == is_starred
        ok(gm.post("do", **tap))
        assert gm.last.verb == verb


def test_stars_and_summaries_are_quiet_for_the_gm_and_absent_for_players(gm):
    gm.play("summary Wet", *["star 11", "unstar 11"] * 15)
    assert gm.get("history").text.count('class="entry retelling"') == 32
    for page in ("/", "/screen", "/session?number=1"):
        text = watcher(gm.server).get(page).text
        assert "entry retelling" not in text and "Rain" in text
        assert text.count("★ worth retelling") == 1


def test_the_summary_ends_a_replay_and_opens_previously(gm):
    gm.play("summary Drowned")
    *before, last = slides(gm, "session", 1)
    assert "Drowned" in last and "Drowned" not in str(before)
    assert "Drowned" in slides(gm, "recap", 1)[0]


def test_previously_tells_a_fight_before_the_fall_that_ends_it(shell, serve):
    shell.campaign(
        "ardeur",
        "character add Zoé ardeur=5 theme:Combat=5",
        "character add Golem --npc ardeur=1 theme:Poing=1",
        "scene start",
        *("act Zoé Combat --against Golem", "react Golem Poing", "take context Dust"),
        "act Zoé Combat --against Golem --why lunges",
        "react Golem Poing --why parries",
        "take drain",
    )
    _, fight, exchange, _ = slides(GM(serve()), "recap")
    assert "Golem falls" in fight and "lunges" in exchange


def test_a_bar_shows_the_time_passing_only_while_it_plays(gm, monkeypatch):
    monkeypatch.setattr(replay, "seconds_for", lambda step: 3600)
    drive(gm, "session", "play")
    assert 'dur="3600s"' in gm.get("screen").text
    drive(gm, "pause")
    assert "time-passing" not in gm.get("screen").text
