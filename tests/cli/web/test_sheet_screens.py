"""Sheets, pools and moves, entered in a browser through their boxes alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.cli.web.screens import browser, screen, table  # noqa: F401
from tests.support import ROOT

pytestmark = pytest.mark.long

FREE = (
    "pool add hp --max Vigour --start max --empty down",
    "pool add xp",
    "move add Defy 2d6+Cool --band ..6=miss --band 7..9=partial --band 10..=hit --then miss=xp+1",
)
# A step is a box's label with its text, or a list's button with those of its new row.
PCS = {
    "ardeur": [
        ("Ardeur", "4"),
        ("+ Thème", "Duel", "4"),
        ("+ Outil", "Cape", "2"),
        ("+ Trait", "Souple", "2"),
        ("+ Faiblesse", "Jeu", "3"),
        ("+ Patron", "Orage", "2"),
    ],
    "drama": [
        *{"Points Drama": "10", "Force": "2", "Constitution": "3", "Dextérité": "4"}.items(),
        ("+ Compétence", "Tir", "3"),
        ("Armure", "1"),
        ("+ Arme", "Colt", "12", "balle", "Dextérité", "Tir"),
    ],
    "orpheus": [
        *{"Type": "glisseur", "Nature": "Juge", "Groupe": "Follet", "Athanor": "Nord"}.items(),
        *{"Vitalité": "7", "Volonté": "4", "Volonté maximale": "6"}.items(),
        *{"Niveau de Rancœur": "3", "Dextérité": "2"}.items(),
        ("+ Souillure", "Crocs", "Bagarre", "2"),
        ("+ Modificateur", "Astuce", "-1"),
    ],
    "free": [("Vigour", "9"), ("Cool", "1"), ("+ Score", "Force", "2")],
}
MOOKS = {
    "ardeur": (
        "ardeur=2 theme:Bagarre=2 weakness:Lâche=1",
        [("Ardeur", "2"), ("+ Thème", "Bagarre", "2"), ("+ Faiblesse", "Lâche", "1")],
    ),
    "drama": (
        "life=20 combat-score=12 armour=2 weapon:Batte=8,bash",
        [
            *{"Points de vie": "20", "Score de combat": "12", "Armure": "2"}.items(),
            ("+ Arme", "Batte", "8", "contondant"),
        ],
    ),
    "orpheus": (
        "vitalite=4 volonte=3 rancoeur-level=2 weapon:Couteau=3,lethal,melee",
        [
            *{"Vitalité": "4", "Volonté": "3", "Niveau de Rancœur": "2"}.items(),
            ("+ Arme", "Couteau", "3", "létal"),
        ],
    ),
    "free": ("Vigour=4", [("Vigour", "4")]),
}
BOXES = ":is(input:not([type]), select)"


def put(box, text):
    if box.evaluate("box => box.tagName") == "SELECT":
        box.select_option(label=text)
    else:
        box.fill(text)


def fill(gm, steps):
    for label, *texts in steps:
        if label.startswith("+"):
            button = gm("#panel").get_by_role("button", name=label, exact=True).last
            row = gm(f'[data-row="{button.get_attribute("data-adds")}"]')
            button.click()
            expect(row.locator(BOXES).first).to_be_focused()
            for place, text in enumerate(texts):
                put(row.locator(BOXES).nth(place), text)
        else:
            put(gm(f'.singles .one:has(> span:text-is("{label}")) {BOXES}'), texts[0])
    return gm


def loaded(gm, text):
    """Waits for Cast, whose buttons do nothing until its scripts have run."""
    gm.shows("main.broad", text).page.wait_for_load_state()
    return gm


def manuals_character(game):
    """Return the name and the values of the first character on a game's page of the manual."""
    page = (ROOT / "docs" / "rules" / f"{game}.md").read_text("utf-8")
    return re.search(r"character add (\w+) (.+)", page).groups()


def sheet_of(shell, name):
    sheet = shell(f'sheet "{name}" --json').json
    return {part: sheet[part] for part in ("npc", "pools", "statuses", "sheet")}


@pytest.mark.parametrize("game", PCS)
def test_boxes_give_the_sheets_that_the_manuals_lines_give(game, table, shell):
    gm = table(game, *(FREE if game == "free" else ()), locale="fr").tap("Fiches")
    name, line = manuals_character(game)
    fill(loaded(gm, "Fiches").open("+ PJ").type("name", name), PCS[game]).send()
    loaded(gm, name)
    mooks_line, steps = MOOKS[game]
    fill(gm.open("+ PNJ").type("name", "Sbire").tap("count=2"), steps).send()
    gm.shows(".sheets-of-cast", "Sbire 2")
    assert not re.search(r"-max|-level|-score|\w:\w|\d,\w", gm(".sheets-of-cast").inner_text())
    shell(f"character add Typed {line}")
    shell(f"character add Mook --npc {mooks_line}")
    assert sheet_of(shell, name) == sheet_of(shell, "Typed")
    assert sheet_of(shell, "Sbire 2") == sheet_of(shell, "Mook")


def test_a_row_is_renamed_or_removed_and_a_doubted_name_can_be_kept(table, shell):
    gm = table("ardeur", "character add Ana theme:Duel=4 tool:Cape=2").open("Ana", "Sheet")
    gm.type("values:theme/=theme:Duel/name", "Escrime")
    gm("[data-row^=tool]").get_by_label("Remove this row").check()
    fill(gm, [("+ Theme", "Patron pêcheur", "1")]).shows("#panel-outlook", "under Patrons")
    gm.tap("Keep “Patron pêcheur” here").shows(".line", "pêcheur=1").send()
    assert sheet_of(shell, "Ana")["sheet"] == {"theme:Escrime": 4, "theme:Patron pêcheur": 1}


def test_a_half_filled_sheet_is_kept_until_it_is_recorded_or_given_up(table, shell):
    gm = table("ardeur").open("+ PC")
    fill(gm.type("name", "Ana"), [("+ Theme", "Duel", "4")]).shows(".line", "Duel=4")
    gm.page.keyboard.press("Enter")
    gm.page.mouse.click(2, 2)
    gm.shows(".line", "Duel=4").page.keyboard.press("Escape")
    gm.shows("#notice", "is kept").open("Note").tap("Close")
    gm.open("+ PC").shows(".line", "Ana theme:Duel=4").page.reload()
    gm.shows(".line", "Duel=4").tap("Close")  # the question is dismissed
    gm.shows(".line", "Duel=4").send().open("+ PC")
    expect(gm("#panel [name=name]")).to_have_value("")
    gm.type("name", "Bo").shows(".line", "Bo").page.once("dialog", lambda asked: asked.accept())
    gm.tap("Close").open("+ PC")
    expect(gm("#panel [name=name]")).to_have_value("")
    assert list(shell("character list --json").json["characters"]) == ["Ana"]


def test_editing_one_band_keeps_the_others(table):
    gm = loaded(table("free", *FREE).tap("Cast"), "Defy")
    gm(".row:has-text('Defy') button").click()
    gm.type("values:band/=..6/label", "flop").shows(".line", "flop").send()
    for kept in ("flop", "partial", "hit", "xp +1"):
        gm.shows(".row:has-text('Defy')", kept)


def test_the_preview_and_the_button_stay_in_reach(table):
    gm = table("orpheus", locale="fr").open("+ PJ")
    fill(gm.type("name", "Hugo"), PCS["orpheus"]).shows(".line", "Astuce")
    for width, height in ((360, 640), (844, 340), (1366, 650)):
        gm.page.set_viewport_size({"width": width, "height": height})
        expect(gm("#panel-send")).to_be_in_viewport(ratio=1)
        expect(gm("#panel-outlook")).to_be_in_viewport(ratio=1)
        assert gm("#panel .fields").bounding_box()["height"] > 200
        assert gm("#panel .fields").evaluate("box => box.scrollWidth <= box.clientWidth")
