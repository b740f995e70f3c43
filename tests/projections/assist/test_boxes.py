"""The boxes of sheets, pools and moves: the lines that they make, and what they refuse."""

import pytest

from ledger.engine.registry import GAMES, game_named
from ledger.games.common.sheets import COMMON_KEYS
from ledger.model.refusals import Refused
from ledger.notation.tokens import join
from projections.assist.past_forms import form_for, values_to_amend
from projections.language.catalogue import Words
from projections.language.refusals import cause
from projections.reports.sheet_sections import sheet_sections
from tests.support import ask

ADD, SET = "table.character add", "table.character set"
IRIS = "character add Iris FOR=2 Tir=3 Nage=1 life=30 weapon:Colt=12,bullet,Dextérité+Tir"
HUGO = (
    "character add Hugo volonte=4/6 Dex=2 souillure:Crocs=Bagarre+2,Astuce-1 weapon:Dague=3,lethal"
)
RULES = (
    "pool add hp --max hp --start max --empty down",
    "pool add xp --start 2",
    "move add Defy 2d6 --vs 8 --cost xp=1 --band ..6=miss --band 7..9=partial --band 10..=hit"
    " --then miss=xp+1 --then failure=hp-2",
)
ACT = (
    "move add Act (rank)d6kh1 --vs 4 --band ..rank/2=bad --then bad=hp-1d6+1 --then best=xp+d4"
    " --takes rank --natural 6,6=best --no-dice 2d6kl1"
)


def form_of(table, command, boxes, lang="en", **fields):
    values = {"command": command, **fields, **{f"values:{k}": v for k, v in boxes.items()}}
    return form_for({k: [v] for k, v in values.items()}, table.campaign.scope(), Words(lang))


def record(table, command, boxes, **fields):
    """Record what the form makes of these boxes, and return its line."""
    line = join(form_of(table, command, boxes, **fields).line())
    table.play(line)
    return line


def refusal(table, command, boxes, **fields):
    with pytest.raises(Refused) as refused:
        form_of(table, command, boxes, **fields).line()
    return cause(refused.value, Words("en"))


def row(listing, **parts):
    return {f"{listing}/+0/{part}": text for part, text in parts.items()}


def sheet(table, name):
    return table.campaign.scope().state.find(name).sheet


def boxes_in(boxes, rows=None):
    """Yield each box, with those of the rows at any depth."""
    yield from boxes
    for each in rows.rows if rows else ():
        yield from boxes_in(each.boxes, each.inner)


@pytest.mark.parametrize("name", GAMES)
def test_a_games_sheet_has_a_place_for_each_key_and_pool(name, given):
    game = game_named(name)
    layout = game.layout_for(given(name).campaign.scope().state)
    placed = {field.key for field in layout.fields()}
    placed |= {family for each in layout.listings() for family in (each.family, each.also)}
    assert {*game.pools, *(key.name for key in (*game.keys, *COMMON_KEYS))} <= placed
    assert set(layout.for_npcs) <= placed


@pytest.mark.parametrize(
    ("game", "listing", "name", "place"),
    [
        ("drama", "score", "arme Revolver", "under Weapons"),
        ("drama", "score", "Arme : Colt", "under Weapons"),
        ("drama", "score", "Score de combat", "like Combat score"),
        ("drama", "score", "Combat", "like Combat score"),
        ("drama", "score", "PV", "like Life points"),
        ("drama", "score", "dex", "like Dexterity"),
        ("ardeur", "theme", "faiblesse Vertige", "under Weaknesses"),
        ("ardeur", "trait", "Vertige (faiblesse)", "under Weaknesses"),
        ("ardeur", "theme", "Duel 4, outil Rapière", "under Tools"),
        ("ardeur", "theme", "Ardeur", "like Ardeur"),
        ("orpheus", "score", "Rancoeur", "like Points of Rancœur"),
        ("orpheus", "score", "Vitalité max", "like Maximum Vitalité"),
    ],
)
def test_a_name_that_is_likely_another_kind_of_thing_is_refused(given, game, listing, name, place):
    boxes = row(listing, name=name, value="12")
    assert place in refusal(given(game), ADD, boxes, name="Sbire", npc="on")


@pytest.mark.parametrize("name", ["Arme à feu", "Armes blanches", "Arme blanche", "Combat"])
def test_an_ordinary_skill_is_not_doubted(given, name):
    record(table := given("drama"), ADD, row("score", name=name, value="3"), name="Ana")
    assert sheet(table, "Ana") == {f"score:{name}": 3}


def test_a_name_that_the_gm_keeps_stays_a_score(given):
    boxes = row("score", name="Vie", value="3") | {"keep/vie": "on"}
    record(table := given("drama"), ADD, boxes, name="Ana")
    assert sheet(table, "Ana") == {"score:Vie": 3}


@pytest.mark.parametrize(
    ("boxes", "said"),
    [
        ({}, "nothing has been changed"),
        ({"life": "20 pv"}, "Life points takes a whole number"),
        ({"player": "3"}, "takes a name"),
        (row("score", name="Lame"), "Score (Lame)"),
        (row("score", value="2"), "Skill"),
        (row("score", name="tir", value="5"), "two rows"),
        (row("score", name="Lame+", value="1"), "without a plus"),
        ({"score/=score:Tir/name": "TIR"}, "only by capitals"),
        (row("weapon", name="Épée", damage="8", second="Lame"), "misread"),
        (row("weapon", name="Arc", damage="8", first="Tir,x3"), "misread"),
    ],
)
def test_a_box_that_would_be_misread_is_refused(given_cast, boxes, said):
    assert said in refusal(given_cast("drama", IRIS), SET, boxes, actor="2")


@pytest.mark.parametrize(
    ("boxes", "pairs"),
    [
        ({"score:Force": "3", "life": "30"}, "FOR=3"),
        ({"life": ""}, "life="),
        ({"score/=score:Tir/removed": "on", "score/+0/added": "on"}, "Tir="),
        ({"weapon/=weapon:Colt/damage": "15"}, "weapon:Colt=15,bullet,Dextérité+Tir"),
        (
            {"weapon/=weapon:Colt/name": "Luger"},
            "weapon:Colt= weapon:Luger=12,bullet,Dextérité+Tir",
        ),
        ({"score/=score:Tir/name": "Nage", "score/=score:Nage/name": "Tir"}, "Nage=3 Tir=1"),
    ],
)
def test_an_edit_sends_only_what_was_edited(given_cast, boxes, pairs):
    line = record(given_cast("drama", IRIS), SET, boxes, actor="2")
    assert sorted(line.split()[3:]) == sorted(pairs.split())


def test_a_copy_opens_with_its_models_sheet(given):
    table = given("orpheus", HUGO)
    boxes = {"volonte": "2", "souillure/=souillure:Crocs/each/=1/removed": "on"}
    record(table, ADD, boxes, name="Bis", like="Hugo")
    assert sheet(table, "Bis") == sheet(table, "Hugo") | {"souillure:Crocs": "Bagarre+2"}
    assert table.pools("Bis", "volonte") == 2


def test_a_pool_with_only_its_maximum_opens_as_it_is_defined_to(given):
    table = given("free", *RULES, "pool add stress --max stress")
    record(table, ADD, {"score:hp": "9", "score:stress": "4"}, name="Ana")
    assert table.pools("Ana", "hp", "stress", "xp") == (9, 0, 2)


def test_an_npcs_form_begins_with_what_a_mook_needs(given):
    form = form_of(given("drama"), ADD, {}, npc="on")
    essentials, weapons, *_ = form.boxes.groups
    assert [box.name for box in essentials.boxes][:3] == ["life", "combat-score", "armour"]
    assert weapons.title == "Weapons" and "count" in form.boxes.shown_first()


@pytest.mark.parametrize(
    ("name", "boxes", "options"),
    [
        ("hp", {"empty": "", "reset": "scene"}, "--reset scene --empty none"),
        ("hp", {"opens": "", "start": "3"}, "--start 3"),
        ("xp", {"max": "5", "opens": "max"}, "--max 5 --start max"),
    ],
)
def test_a_pools_form_changes_only_the_edited_settings(given_cast, name, boxes, options):
    line = record(given_cast("free", *RULES), "table.pool set", boxes, name=name)
    assert line == f"pool set {name} {options}"


@pytest.mark.parametrize(
    ("boxes", "options"),
    [
        ({"band/=10../low": "11"}, "--band ..6=miss --band 7..9=partial --band 11..=hit"),
        (
            {"band/=..6/label": "flop"},
            "--band ..6=flop --band 7..9=partial --band 10..=hit"
            " --then failure=hp-2 --then flop=xp+1",
        ),
        ({"band/=..6/removed": "on"}, "--band 7..9=partial --band 10..=hit --then failure=hp-2"),
        (
            row("band/=10../then", pool="hp", change="1"),
            "--then failure=hp-2 --then miss=xp+1 --then hit=hp+1",
        ),
        ({"cost/=xp/removed": "on", "way": "under"}, "--under 8 --cost none"),
    ],
)
def test_a_moves_form_keeps_the_rows_that_were_not_touched(given_cast, boxes, options):
    line = record(given_cast("free", *RULES), "free.move set", boxes, name="Defy")
    assert line == f"move set Defy {options}"


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("drama", [IRIS]),
        ("drama", [IRIS, "character set Iris Tir+=1 Nage= armour=2"]),
        ("orpheus", [HUGO + ",melee kind=glisseur"]),
        ("ardeur", ['character add Ana ardeur=4 "theme:Patron pêcheur=2" tool:Cape=1']),
        ("free", RULES[:1]),
        ("free", [*RULES, "pool set hp --reset session --empty none --start 3"]),
        ("free", RULES),
        ("free", [*RULES, ACT]),
        ("free", [*RULES, ACT, "move set Act --no-dice none --natural 1=best"]),
        ("free", [*RULES, "move set Defy --band ..5=miss --band 6..=hit --cost none"]),
        ("free", [*RULES, "character add Ana hp=5/9 xp=1 Cool=-1"]),
    ],
)
def test_an_amended_entry_fills_boxes_that_give_it_back(given, game, lines, lang):
    recorded, again, words = given(game, *lines), given(game, *lines[:-1]), Words(lang)
    scope = recorded.campaign.scope()
    values = values_to_amend(scope.history.last, scope, words)
    boxes = form_for(values, scope, words).boxes
    # The page sends the boxes back, and not the line's own values.
    sent = {field: given for field, given in values.items() if field not in boxes.fields}
    sent |= {f"values:{name}": [text] for name, text in boxes.sent.items()}
    again.play(join(form_for(sent, scope, words).own_line()))
    states = (table.campaign.scope().state.subjects.values() for table in (recorded, again))
    expected, found = ([(each.sheet, each.pools) for each in state] for state in states)
    assert found == expected


def test_a_moves_form_opens_filled(given_cast):
    groups = form_of(given_cast("free", *RULES), "free.move set", {}, name="Defy").boxes.groups
    assert [[box.value for box in boxes_in(g.boxes, g.rows)] for g in groups] == [
        ["2d6", "vs", "8"],
        ["", ""],
        ["miss", "", "6", "xp", "+1", "partial", "7", "9", "hit", "10", ""],
        [],
        ["failure", "hp", "-2"],
        ["xp", "1"],
    ]


def test_a_new_move_needs_no_syntax_for_its_skill_naturals_and_dice(given):
    boxes = {"formula": "(rank)d6kh1", "takes": "rank", "no_dice": "2d6kl1"}
    boxes |= {"band/+0/label": "bad", "band/+0/high": "rank / 2"}
    boxes |= {"natural/+0/label": "best", "natural/+0/faces": "6 6"}
    boxes |= {"natural/+0/then/+0/pool": "xp", "natural/+0/then/+0/change": "d4"}
    assert record(given("free", *RULES), "free.move add", boxes, name="Act") == (
        'move add Act (rank)d6kh1 --band "..rank / 2=bad" --then best=xp+d4 --takes rank'
        " --natural 6,6=best --no-dice 2d6kl1"
    )


@pytest.mark.parametrize(
    ("boxes", "options"),
    [
        ({"target": "5"}, "--vs 5"),
        ({"no_dice": ""}, "--no-dice none"),
        ({"natural/=6,6/label": "top"}, "--then bad=hp-1d6+1 --then top=xp+d4 --natural 6,6=top"),
    ],
)
def test_editing_a_move_keeps_the_parts_that_were_not_touched(given, boxes, options):
    line = record(given("free", *RULES, ACT), "free.move set", boxes, name="Act")
    assert line == f"move set Act {options}"


@pytest.mark.parametrize(
    ("box", "text", "said"),
    [
        ("natural/=6,6/faces", "six", "one face or several"),
        ("band/=..rank/2/high", "d6", "a score or part of one"),
        ("band/=..rank/2/then/=hp/change", "1d", "a number or dice"),
    ],
)
def test_a_box_of_a_move_is_refused_by_its_label(given, box, text, said):
    assert said in refusal(given("free", *RULES, ACT), "free.move set", {box: text}, name="Act")


def test_a_sheet_is_read_by_section_with_labels(given):
    state = given("orpheus", HUGO).campaign.scope().state
    sections = sheet_sections(state.find("Hugo"), state, Words("fr"), "balances")
    read = {title: {item.label: item.text for item in items} for title, items in sections}
    assert read["Réserves"]["Volonté"] == "4/6" and "Volonté maximale" not in read["Réserves"]
    assert read["Attributs"] == {"Dex": "2"}
    assert read["Souillures"] == {"Crocs": "Bagarre +2, Astuce −1"}
    assert read["Armes"] == {"Dague": "dégâts 3, létal, mêlée"}


def test_an_edit_is_told_with_labels(given):
    table = given("drama", IRIS, "character set Iris combat-score=9 weapon:Colt=15,bullet")
    narrator = ask(table.campaign, lang="fr").narrator
    told = narrator.story_and_moves(narrator.view.entry(3))
    assert "score de combat 9" in told and "arme Colt (dégâts 15, balle)" in told
    assert "bullet" not in told


def test_a_spreadsheet_may_use_the_labels_as_headings(shell, tmp_path):
    shell.campaign("orpheus")
    rows = "Nom;Vitalité;Vitalité maximale;Niveau de Rancœur;Strength\nKate;7;12;3;2\n"
    (tmp_path / "cast.csv").write_text(rows, "utf-8")
    shell("character import cast.csv")
    kate = shell("sheet Kate --json").json
    assert kate["sheet"] == {"vitalite-max": 12, "Strength": 2}
    assert kate["pools"]["rancoeur-level"] == 3
