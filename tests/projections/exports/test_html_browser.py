"""Drives the page in Chromium."""

import re
import shutil
from itertools import product

import pytest
from playwright.sync_api import expect

from ledger import Campaign
from projections import api
from projections.reports.cast import cast_of, conditions, shown_pools
from tests.projections.exports.browsing import PHONE, is_at, shown
from tests.support import ask

pytestmark = pytest.mark.long

GAMES = ["ardeur", "drama", "orpheus", "free"]
MENDING = {
    "ardeur": [
        'insert 35 "trouble Zoé Vertige" --accept',
        "lose Marc ardeur 9 --secret",
        "character rename Inès Agnès",
    ],
    "drama": ["void 44 --accept", "gain Noor drama 2 --secret", "character add Lou", "undo"],
    "orpheus": ["void 53 --accept", "spend Tom vitalite 1 --secret", "hide 47"],
    "free": ["pool add doom --start 2 --secret", "pool add gold --start 3", "void 2 --accept"],
}

SCRUB_THROUGH = """() => {
  const scrubber = document.getElementById("scrubber");
  const all = (node, selector) => [...node.querySelectorAll(selector)];
  for (const fold of all(document, ".fold")) fold.click();
  return all(document, ".entry").map((_, place) => {
    scrubber.value = place;
    scrubber.dispatchEvent(new Event("input"));
    const cards = all(document, ".card").map((card) => [
      (card.querySelector(".former b") ?? card.querySelector(".name")).textContent,
      {
        pools: Object.fromEntries(all(card, ".pool").map((pool) => [
          pool.dataset.pool, Number(pool.querySelector("b").textContent),
        ])),
        conditions: all(card, ".conditions span").map((chip) => chip.textContent),
      },
    ]);
    return [Number(document.querySelector("[aria-current]").id), Object.fromEntries(cards)];
  });
}"""


@pytest.mark.parametrize(
    ("game", "options"),
    [*product(GAMES, [[], ["--players"]]), ("ardeur", ["--session", "2"])],
    ids=str,
)
def test_scrubbing_gives_the_balances_of_status_at_every_entry(
    visit, shell, examples, game, options
):
    shutil.copy(examples[game], "game.greffier")
    for line in MENDING[game]:
        shell(line)
    moments = dict(visit(None, *options).evaluate(SCRUB_THROUGH))
    assert list(moments) == [entry["entry"] for entry in shell("log --json", *options).json_lines]
    players = "--players" in options
    with Campaign.open("game.greffier") as campaign:
        narrator = ask(campaign, players).narrator
        for number, cards in moments.items():
            cast = api.status(campaign, at=number, players=players)["characters"]
            assert list(cards) == list(cast), number
            state = narrator.view.state(number)
            for who in cast_of(state):
                card, pools = cards[who.name], cast[who.name]["pools"]
                wanted = shown_pools(game, [who], state) if pools else []
                assert set(wanted) <= set(card["pools"]), (number, who.name)
                assert card["pools"].items() <= pools.items(), (number, who.name)
                assert card["conditions"] == conditions(who, narrator), (number, who.name)


def test_a_link_opens_its_entry_and_going_back_returns_to_it(visit):
    page = visit("ardeur", at="#40")
    is_at(page, 40)
    expect(page.locator(".explanation")).to_contain_text("Whoever must lose more ardeur")
    page.locator(".explanation a", has_text="#38").click()
    is_at(page, 38)
    page.go_back()
    is_at(page, 40)


@pytest.mark.parametrize("at", ["#999", "#28", "#%"])
def test_a_link_to_no_entry_opens_the_page_at_its_start(visit, at):
    expect(visit("ardeur", "--players", at=at).locator("#moment")).to_have_text("#5")


def test_the_keyboard_steps_explains_and_searches(visit):
    page = visit("ardeur", "--players", at="#27")
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    is_at(page, 29)  # 28 is secret
    page.keyboard.press("Enter")
    expect(page.locator('[id="29"] .explanation')).to_be_visible()
    page.keyboard.press("ArrowLeft")
    is_at(page, 27)
    page.keyboard.type("/grimoire\n")
    is_at(page, 44)
    page.keyboard.press("ArrowLeft")
    is_at(page, 19)


def test_play_goes_on_to_the_end_and_stops(visit):
    page = visit("ardeur", at="#66", alone=True)
    page.clock.install()
    page.click("#play")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "true")
    page.clock.run_for(60_000)
    is_at(page, 70)
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_the_balances_follow_a_reader_who_scrolls(visit):
    page = visit("ardeur")
    page.mouse.move(400, 300)
    for _ in range(3):
        page.mouse.wheel(0, 900)
    expect(page.locator("#moment")).to_have_text(re.compile(r"#[1-6]\d"))
    page.keyboard.press("End")
    expect(page.locator("#moment")).to_have_text("#70")


def test_search_ignores_accents_ligatures_and_case(visit):
    page = visit("orpheus")
    for query in ("VOL DE RANCOEUR tries", "vol de rancœur tríes"):
        page.fill("#query", query)
        assert shown(page) == [39, 41]
    expect(page.locator(".scene:visible")).to_have_text(["The tunnel"])
    page.fill("#query", "(.*")
    expect(page.locator("#unmatched")).to_be_visible()


@pytest.mark.parametrize("view", [(), ("--players",)])
def test_search_matches_titles_as_find_does_and_leads_to_the_scene(visit, shell, view):
    shell.campaign(
        "drama",
        'session start "L’été rouge"',
        'scene start "Bridge fight"',
        "note A rope snaps",
        "note An ambush --secret",
        "scene end",
        "note They rest",
        'scene start "Harbour"',
        "note Another rope",
    )
    page = visit(None, *view)
    for query in ("the fight on the bridge", "l'ete, harbour", "rouge rest", "rope at the bridge"):
        page.fill("#query", query)
        found = [entry["entry"] for entry in shell("find --json", query, *view).json_lines]
        assert shown(page) == found != []
    page.get_by_role("link", name="Bridge fight").click()
    expect(page.locator("#query")).to_have_value("")
    expect(page.locator("#scene-3")).to_be_in_viewport()
    assert {3, 4, 6} <= set(shown(page))
    page.go_back()
    expect(page.locator(".entry:visible")).to_have_id("4")


def test_the_filter_keeps_what_log_keeps_and_a_link_lifts_it(visit, shell):
    page = visit("drama")
    page.select_option("#who", label="Noor")
    assert shown(page) == [entry["entry"] for entry in shell("log --who Noor --json").json_lines]
    page.evaluate("location.hash = '#41'")
    is_at(page, 41)


@pytest.mark.parametrize(
    ("game", "name", "band", "began", "count"),
    [("ardeur", "Zoé", "hors-jeu", 40, 70), ("drama", "Alex", "debt", 44, 60)],
)
def test_a_chart_marks_a_spell_and_its_point_goes_to_the_entry(
    visit, game, name, band, began, count
):
    page = visit(game)
    page.click("#show-charts")
    plot = page.locator(f'figure[data-pool="{game}"] .lane', has_text=name).first.locator(".plot")
    box, spell = plot.bounding_box(), plot.locator(f".band.{band}").bounding_box()
    assert (spell["x"] - box["x"]) / box["width"] == pytest.approx((began - 1) / count, abs=0.003)
    plot.click(position={"x": spell["x"] - box["x"], "y": 20})
    is_at(page, began)


def test_a_chart_marks_deaths_and_its_points_can_be_chosen_by_keyboard(visit):
    page = visit("drama")
    page.click("#show-charts")
    expect(page.locator('figure[data-pool="drama"] .band.dead')).to_have_count(3)
    page.locator(".plot").first.focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    is_at(page, 14)


def test_a_negative_balance_and_a_pool_of_the_table_are_charted(visit, shell):
    pools = "pool add mood --min -6 --start 2", "pool add Tide --table --max 6"
    shell.campaign("free", *pools, "character add Ana", "lose Ana mood 6", "gain Tide 4")
    page = visit(at="#6")
    expect(page.locator('.card [data-pool="Tide"] .balance')).to_have_text("4/6")
    page.click("#show-charts")
    expect(page.locator('figure[data-pool="Tide"] .now')).to_have_text("4")
    plot = page.locator('figure[data-pool="mood"] .plot')
    expect(plot).to_have_attribute("data-trough", "-4")
    expect(plot.locator(".line")).to_have_attribute("d", "M3 0H4V6H6")
    expect(plot.locator(".course")).to_have_attribute("viewBox", "0 0 6 6")


def test_names_and_reasons_stay_text(visit, shell):
    name, why = "<img src=x onerror=alert(1)>", "</script><!--<script>{{7*7}} &amp; \\"
    shell("init game.greffier --system ardeur --title", f"</title>{name}")
    shell("character add", name, "ardeur=3")
    shell("session start", why)
    shell("scene start", why)
    shell("spend", name, "ardeur", 1, "--why", why)
    page = visit(at="#5")
    assert page.title() == f"</title>{name}"
    expect(page.locator(".why, .scene, .session h2")).to_have_text([why] * 3)
    expect(page.locator(".explanation .balances")).to_contain_text(name)
    page.click("#show-charts")
    expect(page.locator(".name")).to_have_text([name] * 2)
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 3)


def test_the_theme_follows_the_system_until_the_button_is_pressed_and_paper_is_white(visit):
    page = visit("drama", alone=True, color_scheme="dark")
    root = page.locator("html")
    expect(root).to_have_css("color-scheme", "dark")
    page.click("#theme")
    expect(root).to_have_css("color-scheme", "light")
    page.click("#theme")
    expect(root).to_have_css("color-scheme", "dark")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("#timeline")).to_be_hidden()


@pytest.mark.parametrize("game", GAMES)
def test_a_phone_needs_no_sideways_scrolling(visit, game):
    page = visit(game, **PHONE)
    page.locator('[id="39"] .told').tap()
    page.locator('[id="39"] .open').tap()
    expect(page.locator(".explanation")).to_be_visible()
    expect(page.locator("#cast")).to_be_in_viewport()
    for view in ("story", "charts"):
        page.tap(f"#show-{view}")
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_story_reads_where_scripts_are_off(visit, shell, examples):
    shutil.copy(examples["ardeur"], "game.greffier")
    shell("void 27")
    page = visit(at="#27", java_script_enabled=False)
    expect(page.locator(".entry:visible")).to_have_count(71)
    expect(page.locator(".voided")).to_be_in_viewport()
    expect(page.locator("button:visible, input:visible")).to_have_count(0)


def test_a_long_story_is_reached_by_link_scrub_and_search(visit, shell):
    shell.campaign("drama", "character add Alex", *["gain Alex drama 1"] * 600, "note Épilogue")
    page = visit(at="#550")
    expect(page.locator("#story")).to_have_class("long")
    is_at(page, 550)
    page.fill("#scrubber", "101")
    is_at(page, 102)
    expect(page.locator('[data-pool="drama"] b')).to_have_text("100")
    page.fill("#query", "epilogue")
    is_at(page, 603)
    page.click('[id="603"] .number')
    page.evaluate("location.hash = '#300'")
    is_at(page, 300)
    page.fill("#scrubber", "449")
    page.reload()
    is_at(page, 450)
    page.go_back()
    is_at(page, 603)
