"""Records a short invented scene through the Python API, and asks what happened."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ledger import Campaign, Refused
from projections import api

with (
    TemporaryDirectory() as folder,
    Campaign.create(Path(folder, "quais.greffier"), "ardeur", "Les Quais") as campaign,
):
    campaign.record(
        [
            "character add Zoé ardeur=4 theme:Combat=3 tool:Épée=2",
            "character add Golem --npc ardeur=2 theme:Force=2",
            "act Zoé Combat Épée --against Golem",
            "react Golem Force",
        ]
    )
    campaign.execute(["take", "drain", "--why", "the blade finds a crack"])

    try:
        campaign.execute("spend Zoé ardeur 5")
    except Refused as refusal:
        print(refusal.rule, "-", api.describe(refusal).splitlines()[0])

    for spell in api.hors_jeu(campaign):
        print(api.explain(campaign, spell["entry"])["text"])
    print(api.status(campaign)["characters"]["Zoé"]["pools"])
    print("verified:", campaign.verify(campaign.receipt()).ok)
