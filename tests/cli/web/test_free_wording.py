"""What is said of a free-game roll: its verdict, its warnings, its story and its refusals."""

import pytest

from cli.terminal.examples import preset_lines
from ledger.model.refusals import Refused
from projections.language.catalogue import Words
from projections.language.refusals import cause
from projections.tale.prose import Storyteller, run_together
from tests.cli.web.clients import GM, ok
from tests.support import ask

START = (
    "pool add nerve --max nerve --start max",
    "move add Check d% --takes skill --under skill --natural 1=critical --natural 100=fumble",
    "move add Act (rating)d6kh1 --takes rating",
    "move add Fright d% --under nerve --then failure=nerve-1d6",
    "character add Ana nerve=60 Spot=55 Fight=0",
)
ROLL = {"command": "free.roll", "actor": "6"}


def form(device, route="form", **values):
    regions = ok(device.post(route, **values)).json()["regions"]
    return "".join(html for parts in regions.values() for _, _, html in parts)


@pytest.mark.parametrize(
    ("roll", "result"), [("Spot +50 --dice 100", "fumble"), ("Fight --dice 1", "critical")]
)
def test_a_natural_is_told_alone(given, roll, result):
    text = given("free", *START, f"roll Ana Check {roll}").last["text"]
    assert f"or less. Result: {result}." in text


def test_the_odds_of_a_move_with_naturals_promise_no_success(shell, serve):
    shell.campaign("free", *START)
    shown = form(GM(serve()), **ROLL, what="Check", terms="Spot", mod="+50")
    assert "Meets the target <b>100" in shown and "Succeeds <b>" not in shown


def test_a_roll_of_no_dice_is_accepted_with_a_warning(shell, serve):
    shell.campaign("free", *START)
    gm, values, warning = GM(serve()), {"what": "Act", "terms": "Fight"}, "no die is rolled"
    assert warning in form(gm, **ROLL, **values)
    assert warning in form(gm.seat("6"), "/form", **ROLL, **values)
    assert warning not in form(gm, **ROLL, **values, mod="+1")
    assert warning in ok(gm.post("do", **ROLL, **values)).json()["said"]


def test_a_phone_is_told_of_a_missing_die(shell, serve):
    shell.campaign("free", *START)
    phone = GM(serve()).seat("6")
    assert "still missing" in form(phone, "/form", **ROLL, what="Fright", dice="80")
    assert "still missing" not in form(phone, "/form", **ROLL, what="Fright", dice="80,4")


def test_a_pad_counts_a_die_that_explodes_once(shell, serve):
    shell.campaign("free", *START)
    assert "· 1 d8 + 1 d6<" in form(GM(serve()), **ROLL, what="{d8!,d6!}kh1", dice="8,2,6,6")


def test_a_sheet_says_to_give_a_die_by_its_sides(shell, serve):
    shell.campaign("free", *preset_lines("free", "d6-wild", "en"))
    values = {"command": "table.character add", "name": "Ana", "values:score:Aim": "d8"}
    assert "for a d8, type 8" in form(GM(serve()), **values)


def test_a_maximum_that_is_a_score_is_said_to_be_one(given):
    assert "up to the sheet’s “nerve”" in given("free", START[0]).last["text"]


@pytest.mark.parametrize(
    ("roll", "told"),
    [
        ("Check Spot --dice 80", "Ana tries “Check” with Spot, and fails."),
        ("Fright --dice 20", "Ana tries “Fright”, and succeeds."),
        ("d% --under Spot --dice 80", "Ana relies on Spot, and fails."),
        ('Check Spot --dice 80 --why "peers in"', "Ana peers in, and fails."),
    ],
)
def test_a_story_names_the_move_and_the_skill_of_a_roll_with_no_description(given, roll, told):
    assert told in story_of(given("free", *START, f"roll Ana {roll}"))


def test_a_story_does_not_name_the_skill_of_an_npc_to_players(given):
    table = given("free", *START, "character add Orc --npc Spot=9", "roll Orc Check Spot --dice 80")
    assert story_of(table, players=True) == "Orc tries “Check”, and fails."


def story_of(table, players=False):
    narrator = ask(table.campaign, players=players).narrator
    prose = Storyteller(narrator).tell(narrator.view.entry(table.last["entry"]))
    return run_together(prose.sentences, narrator.words)


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("line", ['roll Ana "{}"', 'move add Try "{}"'])
@pytest.mark.parametrize(
    ("pasted", "spelling"),
    [
        ("/r 1d20+5", "1d20+5"),
        ("/roll 2d6 + 3 # damage", "2d6 + 3"),
        ("[[1d8+2]]", "1d8+2"),
        ("[[/r 4d6d1]]", "4d6dl1"),
        ("5d10>7", "5d10t7"),
        ("5d10cs>7", "5d10t8"),
        ("1d100<=55", "1d100"),
        ("1d20+5 >= 15", "1d20+5"),
        ("1d6x", "1d6!"),
        ("1d6!!", "1d6!"),
        ("4d6ro<2", "4d6r1"),
        ("{1d8x,1d6x}kh", "{1d8!,1d6!}kh"),
    ],
)
def test_a_pasted_formula_is_quoted_whole_with_what_works(given, line, pasted, spelling, lang):
    table = given("free", *START)
    with pytest.raises(Refused) as refusal:
        table.campaign.submit(line.format(pasted))
    _, quoted, advice = cause(refusal.value, Words(lang)).partition(pasted)
    assert quoted and spelling in advice
    table.play(line.format(spelling))


@pytest.mark.parametrize("typed", ["/r 1d20 + 5", "[[1d8+2]]+?", "2d6 + 1d4q"])
def test_a_formula_in_several_words_is_quoted_as_typed(given, typed):
    with pytest.raises(Refused) as refusal:
        given("free", *START).campaign.submit(f"roll Ana {typed}")
    assert f"“{typed}”" in cause(refusal.value, Words("en"))
