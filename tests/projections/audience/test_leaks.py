"""One case for each guard of the policy for writing and of the filter for reading."""

import json

import pytest

from ledger.engine import audience
from projections import api
from tests.projections.exports.samples import exported
from tests.support import ask

ZOE, AL = "character add Zoé ardeur=3 theme:Combat=1", "character add Al drama=7 Force=2 life=9"
GOLEM, SPY = "character add Golem --npc ardeur=4", "character add Spy --secret ardeur=2"
BARON = "character add Ulric --npc --known-as Mask ardeur=3"


def table_of(given, system, *lines):
    table = given(system)
    table.campaign.record(lines)
    return table


def read_by(table, players):
    """The archive's rows, then every entry, the status and the story."""
    rows = map(json.loads, exported("jsonl", table, players=players).splitlines()[1:])
    archive = [f"{row['topic']} {row['data']}" for row in rows if "data" in row]
    return "\n".join([*archive, viewed_by(table, players)])


def viewed_by(table, players):
    campaign = table.campaign
    views = [*api.log(campaign, players=players), api.status(campaign, players=players)]
    return json.dumps(views, ensure_ascii=False) + exported("md", table, players=players).decode()


def seen(table):
    return api.status(table.campaign, players=True)


def public(table):
    return [e["entry"] for e in api.log(table.campaign) if not e["secret"]]


@pytest.mark.quick_cases(9)
@pytest.mark.parametrize(
    ("system", "lines", "secret"),
    [
        ("ardeur", [GOLEM, "gain Golem ardeur 700013"], "700017"),
        ("ardeur", [SPY, "gain Spy ardeur 700013"], "700015"),
        ("ardeur", [SPY, "character set Spy theme:Poison=2"], "Poison"),
        ("ardeur", [SPY, "character rename Spy Ulric --why traitor"], "traitor"),
        ("ardeur", [SPY, "note a", "insert 3 character rename Spy Ulric --why traitor"], "traitor"),
        ("ardeur", [ZOE, "character rename Zoé Ulric", "hide 2"], "Ulric"),
        ("ardeur", ["note a", "hide 2 --why traitor"], "traitor"),
        ("ardeur", ["note a --secret", "dispute open 2 traitor"], "traitor"),
        ("ardeur", ["note a", "insert 2 note traitor --secret"], "traitor"),
        ("ardeur", ["note a", 'insert 2 "note traitor --secret"'], "traitor"),
        ("ardeur", ["note traitor", 'amend 2 "note traitor --secret"'], "traitor"),
        ("ardeur", ["note traitor", "amend 2 note priest --hide"], "traitor"),
        ("ardeur", ["note traitor", "undo --hide", "void 3"], "traitor"),
        ("ardeur", ["note traitor", "dispute open 2 traitor", "void 2 --hide"], "traitor"),
        ("ardeur", ['note "At the gate" # traitor'], "traitor"),
        (
            "ardeur",
            [ZOE, "character set Zoé theme:Curse=1 --secret", "character set Zoé theme:Curse="],
            "Curse",
        ),
        (
            "ardeur",
            [ZOE, "character set Zoé theme:Curse=1 --secret", "character add Bo --like Zoé"],
            "Curse",
        ),
        ("ardeur", [ZOE, "character set Zoé theme:Combat=1"], "sheet-kept"),
        ("ardeur", [BARON], "Ulric"),
        ("ardeur", [BARON, "character rename Ulric Wolf --why traitor"], "Wolf"),
        ("ardeur", [BARON, "character retire Mask", "undo"], "Ulric"),
        ("ardeur", ["note a", f"insert 2 {BARON}"], "Ulric"),
        (
            "ardeur",
            ["character add Ulric --npc", "character rename Ulric Ulrica", f"amend 2 {BARON}"],
            "Ulric",
        ),
        ("ardeur", ["scene start traitor --aside"], "traitor"),
        ("ardeur", ["scene start A --aside", "scene start traitor --aside"], "traitor"),
        (
            "ardeur",
            ["scene start A --aside", "session end --keep-scene", "session start", "note traitor"],
            "traitor",
        ),
        (
            "ardeur",
            ["scene start A --aside", "note a", "scene start B", "insert 3 note traitor"],
            "traitor",
        ),
        ("ardeur", ["note a", "scene start A --aside", "amend 2 scene start traitor"], "traitor"),
        ("ardeur", ["scene start A --aside", "scene end --why traitor"], "traitor"),
        ("ardeur", ["scene start A", "note traitor", "amend 2 scene start A --aside"], "traitor"),
        ("ardeur", ["scene start A --aside", "scene start B", "note traitor", "void 3"], "traitor"),
        ("ardeur", ["note traitor", "insert 2 scene start A --aside"], "traitor"),
        ("drama", ["scene start A --aside", "combat start", "scene start B"], "combat"),
        (
            "drama",
            [
                AL,
                "amend 2 character add Al --npc drama=7 --secret",
                "gain Al drama 700013 --secret",
            ],
            "700020",
        ),
        (
            "drama",
            [AL, "amend 2 character add Al --npc drama=7 --secret", "gain Al drama 700013"],
            "700020",
        ),
        (
            "drama",
            [AL, "hurt Al 1", "die Al --secret", "note a", "insert 5 revive Al now", "undo"],
            "status-set",
        ),
        (
            "drama",
            [AL, "die Al --secret", "revive Al episode --secret", "episode end"],
            "status-lifted",
        ),
        (
            "orpheus",
            ["character add Kate vitalite=5", "horror Kate Dread 1 --secret", "scene end", "undo"],
            "Dread",
        ),
        (
            "orpheus",
            ["character add Imp --npc rancoeur-level=2", "lose Imp rancoeur 1"],
            "orpheus.break-levels",
        ),
        (
            "ardeur",
            [
                ZOE,
                "character set Zoé theme:Combat=700013 --secret",
                "character set Zoé theme:Combat=2",
                "amend 4 note a",
            ],
            "700013",
        ),
        (
            "ardeur",
            [
                ZOE,
                "note a",
                "character rename Zoé Ulric --secret",
                "character rename Ulric Bo",
                "amend 5 note b",
                "void 3",
            ],
            "Ulric",
        ),
    ],
)
def test_the_gm_reads_it_and_players_never_do(given, system, lines, secret):
    table = table_of(given, system, *lines)
    assert secret in read_by(table, players=False)
    assert secret not in read_by(table, players=True)
    assert not {"fault", "exposed"} & {
        finding.kind for finding in ask(table.campaign).audit().findings
    }


@pytest.mark.parametrize(
    ("lines", "entries"),
    [
        (["scene start A --aside", "note a", "scene start B", "note b"], [1, 4, 5]),
        (["scene start A --aside", "session end", "note a"], [1, 3, 4]),
        (["scene start A --aside", "session start", "note a"], [1, 3, 4]),
        (["scene start A --aside", "scene end", "note a"], [1, 4]),
        (["scene start A --secret", "note a"], [1, 3]),
        (["scene start A", "note a", "amend 2 scene start A --aside", "undo"], [1, 2, 3]),
        ([ZOE, "character rename Zoé Bo", "note a", "hide 2"], [1, 4]),
        (
            ["character add Ulric --npc", f"amend 2 {BARON}", "amend 2 " + BARON.replace("3", "4")],
            [1, 3, 4],
        ),
    ],
)
def test_secrecy_spreads_no_further_than_it_must(given, lines, entries):
    assert public(table_of(given, "ardeur", *lines)) == entries


def test_the_scene_after_an_aside_and_its_gains_are_public(given):
    table = table_of(
        given, "ardeur", ZOE, "scene start A --aside --absent Zoé", "scene start Dinner"
    )
    assert (
        "Dinner" in viewed_by(table, True)
        and "gained.v1" in read_by(table, True).split("ardeur.absent")[0][-120:]
    )


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("arrival", [[BARON], ["character add Ulric --npc", f"amend 2 {BARON}"]])
def test_players_know_an_alias_until_it_is_unmasked(given, arrival):
    table = table_of(given, "ardeur", *arrival, "act Mask 2 --vs 1")
    assert list(seen(table)["characters"]) == ["Mask"] and "Mask appears" in viewed_by(table, True)
    assert list(seen(table.play("character unmask Ulric"))["characters"]) == ["Ulric"]
    assert list(seen(table.play("undo"))["characters"]) == ["Mask"]
    assert table.refusal("character add mask") == "name.taken"


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize(
    ("lines", "known"),
    [
        (["character set Al Force=9 --secret", "character set Al Force=9"], 9),
        (["character set Al Force=5", "character set Al Force=2 --secret"], 5),
        (
            [
                "character set Al Force=5",
                "character set Al Force=2 --secret",
                "character set Al Force=7",
                "undo",
            ],
            5,
        ),
        (
            [
                "character set Al Force=5",
                "character set Al Force=2 --secret",
                "character set Al Force=7",
                "amend 5 note a",
            ],
            7,
        ),
        (["character set Al Force=5", "undo", "void 4"], 5),
        (["character set Al Force=5", "amend 3 note a"], 2),
        (["character set Al Force=5", "amend 3 character set Al Force=6"], 6),
        (["character set Al Force=5", "amend 3 character set Al Force=6 --secret"], 5),
        (["character set Al Force="], None),
        (["amend 2 character add Al drama=7"], None),
    ],
)
def test_players_know_the_last_value_that_a_standing_entry_showed_them(given, lines, known):
    assert (
        seen(table_of(given, "drama", AL, *lines))["characters"]["Al"]["sheet"].get("Force")
        == known
    )


def test_what_was_kept_from_players_while_a_pc_was_unknown_shows_once_it_is_revealed(given):
    table = table_of(
        given, "ardeur", SPY, "gain Spy ardeur 3", "character set Spy theme:Ruse=2", "reveal 2"
    )
    assert [move["after"] for move in api.register(table.campaign, "Spy", players=True)] == [2, 5]
    assert seen(table)["characters"]["Spy"]["sheet"] == {"theme:Ruse": 2}


def test_a_pc_who_became_an_npc_in_secret_keeps_the_balance_that_players_last_saw(given):
    lines = (
        "amend 2 character add Al --npc drama=7 --secret",
        "gain Al drama 5",
        "character retire Al",
        "undo",
    )
    al = seen(table_of(given, "drama", AL, *lines))["characters"]["Al"]
    assert (al["npc"], al["pools"]["drama"]) == (False, 7)


def test_a_pc_who_became_an_npc_in_public_shows_no_sheet(given):
    table = table_of(given, "drama", AL, "amend 2 character add Al --npc drama=7 Force=2 life=9")
    assert seen(table)["characters"]["Al"]["sheet"] == {} and "Force" not in viewed_by(table, True)


@pytest.mark.parametrize(
    ("lines", "round_"),
    [
        (["combat start --secret", "round --secret"], None),
        (["combat start", "round --secret"], 1),
        (["combat start", "round --secret", "round", "undo"], 1),
        (["combat start", "combat end", "combat start --secret"], None),
        (["combat start --secret", "combat end", "undo"], None),
        (["combat start", "note a", "insert 3 round"], 2),
    ],
)
def test_players_know_the_round_as_far_as_it_was_public(given, lines, round_):
    assert seen(table_of(given, "drama", *lines))["round"] == round_


def test_an_order_that_was_set_in_secret_stays_so_when_a_public_one_is_undone(given):
    lines = "initiative Al --fixed --secret", "initiative Al Bo --fixed", "undo"
    assert seen(table_of(given, "drama", AL, "character add Bo", *lines))["order"] == []


def test_a_public_amendment_does_not_name_the_secret_entries_that_it_sweeps_away(given):
    table = table_of(given, "ardeur", GOLEM, "gain Golem ardeur 1 --secret", "void 2 --accept")
    assert "impossible" in read_by(table, False) and "impossible" not in read_by(table, True)


def test_a_secret_amendment_leaves_the_players_story_as_they_knew_it_but_for_balances(given):
    lines = (
        "roll Al Force --dice 5",
        "spend Al drama 1",
        "amend 2 character add Al drama=9 Force=6 --accept --secret",
    )
    story = exported("md", table_of(given, "drama", AL, *lines), players=True).decode()
    assert "Force 2 = 7" in story and "Force 6" not in story and "drama 6 → 8" in story


def test_a_secret_amendment_that_changes_no_outcome_still_shows_in_no_sum(given):
    lines = (
        "character set Kate Force=2 --secret",
        "roll Kate Force --dice 9,2",
        "amend 3 character set Kate Force=1",
    )
    table = table_of(given, "orpheus", "character add Kate", *lines)
    assert "9 2" in exported("md", table, players=True).decode()
    assert "9 2" not in exported("md", table).decode()


def test_audit_lists_what_the_first_release_sealed_as_public_by_mistake(given, monkeypatch):
    with monkeypatch.context() as release:
        release.setattr("ledger.history.reader.History.who_knows", lambda *_: None)
        release.setattr(audience, "_is_of_a_secret", lambda *_, **__: False)
        lines = (
            "character rename Spy Ulric",
            "gain Ulric ardeur 700013",
            GOLEM,
            "gain Golem ardeur 1 --secret",
        )
        table = table_of(given, "ardeur", SPY, *lines, "void 5 --accept")

    def exposed():
        return [
            f["entry"]
            for f in ask(table.campaign).audit().data()["findings"]
            if f["kind"] == "exposed"
        ]

    assert exposed() == [3, 4, 7]
    assert not any(
        secret in viewed_by(table, True) for secret in ("Ulric", "700015", "#6", "impossible")
    )
    table.campaign.record(["hide 3", "hide 4", "hide 7"])
    assert exposed() == [] and "Ulric" not in read_by(table, True)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["note traitor", "undo"], "Players can still read #3"),
        (["character add Bo theme:Ruse=1", "void 3"], "hide 3"),
        (["note traitor", "amend 3 note priest"], "amend with --hide"),
        (["scene start A --secret"], "Only this heading is secret"),
        (["scene start A --aside"], "everything is secret"),
        (["note Room # 12"], "what follows # was kept as text"),
    ],
)
def test_the_answer_says_what_players_can_still_read(shell, lines, said):
    shell.campaign("ardeur", ZOE, *lines[:-1])
    assert said in shell(lines[-1]).out


@pytest.mark.parametrize(
    "lines", [["note a", "undo --hide"], ["spend Zoé ardeur 1", "undo"], ['note "Room # 12"']]
)
def test_and_says_nothing_when_they_cannot(shell, lines):
    shell.campaign("ardeur", ZOE, *lines[:-1])
    assert "layers can" not in shell(lines[-1]).out


def test_the_notice_of_an_unknown_name_is_not_repeated_line_after_line(shell):
    shell.campaign("ardeur", SPY)
    assert ["enter Spy" in shell("act Spy 1 --vs 1").out for _ in range(3)] == [True, False, False]


def test_an_export_that_stops_early_keeps_a_secret_amendment_that_was_undone_later(shell):
    shell.campaign("drama", "note a", "amend 2 note b", "amend 2 note traitor --secret", "undo")
    assert "traitor" not in shell("export html --players --until 4").out


def test_hiding_an_arrival_hides_a_rename_that_an_amendment_made(shell):
    lines = "character add Ulric --npc", "note a", "amend 3 character rename Ulric Wolf", "hide 2"
    shell.campaign("drama", *lines)
    assert "Wolf" not in shell("status --players").out


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("lines", "seen"),
    [
        (["F=5", "F=7", "amend 4 F={} --secret", "F=8", "amend 6 note a"], 8),
        (["F=5", "F=6", "character set Al --npc --secret", "F={}", "F=7", "amend 7 note a"], 6),
    ],
)
@pytest.mark.parametrize("secret", [5, 9])
def test_a_secret_value_stays_secret_though_it_was_once_public(shell, lines, secret, seen):
    typed = (line.format(secret).replace("F=", "character set Al Force=") for line in lines)
    shell.campaign("drama", "character add Al Force=1", *typed)
    assert shell("status --players --json").json["characters"]["Al"]["sheet"]["Force"] == seen
