"""How an entry reads in the chronicle: one case for each kind of slip that a reader met."""

import pytest

from tests.support import ask

ANA = "character add Ana ardeur=2 theme:Duel=4 trait:Vive=1"
OGRE = "character add Ogre --npc ardeur=3 theme:Massue=7 weakness:Lent=1"
KATE = "character add Kate vitalite=9 volonte=7 rancoeur-level=4 group=Follet"
TOM = "character add Tom vitalite=1 volonte=3 rancoeur-level=4 group=Follet"
IRIS = "character add Iris drama=10 life=38"
BRIGAND = 'character add "Brigand 1" vitalite=5 volonte=2 group=Follet'
THREE = ("Ana", "Ben", "Cyr")


@pytest.fixture
def told(given):
    """The last entry's story, then its moves after a bar."""

    def after(game, *lines, lang="en", players=False):
        narrator = ask(given(game, *lines).campaign, players, lang).narrator
        last = narrator.tell(narrator.view.entry(narrator.view.last))
        return " | ".join(filter(None, (last.story, last.moves))).replace("\xa0", " ")

    return after


def each(*templates):
    return [template.format(name) for template in templates for name in THREE]


@pytest.mark.parametrize(
    ("lang", "line", "said"),
    [
        ("en", "gain Kate volonte 1", "Kate is already at maximum Volonté."),
        ("fr", "gain Kate volonte 1", "Kate a déjà son maximum de Volonté."),
        (
            "en",
            "gain Kate vitalite 3",
            "Kate gains 3 Vitalité. Kate reaches maximum Vitalité: only 1 of the 3 fits."
            " | Kate Vitalité 9 → 10",
        ),
        ("en", "lose Kate rancoeur 2", "Kate has no Rancœur to lose."),
        ("fr", "lose Kate rancoeur 2", "Kate n’a pas de Rancœur à perdre."),
        (
            "en",
            "lose Kate rancoeur-level 3",
            "Kate falls back to level 1 of Rancœur. | Kate level 4 → 1",
        ),
    ],
)
def test_a_pool_at_its_bound_or_a_level_is_told_plainly(told, lang, line, said):
    assert told("orpheus", KATE, line, lang=lang) == said


@pytest.mark.parametrize(
    ("sheet", "players", "balances"),
    [
        ("", False, ""),
        ("", True, ""),
        ("kind=living volonte=3 rancoeur-level=2", False, " | Garde Volonté 3, level 2"),
        ("vitalite=4 rank=3", False, " | Garde Vitalité 4, rank 3"),
    ],
)
def test_nothing_happens_to_a_newcomer(told, sheet, players, balances):
    said = told("orpheus", f"character add Garde --npc {sheet}", players=players)
    assert said == f"Garde enters the story, as an NPC.{balances}"


def test_nor_to_one_that_an_amendment_brings_in_or_strikes_out(told):
    said = told("orpheus", "note x", 'amend 2 "character add Bob volonte=2"')
    assert said.endswith("”. The books now have Bob. | Bob Volonté 2")
    assert told("orpheus", TOM, "undo").startswith("#2 is voided. Tom is struck from the books.")


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("game", "lines", "english", "french"),
    [
        (
            "ardeur",
            [*each("character add {}", "lose {} ardeur 1"), "scene end"],
            "The scene ends. Ana, Ben and Cyr are back in play.",
            "Fin de la scène. Ana, Ben et Cyr reviennent en jeu.",
        ),
        (
            "ardeur",
            [*each("character add {}"), "scene start --absent Ana --absent Cyr", "scene end"],
            "Ana and Cyr stayed out of the scene, and gain 1 ardeur each.",
            "Ana et Cyr n’ont pas pris part à la scène",
        ),
        (
            "drama",
            [*each("character add {}"), "episode end --award Ana=2 --award Ben=1 --award Cyr=2"],
            "Ana and Cyr are each awarded 2 Points Drama. Ben is awarded 1 Point Drama.",
            "Ana et Cyr reçoivent en récompense 2 Points Drama",
        ),
        (
            "orpheus",
            [*each("character add {} vitalite=5", "manifest {} 2"), "scene end"],
            "The scene ends. Ana, Ben and Cyr are no longer manifested.",
            "Fin de la scène. Ana, Ben et Cyr cessent de se manifester.",
        ),
    ],
)
def test_what_befalls_several_is_said_once(told, game, lines, english, french):
    assert english in told(game, *lines)
    assert french in told(game, *lines, lang="fr")


def test_a_group_names_nobody_whom_players_did_not_see_in_that_state(told):
    lines = [*each("character add {} vitalite=5"), "manifest Ana 2", "manifest Ben 2"]
    said = told("orpheus", *lines, "manifest Cyr 2 --secret", "scene end", players=True)
    assert said == "The scene ends. Ana and Ben are no longer manifested."


@pytest.mark.parametrize(
    ("game", "lines", "said"),
    [
        ("ardeur", [ANA, "lose Ana ardeur 3"], "has 2: hors-jeu until the scene ends."),
        ("ardeur", [ANA, "act Ana Duel Vive --dice 4,2 --vs 3"], "Vive 1 + 4 (d6) − 2 (d6) = 7"),
        ("ardeur", [ANA, "act Ana Duel --mod -6 --vs 3"], "= −2,"),
        (
            "ardeur",
            [ANA, OGRE, "act Ana Duel Lent --against Ogre"],
            "Ana acts against Ogre with Duel. The weakness Lent counts against Ogre.",
        ),
        ("ardeur", [ANA, "context add Brume Ana MJ"], "is set by Ana and the GM."),
        ("ardeur", [ANA, "correct 2 Ana ardeur +1 --why typo"], "#2 is corrected."),
        ("ardeur", ["note a", 'amend 2 "note b"'], "#2 is amended. The note reads “b”."),
        ("drama", [IRIS, "twist Iris", "twist Iris --override finale"], "Situation” (finale)."),
        (
            "drama",
            [IRIS, "hurt Iris 40", "die Iris", "revive Iris now"],
            "Iris is back among the living. | ",
        ),
        (
            "orpheus",
            [TOM, "horror Tom Cri 2 --tap 1 --tap-dice 8"],
            "leaves no mark. Tom has no Vitalité left.",
        ),
        (
            "orpheus",
            [KATE, TOM, "roll Tom 1 --dice 1 --against Kate --defence 1 --defence-dice 9"],
            "1 success. Tom botches.",
        ),
    ],
)
def test_a_sentence_says_what_happened_and_to_whom(told, game, lines, said):
    assert said in told(game, *lines)


def test_a_count_of_successes_needs_no_verdict(told):
    said = told("orpheus", TOM, "roll Tom 2 --dice 7,2")
    assert said == "Tom rolls 7 2 at difficulty 6: 1 success."


@pytest.mark.parametrize(
    ("game", "lines", "said"),
    [
        ("ardeur", [ANA, 'context add "Salle 2" Ana', 'act Ana "Salle 2" --vs 1'], "Salle 2 (1)"),
        ("ardeur", [ANA, 'character set Ana "theme:Zone 51=3"'], "theme Zone 51 (3)"),
        ("orpheus", [BRIGAND, 'hurt "Brigand 1" 2'], "loses 2 Vitalité. | Brigand 1: Vitalité 5"),
        ("orpheus", [KATE, BRIGAND, 'give Kate "Brigand 1" 2'], "2 Vitalité to Brigand 1,"),
    ],
)
def test_no_number_follows_a_name_that_ends_in_a_digit(told, game, lines, said):
    assert said in told(game, *lines)


def test_a_sentence_starts_with_a_capital_but_a_note_is_left_as_typed(told):
    lines = [ANA, 'character add "the man" ardeur=1', 'act Ana Duel --against "the man"']
    assert told("ardeur", *lines[:2]).startswith("The man joins")
    assert "against the man with" in told("ardeur", *lines)
    assert "Duel 4. The man: 5. The man wins" in told("ardeur", *lines, 'react "the man" 5')
    assert told("ardeur", "character add iBot").startswith("iBot joins")
    assert told("ardeur", "note it rains. hard") == "it rains. hard"


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["hurt Iris 40", "heal Iris 40"], "Iris has no damage, for 38 life points."),
        (["hurt Iris 40", "heal Iris 5"], "35 damage for 38 life points: not enough to be down."),
        (
            ['character add "Garde 2"', 'initiative "Garde 2" Iris --dice 8,3'],
            "Garde 2 (8), Iris 3",
        ),
    ],
)
def test_the_working_reads_as_plainly_as_the_story(shell, lines, said):
    shell.campaign("drama", IRIS, *lines)
    assert said in " ".join(shell("explain 4").out.split())
