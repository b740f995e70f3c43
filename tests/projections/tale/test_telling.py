"""The telling that the recap, the shared screen and the book share."""

import pytest

from cli.terminal.examples import example_sessions, record_example
from ledger import Campaign
from ledger.games.common.reassignment import actor_field
from ledger.model.events import PoolMoved
from projections.audience import Reader
from projections.queries import Queries
from projections.reports.chapters import of_the_story
from projections.tale.chapters import chapters_of
from projections.tale.prose import actor_of

ZOE = "character add Zoé ardeur=5 theme:Combat=3 theme:Ruse=2"
GOLEM = "character add Golem --npc ardeur=2 theme:Force=1"
ALEX = "character add Alex drama=9 Force=4 Constitution=3"


@pytest.fixture
def told(shell):
    def told(system, *lines, lang="en", reader="players", states=False):
        with Campaign.open(shell.campaign(system, *lines)) as campaign:
            narrator = of_the_story(Queries(campaign.history(), Reader(reader, lang)).narrator)
            chapters = chapters_of(narrator, narrator.view.outline.stretch(None), states)
            return [moment for chapter in chapters for moment in chapter.moments]

    return told


def texts(moments):
    return [moment.text for moment in moments]


@pytest.mark.parametrize(
    ("lang", "why", "text"),
    [
        ("en", "is through the window", "Zoé is through the window, and succeeds."),
        ("en", "quietly slips out!", "Zoé quietly slips out! Zoé succeeds."),
        ("en", "the window", "Zoé succeeds: the window."),
        ("en", "with a rope", "Zoé succeeds, with a rope."),
        ("en", "**bold** {x}", "Zoé succeeds: **bold** {x}."),
        ("fr", "saute par la fenêtre", "Zoé saute par la fenêtre, et réussit."),
        ("fr", "s’échappe par le toit", "Zoé s’échappe par le toit, et réussit."),
        ("fr", "jet de discrétion", "Zoé réussit : jet de discrétion."),
        ("fr", "escalade", "Zoé réussit : escalade."),
        ("fr", "elle file", "Zoé réussit : elle file."),
        ("fr", "je saute du toit", "Zoé réussit : « je saute du toit. »"),
    ],
)
def test_the_tables_own_words_are_kept_and_the_numbers_stand_apart(told, lang, why, text):
    [moment] = told("ardeur", ZOE, f'act Zoé Ruse --vs 2 --why "{why}"', lang=lang)
    assert moment.text.replace("\xa0", " ") == text
    assert moment.figures == ({"en": "Ruse 2, against 2", "fr": "Ruse 2, contre 2"}[lang],)


def test_an_exchange_is_one_passage_in_which_each_has_their_own_words(told):
    [exchange] = told(
        "ardeur",
        *(ZOE, GOLEM, "act Zoé Combat --against Golem --why lunges", "note Bells ring."),
        *('react Golem 0 --why "stands still"', 'take drain --why "it topples"'),
    )
    assert exchange.text == (
        "Facing Golem, Zoé lunges. Bells ring. Golem stands still. Zoé has the upper hand, and "
        "drains 3 ardeur from Golem: it topples. Golem is hors-jeu."
    )
    assert [entry.number for entry in exchange.entries] == [4, 5, 6, 7]


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("game", example_sessions())
def test_a_deed_is_always_given_to_whoever_the_line_names(game, tmp_path):
    record_example(game, tmp_path / "demo.greffier", "Invented")
    with Campaign.open(tmp_path / "demo.greffier") as campaign:
        entries = campaign.history().entries()
        deeds = [e for e in entries if actor_of(e) and actor_field(e.command)]
    assert len(deeds) > 4
    assert [actor_of(e) for e in deeds] == [
        getattr(e.command, actor_field(e.command)) for e in deeds
    ]


def test_a_combat_is_summed_up_with_its_rounds_and_who_fell(told):
    moments = told(
        "drama",
        *(ALEX, "session start", "character add Rat --npc --count 2 life=5", "character add Owl"),
        *('initiative Alex "Rat 1" "Rat 2" --fixed', "round", 'hurt "Rat 2" 9', "round"),
        *("combat end", "die Owl"),
    )
    assert texts(moments)[:3] == [
        "Rat 1 and Rat 2 appear.",
        "Owl joins the others.",
        "Alex fights Rat 1 and Rat 2 for 3 rounds; Rat 2 falls.",
    ]


def test_bookkeeping_and_advice_are_left_out(told):
    moments = told(
        "drama",
        *(ALEX, "session start", "scene start Quay", "pool add xp"),
        *("note Hush --secret", "reveal 6", "character set Alex Force=5", "dispute open 6 no"),
        *("note Typo", "undo", "roll Alex Force Force --dice 9", "scene end", "session end"),
    )
    assert texts(moments) == ["Hush", "Alex succeeds."]


def test_a_mask_is_kept_until_it_falls(told):
    lines = "character add Ulric --npc --known-as Monk", "die Ulric", "character unmask Ulric"
    *before, last = texts(told("drama", "session start", *lines))
    assert before == ["Monk appears.", "Monk dies."]
    assert last == "The mask falls: Monk is Ulric."


def test_each_moment_has_the_balances_as_they_then_stood(told):
    moments = told("drama", ALEX, "hurt Alex 2", "hurt Alex 3", "heal Alex 5", states=True)
    assert [moment.state.find("Alex").pool("damage") for moment in moments] == [2, 5, 0]


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("game", example_sessions())
def test_the_french_demo_is_the_same_play_with_its_own_summaries_and_stars(game, tmp_path):
    played, summaries = [], []
    for lang in ("en", "fr"):
        record_example(game, path := tmp_path / f"{lang}.greffier", "Invented", lang)
        with Campaign.open(path) as campaign:
            entries = campaign.history().entries()
            played.append([(e.verb, [move.after for move in e.all(PoolMoved)]) for e in entries])
            recap = Queries(campaign.history(), Reader("players", lang)).recap().data()
        assert "starred" in {highlight["kind"] for highlight in recap["highlights"]}
        summaries.append(recap["summary"])
    assert played[0] == played[1]
    assert all(summaries) and summaries[0] != summaries[1]


def test_taps_on_one_button_are_told_once_so_that_no_balance_moves_unexplained(told):
    moments = told("drama", ALEX, *["spend Alex drama 1"] * 3, "gain Alex drama 1")
    assert texts(moments) == ["Alex spends 1 Point Drama, 3 times.", "Alex gains 1 Point Drama."]


def test_a_fight_ends_with_its_last_blow_and_a_deed_that_names_its_target_is_enough(told):
    _, fight, blow, _ = told(
        "drama",
        *(ALEX, "session start", "character add Rat --npc life=50", "initiative Alex Rat --fixed"),
        'attack Alex Force Force --against Rat --damage 2 --dice 9 --why "kicks the rat"',
        *("note The drawer opens.", "session end"),
    )
    assert blow.text == "Alex kicks the rat. The blow lands."
    assert fight.covered[-1].number == blow.entry


def test_several_exchanges_in_which_someone_falls_are_a_fight_and_an_absence_is_told(told):
    blow = "act Zoé Ruse --against Golem", "react Golem 0", "take drain"
    lines = ZOE, GOLEM, "character add Marc", "scene start --absent Marc", *blow * 2, "scene end"
    first, *_, last = texts(told("ardeur", *lines))
    assert first == "Zoé fights Golem over 2 exchanges; Golem falls."
    assert last == "Marc stayed out of the scene, and gains 1 ardeur."
