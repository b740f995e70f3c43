"""The public Python API, which every later release must keep."""

import inspect
import subprocess
import sys

import pytest

import ledger
from ledger import Campaign, Refused
from projections import api
from tests.support import ROOT


def test_the_docs_name_the_whole_public_api():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in (*ledger.__all__, *api.__all__) if name not in page] == []


@pytest.mark.parametrize(
    ("function", "parameters"),
    [
        (Campaign.create, "place system title"),
        (Campaign.open, "place"),
        (Campaign.restore, "archive place"),
        (Campaign.execute, "self line"),
        (Campaign.record, "self lines draw"),
        (Campaign.entry, "self number"),
        (Campaign.verify, "self receipts"),
        (Campaign.backup, "self place"),
        (api.status, "campaign at players"),
        (api.log, "campaign session players lang"),
        (api.explain, "campaign entry players lang"),
        (api.register, "campaign name pool players"),
        (api.hors_jeu, "campaign players"),
        (api.debts, "campaign players"),
        (api.describe, "refusal lang"),
    ],
)
def test_released_parameters_keep_their_names(function, parameters):
    kept = parameters.split()
    assert list(inspect.signature(function).parameters)[: len(kept)] == kept


@pytest.mark.long
def test_the_example_script_runs():
    script = [sys.executable, "-X", "utf8", ROOT / "examples" / "first_campaign.py"]
    printed = subprocess.run(script, capture_output=True, encoding="utf-8", check=True).stdout
    assert "Golem must lose 3 and has 2" in printed and "verified: True" in printed


def test_the_api_gives_what_the_command_prints(shell, examples):
    with Campaign.open(examples["drama"]) as campaign:
        assert api.status(campaign) == shell("status --json -f", examples["drama"]).json
        assert api.explain(campaign, 44) == shell("explain 44 --json -f", examples["drama"]).json


def test_recording_is_all_or_nothing_and_says_which_lines_are_bad(given):
    campaign = given("ardeur").campaign
    with pytest.raises(Refused) as refused:
        campaign.record(["character add Zoé", "spend Zoé ardeur 1"])
    assert campaign.receipt().split("-")[1] == "1"
    assert "2: Zoé has 0 ardeur" in api.describe(refused.value)


def test_an_entry_has_its_number_verb_session_and_events(given):
    entry = given("ardeur", "character add Zoé ardeur=2").campaign.execute("spend Zoé ardeur 1")
    [spent] = entry.events
    assert (entry.number, entry.verb, entry.session, entry.secret) == (3, "spend", 0, False)
    assert (spent.topic, spent.before, spent.after) == ("spent.v1", 2, 1)
