"""What can befall a campaign: edits behind Greffier's back, and trouble for its process."""

import json
import multiprocessing
import os
import resource
import signal
import sqlite3
from contextlib import closing

from ledger import Campaign
from ledger.storage.chain import digest_of, link_of
from ledger.storage.store import RowMapper, state_of

EVENING = (
    "character add Zoé ardeur=5",
    "character add Golem --npc ardeur=3",
    "spend Zoé ardeur 1 --why bribe",
    "note ambush --secret",
    "lose Golem ardeur 1",
    "gain Zoé ardeur 2",
)
"""Entries 2 to 7, with rows of every audience."""
FORK = multiprocessing.get_context("fork")
NOBODY = 65534


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.execute("PRAGMA synchronous=OFF")
        return file.execute(statement, values).fetchall()


def rows_in(place):
    with Campaign.open(place) as campaign:
        return list(campaign.history().rows())


def receipts_in(place):
    """Each entry's receipt, by number."""
    return {row.entry: f"{row.campaign}-{row.entry}-{row.link.hex()}" for row in rows_in(place)}


def verified(place, *receipts):
    with Campaign.open(place) as campaign:
        return campaign.verify(*receipts)


def rewrite(path, change):
    """Changes rows and seals them all again, as the file's owner can."""
    link = bytes(32)
    for row in map(change, rows_in(path)):
        digest = digest_of(row.salt, row.topic, row.data)
        link = link_of(row.campaign, row.position, row.entry, row.audience, link, digest)
        state = RowMapper(None).to_stored_event(row._replace(link=link)).state
        update = "UPDATE stored_events SET topic=?, state=? WHERE originator_version=?"
        sql(path, update, row.topic, state, row.position)


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at:][1:]


def lines_in(archive):
    return [json.loads(line) for line in archive.read_text("utf-8").splitlines()]


def write_lines(archive, lines):
    archive.write_text("".join(f"{json.dumps(line)}\n" for line in lines), "utf-8")
    return archive


def withheld(line):
    digest = digest_of(bytes.fromhex(line["salt"]), line["topic"], line["data"].encode())
    kept = {key: line[key] for key in ("position", "entry", "audience", "link")}
    return kept | {"digest": digest.hex()}


class Child:
    """Runs `work` in a process of its own."""

    def __init__(self, work):
        self._answer, sender = FORK.Pipe(duplex=False)
        self.process = FORK.Process(target=lambda: sender.send(work()), daemon=True)
        self.process.start()
        sender.close()

    def result(self):
        """What `work` returned; `None` if the process was killed. An exception fails the test."""
        assert self._answer.poll(120), "the child hangs"
        try:
            return self._answer.recv()
        except EOFError:
            return None
        finally:
            self.process.join()
            assert self.process.exitcode <= 0, "the child raised an exception"


def kill_in_mid_write(path, pages=2):
    """Kill a `record` of 200 notes once it has added `pages` to the file. Return its journal."""

    def record():
        with Campaign.open(path) as campaign:
            size = path.stat().st_size + pages * 4096
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
            return campaign.record(["note never acknowledged"] * 200)

    assert Child(record).result() is None
    journal = path.with_name(f"{path.name}-journal")
    assert journal.stat().st_size
    return journal


def become_ordinary():
    """Permissions do not bind root. Import first: the code may be out of reach afterwards."""
    if os.geteuid() == 0:
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)


def damage_early(path):
    """Flips one bit of entry 4 of `EVENING`."""
    update = "UPDATE stored_events SET state=? WHERE originator_version=?"
    row = next(row for row in rows_in(path) if b"bribe" in row.data)
    sql(path, update, state_of(row).replace(b"bribe", b"cribe"), row.position)
