"""The next step of a refusal or of a piece of advice is a button, and the button does it."""

import re
from html import unescape
from urllib.parse import parse_qsl

import pytest

from tests.cli.web.clients import CAST, GM, ok

HIDDEN = 'character add "Dame Morgane" --npc Force=2 --secret'


def buttons(html):
    found = re.findall(r'data-(?:do|first)="([^"]*)"[^>]*>([^<]*)<', html)
    return {unescape(label): dict(parse_qsl(unescape(values))) for values, label in found}


def said(gm, **values):
    return gm.post("do", **values).json()["said"]


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize(
    ("before", "line", "label", "recorded"),
    [
        ([HIDDEN], "note Dame Morgane waits", "Hide #5 from players", "hide 5"),
        ([], "pool add Stress --secret", "Show #4 to players", "reveal 4"),
        (["note Rain"], "note Rain", "Void #5", "void 5"),
        ([], "note he lies secret", "Undo it and hide it from players", "undo --hide"),
        ([], "spend Ana drama 9", "Record it as played", "spend Ana drama 9 --as-played"),
        ([], "spend Ana drama 9 # a comment", None, None),
        (
            ["gain Ana drama 5", "spend Ana drama 10"],
            "void 4",
            "Accept these consequences",
            "void 4 --accept",
        ),
        (
            ["note Rain"],
            'amend 4 "spend Ana drama 9"',
            "Record it as played",
            'amend 4 "spend Ana drama 9" --as-played',
        ),
        ([], "attack Ana Wolf", "Bring Wolf in as an NPC", "character add Wolf --npc"),
        ([], "gain Ana Stress 1", "Add the pool Stress", "pool add Stress"),
    ],
)
def test_a_button_records_the_next_step(shell, serve, before, line, label, recorded):
    shell.campaign("drama", *CAST, *before)
    gm = GM(serve())
    html = said(gm, line=line)
    assert list(buttons(html)) == ([label] if label else [])
    if label:
        assert "--" not in re.sub("<[^>]*>", "", html)
        ok(gm.post("do", **buttons(html)[label]))
        assert f"> {recorded}\n" in shell("explain").out


def test_consequences_are_shown_above_the_button_that_accepts_them(shell, serve):
    shell.campaign("drama", *CAST, "gain Ana drama 5", "spend Ana drama 10")
    html = said(GM(serve()), line="void 4")
    assert html.index("spend Ana drama 10") < html.index("Accept these consequences")


def test_an_undo_button_never_takes_back_a_later_entry(shell, serve):
    shell.campaign("drama", *CAST)
    gm = GM(serve())
    (undo,) = buttons(said(gm, line="note he lies secret")).values()
    shell("note Rain")
    assert gm.post("do", **undo).json()["refused"] == "void.unseen"


def test_a_form_offers_its_own_field_and_names_no_option(shell, serve):
    shell.campaign("drama", *CAST)
    gm = GM(serve())
    spend = {"command": "table.spend", "actor": "2", "pool": "drama", "amount": "9"}
    regions = gm.post("form", **spend).json()["regions"]
    assert "as_played" in str(regions["panel-fields"])
    assert "and this costs 9" in (html := said(gm, **spend))
    assert "--as-played" not in html + str(regions["panel-outlook"])


def test_each_voided_entry_that_players_can_read_has_its_button(shell, serve):
    shell.campaign("drama", *CAST, "note One", "note Two")
    found = buttons(said(GM(serve()), line="void 4 5"))
    assert sorted(values["entry"] for values in found.values()) == ["4", "5"]


def test_a_reveal_button_works_while_the_secret_switch_is_on(shell, serve):
    shell.campaign("drama", *CAST)
    gm = GM(serve())
    (reveal,) = buttons(said(gm, line="pool add Stress", secret="on")).values()
    ok(gm.post("do", **reveal, secret="on"))
    assert "Stress" in shell("rules --players").out
