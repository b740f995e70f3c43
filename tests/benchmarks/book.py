"""Times the book beside the HTML export, on a lived campaign: python -m tests.benchmarks.book"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.lived import lines
from tests.benchmarks.timing import GREFFIER, measure, median, prepare, verdict

TIMES_HTML, MEGABYTES = 3, 500


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=5_000)
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    prepare()
    with TemporaryDirectory() as folder:
        path, source = Path(folder, "lived.greffier"), Path(folder, "lived.txt")
        source.write_text("\n".join(lines("drama", asked.entries)), encoding="utf-8")
        measure(GREFFIER, "init", path, "--system", "drama")
        measure(GREFFIER, "-f", path, "record", source)
        for reader in ("--players", "--gm"):
            turns = [
                [measure(GREFFIER, "-f", path, "export", kind, reader) for kind in ("html", "pdf")]
                for _ in range(asked.rounds)
            ]
            page, book = map(median, zip(*turns, strict=True))
            print(f"{reader}: html {page.seconds:.1f} s, pdf {book.seconds:.1f} s")
            print(f"  times html: {verdict(book.seconds / page.seconds, TIMES_HTML)}")
            print(f"  peak MB: {verdict(book.megabytes, MEGABYTES)}")


if __name__ == "__main__":
    main()
