import pytest

from cli.terminal.examples import presets_of
from projections import api
from projections.language.catalogue import LANGUAGES
from tests.support import ask

BANDS = "--band ..6=miss --band 7..9=partial --band 10..=hit"
START = (
    "pool add xp --max 2",
    "pool add grit --start 2",
    f"move add Defy 2d6 --cost grit=1 {BANDS} --then miss=xp+3 --then hit=grit-5",
    "character add Ana Cool=1",
)


@pytest.mark.rule("free.band", "free.cost", "free.consequence")
@pytest.mark.parametrize(
    ("roll", "band", "pools"),
    [
        ("Defy Cool --dice 2,3", "miss", (2, 1)),
        ("Defy Cool 1 --dice 2,3", "partial", (0, 1)),
        ("defy+Cool --dice 4,4", "partial", (0, 1)),
        ("Def -1 d4 --dice 5,5,1", "hit", (0, 0)),
    ],
)
def test_a_move_costs_and_its_band_has_its_consequences(given, roll, band, pools):
    table = given("free", *START)
    assert (table.outcome(f"roll Ana {roll}", "band"), table.pools("Ana", "xp", "grit")) == (
        band,
        pools,
    )


@pytest.mark.rule("free.band")
@pytest.mark.parametrize(
    ("band", "inside", "outside"),
    [("7-9", 9, 10), ("10+", 10, 9), ("6-", 6, 7), ("20", 20, 19), ("-2..3", 3, 4)],
)
def test_a_band_may_be_written_as_rule_books_print_it(given, band, inside, outside):
    table = given("free", "character add Ana", f"move add Try d20 --band {band}=yes")
    bands = [table.outcome(f"roll Ana Try --dice {face}", "band") for face in (inside, outside)]
    assert bands == ["yes", None]


@pytest.mark.rule("free.cost", "free.consequence")
def test_a_target_is_read_before_the_cost_and_a_verdict_may_have_consequences(given):
    move = "action ajouter Tenter sa chance d6 --sous grit --cout grit=1 --alors échec=xp+1"
    table = given("free", *START, move)
    rolls = [table.outcome("jet Ana Tenter sa chance --des 2", "success") for _ in range(2)]
    assert (rolls, table.pools("Ana", "xp", "grit")) == ([True, False], (1, 0))
    assert table.refusal("roll Ana Defy") == "pool.short"


@pytest.mark.rule("free.move")
def test_a_score_that_the_sheet_lacks_counts_0_and_the_answer_says_so(given):
    table = given("free", *START, "move add Hide d6+Co+Sang-froid", "roll Ana Hide --dice 4")
    assert table.last["outcome"]["total"] == 4
    assert "has no Co or Sang-froid, which count 0" in table.last["text"]


@pytest.mark.rule("free.move")
def test_an_old_roll_is_decided_again_under_the_definition_of_its_day(given):
    table = given("free", *START, "roll Ana Defy --dice 3,3", "move set Defy 2d6+4 --cost none")
    assert table.outcome("roll Ana Defy --dice 2,2", "band") == "partial"
    table.play("insert 6 note x")
    assert table.pools("Ana", "xp", "grit") == (2, 1) and ask(table.campaign).audit().ok
    amended = f"amend 4 move add Defy 2d6+1 --cost grit=1 {BANDS}"
    assert table.refusal(amended) == "void.depends"
    assert table.play(f"{amended} --accept").pools("Ana", "xp") == 0


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("move add defy d6", "name.taken"),
        ("move add d6 d6", "usage.name"),
        ("move add Try d6!!", "usage.formula"),
        ("move add Try d6 --band ..d4=a", "usage.formula"),
        ("move add Try d6 --natural six=a", "usage.band"),
        ("move add Try d6 --natural 7=a", "free.natural"),
        ("move add Try d6 --natural 1,2=a --natural 2,1=b", "usage.twice"),
        ("move add Try d6 --takes skill", "free.move"),
        ("move add Try d6 --takes 2+2", "usage.name"),
        ("roll Ana Defy *2", "usage.formula"),
        ("move add Try d6 --band 1..3=a --band 3..=b", "free.band"),
        ("move add Try d6 --band 5..1=a", "usage.band"),
        ("move add Try d6 --band low", "usage.band"),
        ("move add Try d6 --then miss=xp+1", "name.unknown"),
        ("move add Try d6 --band 1=a --then a=gold+1", "name.unknown"),
        ("move add Try d6 --band 1=a --then a=xp", "usage.consequence"),
        ("move add Try d6 --band 1=a --then a=xp+d6x", "usage.formula"),
        ("move add Try d6 --cost grit=0", "pool.amount"),
        ("move add Try d6 --cost grit=1 --cost grit=2", "usage.twice"),
        ("move add Try d100 " + " ".join(f"--band {n}=b" for n in range(31)), "limit.bands"),
        ('move add Try "my luck d6"', "usage.formula"),
        ("move set Defy", "usage.unchanged"),
        ("move set Defy --band 1..=ok", "free.consequence"),
        ("roll Ana Defy 3 4", "usage.extra"),
        ("roll Ana Dfey", "name.unknown"),
        ("initiative Ana --dice 3", "usage.needs"),
        ("initiative Ana --roll d6 --fixed", "usage.either"),
    ],
)
def test_a_slip_is_refused(given, line, refusal):
    assert given("free", *START).refusal(line) == refusal


@pytest.mark.rule("free.initiative")
@pytest.mark.parametrize(
    ("lines", "order"),
    [
        (["initiative Bo Ana"], ["Bo", "Ana"]),
        (["initiative Bo Ana --roll d6+Cool+d4 --dice 3,2,4,1"], ["Ana", "Bo"]),
        (["initiative Bo Ana --roll d6+Cool --dice 3,2"], ["Bo", "Ana"]),
        (["initiative Ana Bo --roll d6 - Cool --dice 3,3"], ["Bo", "Ana"]),
        (["move add Initiative d6 + Cool -1", "initiative Bo Ana --dice 3,3"], ["Ana", "Bo"]),
        (["move add Initiative d20", "initiative Bo Ana --dice 3,12"], ["Ana", "Bo"]),
        (["move add Initiative d20", "initiative Bo Ana --fixed"], ["Bo", "Ana"]),
    ],
)
def test_the_order_of_a_combat(given, lines, order):
    table = given("free", *START, "character add Bo", *lines)
    assert api.status(table.campaign)["order"] == [[name] for name in order]


def test_a_line_that_names_a_secret_move_is_secret(given):
    table = given("free", *START, "move add Curse d6 --secret", "roll Ana Curse")
    assert table.last["secret"] and not table.play("reveal 6", "roll Ana Curse").last["secret"]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("preset", presets_of("free", "en"))
def test_a_preset_starts_a_campaign_in_which_the_lines_of_its_comments_work(shell, preset, lang):
    entries = shell(f"init game.greffier --lang {lang} --system libre --preset {preset} --json")
    comments = presets_of("free", lang)[preset].read_text("utf-8").splitlines()[1:]
    lines = [line.partition(":")[2].strip() for line in comments if line.startswith("#")]
    assert len(entries.json_lines) > 4 and len(lines) > 1
    assert all(shell(line).out for line in lines)


@pytest.mark.parametrize("options", ["free --preset d12", "drama --preset d20"])
def test_a_wrong_preset_creates_nothing(shell, tmp_path, options):
    shell(f"init game.greffier --system {options}", code=2)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("roll Ana Defy Cool Cool --dice 3,3", "Cool was counted twice"),
        ("roll Ana Defy 9", "9 was added as a bonus"),
        ("roll Ana d% --under Cool -20", "added to the dice, not to the target"),
        ("roll Ana d% Cool", "roll with --under Cool"),
        ("roll Ana d% --vs Cool", "against Cool 1"),
        ("roll Ana d% --vs Cool", "roll with --under Cool"),
        ("roll Ana Cool", "d% --under Cool"),
        ("move set Defy --band 12=hit --band 2=miss", "no other band any more"),
        ("help free", "Take from a pool"),
    ],
)
def test_what_is_likely_a_slip_is_pointed_out(shell, line, said):
    shell.campaign("free", *START)
    run = shell(line, code=None)
    assert said in " ".join((run.out + run.err).split())


def test_a_pool_that_is_named_as_its_maximum_is_rolled_by_its_balance(given):
    table = given("free", "pool add nerve --max nerve", "character add Ana nerve=60")
    assert not table.play("lose Ana nerve 20").outcome(
        "roll Ana d% --under nerve --dice 50", "success"
    )
