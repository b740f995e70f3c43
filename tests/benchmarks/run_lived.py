"""Times lived campaigns beside `ledger bal` and `hledger bal`, on the same books."""

import argparse
import shutil
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.lived import NEEDLE, POOLS, lines
from tests.benchmarks.timing import GREFFIER, Measure, measure, median, prepare, verdict

LONG = {"record": 6.6, "audit": 2.5, "verify": 0.7, "receipt": 0.7}
"""At most so many times `hledger bal`."""
SHORT = 0.12
"""At most so many times `ledger bal`."""
GROWTH = 1.4
"""At most so many times its own time at a tenth of the entries."""
FIRST = "the slowest first question"


class Books:
    def __init__(self, folder, game, entries):
        self.game, self.path = game, folder / f"{game}-{entries}.greffier"
        self.source, self.journal = (self.path.with_suffix(s) for s in (".txt", ".journal"))
        with self.source.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines(game, entries))
        with self.source.open(encoding="utf-8") as file:
            middle = next(n for n, line in enumerate(file, 2) if NEEDLE in line)
        foe, session = f"Foe{entries // 54:05}", entries // 800
        self.short = {
            "status": "status",
            "status --players": "status --players",
            "explain N": f"explain {middle}",
            "find needle": f"find {NEEDLE}",
            "find needle --players": f"find {NEEDLE} --players",
            "replay N --players": f"replay {session} --players",
            "log --last 5 --players": "log --last 5 --players",
            "log --who NPC": f"log --who {foe}",
            "register NPC": f"register {foe}",
            "dispute show N": f"dispute show {middle}",
            "sessions": "sessions",
            "a write": f"gain HeroA {POOLS[game]} 1",
            "undo": "undo",
        }

    def run(self, line, place=None):
        return measure(GREFFIER, "-f", place or self.path, *line.split())

    def time(self, rounds):
        """Each round times everything, so that a slow spell of the machine hits all alike."""
        times = defaultdict(list)
        for _ in range(rounds):
            self.path.unlink(missing_ok=True)
            measure(GREFFIER, "init", self.path, "--system", self.game)
            times["record"].append(measure(GREFFIER, "-f", self.path, "record", self.source))
            # A question builds the projections that it is the first to need.
            firsts = [self.run(line) for line in self.short.values()]
            times[FIRST].append(Measure(*map(max, zip(*firsts, strict=True))))
            if not self.journal.exists():
                measure(GREFFIER, "-f", self.path, "export", "journal", "-o", self.journal)
            for name in list(LONG)[1:]:
                times[name].append(self.run(name))
            for _ in range(2):
                for peer in ("ledger", "hledger"):
                    times[peer].append(measure(peer, "-f", self.journal, "bal"))
                for name, line in self.short.items():
                    times[name].append(self.run(line))
        return {name: median(each) for name, each in times.items()}

    def time_on_postgres(self):
        from tests.ledger.storage.conftest import running_server  # which is large: see `main`

        with running_server() as server:
            self.run(f"backup {(url := server.url('postgres'))}")
            self.run("status", url)
            turns = [{n: self.run(line, url) for n, line in self.short.items()} for _ in range(3)]
        return {name: median([turn[name] for turn in turns]) for name in self.short}


def report(main, others, postgres):
    for label, times in {"drama": main, **others}.items():
        print(f"{label}:", *(f"{p} bal {times[p].seconds:.2f} s." for p in ("ledger", "hledger")))
    heads = ["Command", "Seconds", "Times the peer", "MB", "Growth", "PostgreSQL", *others]
    print(f"\n| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for name, own in main.items():
        if not name.endswith("ledger"):
            peer, most = ("hledger", LONG[name]) if name in LONG else ("ledger", SHORT)
            ratio = f"{verdict(own.seconds / main[peer].seconds, most)} × {peer}"
            cells = [name, f"{own.seconds:.2f}", ratio * (name != FIRST), f"{own.megabytes:.0f}"]
            tenth = others["drama, a tenth"][name].seconds
            cells.append(verdict(own.seconds / tenth, GROWTH) if name not in (*LONG, FIRST) else "")
            rest = (times.get(name) for times in (postgres, *others.values()))
            print("|", " | ".join([*cells, *(f"{m.seconds:.2f}" if m else "" for m in rest)]), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    prepare("ledger", "hledger")
    with TemporaryDirectory() as folder:
        books = Books(Path(folder), "drama", asked.entries)
        times = books.time(asked.rounds)
        tenths = {
            f"{game}, a tenth": Books(Path(folder), game, asked.entries // 10).time(asked.rounds)
            for game in POOLS
        }
        # Last, since a child's peak memory counts its parent's.
        postgres = books.time_on_postgres() if shutil.which("pg_lsclusters") else {}
        report(times, tenths, postgres)


if __name__ == "__main__":
    main()
