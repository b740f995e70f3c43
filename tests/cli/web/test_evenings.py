"""What goes wrong at a table, and what a GM does between scenes, through the screens."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.cli.web.screens import HOST, browser, screen, table  # noqa: F401

pytestmark = pytest.mark.long

CAST = (
    "character add Alex drama=1 Force=2 Dextérité=3 life=30",
    "character add Noor drama=2 Perception=4",
)


def verbs(shell):
    return [entry["verb"] for entry in shell("log --json").json_lines][1 + len(CAST) :]


def test_a_contested_entry_goes_from_the_phone_to_the_verdict(table, shell):
    gm = table("drama", *CAST, "roll Alex Force --dice 7", "note later")
    alex = gm.seat("Alex", "Camille")
    alex("#story [data-entry='4'] .open").click()
    alex.shows("#story .explanation", "the chance that Alex succeeded").tap("Contest this")
    alex.type("text", "<b>It was Dextérité</b>").send()
    gm.shows("#inbox", "<b>It was Dextérité</b>").shows("#inbox", "Force 2 = 9")
    gm.tap("Open a dispute").shows("#disputed", "1")
    gm("nav [href=disputes]").click()
    gm.tap("Open the case file").shows("main", "Camille")(".remedies > details > summary").click()
    gm.tap("it had read otherwise")
    gm.tap("first=Dextérité").shows(".sides td", "Failure").shows(".sides td + td", "Success")

    shell("note meanwhile")
    gm.send(closes=False).shows("#panel-said", "has just come in")
    gm.send().shows(".happened", "Dextérité 3 = 10").tap("It is already mended")
    gm.shows(".verdict", "Camille was right").type("reason", "Agreed").tap("Record the verdict")
    alex.shows("#story", "Verdict on #4: overturned").shows("#story", "Dextérité 3 = 10")
    assert verbs(shell) == ["roll", "note", "dispute open", "note", "amend", "dispute settle"]
    assert shell("audit --json").json["ok"]


def test_pages_catch_up_after_a_restart_and_what_was_tapped_meanwhile_is_recorded_once(
    table, serve, shell
):
    gm = table("drama", *CAST)
    noor = gm.seat("Noor", "Sam")
    gm.server.close()
    for each in (gm, noor):
        each.shows("#offline", "may be out of date")
    gm.tap("Noor drama −1").shows("#unsent", "Not recorded yet")
    noor.tap("Roll").shows("#said", "cannot be reached")
    shell("note written in a terminal")
    serve(share_name=HOST)
    noor.shows("#mine .balance", "1").shows("#story", "written in a terminal")
    gm.shows("#story", "Noor spends")
    for each in (gm, noor):
        expect(each("#offline")).to_be_hidden()
    assert verbs(shell) == ["note", "spend"]


def test_an_answer_that_is_lost_and_a_double_tap_record_once(table, shell):
    gm = table("drama", *CAST)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    gm.page.route("**/do", lose_the_answer, times=1)
    gm.tap("Alex drama +1").shows("#said", "Alex gains")
    new_scene = gm.page.get_by_role("button", name="New scene", exact=True)
    new_scene.evaluate("button => (button.click(), button.click())")
    gm.shows("#said", "scene begins").open("Note").type("text", "end").send()
    assert verbs(shell) == ["gain", "scene start", "note"]


def test_a_removed_seat_is_shut_out(table):
    gm = table("drama", *CAST)
    noor = gm.seat("Noor", "Sam")
    noor.page.reload()
    noor.shows("#mine", "Noor").follows()
    gm.tap("Players").shows("#seats", "Sam").shows("#link", HOST).follows().tap("Remove")
    noor.shows("h1", "removed this device")
    expect(noor("#mine")).to_have_count(0)


def test_a_refusal_keeps_the_form_and_so_does_a_reload_and_back_closes_it(table, shell):
    gm = table("drama", *CAST, "spend Alex drama 1")
    gm.open("Alex").tap("first=Force", 5, "heroic=").type("why", "leaps").send(closes=False)
    gm.shows("#panel-said", "Alex has 0 drama").page.reload()
    gm.shows(".line", "roll Alex Force --heroic --dice 5 --why leaps").tap("as_played=").send()
    gm.tap("Alex drama −1", "Open the form").shows("#panel-outlook", "Alex has 0").page.go_back()
    expect(gm("#panel")).to_be_hidden()
    assert gm.page.url.endswith("/play") and verbs(shell) == ["spend", "roll"]


def test_the_switch_makes_whatever_is_recorded_secret_until_it_is_turned_off(table, shell):
    gm = table("drama", *CAST)
    noor = gm.seat("Noor", "Sam")
    gm.tap("Secret").page.reload()
    gm.shows("#secrecy", "Secret is on").open("Note").type("text", "the priest lies").send()
    gm.type("line", 'note "and steals" # too').page.keyboard.press("Enter")
    gm.shows("#story", "and steals").tap("Secret").open("Note").type("text", "rain").send()
    noor.shows("#story", "rain").lacks("body", "priest").lacks("body", "steals")
    assert [entry["secret"] for entry in shell("log --json --last 3").json_lines] == [
        True,
        True,
        False,
    ]
    gm.tap("Undo")
    noor.lacks("#story", "rain")


def test_the_keyboard_alone_plays(table, shell):
    gm = table("drama", *CAST)
    keys = gm.page.keyboard

    def tab_to(selector):
        expect(gm(selector).first).to_be_visible()
        for _ in range(80):
            if gm(selector).first.evaluate("control => control === document.activeElement"):
                return
            keys.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("[data-name=Alex] .name")
    keys.press("Enter")
    tab_to("[name=first][value=Force]")
    keys.press("ArrowRight")
    gm.shows(".line", "roll Alex Dextérité")
    tab_to("input[name=dice]")
    keys.type("7")
    keys.press("Enter")
    gm.shows("#story", "Dextérité 3 = 10")
    expect(gm("[data-name=Alex] .name")).to_be_focused()
    tab_to("[aria-label='Noor drama +1']")
    keys.press("Space")
    gm.shows("[data-name=Noor] .balance", "3")
    expect(gm("[aria-label='Noor drama +1']")).to_be_focused()
    keys.press("/")
    keys.type("hurt No")
    gm.shows("#offers", "Noor")
    keys.press("Tab")
    keys.type("4\n")
    gm.shows("#story", "Noor damage 0 → 4")
    assert verbs(shell) == ["roll", "gain", "hurt"]


def test_a_phone_says_so_when_the_record_no_longer_holds_its_receipt(table, serve, shell, tmp_path):
    gm = table("drama", *CAST)
    shell("backup", earlier := tmp_path / "earlier.copy")
    noor = gm.seat("Noor", "Sam")
    shell("spend Noor drama 2")
    noor.shows("#story", "Noor spends")
    receipt = shell("receipt").out.strip()
    while receipt not in str(noor.page.context.cookies()):
        with noor.page.expect_response("**/receipt"):
            noor.page.reload()
    expect(noor("#broken")).to_be_hidden()
    gm.server.close()
    shutil.copy(earlier, "game.greffier")
    shell("spend Noor drama 1")
    serve(share_name=HOST)
    noor.shows("#broken", receipt).tap("Forget that receipt")
    expect(noor("#broken")).to_be_hidden()


def test_a_first_evening_needs_no_terminal(serve, screen, shell):
    gm = screen(serve(share=False).url)
    gm.type("title", "Les Quais").tap("game=free d20", "Create it").shows(
        "main", "Nobody is in play"
    )
    gm.tap("Cast")("textarea").fill("name\tplayer\thp\tForce\nAna\tSam\t12\t3\n")
    gm.tap("rows=pc", "Import").shows(".cast-table", "Ana")
    gm.tap("Import").shows(".sheets-of-cast", "Sam").tap("Edit")
    gm.type("values:score/=score:Force/value", "4").tap("+ Score").type(
        "values:score/+0/name", "Wit"
    )
    gm.type("values:score/+0/value", "1").send().shows(".sheets-of-cast", "Wit")
    gm.tap("Play", "New session").shows("#story", "Session 1").tap("Ana hp −1").shows(
        "#story", "loses"
    )
    gm.tap("History").shows(".telling", "Ana loses 1 hp").tap("Read this session", "Charts")
    gm.shows("#figures", "hp").page.goto(gm.page.url.partition("replay")[0] + "files")
    with gm.page.expect_download() as saved:
        gm("[name=kind][value=md]").click()
    assert "Ana loses 1 hp" in saved.value.path().read_text("utf-8")
    assert saved.value.suggested_filename == "les-quais-players.md"
    assert shell("sheet Ana --json").json["sheet"] == {
        "Force": 4,
        "Wit": 1,
        "hp": 12,
        "player": "Sam",
    }


def test_a_slow_second_tap_meets_nothing_and_back_loses_nothing(table, shell):
    gm = table("drama", *CAST)
    gm.page.clock.install()
    gm.page.clock.pause_at(2_000_000_000)
    box = gm.page.get_by_role("button", name="New scene", exact=True).bounding_box()
    for _ in range(2):
        gm.page.mouse.click(box["x"] + 9, box["y"] + 9)
        gm.page.clock.run_for(500)
    gm.page.clock.resume()
    gm.open("Note").type("text", "half a thought").shows(".line", "half").page.go_back()
    gm.open("Note").shows(".line", "half a thought").send()
    assert verbs(shell) == ["scene start", "note"]
