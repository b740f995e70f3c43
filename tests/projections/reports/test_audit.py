import pytest

from ledger import Campaign
from ledger.games.drama import GAME, heroic
from ledger.storage import snapshots
from projections.reports import audit

ALEX = "character add Alex drama=2 life=30 Force=3"


def findings(shell, *more, code=0):
    found = shell("audit --json", *more, code=code).json["findings"]
    return [(finding["kind"], finding["entry"]) for finding in found]


def test_an_audit_lists_every_kind_of_finding_and_still_passes(shell):
    shell.campaign(
        "drama",
        ALEX,
        "twist Alex",
        "twist Alex --override finale",
        "spend Alex drama 1 --as-played",
        "reconcile Alex drama 2",
        "roll Alex Force --dice 6",
        "roll Alex --total 14",
        "gain Alex drama 1",
        "note x",
        "undo",
        "dispute open 7 unfair",
    )
    assert findings(shell) == [
        ("dispute", 7),
        ("override", 4),
        ("shortfall", 5),
        ("difference", 6),
        ("amendment", 11),
        ("hinge", 7),
        ("reported", 8),
        ("allowed", 9),
    ]
    for lang in ("en", "fr"):
        assert "finale" in shell(f"audit --lang {lang}").out


def test_what_was_voided_or_settled_is_no_longer_listed(shell):
    lines = "spend Alex drama 5 --as-played", "dispute open 3 x", "dispute settle 3 stands --why y"
    shell.campaign("drama", ALEX, *lines, "void 3")
    assert findings(shell) == [("amendment", 6)]


def test_an_audit_can_keep_to_one_session(shell):
    shell.campaign("drama", ALEX, *["session start", "gain Alex drama 1"] * 3)
    assert findings(shell, "--session", "2") == [("allowed", 6)]


@pytest.fixture
def miscounted(shell, monkeypatch):
    """Entries 3 and 4 were decided by rules that gave an Action Héroïque +11."""
    with monkeypatch.context() as patch:
        patch.setattr(heroic, "BONUS", 11)
        shell.campaign("drama", ALEX, *["roll Alex Force --heroic --dice 5"] * 2, "hurt Alex 1")


def test_every_entry_that_does_not_follow_from_the_rules_fails_the_audit(shell, miscounted):
    assert findings(shell, code=1) == [("fault", 3), ("fault", 4)]
    assert shell("dispute show 3 --json").json["follows"] is False


def test_an_entry_decided_under_older_rules_is_no_fault(shell, miscounted, monkeypatch):
    monkeypatch.setattr(type(GAME), "version", GAME.version + 1)
    assert findings(shell) == [("older-rules", 3), ("older-rules", 4)]


def test_a_change_to_the_rules_does_not_alter_the_past(shell, miscounted):
    assert shell("explain 3 --json").json["outcome"]["total"] == 19


@pytest.mark.parametrize("game", ["ardeur", "drama", "orpheus"])
def test_the_examples_audit_clean(shell, examples, game):
    assert shell("audit --json -f", examples[game]).json["ok"]


@pytest.fixture
def in_stretches(monkeypatch):
    """Lists the results of the parallel check, which even a short campaign now gets."""
    results, check = [], audit.Audit._check_in_parallel
    monkeypatch.setattr(audit, "SHORTEST_STRETCH", 2)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr(
        audit.Audit, "_check_in_parallel", lambda *a: results.append(check(*a)) or results[-1]
    )
    return results


def test_an_audit_in_two_processes_says_what_one_would(shell, examples, request):
    alone = shell("audit -f", examples["drama"]).out
    results = request.getfixturevalue("in_stretches")
    assert shell("audit -f", examples["drama"]).out == alone
    assert len(results[0]) == 2


@pytest.mark.long
def test_a_stretch_that_starts_from_a_false_snapshot_is_not_believed(shell, in_stretches):
    path = shell.campaign("drama", ALEX, *["gain Alex drama 1"] * 9)
    with Campaign.open(path) as campaign:
        earlier = campaign.history().until(3)
        state = earlier.state()
        state.own(2).pools["damage"] = 99
        campaign.store.keep([snapshots.take(campaign.store.campaign, earlier.tip, state)])
    assert shell("audit --json").json["ok"]
    assert in_stretches == [None]


def test_a_shortfall_that_was_amended_away_is_no_longer_listed(shell):
    shell.campaign("drama", ALEX, "spend Alex drama 5 --as-played", 'amend 3 "spend Alex drama 2"')
    assert findings(shell) == [("amendment", 4)]
