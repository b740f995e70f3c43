import re

import pytest
from markdown_it import MarkdownIt

from ledger import Campaign
from projections import api
from tests.projections.exports.samples import AWKWARD, GAMES, MENDED, awkward_table, exported


def chronicle(source, **choices):
    return exported("md", source, **choices).decode()


def headings(text, level):
    return re.findall(rf"^{'#' * level} (.*)", text, re.M)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("game", GAMES)
def test_every_entry_is_told_once_and_in_order(examples, game):
    told = re.findall(r"^- `#(\d+)`", chronicle(examples[game]), re.M)
    with Campaign.open(examples[game]) as campaign:
        assert list(map(int, told)) == [
            e["entry"] for e in api.log(campaign) if e["verb"] not in ("summary", "star")
        ]


def test_each_session_has_its_heading_and_its_closing_balances(given):
    text = chronicle(given("ardeur", *MENDED))
    assert headings(text, 2) == [
        "Before the first session",
        "Session 1 · Quais · 14 March 2026",
        "Session 2 · Beffroi · 21 March 2026",
    ]
    assert re.findall(r"^\| Zoé \| (\d+)", text, re.M) == ["5", "3", "3"]
    assert re.findall(r"^\| Golem \(NPC\) \| (\d+)", text, re.M) == ["4", "3"]


def test_one_session_for_players_in_french(given):
    text = chronicle(given("ardeur", *MENDED), session=1, players=True, lang="fr")
    assert headings(text, 2) == ["Séance 1 · Quais · 14 mars 2026"]
    assert re.findall(r"^\| (\w+) \| (\d+)", text, re.M) == [("Zoé", "3")]
    assert "patron" not in text


def test_what_was_mended_is_marked_with_who_and_why(given):
    lines = chronicle(given("ardeur", *MENDED), story=False).splitlines()
    voided = next(n for n, line in enumerate(lines) if line.startswith("- `#5` ~~"))
    assert lines[voided + 1] == "  - *voided in #10 by Léa: slip*"
    assert "  - *amended in #11 by Max: miscount*" in lines


def test_a_heading_follows_amendments_and_an_undone_start_has_none(given):
    table = given("ardeur", "session start Qais", "session start Oops", "undo", "note more")
    table.play('amend 2 "session start Quais --date 2026-03-14" --accept')
    assert headings(chronicle(table), 2)[1:] == ["Session 1 · Quais · 14 March 2026"]


def test_names_and_reasons_stay_text(given):
    tokens = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .parse(chronicle(awkward_table(given)))
    )
    spans = [child for token in tokens for child in token.children or ()]
    ours = {
        "text",
        "code_inline",
        "softbreak",
        "em_open",
        "em_close",
        "strong_open",
        "strong_close",
    }
    assert {span.type for span in spans} <= ours
    texts = [span.content for span in spans]
    for text in AWKWARD:
        assert text in texts  # the cell of the closing balances
        assert any(f": {text}" in each for each in texts)  # the reason
        assert f" {text}" in texts  # the note
    assert sum(token.type == "td_open" for token in tokens) == 2 * len(AWKWARD)


def test_obsidians_own_markup_is_escaped_too(given):
    text = chronicle(given("ardeur", 'note "[[Wiki]] #tag ==mark== %%gone%% $x$ #57"'))
    assert r"\[\[Wiki\]\] \#tag \==mark\== \%%gone\%% \$x\$ #57" in text
