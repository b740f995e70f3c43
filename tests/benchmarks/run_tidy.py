"""Times a tidy campaign beside `ledger bal` and `hledger bal`, on the same books."""

import argparse
import os
import statistics
import time
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.benchmarks.tidy import lines
from tests.benchmarks.timing import GREFFIER, measure, median, prepare, verdict

MEMORY_MB = 100
EXPORTS = ("journal", "jsonl", "csv", "md", "discord", "xlsx")


class Target(NamedTuple):
    """At most `ratio` times the peer, and at most `growth` times itself at ten times the size."""

    peer: str | None
    ratio: float
    growth: float


QUICK = Target("ledger", 0.4, 1.3)
TARGETS = {
    "status": QUICK,
    "status --at": QUICK,
    "explain": QUICK,
    "one write": QUICK,
    "undo": Target(None, 0, 1.3),
    "replay": Target("ledger", 0.7, 1.3),
    "register": Target("hledger", 0.4, 12),
    "verify": Target("hledger", 0.7, 12),
    "audit": Target("hledger", 2, 12),
    "record": Target("hledger", 6, 12),
}


class Books:
    """A campaign of some size, and the commands to time on it."""

    def __init__(self, folder, entries, npcs=0):
        self.path = folder / f"{entries}-{npcs}.greffier"
        self.source = self.path.with_suffix(".txt")
        with self.source.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines(entries, npcs))
        middle = str(entries // 2)
        self.commands = {
            "status": ["status"],
            "status --at": ["status", "--at", middle],
            "explain": ["explain", middle],
            "one write": ["gain", "Hero07", "drama", "1"],
            "undo": ["undo"],
            "replay": ["replay", str(entries // 800)],
            "register": ["register", "Hero07"],
            "verify": ["verify"],
            "audit": ["audit"],
        }

    def record(self):
        self.path.unlink(missing_ok=True)
        measure(GREFFIER, "init", self.path, "--system", "drama")
        recorded = self.run("record", self.source)
        self.run("status")  # which makes the read models
        return recorded

    def run(self, *words):
        return measure(GREFFIER, "-f", self.path, *words)

    def export(self, form):
        return self.run("export", form, "--force", "-o", self.path.with_suffix(f".{form}"))

    def prompt_seconds(self):
        """What the prompt does with a line, from its text to the printed answer."""
        from cli.commands.dispatch import run as run_line
        from cli.prompt.loop import PromptApp

        evening, seconds = PromptApp(str(self.path), "en", run_line), []
        with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
            for turn in range(50):
                began = time.perf_counter()
                evening.enter(f"gain Hero{turn % 30:02} drama 1")
                seconds.append(time.perf_counter() - began)
        evening.close()
        assert not evening.refusals
        return statistics.median(seconds)


def time_all(sizes, rounds):
    """Each round times everything once, so that a slow spell of the machine hits all alike."""
    times = [{name: [] for name in (*TARGETS, "ledger", "hledger")} for _ in sizes]
    journal = sizes[0].path.with_suffix(".journal")
    for turn in range(rounds):
        for books, timed in zip(sizes, times, strict=True):
            if turn == 0 or books is sizes[0]:
                timed["record"].append(books.record())
            if not journal.exists():
                books.export("journal")
        for name in ("ledger", "hledger"):
            times[0][name] += [measure(name, "-f", journal, "bal") for _ in range(2)]
        for name, target in TARGETS.items():
            quick = target.growth < 2
            for _ in range(3 * quick or name != "record"):
                for books, timed in zip(sizes, times, strict=True):
                    if quick or turn == 0 or books is sizes[0]:
                        timed[name].append(books.run(*books.commands[name]))
    return [{name: median(each) for name, each in timed.items() if each} for timed in times]


def report(base, tenfold):
    print(*(f"{peer} bal: {base[peer].seconds:.2f} s." for peer in ("ledger", "hledger")), "\n")
    print("| Command | Seconds | Times the peer | MB | Tenfold: times as long | Tenfold: MB |")
    print("|---|---|---|---|---|---|")
    for name, target in TARGETS.items():
        own = base[name]
        cells = [name, f"{own.seconds:.2f}", "", f"{own.megabytes:.0f}", "", ""]
        if target.peer:
            cells[2] = (
                f"{verdict(own.seconds / base[target.peer].seconds, target.ratio)} × {target.peer}"
            )
        if tenfold:
            cells[4] = verdict(tenfold[name].seconds / own.seconds, target.growth)
            cells[5] = f"{tenfold[name].megabytes:.0f}"
        print(f"| {' | '.join(cells)} |", flush=True)


def report_exports(sizes):
    print(f"\n| Export | Seconds, and MB (at most {MEMORY_MB}) at each size |\n|---|---|")
    for form in EXPORTS:
        cells = (
            f"{m.seconds:.0f} s, {m.megabytes:.0f} MB" for m in (b.export(form) for b in sizes)
        )
        print(f"| {form} | {'; '.join(cells)} |", flush=True)


def report_growth(folder, entries):
    print()
    for npcs in (0, 500):
        sizes = []
        for size in (entries // 10, entries):
            books = Books(folder, size, npcs)
            books.record()
            sizes.append(f"{books.path.stat().st_size / size:.0f} at {size:,}")
        one_shot = median([books.run(*books.commands["one write"]) for _ in range(5)]).seconds
        line = books.prompt_seconds()
        print(f"With {npcs} NPCs: bytes an entry, {' and '.join(sizes)}.", end=" ")
        print(f"A line at the prompt: {line * 1000:.1f} ms, 1/{one_shot / line:.0f} of one write.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--tenfold", action="store_true", help="also at ten times the size")
    parser.add_argument("--exports", action="store_true", help="and each export, and a line's cost")
    asked = parser.parse_args()
    prepare("ledger", "hledger")
    with TemporaryDirectory() as folder:
        sizes = [
            Books(Path(folder), asked.entries * times) for times in (1, 10)[: 1 + asked.tenfold]
        ]
        base, *tenfold = time_all(sizes, asked.rounds)
        report(base, tenfold[0] if tenfold else None)
        if asked.exports:
            report_exports(sizes[:1])
            # Last, since it loads Greffier here, and a child's peak memory counts its parent's.
            report_growth(Path(folder), asked.entries)


if __name__ == "__main__":
    main()
