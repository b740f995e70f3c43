"""How much `salvage` recovers: `python -m tests.benchmarks.salvage [TRIALS A GAME]`."""

import sys
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from ledger import Campaign
from ledger.engine.registry import GAMES
from tests import damage

ENTRIES = 220


def main(trials=25):
    with TemporaryDirectory() as name:
        folder = Path(name)
        originals = {g: damage.Original(damage.played(folder / g, g, ENTRIES)) for g in GAMES}
        print("Pages:", [len(each.data) // damage.PAGE for each in originals.values()])
        print("| Harm | Trials | Nothing lost | Lost: mean | Lost: most | Hidden in doubt ", end="")
        print("| A wrong balance | Balances named |")
        for harm in damage.HARMS:
            lost, hidden, wrong, named = [], 0, 0, 0
            for game, original in originals.items():
                for seed in range(trials):
                    outcome, new = original.trial(harm, f"{game} {seed}", folder)
                    lost.append(len(original.entries) - outcome.entries + len(outcome.lost))
                    hidden += bool(outcome.hidden)
                    named += bool(outcome.doubtful)
                    with Campaign.open(new) as campaign:
                        wrong += bool(original.wrong_balances(campaign))
            row = harm.__name__, len(lost), lost.count(0), f"{mean(lost):.1f}", max(lost), hidden
            print("|", " | ".join(map(str, (*row, wrong, named))), "|", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
