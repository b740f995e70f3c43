"""Text that some format would obey, and a way to export without the command line."""

import io

from ledger import Campaign
from tests.support import ask

GAMES = ("ardeur", "drama", "orpheus", "free")
AWKWARD = (
    "=1+1",
    "+SUM(A1)",
    "@everyone <@123> <#5> @here",
    "a:b; c",
    "(virtual)",
    "[2020/01/01] date:2019-01-01",
    "x:: 1/0",
    "Payee: nobody",
    "| a | b |",
    "**bold** _it_ ~~no~~ `code` \\",
    "<script>alert(1)</script> &amp;",
    "![i](x.png) [[Wiki]] #tag ==mark== %%gone%% $x$ :smile:",
    "# title",
    "1. first",
    "<r><t>xml</r>",
    "https://example.org/a_b_c",
    "界" * 100,
)
MENDED = (
    "character add Zoé ardeur=5",
    "character add Golem --npc ardeur=4",
    "session start Quais --date 2026-03-14",
    "spend Zoé ardeur 1 --why rope",  # 5
    "spend Zoé ardeur 2 --why ladder",  # 6
    "gain Zoé ardeur 1 --secret --why patron",  # 7
    "session start Beffroi --date 2026-03-21",
    "lose Golem ardeur 1",
    "void 5 --by Léa --why slip",  # 10
    'amend 6 "spend Zoé ardeur 3" --by Max --why miscount',  # 11
)


def awkward_table(given):
    """A character is named after each awkward text, and gains a point for that reason."""
    table = given("ardeur")
    for text in AWKWARD:
        table.play(["character", "add", "--", text, "ardeur=3"])
        table.play(["gain", f"--why={text}", "--", text, "ardeur", "1"], ["note", "--", text])
    return table


def request_for(path_or_table, kind="md", *, players=False, session=None, lang="en", **how):
    campaign = getattr(path_or_table, "campaign", None) or Campaign.open(path_or_table)
    return ask(campaign, players, lang).export(kind, session, **how)


def exported(kind, source, **choices):
    out = io.BytesIO()
    request_for(source, kind, **choices).write(out)
    return out.getvalue()
