"""What `explain` and `status` say of each game: a player should have nothing left to ask."""

import pytest

ARDEUR = (
    "character add Ana ardeur=2 theme:Duel=4 patron:Orage=2",
    "character add Ogre --npc ardeur=3 theme:Massue=7",
)
DRAMA = ("character add Iris drama=5 life=20", "character add Momie --npc drama=2 armour=3 Poing=6")
ORPHEUS = (
    "character add Hugo kind=glisseur vitalite=9 volonte=3 rancoeur-level=4 group=Follet Vigueur=2",
    "character add Noyé --npc vitalite=9 volonte=2 rancoeur=5 group=Follet Dextérité=3",
    "project Hugo",
)
CASTS = {"ardeur": ARDEUR, "drama": DRAMA, "orpheus": ORPHEUS}


@pytest.fixture
def read(shell):
    def after(game, lines, command, *options):
        shell.campaign(game, *CASTS[game], *lines)
        last = [1 + len(CASTS[game]) + len(lines)] if command == "explain" else []
        return " ".join(shell(command, *last, *options).out.split())

    return after


EXCHANGE = ["act Ana Duel --against Ogre", "react Ogre Massue"]
PUNCH = "attack Momie Poing --dice 9 --against Iris --damage 8 --type blade"
PUNCH += " --defence 2 --defence-dice 3"
CLAW = "attack Noyé unarmed --against Hugo --damage 5 --lethal --dice 7,8,9"


@pytest.mark.quick_cases(5)
@pytest.mark.parametrize(
    ("game", "lines", "phrases"),
    [
        ("ardeur", [*EXCHANGE, "take drain"], ["gap between 7 and 4", "must lose 3 and has 2"]),
        ("ardeur", [*EXCHANGE, "take nothing", EXCHANGE[0]], ["did not win", "(ardeur.continue)"]),
        ("ardeur", ["context add Neige MJ"], ["(ardeur.context)"]),
        ("ardeur", ["context add Neige MJ", *EXCHANGE, "take boost Neige"], ["Neige to 2"]),
        ("drama", [PUNCH], ["exceed this defence, 5", "× 2 (a blade)", "24 damage", "for 20 life"]),
        ("drama", ["roll Iris 1 --dice 1 --heroic"], ["came with the roll"]),
        ("drama", ["heroic Iris", "roll Iris --total 14"], ["announced ahead", "reported"]),
        ("drama", ["roll Iris 8 --dice 1"], ["exactly 9"]),
        ("drama", ["die Iris", "revive Iris now", "gain Iris drama 5"], ["clears the debt"]),
        ("drama", ["rule success-from 9"], ["success-from was 10", "lowest total that succeeds"]),
        ("orpheus", [CLAW], ["3 dice reach 6", "takes it as bashing", "(orpheus.apparition)"]),
        ("orpheus", ["roll Hugo 3 --dice 1,1,6 --willpower"], ["leaves 0", "1 in all"]),
        ("orpheus", ["roll Hugo 2 --dice 1,2"], ["outnumber the successes: a botch"]),
        ("orpheus", ["tap Hugo 3 --for other --tap-dice 1,4,8"], ["+2 d10: 1 a critical failure"]),
        ("orpheus", ["rest Hugo 7"], ["0 whole periods"]),
        (
            "orpheus",
            ["rapine Hugo Noyé --dice 2,2,2 --defence-dice 7,7 --tap-dice 2,2,2,2"],
            ["Hugo does not prevail"],
        ),
        ("drama", ["initiative Iris Momie --dice 3,8"], ["Momie 8, Iris 3"]),
        ("ardeur", ["lose Ana ardeur 9"], ["loses 2 ardeur", "must lose 9"]),
        ("orpheus", ["hurt Hugo 9"], ["2 bashing boxes turn lethal"]),
        (
            "orpheus",
            ["roll Hugo 2 --dice 6,7 --against Noyé --defence 1 --defence-dice 9"],
            ["Hugo has 2 and Noyé has 1, which leaves Hugo with 1"],
        ),
    ],
)
def test_an_explanation_gives_the_step_that_decided(read, game, lines, phrases):
    told = read(game, lines, "explain")
    assert [phrase for phrase in phrases if phrase not in told] == []


@pytest.mark.parametrize(
    ("game", "lines", "withheld"),
    [
        ("ardeur", EXCHANGE, "Massue"),
        ("drama", [PUNCH], "Poing"),
        ("drama", ["attack Iris 9 --dice 9 --against Momie --damage 4"], "on the target’s sheet"),
        ("orpheus", [CLAW], "on the sheet"),
    ],
)
def test_players_are_told_that_a_sum_is_withheld_and_not_what_it_holds(read, game, lines, withheld):
    told = read(game, lines, "explain", "--players")
    assert "only the GM sees" in told
    assert withheld not in told


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("game", "lines", "phrases"),
    [
        (
            "ardeur",
            ["act Ana Duel --patron --dice 2 --against Ogre"],
            ["patron used 1/2", "Ogre to react"],
        ),
        (
            "drama",
            ["twist Iris", "hurt Iris 4", "heroic Iris --damage"],
            ["4/20", "heroic, for damage", "Retournement used"],
        ),
        ("drama", ["die Iris", "revive Iris season"], ["returns next season"]),
        (
            "orpheus",
            ["manifest Hugo 1", "prolong Hugo manifested", "power Hugo misery Noyé", "hurt Hugo 2"],
            ["7/10", "half manifested (+1 scene)", "feels with Noyé", "wounds −1 die"],
        ),
        (
            "orpheus",
            ["initiative Hugo Noyé --dice 1,9", "declare Hugo 2", CLAW],
            ["Noyé › Hugo", "0 of 2 actions used", "has acted"],
        ),
    ],
)
def test_the_status_shows_what_lasts_and_what_is_used_up(read, shell, game, lines, phrases):
    screen = read(game, lines, "status")
    assert [phrase for phrase in phrases if phrase not in screen] == []
    assert shell("--lang fr status").out != shell("status").out
