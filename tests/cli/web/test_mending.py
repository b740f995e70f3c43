"""Settling a dispute over HTTP: the register, the case file, the preview, the verdict."""

import html
import re

import pytest

from projections.reports.register_page import PAGE_LENGTH
from tests.cli.web.clients import ANA, BEN, CAST, GM, ok, rule

PLAY = (
    "session start One",
    "scene start Bridge",
    *["spend Ana drama 1 --why leaps"] * 3,
    "roll Ana Force --dice 7",
    "session start Two",
    "note Rain",
)
TAPS, ROLL, LAST = [6, 7, 8], 9, 11
SAID = {"by": "Zoé", "claim": "I should have <b>3</b> more", "reason": "--wrong card"}
SOMEONE = {"entries": TAPS, "wrong": "someone", "actor": BEN, **SAID}


@pytest.fixture
def gm(shell, serve):
    shell.campaign("drama", *CAST, *PLAY)
    return GM(serve())


def text_of(page):
    return " ".join(html.unescape(re.sub("<.*?>", " ", page)).split())


def preview(gm, **values):
    """The preview's HTML, and the values that a tap would then send."""
    regions = ok(gm.post("mend/preview", **values)).json()["regions"]
    shown = "".join(part[2] for parts in regions.values() for part in parts)
    return shown, values | dict(re.findall(r'name="(seen|previewed)" value="(.*?)"', shown))


def mend(gm, **values):
    """The text of the verdict's page."""
    shown, sent = preview(gm, **values)
    assert "previewed" in sent, text_of(shown)
    answer = ok(gm.post("mend", **sent, submission=f"k{gm.last.number}"))
    return text_of(ok(gm.get(answer.json()["go"])).text)


def drama(shell):
    return [shell(f"sheet {name} --json").json["pools"]["drama"] for name in ("Ana", "Ben")]


def test_one_tap_records_what_was_previewed_once_and_one_undo_takes_it_back(gm, shell):
    phone = gm.seat()
    shown, sent = preview(gm, **SOMEONE)
    assert "Ana drama 2 → 5 Ben drama 5 → 2" in text_of(shown)
    assert gm.last.number == LAST
    answers = [ok(gm.post("mend", **sent, submission="once")).json() for _ in range(2)]
    answers.append(ok(gm.post("mend", **sent | {"seen": LAST + 5}, submission="once")).json())
    assert [each["go"] for each in answers] == ["verdict?entry=6"] * 3
    assert (gm.last.number, drama(shell)) == (LAST + 5, [5, 2])
    for page in (gm.get("verdict", entry=6), phone.get("/"), phone.get("/screen")):
        card = text_of(re.search('<article class="verdict.*?</dl>', page.text, re.S)[0])
        assert card in text_of(shown)
        assert "Zoé was right" in card and "<b>3</b>" in card and "The reason --wrong card" in card
    assert phone.get("/verdict.png", entry=6).content.startswith(b"\x89PNG")
    assert shell("audit --json").json["ok"]
    gm.play("undo")
    assert drama(shell) == [2, 5]
    assert 'class="verdict' not in phone.get("/").text
    assert shell("dispute list --json").json["disputes"] == []


@pytest.mark.parametrize(
    "change",
    [{"wrong": "never"}, {"entries": [6]}, {"hide": "on"}, {"secret": "on"}, {"seen": ""}],
    ids=str,
)
def test_what_was_not_previewed_is_not_recorded(gm, change):
    sent = preview(gm, **SOMEONE)[1] | change
    assert (rule(gm.post("mend", **sent, submission="k")), gm.last.number) == ("void.unseen", LAST)


def test_a_new_entry_or_a_missing_reason_stops_all_of_it(gm):
    sent = preview(gm, **SOMEONE)[1]
    assert "Your reason" in gm.post("mend", **sent | {"reason": " "}, submission="k").text
    assert gm.last.number == LAST
    gm.play("note Meanwhile")
    assert rule(gm.post("mend", **sent, submission="k")) == "void.unseen"
    assert gm.last.number == LAST + 1


@pytest.mark.parametrize(
    ("values", "balances"),
    [
        ({"wrong": "never"}, [5, 5]),
        ({"wrong": "stands"}, [2, 5]),
        ({"wrong": "missed", "who": ANA, "pool": "drama"}, [3, 5]),
        ({"wrong": "otherwise", "7/pool": "drama", "7/amount": 2}, [1, 5]),
    ],
    ids=["never", "stands", "missed", "otherwise"],
)
@pytest.mark.parametrize("is_open", [False, True])
def test_each_answer_ends_in_a_verdict(gm, shell, values, balances, is_open):
    if is_open:
        gm.play("dispute open 7 Unfair --by Sam")
    ok(gm.get("mend", entries=TAPS, **values))
    card = mend(gm, entries=TAPS, **values, **SAID)
    assert drama(shell) == balances
    assert ("The entry stands" in card) == (values["wrong"] == "stands")
    [dispute] = shell("dispute list --json").json["disputes"]
    assert (dispute["entry"], dispute["why"]) == (7 if is_open else 6, SAID["reason"])
    assert shell("audit --json").json["ok"]


def test_one_undo_takes_back_a_verdict_that_changed_a_later_entry(shell, serve):
    cast = "pool add hp --start 5", "character add Ana", "character add Ben"
    shell.campaign("free", *cast, "lose Ana hp 3", "roll Ana d6 --under hp --dice 4")
    gm = GM(serve())
    mend(gm, entries=5, wrong="someone", actor=4, **SAID)
    assert shell("status --json").json["characters"]["Ana"]["pools"]["hp"] == 5
    gm.play("undo")
    assert shell("status --json").json["characters"]["Ana"]["pools"]["hp"] == 2


def test_the_preview_tells_the_later_entries_that_change(gm):
    gm.play("spend Ben drama 4")
    shown = text_of(preview(gm, **SOMEONE)[0])
    assert "1 other entry changes too" in shown, shown
    assert re.search("#12 Ben spends 4.*can no longer have happened", shown)


@pytest.mark.parametrize("wrong", ["someone", "never"])
def test_hiding_takes_the_former_text_of_every_ticked_entry_from_players(gm, shell, wrong):
    phone = gm.seat()
    card = mend(gm, **SOMEONE | {"wrong": wrong, "hide": "on"})
    assert ("This verdict is secret" in card) == (wrong == "never")
    assert ("Zoé was right" in phone.get("/").text) == (wrong == "someone")
    assert "Ana spends" not in text_of(phone.get("/").text) + shell("log --players").out
    assert shell("audit --json").json["ok"]


def test_with_secret_on_the_preview_says_that_players_get_no_card(gm):
    phone = gm.seat()
    assert "This verdict is secret" in preview(gm, **SOMEONE, secret="on")[0]
    assert "This verdict is secret" in mend(gm, **SOMEONE, secret="on")
    assert "wrong card" not in phone.get("/").text
    assert rule(phone.get("/verdict.png", entry=6)) == "dispute.unsettled"


def test_a_verdict_is_the_players_view(gm):
    gm.play("character add Orc --npc drama=47", "spend Orc drama 1")
    card = mend(gm, **SOMEONE | {"entries": [LAST + 2]})
    assert "Ben drama 5 → 4" in card and "46 →" not in card


def test_the_what_if_form_has_a_reason_of_its_own_and_can_hide(gm, shell):
    form = {"command": "table.spend", "actor": ANA, "pool": "drama", "amount": 1, "why": "dives"}
    fields = gm.post("form", **form, instead=6).text
    assert "amendment-why" in fields and "amendment-hide" in fields
    ok(gm.post("do", **form, instead=6, seen=LAST))
    assert gm.last.header.why == "no reason given"
    own = {"amendment-why": "misheard", "amendment-hide": "on"}
    ok(gm.post("do", **form, **own, instead=7, seen=LAST + 1))
    assert (gm.last.header.why, gm.last.command.new_line().why) == ("misheard", "dives")
    assert gm.last.command.hide


def test_a_register_is_paged_and_outlives_its_character(gm, shell):
    shell("record -", stdin="gain Ana drama 1\nspend Ana drama 1\n" * PAGE_LENGTH)
    assert f'href="register?who={ANA}"' in gm.get("play").text
    gm.play("character retire Ana")
    assert f'href="register?who={ANA}"' in gm.get("history").text
    address, pages = f"register?who={ANA}", []
    while address:
        page = ok(gm.get(address)).text
        pages.append(list(map(int, re.findall(r'name="entries" value="(\d+)"', page))))
        address = html.unescape("".join(re.findall(r'href="([^"]*)">Earlier', page)))
    assert list(map(len, pages)) == [PAGE_LENGTH, PAGE_LENGTH, 4]
    assert pages[-1] == [8, 7, 6, ANA]
    assert "One › Bridge" in text_of(page)
    assert 'value="12"' not in gm.get("register", who=ANA, session=1).text


def test_a_case_file_and_a_search_lead_to_the_scene(gm):
    case = gm.get("entry", entry=ROLL).text
    assert all(link in case for link in ('#scene-5"', 'entry?entry=8"', 'entry?entry=10"'))
    assert "It follows the rules" in case
    assert 'href="history?session=1#scene-5"' in gm.get("history", q="leaps").text
    assert 'id="scene-5"' in gm.get("history", session=1).text


def test_a_case_file_names_only_the_deciding_rules_and_no_section_twice(gm, shell):
    assert "success-from" not in shell("dispute show 6").out
    gm.play(f'amend {ROLL} "roll Ana Force --dice 9" --accept')
    titles = re.findall('<h2 class="kicker">(.*?)<', gm.get("entry", entry=ROLL).text)
    assert "The working" in titles and len(titles) == len(set(titles))


CONTEST = {"command": "table.dispute open", "entry": 7, "text": "Three more!"}


@pytest.mark.parametrize("hide", [{}, {"hide": "on", "claim": "Three more!"}], ids=str)
def test_a_waiting_contest_is_taken_up_and_settled_with_the_verdict(gm, shell, hide):
    phone, values = gm.seat(), {"entries": TAPS, "wrong": "never", "reason": "Slip", **hide}
    early = preview(gm, **values | {"claim": "Typed"})[1]
    for entry in (7, ROLL):
        ok(phone.post("/do", **CONTEST | {"entry": entry}))
    assert rule(gm.post("mend", **early, submission="k")) == "void.unseen"
    taken, other = gm.proposals()
    assert "Zoé was right" in mend(gm, **values)
    assert gm.proposals() == [other]
    assert "You were right</b> · Claim about #7: “Three more!”" in phone.get("/").text
    ok(gm.post("do", **taken))  # from a page that was out of date
    [dispute] = shell("dispute list --json").json["disputes"]
    assert (dispute["entry"], dispute["verdict"]) == (7, "overturned")


def test_a_verdict_that_players_do_not_get_needs_no_reason(gm):
    gm.play("lose Ana drama 1 --secret")
    values = {"entries": [LAST + 1], "wrong": "stands", "claim": "Why?"}
    assert "optional" in preview(gm, **values)[0]
    assert "The entry stands" in mend(gm, **values)


@pytest.mark.parametrize(
    ("values", "entry"),
    [({"wrong": "someone", "actor": BEN}, 8), ({"wrong": "otherwise", "7/amount": 9}, 7)],
    ids=["someone", "otherwise"],
)
def test_a_character_who_lacks_the_points_can_be_recorded_as_played(gm, shell, values, entry):
    gm.play('amend 3 "character add Ben drama=2"')
    values = {"entries": TAPS, "7/pool": "drama", **SAID, **values}
    if entry == 8:
        del values["7/pool"]
    shown = preview(gm, **values)[0]
    assert f"At #{entry}, " in shown and 'name="as_played"' in shown
    mend(gm, **values, as_played="on")
    assert drama(shell) == ([5, 0] if entry == 8 else [0, 2])
    assert shell("audit --json").json["ok"]


def test_screens_say_whose_claim_it_is_and_quote_no_command(gm):
    mend(gm, entries=TAPS, wrong="never", **SAID)
    for page in ("play", "disputes", f"entry?entry={LAST + 1}"):
        told = text_of(gm.get(page).text)
        assert "disputed by Zoé" in told and not re.search("(from|ecorded by) Zoé", told)
    said = text_of(ok(gm.post("do", line="undo")).json()["said"])
    assert "#13 said: #6 , #7 , #8 are voided." in said and "--accept" not in said
    assert "with: sessions" not in gm.seat().get("/search", q="zebra").text


@pytest.mark.parametrize("entry", TAPS)
def test_alike_entries_are_told_together_and_one_as_played_says_who_spends(gm, shell, entry):
    gm.play('amend 3 "character add Ben drama=2"', f"dispute open {entry} Unfair")
    assert "Ben drama 2 → 0" in text_of(preview(gm, **SOMEONE, as_played="on")[0])
    card = mend(gm, **SOMEONE, as_played="on")
    assert "Entries #6, #7, #8 said Ana spends 1 Point Drama. (leaps) (3 times)" in card
    assert "They now say Ben spends 1 Point Drama. (leaps) (#8) Recorded as played" in card
    assert "Also changed" not in card
    assert "Ben spends 1 Point Drama. Recorded as played" in " ".join(
        shell("explain 8").out.split()
    )


def test_a_spend_as_played_tells_its_whole_cost(gm, shell):
    assert "Ana spends 3 Points Drama. Recorded" in shell("spend Ana drama 3 --as-played").out


def test_the_unbroken_run_of_identical_entries_is_offered(gm):
    def offered(entry):
        page = ok(gm.get("mend", entries=entry, wrong="never")).text
        return list(map(int, re.findall(r'"checkbox" name="entries" value="(\d+)"', page)))

    gm.play("spend Ana drama 1 --why leaps")
    assert [offered(n) for n in (7, 8, ROLL, LAST + 1)] == [[6, 8], [6, 7], [], []]
    gm.play("void 7")
    assert offered(8) == []


def test_a_phone_follows_its_contest_to_the_verdict_and_reads_each_thing_once(gm):
    phone = gm.seat()
    assert "Contest entry" in phone.post("/form", **CONTEST).text
    ok(phone.post("/do", **CONTEST))
    address = re.search('data-stream="(.+?)"', phone.get("/entry", entry=7).text)[1]
    with phone.stream(html.unescape(address)) as stream:
        assert "proposal waiting" in stream.regions["entry-working"]["working"]
        mend(gm, **SOMEONE)
        stream.until("You were right")
        assert "Zoé was right" in stream.regions["entry-verdict"]["card"]
    page = text_of(phone.get("/entry", entry=7).text)
    assert (page.count("wrong card"), page.count("Ben spends")) == (1, 2)  # card, then working
