"""Checks an archive or a campaign file without Greffier, as docs/format.md describes.

python verify_archive.py FILE [RECEIPT]...

It needs the standard library only, and exits with 0 if the chain is sound and each receipt matches.
"""

import json
import re
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from typing import Any

Line = dict[str, Any]

NONSENSE = (ValueError, LookupError, TypeError, AttributeError, sqlite3.Error)
PLACE = {"position", "entry", "audience", "link"}


def without_repeats(pairs: list[tuple[str, Any]]) -> Line:
    """With a key given twice, a person would read one value, and the check another."""
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return dict(pairs)


def archive(path: Path) -> Iterator[Line]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        yield from (json.loads(t, object_pairs_hook=without_repeats) for t in file if t.strip())


def campaign_file(path: Path) -> Iterator[Line]:
    """The lines that its archive would have."""
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as file:
        (version,) = file.execute("PRAGMA user_version").fetchone()
        first = "SELECT originator_id FROM stored_events WHERE originator_version = 1"
        (campaign,) = file.execute(first).fetchone()
        yield {"version": version, "campaign": campaign, "view": "gm"}
        for position, topic, state in file.execute(
            "SELECT originator_version, topic, state FROM stored_events "
            "WHERE originator_id = ? AND originator_version > 0 ORDER BY originator_version",
            (campaign,),
        ):
            yield {
                "position": position,
                "entry": int.from_bytes(state[:8], "big"),
                "audience": {b"a": "all", b"s": "secret", b"g": "gm"}[state[8:9]],
                "salt": state[9:25].hex(),
                "link": state[25:57].hex(),
                "topic": topic,
                "data": state[57:].decode(),
            }


def raw(digits: str, size: int) -> bytes:
    if not re.fullmatch("[0-9a-f]{2}" * size, digits):
        raise ValueError("not hexadecimal")
    return bytes.fromhex(digits)


def digest_of(row: Line, view: str) -> bytes:
    if row.keys() == PLACE | {"digest"} and view == "players":
        return raw(row["digest"], 32)
    if row.keys() != PLACE | {"salt", "topic", "data"}:
        raise ValueError("not a row")
    return sha256(raw(row["salt"], 16) + (row["topic"] + "\n" + row["data"]).encode()).digest()


def check(header: Line, rows: Iterator[Line]) -> tuple[dict[int, str], int | None]:
    """The receipt of each sound entry, and the first entry that is not sound, if any."""
    campaign, position, entry, link = header["campaign"], 0, 0, bytes(32)
    end: int | None = 0
    receipts, withheld, hidden = {}, set(), set()
    try:
        for row in rows:
            opens = row["entry"] != entry if end is None else position == end
            place = f"greffier/1\n{campaign}\n{position + 1}\n{entry + opens}\n{row['audience']}\n"
            due = sha256(place.encode() + link + digest_of(row, header["view"])).digest()
            if (row["position"], row["entry"]) != (position + 1, entry + opens):
                raise ValueError("out of order")
            if row["link"] != due.hex():
                raise ValueError("altered")
            if opens:
                end = position + json.loads(row["data"])["size"] if "data" in row else None
            position, entry, link = position + 1, entry + opens, due
            receipts[entry] = f"{campaign}-{entry}-{link.hex()}"
            if "digest" in row and row["audience"] == "all":
                withheld.add(entry)
            if row.get("topic") == "hidden.v1":
                hidden.add(json.loads(row["data"])["entry"])
        announced = header.get("entries", entry), header.get("rows", position)
        whole = position > 0 and end in (None, position) and announced == (entry, position)
    except NONSENSE:
        whole = False
    faults = withheld - hidden | (set() if whole else {entry + (position == end)})
    damaged = min(faults, default=None)
    return {n: receipt for n, receipt in receipts.items() if not damaged or n < damaged}, damaged


def main(name: str, *wanted: str) -> int:
    try:
        with Path(name).open("rb") as file:
            read = campaign_file if file.read(16) == b"SQLite format 3\0" else archive
        lines = read(Path(name))
        header = next(lines)
        if header["version"] != 1 or header["view"] not in ("gm", "players"):
            raise ValueError("another format")
        receipts, damaged = check(header, lines)
    except (OSError, StopIteration, *NONSENSE) as error:
        print(f"{name} cannot be read as format 1: {error}")
        return 1
    print(f"Entry #{damaged} is damaged." if damaged else f"{len(receipts)} entries are sound.")
    unmatched = [receipt for receipt in wanted if receipt.lower() not in receipts.values()]
    for receipt in wanted:
        print(f"{'No match' if receipt in unmatched else 'Match'}: {receipt}")
    return 1 if damaged or unmatched else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
